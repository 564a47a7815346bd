"""The wording of illegal moves, kept out of the compiled checks so that those stay small."""

from typing import NoReturn

from warroom.errors import IllegalMoveError
from warroom.game.engine.board import Board
from warroom.game.phases import ATTACK, FORTIFY, WAITING_FOR


def out_of_phase(doing: str, phase: int) -> NoReturn:
    why = WAITING_FOR[phase]
    if doing == "place armies" and phase in (ATTACK, FORTIFY):
        why = f"there are no armies left to place, so {why}"
    raise IllegalMoveError(f"Cannot {doing} now: {why}.")


def out_of_range(what: str, count: int, least: int, most: int) -> NoReturn:
    span = f"from {least:,} to {most:,}" if least < most else f"{least:,}"
    raise IllegalMoveError(f"The {what} must be {span}, not {count:,}.")


def about(board: Board, sentence: str, *territories: int) -> NoReturn:
    raise IllegalMoveError(sentence.format(*(board.names[t] for t in territories)))


def no_set(board: Board, *cards: int) -> NoReturn:
    if any(board.card(card).kind == "wild" for card in cards):
        raise IllegalMoveError("Under these rules a wild card makes no set with those two.")
    raise IllegalMoveError("A set is three alike, one of each, or any two and a wild.")
