"""Conquer Club's board, and the parts of its usual game that lie above the engine."""

from dataclasses import replace

import pytest

import warroom
from warroom import Card, InputError
from warroom.screens.goal_words import open_goals

ROWS = "Bangkok,me,12\nJakarta,Bob,2\nPort Moresby,Bob,1\nSydney,Bob,3\nPerth,Bob,2\n"


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "club.csv").write_text("territory,owner,armies\n" + ROWS)
    return tmp_path / "club.csv"


def test_the_board_has_the_sites_counts():
    board = warroom.load_map("conquer-club")
    assert sum(map(len, board.borders)) == 2 * 82
    sizes = [(len(continent.territories), continent.bonus) for continent in board.continents]
    assert sizes == [(9, 5), (4, 2), (7, 5), (12, 7), (4, 2), (6, 3)]


@pytest.mark.parametrize("header", ["territory,owner,armies\n", ""])
@pytest.mark.parametrize("map", ["classic", "turborisk"])
def test_its_names_in_a_file_point_to_it(tmp_path, header, map):
    (tmp_path / "club.csv").write_text(header + ROWS)
    with pytest.raises(InputError, match="map conquer-club"):
        warroom.load_position(tmp_path / "club.csv", map=map)


def test_its_names_in_a_goal_point_to_it():
    classic = warroom.load_map()
    for find in (classic.find, classic.region):
        with pytest.raises(InputError, match="map conquer-club"):
            find("são paulo")
    with pytest.raises(InputError, match="Unknown territory"):
        warroom.load_map("conquer-club").find("Siam")


def test_a_plan_counts_the_bonus_on_each_pictured_territory(tmp_path):
    path = tmp_path / "cards.csv"

    def plan(own, **more):
        rows = f"Jakarta,me,{own}\nSydney,me,{own}\nPort Moresby,Bob,9\nBangkok,Bob,6\n"
        path.write_text("territory,owner,armies\n" + rows)
        return warroom.load_position(path, map="conquer-club", rules="conquer-club", **more)

    hand = [Card("infantry", "Jakarta"), Card("cavalry", "Sydney"), Card("wild", None)]
    goal = {"player": "me", "take": ["Port Moresby", "Bangkok"]}
    traded = warroom.plan_attack(plan(5, hands={"me": hand}), place=3, **goal)
    assert traded.win == pytest.approx(warroom.plan_attack(plan(7), place=7, **goal).win)
    assert "2 more on each of Jakarta and Sydney" in traded.trades[0].text


@pytest.mark.parametrize(("limit", "is_told"), [(300, False), (20, True)])
def test_only_a_near_round_limit_is_told_as_a_goal(limit, is_told):
    rules = warroom.load_rules("conquer-club")
    rules = replace(rules, game=replace(rules.game, round_limit=limit))
    view = warroom.Game(3, rules=rules, seed=1).view(0)
    assert ("Goal: hold most armies after" in str(view.position())) == is_told
    told = [(goal["text"], goal["progress"]) for goal in open_goals(view)]
    assert told == [("Have most armies at the end.", "42 against 42, round 1 of 20")] * is_told


def test_in_the_last_round_greedy_spends_armies_only_on_the_leader(tmp_path):
    path = tmp_path / "last.csv"
    rows = "Bangkok,me,20\nJakarta,neutral,1\nMumbai,Bob,1\nHong Kong,Cy,4\nLima,Cy,19\n"
    path.write_text("territory,owner,armies\n" + rows)
    position = warroom.load_position(path, map="conquer-club", rules="conquer-club", to_move="me")
    game = replace(position, round=300, turn=898).game(seed=1).run(["greedy", None, None])
    assert [event.took for event in game.history if event.took] == ["Hong Kong"]
