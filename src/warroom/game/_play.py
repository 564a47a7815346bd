# cython: nonecheck=True
"""Between moves as people and bots write them, and the numbers that the state takes."""

from operator import index
from typing import Any

from warroom.errors import InputError
from warroom.game.engine.state import State
from warroom.game.moves import (
    Attack,
    Claim,
    Defend,
    EndTurn,
    Forfeit,
    Fortify,
    Move,
    Occupy,
    Place,
    Trade,
)
from warroom.game.phases import ATTACK, CLAIM, DEFEND, OCCUPY, REINFORCE, SET_UP, WAITING_FOR
from warroom.game.pieces import Pieces, Territory
from warroom.game.pilot import Pilot
from warroom.game.view import View
from warroom.maps.map import KINDS, Card
from warroom.reading import quote

_HUGE = 10**15
_WANTED = {
    "claim": "a territory",
    "trade": "three cards, or None",
    "place": "a territory, or Place(territory, armies)",
    "attack": "Attack(source, target), or None",
    "defend": "a number of dice",
    "occupy": "a number of armies",
    "fortify": "Fortify(source, target, armies), or None",
}
_PHASES = {
    "claim": (CLAIM,),
    "trade": (REINFORCE,),
    "place": (SET_UP, REINFORCE),
    "attack": (ATTACK,),
    "defend": (DEFEND,),
    "occupy": (OCCUPY,),
    "fortify": (ATTACK,),
}


def _whole(value: Any, what: str) -> int:
    if type(value) is bool or not hasattr(value, "__index__"):
        raise InputError(f"{what} must be a whole number, not {quote(value)}.")
    number = index(value)
    if not -_HUGE <= number <= _HUGE:
        raise InputError(f"{what} is {quote(number)}, past the limit of 10^15.")
    return number


def _card_codes(state: State, cards: Any) -> list[int]:
    if not isinstance(cards, list | tuple) or len(cards) != 3:
        raise InputError(f"A trade takes three cards, not {quote(cards)}.")
    for card in cards:
        if not isinstance(card, Card) or card.kind not in KINDS:
            raise InputError(f"{quote(card)} is not a card. Take cards from view.hand.")
    return [state.board.card_code(card) for card in cards]


def play(pieces: Pieces, move: Any) -> None:
    """Make a move for the player whose decision it is."""
    state = pieces.state
    if isinstance(move, Attack):
        source, target = pieces.number_of(move.source), pieces.number_of(move.target)
        dice = 0 if move.dice is None else _whole(move.dice, "The dice")
        if move.dice is not None and dice < 1:
            raise InputError(f"An attack takes at least one die, not {dice}.")
        state.attack(source, target, _whole(move.stop_at, "stop_at"), dice, bool(move.once))
    elif isinstance(move, Place):
        armies = state.reserve[state.player]
        armies = armies if move.armies is None else _whole(move.armies, "The armies to place")
        state.place(pieces.number_of(move.territory), armies)
    elif isinstance(move, Occupy):
        state.occupy(_whole(move.armies, "The armies to move in"))
    elif isinstance(move, Fortify):
        source, target = pieces.number_of(move.source), pieces.number_of(move.target)
        armies = state.land.armies[source] - 1
        armies = armies if move.armies is None else _whole(move.armies, "The armies to move")
        state.fortify(source, target, armies)
    elif isinstance(move, EndTurn):
        state.end_turn()
    elif isinstance(move, Claim):
        state.claim(pieces.number_of(move.territory))
    elif isinstance(move, Trade):
        first, second, third = _card_codes(state, move.cards)
        state.trade(first, second, third)
    elif isinstance(move, Defend):
        state.defend(_whole(move.dice, "The dice"))
    elif isinstance(move, Forfeit):
        seat = _whole(move.player, "The player")
        if not 0 <= seat < state.board.players:
            raise InputError(f"There is no seat {seat}.")
        state.forfeit(seat, str(move.reason))
    else:
        raise InputError(f"{quote(move)} is not a move.")


def as_move(decision: str, answer: Any) -> Move:
    """The move that a bot's answer stands for."""
    if isinstance(answer, (Attack, Place, Fortify, EndTurn, Claim, Trade, Occupy, Defend)):
        return answer
    if isinstance(answer, (Territory, str)):
        if decision == "claim" or decision == "place":
            return Claim(answer) if decision == "claim" else Place(answer)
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


def advice(pilot: Pilot, decision: str, view: View) -> Any:
    """A pilot's decision, as a bot's method returns it."""
    state = view._state
    if state.phase not in _PHASES[decision] or state.to_move() != view._seat:
        whose = "" if state.to_move() == view._seat else f", for seat {state.to_move()}"
        raise InputError(f"There is nothing to {decision} now: {WAITING_FOR[state.phase]}{whose}.")
    all = view._pieces.territories
    if decision == "claim":
        return all[pilot.claim(state)]
    if decision == "trade":
        if not state.may_trade() or not pilot.trade(state):
            return None
        return tuple([state.board.card(code) for code in (pilot.first, pilot.second, pilot.third)])
    if decision == "place":
        pilot.place(state)
        return Place(all[pilot.target], pilot.armies)
    if decision == "attack":
        if not pilot.attack(state):
            return None
        dice = pilot.dice or None
        return Attack(all[pilot.source], all[pilot.target], pilot.armies, dice, pilot.once)
    if decision == "fortify":
        if not pilot.fortify(state):
            return None
        return Fortify(all[pilot.source], all[pilot.target], pilot.armies)
    return pilot.occupy(state) if decision == "occupy" else pilot.defend(state)
