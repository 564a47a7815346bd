"""Assassin: one ring of secret targets."""

from collections import Counter
from dataclasses import replace

import pytest

import warroom
from warroom import Attack, Correct, Forfeit, Game, InputError, Mission

NAMES = ["Ann", "Bob", "Cy", "Di"]


def targets(position):
    return [mission and mission.target for mission in position.missions]


def is_one_ring(found, living):
    seat, met = living[0], set()
    for _ in living:
        seat = found[seat]
        met.add(seat)
    return met == set(living)


def board(tmp_path, **known):
    """Ann can put out Bob, who has only Siam. Cy and Di are far away."""
    own = {"Siam": "Bob,1", "India": "Ann,60", "Peru": "Di,3"}
    rows = [f"{name},{own.get(name, 'Cy,2')}," for name in ["India", "Siam", "Alaska", "Peru"]] + [
        f"{t},Cy,2," for t in warroom.load_map().territories if t not in (*own, "Alaska")
    ]
    for owner, words in known.items():
        rows[NAMES.index(owner)] += words
    path = tmp_path / "board.csv"
    path.write_text("\n".join(["territory,owner,armies,target", *rows]))
    return warroom.load_position(path, rules="assassin", to_move="Ann")


@pytest.mark.parametrize("players", range(2, 7))
def test_the_targets_form_one_ring(players):
    for seed in range(10):
        found = targets(Game(players, rules="assassin", seed=seed).position())
        assert is_one_ring(found, range(players))


def test_samples_keep_ones_own_target_and_draw_every_ring_that_fits():
    view = Game(5, rules="assassin", seed=1).view(2)
    assert targets(view.position()).count(None) == 4
    rings = Counter(tuple(targets(view.sample(seed).position())) for seed in range(600))
    assert all(ring[2] == view.mission.target and is_one_ring(ring, range(5)) for ring in rings)
    assert len(rings) == 6 and min(rings.values()) > 65


def test_samples_do_not_depend_on_the_hidden_targets(tmp_path):
    one = board(tmp_path, Ann="Bob", Bob="Cy").game(seed=3).view(0)
    other = board(tmp_path, Ann="Bob", Bob="Di").game(seed=3).view(0)
    assert one.position() == other.position()
    assert all(one.sample(n).position() == other.sample(n).position() for n in range(20))


@pytest.mark.parametrize("assassin", ["Ann", "Cy", "Di"])
def test_the_assassin_wins_whoever_strikes(tmp_path, assassin):
    game = board(tmp_path, **{assassin: "destroy Bob"}).game(seed=1)
    game.play(warroom.Place("India"))
    game.play(Attack("India", "Siam"))
    assert tuple(game.outcome) == (NAMES.index(assassin), "mission")


def test_the_last_player_left_has_won_by_the_mission():
    game = Game(2, rules="assassin", seed=1)
    game.run("greedy")
    assert game.outcome.reason == "mission"


def test_a_forfeit_hands_on_the_target_and_is_saved_and_undone(tmp_path):
    game = board(tmp_path, Ann="Bob", Bob="Di").game(seed=1)
    game.play(Forfeit(1))
    assert not game.over and game.view(0).mission.text == "Destroy Di."
    assert all(is_one_ring(targets(game.view(2).sample(n).position()), [0, 2, 3]) for n in range(9))
    game.save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json").position() == game.position()
    assert targets(game.position().game(seed=9).position()) == targets(game.position())
    game.undo()
    assert game.view(0).mission.target == 1


@pytest.mark.parametrize(
    ("known", "message"),
    [
        ({"Ann": "Bob", "Cy": "Bob"}, "Bob is the target of both Ann and Cy"),
        ({"Ann": "Bob", "Bob": "Ann"}, "Ann, Bob form a ring of their own"),
        ({"Ann": "Ann"}, "Ann cannot be their own target"),
        ({"Ann": "Asia and Africa"}, "An assassin's mission is a target"),
    ],
)
def test_targets_that_fit_no_ring_are_refused(tmp_path, known, message):
    with pytest.raises(InputError, match=message):
        warroom.load_position(board(tmp_path), missions=known)
    assert not board(tmp_path, **known).missions


def test_a_real_table_takes_only_targets_that_fit(tmp_path):
    position = board(tmp_path, Ann="Bob")
    with pytest.raises(InputError, match="only mission is a target"):
        replace(position, missions=(Mission("", territories=9), None, None, None))
    game = position.game(dice="real")
    with pytest.raises(InputError, match="target of both"):
        game.play(Correct(missions=[(2, Mission("", 1))]))
    game.play(Correct(missions=[(2, Mission("", 0))]))
    assert targets(game.position()) == [1, None, 0, None]


def test_the_planner_goes_for_the_target(tmp_path):
    plan = warroom.plan_attack(board(tmp_path, Ann="Bob"), mission=True)
    assert plan.win > 0.999 and "Siam" in str(plan)


@pytest.mark.parametrize("bot", ["greedy", "marshal"])
@pytest.mark.parametrize(("target", "survives"), [("Bob", False), ("Di", True)])
def test_a_bot_puts_out_its_own_target_and_no_other(tmp_path, bot, target, survives):
    game = board(tmp_path, Ann=target).game(seed=1)
    game.run([bot, None, None, None])
    assert game.view(0).players[1].alive == survives
    assert len(game.view(0).mine) > 1
