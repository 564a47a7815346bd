"""The network's arithmetic, and its sums that are kept up to date as positions change."""

import random

import numpy as np
import pytest

import warroom
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.layers import LARGEST, Layer, LayerWeights
from warroom.evaluate.network import NetworkEvaluator, learned
from warroom.evaluate.territories import OF_A_TERRITORY
from warroom.game.pilot import board_of, sampled_state


def judged(view, evaluator=None):
    evaluator = evaluator or NetworkEvaluator(board_of(view), learned(), choosing=False)
    position, state = AveragePosition(board_of(view)), sampled_state(view)
    position.load(state, view.me)
    evaluator.prepare(state)
    evaluator.value(position)
    return evaluator


@pytest.mark.parametrize("inputs", [1, 16, 21])
def test_a_layer_agrees_with_plain_arithmetic(inputs):
    rng = np.random.default_rng(inputs)
    rows, bias = rng.normal(0, 0.5, (inputs, 8)), rng.normal(0, 1, 8)
    layer = Layer(LayerWeights(rows.tolist(), bias.tolist()))
    for spread in (0.1, 1, 1e12):
        values = rng.normal(0, spread, inputs)
        for at, value in enumerate(values.tolist()):
            layer.inputs[at] = value
        layer.fire()
        expected = np.clip(np.clip(values, -LARGEST, LARGEST) @ rows + bias, 0, LARGEST)
        assert list(layer.units) == pytest.approx(expected, abs=0.02)


def test_weights_whose_sums_could_overflow_are_refused():
    with pytest.raises(ValueError, match="too large"):
        LayerWeights([[10.0] * 4] * 16, [0.0] * 4)


@pytest.mark.parametrize(
    "rules", ["classic", "doubles", "capitals", "conquer-club", "global-domination,blizzards"]
)
def test_what_was_judged_before_changes_no_answer(rules):
    game = warroom.Game(4, rules=rules, seed=5).run("greedy", turns=1)
    view, rng = game.view(0), random.Random(1)
    kept, counts = judged(view), []
    while not game.over and len(counts) < 40:
        game.run("random" if rng.random() < 0.3 else "greedy", until=lambda _: rng.random() < 0.4)
        if not game.over:
            fresh = judged(view)
            assert list(judged(view, kept).chances) == list(fresh.chances)
            if fresh.features.winner < 0:
                assert list(kept.land.features.rows) == list(fresh.land.features.rows)
                counts.append(kept.land.features.changed)
    assert min(counts) < len(view.territories) / 2


def test_a_territory_is_described_as_the_board_shows_it():
    view = warroom.Game(3, seed=2).run("greedy", turns=7).view(0)
    rows = np.reshape(judged(view).land.features.rows, (-1, len(OF_A_TERRITORY)))
    assert rows.min() >= 0
    assert rows.max() <= 1
    for t, row in zip(view.territories, rows, strict=True):
        seen = dict(zip(OF_A_TERRITORY, row, strict=True))
        against = [enemy.armies for enemy in t.enemies]
        members = t.continent.territories
        assert seen["front"] == bool(against)
        assert seen["over_all"] == pytest.approx(t.armies / (t.armies + sum(against)))
        assert seen["rivals"] == pytest.approx(len({enemy.owner for enemy in t.enemies}) / 3)
        own = [member for member in members if member.owner == t.owner]
        assert seen["continent_share"] == pytest.approx(len(own) / len(members))
        assert bool(seen["continent_bonus"]) == (t.continent.owner is not None)
