import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import warroom
from warroom.errors import InputError
from warroom.formats.loading import load_position, parse_position

BOARD = warroom.load_map()
SIAM, INDIA, CHINA = map(BOARD.find, ("Siam", "India", "China"))
DUEL = load_position({"Siam": ("me", 9), "India": ("Bob", 2)})
BUNKERS = replace(warroom.load_rules(), territories=(("Asia", ("bunker",)), ("China", ("leader",))))


def conquer(game, source, *targets):
    for target in targets:
        game.play(warroom.Attack(source, target))
        if game.view().phase == "occupy":
            game.play(warroom.Occupy(game.view().choices[-1]))
        source = target


def test_a_game_its_view_and_its_record_agree(tmp_path):
    game = warroom.Game(["Ann", "Bob", "Ann"], rules="turborisk", seed=3).run(warroom.Bot, turns=7)
    game.save(tmp_path / "game.jsonl")
    position, view = load_position(tmp_path / "game.jsonl"), game.view()
    assert position == load_position(game) == parse_position((tmp_path / "game.jsonl").read_text())
    assert load_position(view) == position.seen_by(view.me)
    assert [*zip(position.owners, position.armies, strict=True)] == [
        (t.owner, t.armies) for t in view.territories
    ]
    assert (position.to_move, position.reserves[view.me]) == (view.me, view.reserve)
    assert position.cards == tuple(len(game.view(seat).hand) for seat in range(3))
    assert position.set_values == (4, 4, 4)
    again = parse_position(position.to_csv())
    assert (again.owners, again.armies) == (position.owners, position.armies)
    assert json.loads(json.dumps(position.to_dict()))["to_move"] == view.me


def test_given_rules_replace_a_games_own_but_a_map_cannot():
    game = warroom.Game(2, rules=BUNKERS, seed=1)
    assert load_position(game).modifiers[SIAM] == ("bunker",)
    changed = load_position(game, rules="dutch", map="classic")
    assert (changed.rules.name, changed.modifiers[SIAM]) == ("dutch", ())
    other = warroom.Map("pair", ["A", "B"], [("All", 1, [0, 1])], [[1], [0]], [(0, 0), (1, 0)])
    with pytest.raises(InputError, match="has its own map"):
        load_position(game, map=other)


def test_finding_players():
    position = replace(DUEL, players=("greedy", "Bob", "Greedy", "0"))
    names = ["BOB ", 1, "1", "seat 2", "greedy (seat 2)", "0", 0]
    assert [position.find_player(name) for name in names] == [1, 1, 1, 2, 2, 3, 0]
    for name, message in [
        ("greedy", "seats 0 and 2"),
        ("Bobb", "Did you mean 'Bob'"),
        (4, "no seat 4"),
        (-1, "negative"),
        ("neutral", "not a player"),
        (None, "whole number"),
    ]:
        with pytest.raises(InputError, match=message):
            position.find_player(name)


def test_a_mapping_may_give_seats():
    position = load_position({"Siam": (2, 9), "India": (0, 2), "China": (None, 1)})
    assert [position.owners[t] for t in (SIAM, INDIA, CHINA)] == [2, 0, None]


@pytest.mark.parametrize("source", [7, None, {}, {"Siam": 9}, {3: ("me", 1)}, {"Siam": (1.5, 1)}])
def test_what_is_no_position(source):
    with pytest.raises(InputError):
        load_position(source)


@pytest.mark.parametrize(
    "change",
    [
        {"owners": (0,)},
        {"owners": (2,) * 42},
        {"owners": (0,) * 42},
        {"armies": (-1,) * 42},
        {"armies": (2.0,) * 42},
        {"armies": "9"},
        {"modifiers": (("moat",),) * 42},
        {"modifiers": ("bunker",) * 42},
        {"players": ("me", 3)},
        {"players": tuple("abcdefghijk")},
        {"to_move": 2},
        {"cards": (1,)},
        {"reserves": (1, -1)},
        {"rules": "classic"},
    ],
)
def test_an_unsound_position_cannot_be_made(change):
    with pytest.raises(InputError):
        replace(DUEL, **change)


def test_modifiers_for_each_side():
    land = {"Siam": ("me", "9:bunker,leader"), "China": ("me", 3), "India": ("Bob", 2, "none")}
    position = load_position(land, rules=BUNKERS)
    assert [position.defence(t) for t in (SIAM, CHINA, INDIA)] == [
        ("bunker", "leader"),
        ("leader",),
        (),
    ]
    assert [position.stack(t) for t in (SIAM, CHINA, INDIA)] == [("leader",), (), ()]
    assert parse_position(position.to_csv(), rules=BUNKERS) == position


@pytest.mark.parametrize("own", ["leader", "wins-ties"])
def test_the_engine_rolls_the_positions_dice(own):
    land = {"Siam": ("me", f"40:{own}"), "India": ("Bob", 1), "China": ("Bob", "5:bunker")}
    game = load_position(land).game("me", seed=1)
    conquer(game, "Siam", "India")
    wanted = warroom.battle(f"6:{own}", "5:bunker").win
    assert game.view().odds("India", "China", 6) == pytest.approx(wanted, abs=1e-12)


@pytest.mark.parametrize("rivals", [0, 1, 9])
def test_neutrals_get_no_seat_and_a_game_ends_with_the_last_rival(rivals):
    way = ["Siam", "India", "China", "Mongolia", "Japan", "Kamchatka", "Alaska", "Alberta"]
    way += ["Ontario", "Quebec", "Greenland", "Iceland"]
    land = {name: (f"P{n}" if n <= rivals else None, 1) for n, name in enumerate(way)}
    game = load_position(land | {"Siam": ("P0", 1)}).game("P0", 99, seed=1)
    game.play(warroom.Place("Siam", 99))
    taken = way[: rivals + 1] if rivals else way
    conquer(game, *taken)
    view = game.view(0)
    assert {t.name for t in view.mine} == set(taken)
    assert (game.winner, len(game.players)) == (0 if rivals else None, rivals + 1)
    assert (view["Peru"].owner, view["Peru"].armies) == (None, 1)


def test_a_player_who_is_out_has_no_turn():
    with pytest.raises(InputError, match="holds no territory"):
        replace(DUEL, players=("me", "Bob", "Cy")).game("Cy")


@given(
    st.lists(
        st.text("=+-@'\",;\t\n #.aAé1", max_size=6) | st.just("Neutral"), min_size=2, max_size=2
    )
)
def test_any_names_read_back_and_stay_text(names):
    position = replace(DUEL, players=tuple(names))
    text = position.to_csv()
    assert parse_position(text) == replace(position, players=position.labels)
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@\t"))]


def test_it_prints_names_as_text():
    position = replace(DUEL, players=("\x1b[2J", "<b>"))
    assert "\x1b" not in str(position)
    assert "<b>" not in position._repr_html_()
    assert "40 territories left out" in str(position)


def test_the_largest_next_set_is_taken():
    land = {"Siam": ("me", 3), "India": ("Bob", 2)}
    game = warroom.load_position(land, next_set=10**9).game("me", seed=1)
    assert warroom.load_position(game).set_values == (10**9, 10**9)
