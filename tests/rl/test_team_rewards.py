"""Rewards and choices with teams."""

import numpy as np
import pytest

import warroom.rl
from warroom.game import moves
from warroom.rl.one_seat import OneSeatEnv


@pytest.mark.parametrize(("players", "rules"), [(6, "doubles"), (None, "triples")])
def test_self_play_may_help_a_teammate(players, rules):
    env = warroom.rl.env(players, rules)
    env.reset(seed=1)
    random, game, helped = np.random.default_rng(1), env.unwrapped.game, set()
    for _ in range(1500):
        owners, made = game.position().owners, len(game.history)
        env.step(random.choice(np.flatnonzero(env.last()[0]["action_mask"])))
        for event in game.history[made:]:
            if isinstance(move := event.move, moves.Place | moves.Fortify):
                where = move.territory if isinstance(move, moves.Place) else move.target
                if owners[game.map.find(where)] != event.player:
                    helped.add(type(move))
    assert helped == {moves.Place, moves.Fortify}


def test_a_fallen_learner_shares_the_result_of_its_team():
    fallen = set()
    for seed in range(12):
        opponents = ["greedy", "marshal", "random"] if seed % 2 else ["greedy", "random", "greedy"]
        env = OneSeatEnv(opponents, rules="doubles")
        seen, _ = env.reset(seed=seed)
        ended = False
        while not ended:
            seen, reward, ended, *_ = env.step(np.flatnonzero(seen["action_mask"])[-1])
        assert reward == (1 if 0 in env.game.outcome.winners else -1)
        if not env.game.view(0).mine:
            fallen.add(reward)
    assert fallen == {1, -1}
