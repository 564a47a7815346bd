"""Moves that the page asks to have made: the bots', and a person's chores."""

import time

from warroom.bots.base import Bot, as_move
from warroom.errors import IllegalMoveError, InputError
from warroom.game import moves
from warroom.match import cover
from warroom.match.match import SECONDS, Match
from warroom.reading import quote
from warroom.screens.game.choices import most_to_place
from warroom.screens.game.hints import adviser
from warroom.screens.notation import sets_of

_CHORE_SECONDS = 5 * SECONDS


def play_bots(match: Match, all_turns: bool) -> None:
    game, turn = match.game, match.game.turns
    match.run_bots(lambda: not all_turns and game.turns != turn, time.monotonic() + SECONDS)


def _set_up(match: Match, show: int | None, deadline: float) -> None:
    game, view, bot = match.game, match.game.view(), adviser()()
    if game.turns:
        raise IllegalMoveError("Set-up is over.")
    # A capital matters too much to be chosen along with the rest: it takes a request of its own.
    decisions = {"claim": "claim", "set-up": "place"}
    if view.phase == "capital":
        decisions = {"capital": "choose_capital"}
    while view.phase in decisions and view.to_move and time.monotonic() < deadline:
        decision = decisions[view.phase]
        move = as_move(decision, getattr(bot, decision)(cover.known_view(match, show)))
        if isinstance(move, moves.Place) and move.armies:
            move = moves.Place(move.territory, min(move.armies, most_to_place(view)))
        match.play(move)
        if not game.turns:
            match.run_bots(lambda: game.turns > 0, deadline)


def _trade(match: Match, show: int | None) -> None:
    """While the cards are covered, the page cannot know whether they hold a set."""
    view = match.game.view()
    if view.may_trade:
        match.play(moves.Trade([view.hand[place] for place in sets_of(view)[0]["cards"]]))
    elif not cover.is_covered(match, show):
        raise IllegalMoveError("There is no set to trade now.")


def _defend(match: Match, deadline: float) -> None:
    view = match.game.view()
    if view.phase != "defend":
        raise IllegalMoveError("There is no roll to answer now.")
    while view.roll and view.to_move and time.monotonic() < deadline:
        match.play(moves.Defend(Bot().defend(match.game.view())))


def do_chore(match: Match, what: str, show: int | None = None) -> None:
    match.expect_person()
    deadline = time.monotonic() + _CHORE_SECONDS
    if what == "set-up":
        _set_up(match, show, deadline)
    elif what == "trade":
        _trade(match, show)
    elif what == "defend":
        _defend(match, deadline)
    else:
        raise InputError(f"Unknown chore {quote(what)}. Choose from: set-up, trade, defend.")
