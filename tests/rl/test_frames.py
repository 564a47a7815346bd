import copy
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from pettingzoo.test import render_test

import warroom
from warroom.rl import env
from warroom.rl.frames import Camera, this_turn

WARROOM = "warroom.rl:Warroom-v0"


@pytest.mark.parametrize("rules", ["classic", "fog,capitals,blizzards,portals"])
def test_frames_keep_their_size_and_do_not_depend_on_those_before(rules):
    single = gymnasium.make(WARROOM, render_mode="rgb_array", rules=rules, seat=1)
    single.reset(seed=1)
    single.action_space.seed(1)
    first = single.render()
    kept = first.copy()
    assert (first.dtype, first.shape[2], first.shape[0] % 16, first.shape[1] % 16) == (
        "u1",
        3,
        0,
        0,
    )
    for step in range(1, 41):
        if any(single.step(single.action_space.sample())[2:4]) or step == 30:
            single.reset()
        frame, view = single.render(), single.unwrapped.game.view(1)
        assert frame.shape == first.shape
        if step % 10 == 0:
            assert np.array_equal(frame, Camera().frame(view, this_turn(view)))
    assert np.array_equal(first, kept)
    assert not np.array_equal(first, frame)


def first_frames(position):
    single = gymnasium.make(WARROOM, render_mode="rgb_array", position=position)
    batch = gymnasium.make_vec(WARROOM, 2, render_mode="rgb_array", position=position)
    table = env(position=position, render_mode="rgb_array")
    for each in single, batch, table:
        each.reset(seed=1)
    return [single.render(), *batch.render(), table.render()]


def test_a_frame_shows_what_the_agent_sees_and_nothing_else():
    game = warroom.Game(4, rules="fog", seed=3).run("greedy", 5)
    true, hidden = game.position(), game.view().position().hidden_armies
    shown = next(t for t in range(42) if t not in hidden)

    def with_more_on(places):
        return replace(true, armies=[n + 7 * (t in places) for t, n in enumerate(true.armies)])

    frames = first_frames(true)
    assert all(np.array_equal(frames[0], frame) for frame in frames)
    assert all(map(np.array_equal, frames, first_frames(with_more_on(hidden))))
    assert not any(map(np.array_equal, frames, first_frames(with_more_on([shown]))))


def test_pettingzoos_check_and_a_copy_of_a_camera_in_use():
    render_test(env)
    camera, view = Camera(), warroom.Game(3, seed=1).view()
    frame = camera.frame(view)
    assert np.array_equal(frame, copy.deepcopy(camera).frame(view))


def test_self_play_for_a_human_prints_each_turn_once(capsys):
    table = env(render_mode="human")
    table.reset(seed=1)
    while table.unwrapped.game.turns < 3:
        table.step(table.action_space(table.agent_selection).sample())
    assert capsys.readouterr().out.count("In turn 2,") == 1


@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_another_mode_is_refused():
    with pytest.raises(warroom.InputError, match="'ansi', 'rgb_array' or 'human', not 'png'"):
        env(render_mode="png")
    with pytest.raises(warroom.InputError, match="is 'rgb_array', not"):
        gymnasium.make_vec(WARROOM, 2, render_mode="ansi")
