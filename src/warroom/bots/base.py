"""The class that every bot extends."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar

from warroom.bots.random import RandomPilot
from warroom.bots.teamwork import TeamPilot
from warroom.game.moves import Attack, Fortify, Place
from warroom.game.phases import Outcome
from warroom.game.pieces import Territory
from warroom.game.pilot import Pilot as Pilot
from warroom.game.pilot import advice
from warroom.game.pilot import as_move as as_move
from warroom.game.view import View
from warroom.maps.map import Card, Map

_Method = TypeVar("_Method", bound=Callable[..., Any])
_Pair = tuple[Territory, Territory]


def _by_pilot(method: _Method) -> _Method:
    """Marks a default, which the referee then takes from the pilot without a call into Python."""
    vars(method)["_by_pilot"] = True
    return method


class Bot:
    """A player. Override any decision; the others are made as `greedy` makes them.

    A new one is made for each game, with no arguments, so it may keep notes on `self`. Each
    decision is asked again and again for as long as it applies. A bot that raises, returns an
    illegal move or hangs forfeits the game. Bots are trusted code: nothing sandboxes them.
    """

    _pilot: ClassVar[type[Pilot]] = TeamPilot

    @classmethod
    def _expect_map(cls, map: Map) -> None:
        """Raise `InputError` if the bot cannot play on the map. It is asked before it is seated."""

    def _tries_again(self, view: View, error: str) -> bool:
        """Told why its move was illegal, it says whether to ask it again or put it out."""
        return False

    def _leave(self, view: View, outcome: Outcome | None) -> None:
        """The game is over, or with no `outcome` this bot is taken out of its seat."""

    def _default(self, decision: str, view: View) -> Any:
        if not isinstance(view, View):
            raise TypeError(f"{decision}() takes a View, not {type(view).__name__}.")
        return advice(self._pilot(), decision, view)

    @_by_pilot
    def claim(self, view: View) -> Territory:
        """One of `view.unclaimed`."""
        territory: Territory = self._default("claim", view)
        return territory

    @_by_pilot
    def choose_capital(self, view: View) -> Territory:
        """Under rules with capitals, one of `view.mine`, once the starting armies are placed."""
        territory: Territory = self._default("choose_capital", view)
        return territory

    @_by_pilot
    def trade(self, view: View) -> Sequence[Card] | None:
        """One of `view.sets`, or None to keep the cards unless `view.must_trade`."""
        cards: Sequence[Card] | None = self._default("trade", view)
        return cards

    @_by_pilot
    def place(self, view: View) -> Place | Territory:
        """Where armies go, in set-up and in each turn. A bare territory gets all `view.reserve`."""
        move: Place = self._default("place", view)
        return move

    @_by_pilot
    def attack(self, view: View) -> Attack | _Pair | None:
        """An `Attack`, or one of `view.attacks` to fight to the end. None ends the attacks.

        Under trench, so does an attack from a conquest, which is counted in `Game.slips`.
        """
        move: Attack | None = self._default("attack", view)
        return move

    @_by_pilot
    def defend(self, view: View) -> int:
        """Under `dutch` rules, the dice to roll against `view.roll`: one of `view.choices`."""
        dice: int = self._default("defend", view)
        return dice

    @_by_pilot
    def occupy(self, view: View) -> int:
        """The armies to move in after winning `view.battle`: one of `view.choices`."""
        armies: int = self._default("occupy", view)
        return armies

    @_by_pilot
    def fortify(self, view: View) -> Fortify | _Pair | None:
        """The turn's last move, or None. A bare pair of territories moves all but one army.

        Where the rules allow several, it is asked again in the phase `"fortify"`. An illegal
        answer or an error then only ends the turn, and is counted in `Game.slips`.
        """
        move: Fortify | None = self._default("fortify", view)
        return move


class Greedy(Bot):
    """Takes whatever is weaker, leaning toward the continent that it is nearest to holding."""


class Random(Bot):
    """Picks among legal moves by chance."""

    _pilot = RandomPilot
