"""Each feature is stored under its own name, by which the weights find it."""

import ast
from importlib.resources import files

import pytest

from warroom.evaluate import features, territories


@pytest.mark.parametrize(
    ("module", "lists"),
    [(features, ["OF_THE_TABLE", "OF_A_PLAYER"]), (territories, ["OF_A_TERRITORY"])],
)
def test_the_places_are_named_in_the_order_of_the_features(module, lists):
    """The source is read because the places are C integers once it is compiled."""
    name = module.__name__.rpartition(".")[2]
    source = ast.parse(files("warroom.evaluate").joinpath(f"{name}.py").read_text())
    places = {
        ast.unparse(line.value): [name.id.lower()[1:] for name in line.targets[0].elts]
        for line in source.body
        if isinstance(line, ast.Assign) and ast.unparse(line.value).startswith("range")
    }
    assert places == {f"range(len({own}))": list(getattr(module, own)) for own in lists}
