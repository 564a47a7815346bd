"""The one way into the engine for compiled strategies and searches.

Such code may read `State`, `Land`, `Goals` and `Board` as imported from here, and changes none,
except that the learning environments make their moves with `State.make`, which checks them.
It learns what a goal still takes from a `Needs` of its own.
A search gets a `sampled_state`. Pilots, the scripts' host and the learners' observer have no time
for a copy, so they read the true state, and only its public parts and their own seat's.
Under fog they are given the state that their seat believes in.
All other code uses `Game`, `Position` and `View`.
"""

from typing import Any

from warroom.errors import InputError
from warroom.game.engine.board import Board as Board
from warroom.game.engine.goals import Goals as Goals
from warroom.game.engine.land import Land as Land
from warroom.game.engine.needs import Needs as Needs
from warroom.game.engine.state import MoveCode as MoveCode
from warroom.game.engine.state import State as State
from warroom.game.move_codes import as_move as as_move
from warroom.game.move_codes import move_of as move_of
from warroom.game.moves import Attack, Fortify, Place
from warroom.game.phases import (
    ATTACK,
    CAPITAL,
    CLAIM,
    DEFEND,
    FORTIFY,
    OCCUPY,
    REINFORCE,
    SET_UP,
    WAITING_FOR,
)
from warroom.game.view import View

_PHASES = {
    "claim": (CLAIM,),
    "trade": (REINFORCE,),
    "place": (SET_UP, REINFORCE),
    "attack": (ATTACK,),
    "defend": (DEFEND,),
    "occupy": (OCCUPY,),
    "fortify": (ATTACK, FORTIFY),
    "choose_capital": (CAPITAL,),
}


class Pilot:
    """Each method makes one decision, and changes nothing but the pilot's own fields.

    A decision depends on the state alone, so a bot in Python can take over any of them.
    """

    def __init__(self) -> None:
        self.source = self.target = self.armies = self.dice = 0
        self.first = self.second = self.third = 0
        self.once = False

    def suited(self, board: Board) -> "Pilot":
        """This pilot, or a quicker one that decides the same on that board."""
        return self

    def claim(self, state: State) -> int:
        raise NotImplementedError

    def choose_capital(self, state: State) -> int:
        """By default, the territory with most armies."""
        land = state.land
        best = -1
        for t in range(state.board.size):
            if land.owner[t] == state.player and (best < 0 or land.armies[t] > land.armies[best]):
                best = t
        return best

    def trade(self, state: State) -> bool:
        """Whether to trade the cards `first`, `second` and `third`. By default, the best set."""
        cards = state.cards
        found = cards.find_best_set(state.player, state.land)
        self.first, self.second, self.third = cards.first, cards.second, cards.third
        return found

    def place(self, state: State) -> None:
        """Set `target` and `armies`."""
        raise NotImplementedError

    def attack(self, state: State) -> bool:
        """Whether to attack from `source` to `target`, down to `armies`, with `dice` or 0."""
        raise NotImplementedError

    def defend(self, state: State) -> int:
        return state.battle.best_pick()

    def occupy(self, state: State) -> int:
        raise NotImplementedError

    def fortify(self, state: State) -> bool:
        """Whether to move `armies` from `source` to `target`."""
        raise NotImplementedError

    def fortifies(self, state: State) -> bool:
        """As `fortify`, without the armies that have already moved and may not again."""
        if not self.fortify(state):
            return False
        self.armies = min(self.armies, state.land.movable(self.source))
        return self.armies > 0


def board_of(view: View) -> Board:
    return view._state.board


def sampled_state(view: View) -> State:
    """A state for a search, which holds nothing that the view's seat may not see.

    It is the same object for each call on a view, and shows the game as of the last call.
    """
    return view._sampled_state()


def advice(pilot: Pilot, decision: str, view: View) -> Any:
    """A pilot's decision, as a bot's method returns it."""
    state = view._state
    if state.phase not in _PHASES[decision] or state.to_move() != view._seat:
        whose = "" if state.to_move() == view._seat else f", for seat {state.to_move()}"
        raise InputError(f"There is nothing to {decision} now: {WAITING_FOR[state.phase]}{whose}.")
    all = view._pieces.territories
    if decision == "claim":
        return all[pilot.claim(state)]
    if decision == "choose_capital":
        return all[pilot.choose_capital(state)]
    if decision == "trade":
        if not state.may_trade() or not pilot.trade(state):
            return None
        return tuple([state.board.card(code) for code in (pilot.first, pilot.second, pilot.third)])
    if decision == "place":
        pilot.place(state)
        return Place(all[pilot.target], state.cut_placement(pilot.armies))
    if decision == "attack":
        if not pilot.attack(state):
            return None
        dice = pilot.dice or None
        return Attack(all[pilot.source], all[pilot.target], pilot.armies, dice, pilot.once)
    if decision == "fortify":
        if not pilot.fortifies(state):
            return None
        return Fortify(all[pilot.source], all[pilot.target], pilot.armies)
    return pilot.occupy(state) if decision == "occupy" else pilot.defend(state)


def new_needs(board: Board) -> Needs:
    """Cython does not pass on a class that it imports, so callers get theirs here."""
    return Needs(board)
