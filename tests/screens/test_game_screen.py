"""A match on its own, with no server and no files."""

import subprocess
import sys

import pytest
from seating import with_bots
from secrets_swapped import redeal

import warroom
from warroom.errors import InputError, LimitError
from warroom.match import limits, starting
from warroom.match.match import Match
from warroom.match.offer import Offer, OwnBot
from warroom.screens.game import automatic, hints
from warroom.screens.game.state import game_screen
from warroom.screens.review.look_back import look_back_over


def test_hints_and_states_are_the_same_whatever_is_hidden():
    game = with_bots(warroom.Game(["Ann", "greedy", "greedy", "greedy"], seed=5)).run(
        warroom.Bot, turns=12
    )
    match = Match("id", game, Offer())
    assert match.waiting == "person"
    told, hands = (hints.hint(match), game_screen(match)), [game.view(n).hand for n in (1, 2, 3)]
    game._state.reseed(99)
    redeal(game, 0)
    assert hands != [game.view(n).hand for n in (1, 2, 3)]
    assert (hints.hint(match), game_screen(match)) == told


def test_the_host_says_how_to_seat_a_users_bot():
    offer, seated = Offer(), []
    offer.own_bots["mine.py"] = OwnBot("", lambda *where: seated.append(where) or warroom.Bot())
    match = Match("id", with_bots(warroom.Game(["greedy", "mine.py"], seed=1)), offer)
    while match.game.turns < 4:
        automatic.play_bots(match, all_turns=False)
    assert seated == [(match.game, 1)]


def test_a_review_is_made_again_after_an_undo():
    match = Match(
        "id", with_bots(warroom.Game(["Ann", "greedy"], rules="turborisk", seed=1)), Offer()
    )
    boards = []
    for territory in match.game.view().mine[:2]:
        match.play(warroom.Place(territory, 1))
        boards.append(look_back_over(match, 1).pages)
        match.undo(lambda: None)
    assert boards[0] != boards[1]


def test_a_wrong_record_does_not_tell_the_card_that_the_seed_gives():
    lines = warroom.Game(3, seed=1).run(warroom.Bot, turns=9).record().splitlines()
    at = next(n for n, line in enumerate(lines) if '"drew"' in line)
    lines[at] = lines[at].replace('"drew"', '"other"')
    with pytest.raises(InputError, match=rf"^The record is damaged at line {at + 1}\. `"):
        starting.uploaded("\n".join(lines).encode())


def test_an_unasked_seed_has_64_bits():
    form = [(None, None)] * 2, warroom.load_rules(), warroom.load_map(), None
    assert max(starting.new_game(*form).seed for _ in range(10)) > 2**60


@pytest.mark.parametrize(
    ("limit", "most"), [("MOVES", 99), ("ARMIES", 110), ("RECORD_BYTES", 999), ("TERRITORIES", 41)]
)
def test_an_upload_past_a_limit_is_refused(monkeypatch, limit, most):
    text = warroom.Game(3, seed=1).run(warroom.Bot, turns=9).record()
    monkeypatch.setattr(limits, f"MOST_{limit}", most)
    with pytest.raises(LimitError, match=f"limit of {most} "):
        starting.uploaded(text.encode())


def test_the_calculator_starts_without_the_game_engine():
    code = (
        "import sys, warroom.web.server as s; s.create_app(); print('warroom.game' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_person_sets_up_one_army_at_a_time():
    game = with_bots(warroom.Game(["Ann", "greedy", "greedy"], rules="turborisk-game", seed=1))
    match = Match("id", game, Offer())
    automatic.play_bots(match, all_turns=True)
    assert (game_screen(match)["most_to_place"], hints.hint(match)["move"]["armies"]) == (1, 1)
    automatic.do_chore(match, "set-up")
    assert [event.move.armies for event in game.history if not event.turn] == [1] * 63
