"""The wording of illegal moves, kept out of the compiled checks so that those stay small."""

from typing import NoReturn

from warroom.errors import IllegalMoveError
from warroom.game.engine.board import Board
from warroom.game.phases import WAITING_FOR


def out_of_phase(doing: str, phase: int) -> NoReturn:
    raise IllegalMoveError(f"Cannot {doing} now: {WAITING_FOR[phase]}.")


def out_of_range(what: str, count: int, least: int, most: int) -> NoReturn:
    span = f"from {least:,} to {most:,}" if least < most else f"{least:,}"
    raise IllegalMoveError(f"The {what} must be {span}, not {count:,}.")


def about(board: Board, sentence: str, *territories: int) -> NoReturn:
    raise IllegalMoveError(sentence.format(*(board.names[t] for t in territories)))
