"""A `Correct` as a caller or a saved game gives it, checked and turned into numbers."""

from collections.abc import Iterator, Sequence
from typing import Any

from warroom.errors import IllegalMoveError, InputError
from warroom.game import ring
from warroom.game.engine.corrections import Correction, Holding
from warroom.game.engine.state import State
from warroom.game.moves import Correct
from warroom.game.positions.checks import MOST_ARMIES, MOST_SET_VALUE
from warroom.game.positions.players import seat_of
from warroom.game.results import read_card
from warroom.maps import missions
from warroom.maps.map import Card
from warroom.reading import quote, read_count


def read_correction(state: State, move: Correct) -> Correction:
    board = state.board
    if not state.cards.real:
        raise IllegalMoveError("Only a game with real dice can be corrected. Use undo.")
    _expect_in_rules(state, move)
    land = tuple({row[0]: row for row in _land(state, move.land)}.values())
    hands = tuple(_hands(state, move.cards))
    capitals = tuple(_capitals(state, move.capitals))
    if move.card_earned is not None and not isinstance(move.card_earned, bool):
        raise InputError(f"card_earned is true or false, not {quote(move.card_earned)}.")
    known = tuple(_missions(state, move.missions))
    if board.assassin:
        after = dict(enumerate(state.goals.missions)) | dict(known)
        ring.check([*after.values()], [*filter(state.plays, after)], state.names)
    to_move = None if move.to_move is None else seat_of(move.to_move, state.names)
    plain = Correct(
        tuple((board.names[t], owner, armies) for t, owner, armies in land),
        hands,
        _count_if_given(move.next_set, "The next set's value", MOST_SET_VALUE, least=1),
        tuple((seat, board.names[t]) for seat, t in capitals),
        known,
        to_move,
        _count_if_given(move.to_place, "The number of armies to place", MOST_ARMIES, least=0),
        move.card_earned,
    )
    coded = tuple(
        (seat, None, held)
        if isinstance(held, int)
        else (seat, tuple(map(board.card_code, held)), len(held))
        for seat, held in hands
    )
    before = state.land.holdings()
    replaced = tuple((t, *before[t][:2]) for t, _, _ in land)
    return Correction(plain, land, replaced, coded, capitals, known, to_move)


def _expect_in_rules(state: State, move: Correct) -> None:
    board = state.board
    for given, allowed, what in (
        (move.cards or move.next_set is not None, board.has_cards, "cards"),
        (move.next_set is not None, not board.fixed_values, "rising sets"),
        (move.capitals, board.has_capitals, "capitals"),
        (move.missions, board.has_missions, "missions"),
    ):
        if given and not allowed:
            raise IllegalMoveError(f"These rules have no {what}.")


def _count_if_given(value: Any, what: str, most: int, least: int) -> int | None:
    return None if value is None else read_count(value, what, most, least=least)


def _rows(given: Any, key: str, columns: str) -> Sequence[Sequence[Any]]:
    width = columns.count(",") + 1
    if not isinstance(given, list | tuple) or not all(
        isinstance(row, list | tuple) and len(row) == width for row in given
    ):
        raise InputError(f"A correction's {key} is a list of ({columns}), not {quote(given)}.")
    return given


def _in_play(state: State, where: Any) -> int:
    board, name = state.board, getattr(where, "name", where)
    if not isinstance(name, str):
        raise InputError(f"A territory or its name is needed, not {quote(where)}.")
    t = board.map.find(name)
    if t in board.blizzards:
        raise IllegalMoveError(f"{board.names[t]} is frozen: nobody can hold it.")
    return t


def _land(state: State, given: Any) -> Iterator[Holding]:
    for where, owner, armies in _rows(given, "land", "territory, owner, armies"):
        t = _in_play(state, where)
        what = f"The number of armies on {state.board.names[t]}"
        seat = None if owner is None else seat_of(owner, state.names)
        yield t, seat, read_count(armies, what, MOST_ARMIES, least=1)


def _hands(state: State, given: Any) -> Iterator[tuple[int, int | tuple[Card, ...]]]:
    board = state.board
    for player, held in _rows(given, "cards", "player, a number of cards or a list of them"):
        seat, named = seat_of(player, state.names), isinstance(held, list | tuple)
        count = read_count(len(held) if named else held, "The number of cards", board.hand_room)
        if named:
            yield seat, tuple(board.card(board.card_code(read_card(one, board))) for one in held)
        else:
            yield seat, count


def _capitals(state: State, given: Any) -> Iterator[tuple[int, int]]:
    for player, where in _rows(given, "capitals", "player, territory"):
        yield seat_of(player, state.names), _in_play(state, where)


def _missions(state: State, given: Any) -> Iterator[tuple[int, missions.Mission | None]]:
    continents = [continent.name for continent in state.board.map.continents]
    for player, mission in _rows(given, "missions", "player, mission"):
        if mission is not None:
            stored = missions.from_data(mission) if isinstance(mission, dict) else mission
            mission = missions.checked(stored, continents)
            if (mission.target or 0) >= len(state.names):
                raise InputError(f"The mission's target, seat {mission.target}, is not playing.")
        yield seat_of(player, state.names), mission
