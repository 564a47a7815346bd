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


@pytest.mark.parametrize(("largest", "result"), [(2, 1), (3, -1)])
def test_a_fallen_learner_shares_the_result_of_its_team(largest, result):
    land = dict.fromkeys(warroom.load_map("classic").territories, (largest, 30))
    land |= {"Eastern Australia": (0, 1), "New Guinea": (1, 40), "Western Australia": (0, 1)}
    land |= {"Argentina": (5 - largest, 200 if largest == 3 else 1)}
    env = OneSeatEnv(position=warroom.load_position(land, rules="doubles"))
    seen, _ = env.reset(seed=1)
    ended = False
    while not ended:
        seen, reward, ended, *_ = env.step(np.flatnonzero(seen["action_mask"])[0])
    assert (env.game.view(0).mine, env.game.over, reward) == ([], True, result)


def test_self_play_rewards_go_by_team_and_add_up_to_nothing():
    land = dict.fromkeys(warroom.load_map("classic").territories, (0, 30))
    land |= {"Siam": (5, 1)}
    env = warroom.rl.env(position=warroom.load_position(land, rules="doubles"))
    env.reset(seed=1)
    while not env.unwrapped.game.over:
        env.step(np.flatnonzero(env.last()[0]["action_mask"])[0])
    assert list(env.rewards.values()) == [1, -0.5, -0.5] * 2
