"""A board with question marks, opened on the real board and sent back with a question."""

import pytest
from test_editor import numbers, post, read

import warroom
from warroom.formats.loading import parse_position

SHEET = b"territory,owner,armies\nSiam,Ann,9\nIndonesia,Bob,2\nNew Guinea,Bob,?\nPeru,?,?\n"


def plan_on(server, board):
    asked = {"position": board, "player": 0, "territories": numbers("New Guinea")}
    return post(server, "editor/plan", **asked, effort=0.1)[1]


def test_the_fog_comes_back_with_the_board_until_armies_are_entered(server):
    board = read(server, SHEET, rules="fog")[1]
    (hidden,) = numbers("New Guinea")
    assert board["armies"][hidden] == 0
    answer = plan_on(server, board)
    plan = warroom.plan_attack(parse_position(SHEET, rules="fog"), take="New Guinea")
    assert answer["value"] == pytest.approx(plan.win, abs=0.15)
    assert "Fog hides 2 territories" in answer["caution"]
    assert "New Guinea (unseen)" in answer["steps"][-1]
    board["armies"][hidden] = 4
    assert plan_on(server, board)["value"] == pytest.approx(warroom.campaign(9, [2, 4]).win)
