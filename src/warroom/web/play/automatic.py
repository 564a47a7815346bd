"""Moves that the page asks to have made: the bots', and a person's chores."""

import time

from warroom.errors import IllegalMoveError, InputError
from warroom.game import moves
from warroom.game._play import as_move
from warroom.reading import quote
from warroom.web.play.hints import adviser
from warroom.web.play.moving import sets_of
from warroom.web.play.table import SECONDS, Table

_CHORE_SECONDS = 5 * SECONDS


def play_bots(table: Table, all: bool) -> None:
    game, turn = table.game, table.game.turns
    table.run_bots(lambda: not all and game.turns != turn, time.monotonic() + SECONDS)


def _set_up(table: Table, deadline: float) -> None:
    game, view, bot = table.game, table.game.view(), adviser()()
    if game.turns:
        raise IllegalMoveError("Set-up is over.")
    while not game.turns and view.to_move and time.monotonic() < deadline:
        decision = "claim" if view.phase == "claim" else "place"
        table.play(as_move(decision, getattr(bot, decision)(view)))
        if not game.turns:
            table.run_bots(lambda: game.turns > 0, deadline)


def _trade(table: Table) -> None:
    game = table.game
    if not game._state.may_trade():
        raise IllegalMoveError("There is no set to trade now.")
    hand = game.view().hand
    table.play(moves.Trade([hand[place] for place in sets_of(game, game.player)[0]["cards"]]))


def _defend(table: Table, deadline: float) -> None:
    game, view = table.game, table.game.view()
    if view.phase != "defend":
        raise IllegalMoveError("There is no roll to answer now.")
    while view.roll and time.monotonic() < deadline:
        table.play(moves.Defend(game._state.battle.best_pick()))


def do_chore(table: Table, what: object) -> None:
    table.expect_person()
    deadline = time.monotonic() + _CHORE_SECONDS
    if what == "set-up":
        _set_up(table, deadline)
    elif what == "trade":
        _trade(table)
    elif what == "defend":
        _defend(table, deadline)
    else:
        raise InputError(f"Unknown chore {quote(what)}. Choose from: set-up, trade, defend.")
