"""Each feature is stored under its own name, by which the weights find it."""

import ast
from importlib.resources import files

from warroom.evaluate import features


def test_the_places_are_named_in_the_order_of_the_features():
    """The source is read because the places are C integers once it is compiled."""
    source = ast.parse(files("warroom.evaluate").joinpath("features.py").read_text())
    places = {
        ast.unparse(line.value): [name.id.lower()[1:] for name in line.targets[0].elts]
        for line in source.body
        if isinstance(line, ast.Assign) and ast.unparse(line.value).startswith("range")
    }
    assert places == {
        "range(len(OF_THE_TABLE))": list(features.OF_THE_TABLE),
        "range(len(OF_A_PLAYER))": list(features.OF_A_PLAYER),
    }
