# cython: nonecheck=True
"""Between moves as people and bots write them, and the numbers that the state takes."""

from functools import lru_cache
from operator import index
from typing import Any

from warroom.errors import InputError
from warroom.game.correcting import read_correction
from warroom.game.engine.board import Board
from warroom.game.engine.cards import UNKNOWN
from warroom.game.engine.corrections import Correction
from warroom.game.engine.real_dice import RealResult
from warroom.game.engine.state import MoveCode, State
from warroom.game.history import Event
from warroom.game.moves import (
    Attack,
    Capital,
    Claim,
    Correct,
    Defend,
    EndTurn,
    Forfeit,
    Fortify,
    Move,
    Occupy,
    Pass,
    Place,
    Trade,
)
from warroom.game.phases import DEFEND
from warroom.game.pieces import Pieces, Territory
from warroom.maps.map import KINDS, Card
from warroom.reading import quote

_HUGE = 10**15
_ANSWERS = (Attack, Place, Fortify, EndTurn, Claim, Trade, Occupy, Defend, Pass, Capital)
_WANTED = {
    "claim": "a territory",
    "choose_capital": "a territory",
    "trade": "three cards, or None",
    "place": "a territory, or Place(territory, armies)",
    "attack": "Attack(source, target), or None",
    "defend": "a number of dice",
    "occupy": "a number of armies",
    "fortify": "Fortify(source, target, armies), or None",
}


def _whole(value: Any, what: str) -> int:
    if type(value) is bool or not hasattr(value, "__index__"):
        raise InputError(f"{what} must be a whole number, not {quote(value)}.")
    number = index(value)
    if not -_HUGE <= number <= _HUGE:
        raise InputError(f"{what} is {quote(number)}, past the limit of 10^15.")
    return number


def card_codes(state: State, cards: Any) -> list[int]:
    if not isinstance(cards, list | tuple) or len(cards) != 3:
        raise InputError(f"A trade takes three cards, not {quote(cards)}.")
    for card in cards:
        if not isinstance(card, Card) or card.kind not in KINDS:
            raise InputError(f"{quote(card)} is not a card. Take cards from view.hand.")
    return [state.board.card_code(card) for card in cards]


def code_of(pieces: Pieces, move: Any) -> MoveCode:
    """A move in numbers that are all in range. The state checks whether the rules allow it."""
    state = pieces.state
    player = state.to_move()
    if isinstance(move, Attack):
        source, target = pieces.number_of(move.source), pieces.number_of(move.target)
        dice = 0 if move.dice is None else _whole(move.dice, "The dice")
        if move.dice is not None and dice < 1:
            raise InputError(f"An attack takes at least one die, not {dice}.")
        stop_at = _whole(move.stop_at, "stop_at")
        return Attack, player, source, target, stop_at, dice, bool(move.once)
    if isinstance(move, Place):
        armies = state.most_to_place()
        armies = armies if move.armies is None else _whole(move.armies, "The armies to place")
        return Place, player, pieces.number_of(move.territory), armies
    if isinstance(move, Occupy):
        return Occupy, player, _whole(move.armies, "The armies to move in")
    if isinstance(move, Fortify):
        source, target = pieces.number_of(move.source), pieces.number_of(move.target)
        armies = state.land.movable(source)
        armies = armies if move.armies is None else _whole(move.armies, "The armies to move")
        return Fortify, player, source, target, armies
    if isinstance(move, EndTurn):
        return EndTurn, player
    if isinstance(move, Claim):
        return Claim, player, pieces.number_of(move.territory)
    if isinstance(move, Capital):
        return Capital, player, pieces.number_of(move.territory)
    if isinstance(move, Trade):
        if state.cards.real and isinstance(move.cards, list | tuple) and not move.cards:
            return Trade, player, UNKNOWN, UNKNOWN, UNKNOWN
        return Trade, player, *card_codes(state, move.cards)
    if isinstance(move, Defend):
        return Defend, player, _whole(move.dice, "The dice")
    if isinstance(move, Pass):
        return Pass, player
    if isinstance(move, Forfeit):
        seat = _whole(move.player, "The player")
        if not 0 <= seat < state.board.players:
            raise InputError(f"There is no seat {seat}.")
        return Forfeit, seat, str(move.reason)
    if isinstance(move, Correct):
        return Correct, player, read_correction(state, move)
    raise InputError(f"{quote(move)} is not a move.")


def move_of(board: Board, code: MoveCode) -> Move:
    kind, names = code[0], board.names
    if kind is Attack:
        return Attack(names[code[2]], names[code[3]], code[4], code[5] or None, code[6])
    if kind is Fortify:
        return Fortify(names[code[2]], names[code[3]], code[4])
    if kind is Trade:
        return Trade(tuple([board.card(card) for card in code[2:] if card != UNKNOWN]))
    if kind is Forfeit:
        return Forfeit(code[1], code[2])
    named = kind in (Place, Claim, Capital)
    move: Move = kind(names[code[2]], *code[3:]) if named else kind(*code[2:])
    return move


_move_of = lru_cache(maxsize=4096)(move_of)  # games repeat their moves, which are slow to make


def event_of(state: State, code: MoveCode, turn: int) -> Event:
    """The move that has just been made. It takes the rolls that the battle has collected."""
    if code[0] is RealResult:
        event = event_of(state, code[1], turn)
        return event if event.rolls else event._replace(losses=code[2].losses)
    if code[0] is Correct:
        return _correction_event(state, code[1], code[2], turn)
    kind, player, move, battle = code[0], code[1], _move_of(state.board, code), state.battle
    if not battle.rolls and kind is not Attack:
        earned = (kind is Fortify or kind is EndTurn) and state.drawn != -1
        card = state.board.card(state.drawn) if earned and state.drawn != UNKNOWN else None
        return Event(player, move, (), (), card, turn, None, None, None, None, earned)
    rolls = tuple(battle.rolls or ())
    battle.rolls = []
    seen = battle.seen().hand if state.phase == DEFEND else ()
    pair = state.board.names[battle.source], state.board.names[battle.target]
    took = pair[1] if state.land.owner[battle.target] == state.player else None
    defender = battle.defender if battle.defender < state.land.neutral else None
    out = defender is not None and kind is not Forfeit and not state.plays(battle.defender)
    return Event(
        player, move, rolls, seen, None, turn, took, defender if out else None, pair, defender
    )


def _correction_event(state: State, player: int, correction: Correction, turn: int) -> Event:
    names = state.board.names
    replaced = tuple([(names[t], owner, armies) for t, owner, armies in correction.replaced])
    out = [owner for _, owner, _ in replaced if owner is not None and not state.plays(owner)]
    event = Event(player, correction.move, (), (), None, turn, None, out[0] if out else None)
    return event._replace(replaced=replaced)


def as_move(decision: str, answer: Any) -> Move:
    """The move that a bot's answer stands for."""
    if isinstance(answer, _ANSWERS):
        return answer
    if isinstance(answer, (Territory, str)):
        if decision == "claim" or decision == "place":
            return Claim(answer) if decision == "claim" else Place(answer)
        if decision == "choose_capital":
            return Capital(answer)
    elif isinstance(answer, (tuple, list)):
        if decision == "trade":
            return Trade(answer)
        if decision == "attack" and len(answer) == 2:
            return Attack(*answer)
        if decision == "place" and len(answer) == 2:
            return Place(*answer)
        if decision == "fortify" and 2 <= len(answer) <= 3:
            return Fortify(*answer)
    elif answer is not None and (decision == "occupy" or decision == "defend"):
        return Occupy(answer) if decision == "occupy" else Defend(answer)
    raise InputError(f"{decision}() must return {_WANTED[decision]}, not {quote(answer)}.")
