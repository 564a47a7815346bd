"""Every page gets a board in one form, and the real board's comes back as it went."""

from dataclasses import replace

import pytest
from sent_back import read_back

import warroom
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.screens.board import board_data
from warroom.screens.game.state import game_screen
from warroom.screens.real_board.position import position_data
from warroom.screens.review.look_back import LookBack

LAND = {
    "Siam": ("Ann", "30:leader"),
    "India": ("Bob", "2:fortification"),
    "China": ("Bob", "9:fortification=4,bunker"),
    "Indonesia": ("Bob", 1),
}
SIAM, INDIA, CHINA, INDONESIA = map(warroom.load_map().find, LAND)


def sent(position):
    return position_data(position, Offer().maps)


def test_the_game_the_review_and_the_real_board_get_the_same_board():
    game = warroom.load_position(LAND, rules="capitals").game("Ann", seed=1)
    board = board_data(game.position())
    assert board["modifiers"][INDIA] == "fort ×10"
    assert board["modifiers"][CHINA] == "fort ×4, bunker"
    assert board["capitals"] == {SIAM: 0, CHINA: 1}
    screens = (
        game_screen(Match("id", game, Offer())),
        LookBack(game).pages[0],
        sent(game.position()),
    )
    for screen in screens:
        assert {key: screen[key] for key in board} == board


@pytest.mark.parametrize(
    "rules", ["classic", "dutch", "turborisk-game", "missions,capitals", "risiko-game", "blizzards"]
)
def test_every_moment_of_a_game_comes_back_whole(rules):
    game = warroom.Game(3, rules=rules, seed=4).run("greedy", turns=12)
    for moves in range(0, len(game.history) + 1, 5):
        then = game.at(moves)
        for position in (then.position(), then.view(1).position()):
            assert read_back(sent(position)) == position


def test_modifiers_come_back_even_where_they_take_away_what_the_rules_give():
    rules = {"territories": {"Indonesia": ["bunker"], "Peru": ["bunker"]}}
    position = warroom.load_position(LAND | {"Indonesia": ("Bob", "1:none")}, rules=rules)
    assert sent(position)["modifiers"][INDONESIA] == ""
    assert read_back(sent(position)) == position


def test_what_a_conquest_carried_lasts_until_that_territory_is_edited():
    game = warroom.load_position(LAND).game("Ann", 0, seed=1)
    game.play(warroom.Attack("Siam", "Indonesia"))
    game.play(warroom.Occupy(10))
    position = game.position()
    assert position.stack(INDONESIA) == ("leader",)
    data = sent(position)
    assert read_back(data) == position
    data["owners"][INDONESIA] = 1
    assert read_back(data).stack(INDONESIA) == ()


def test_other_rules_keep_the_cards_and_rescale_the_sets():
    position = warroom.Game(3, seed=4).run("greedy", turns=12).position()
    rules = warroom.load_rules("turborisk")
    changed = read_back(sent(position) | {"rules": "turborisk"})
    wanted = warroom.load_position(position, rules=rules)
    assert replace(changed, hands=()) == replace(wanted, hands=())
    assert changed.hands == position.hands


def test_a_game_with_real_dice_is_reviewed():
    game = warroom.load_position(LAND).game("Ann", 0, dice="real")
    game.play(warroom.Attack("Siam", "Indonesia", once=True), lost=0, killed=1)
    [page] = LookBack(game).pages
    assert (INDONESIA, 0) in [change[:2] for change in page["turns"][-1]["changes"]]
