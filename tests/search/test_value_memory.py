"""Remembered values are those that the evaluator would give."""

import random

from warroom import Bot, Game
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.evaluator import Evaluator
from warroom.game.pilot import board_of, sampled_state
from warroom.search.memory import ValueMemory


class Counting(Evaluator):
    asked, scale = 0, 1

    def value(self, position):
        self.asked += 1
        return self.scale * (hash((*position.armies, *position.cards)) % 9973) / 9973


def prepared():
    view = Game(3, seed=1).run(Bot, turns=3).view()
    evaluator, position = Counting(), AveragePosition(board_of(view))
    memory = ValueMemory(board_of(view), evaluator)
    position.load(sampled_state(view), view.me)
    memory.prepare(sampled_state(view))
    return view, evaluator, position, memory


def test_it_agrees_with_the_evaluator_on_more_positions_than_it_holds():
    _, evaluator, position, memory = prepared()
    rng = random.Random(1)
    for _ in range(2000):  # armies on so few territories give many positions the same checksum
        for t in range(4):
            position.armies[t] = rng.randint(1, 3)
        position.cards[0] = rng.randrange(2)
        assert memory.value(position) == Counting().value(position)
    assert memory.recalled > 500
    assert evaluator.asked + memory.recalled == 2000


def test_it_forgets_when_a_new_search_begins():
    view, evaluator, position, memory = prepared()
    first = memory.value(position)
    evaluator.scale = 0.5
    memory.prepare(sampled_state(view))
    assert memory.value(position) == first / 2 > 0
