"""The bot that chooses its turns as the judge does. `marshal` makes its other decisions."""

from collections.abc import Sequence
from math import sqrt

from warroom.bots.base import Bot
from warroom.bots.marshal.bot import MOST_EFFORT, POOR_ODDS, SMALL_STACK, Marshal
from warroom.bots.tactics import Pair
from warroom.game.moves import Attack, Fortify, Place, Trade
from warroom.game.pieces import Territory
from warroom.game.view import View
from warroom.judge.choosing import best_turn
from warroom.judge.look_ahead import SECOND, LookAhead
from warroom.judge.teams import are_allies
from warroom.judge.turn_plans import AS_MARSHAL, Conquer, MoveIn, Order, PlayOn
from warroom.maps.map import Card
from warroom.reading import read_amount

TURN_WORK = 0.65 * SECOND
"""For a turn of an even game, at an effort of 1. Other turns, and clear choices, take less."""
FIRST_THOUGHT, LATER_THOUGHT = 0.62, 0.8
"""The part of the turn's remaining work that goes into its first choice, and into a later one."""
LEAST_TRIALS = 20
"""With work for fewer short trials than this, it does not choose."""
DECIDED = 0.015
"""With a chance this near to 0 or 1, the network can no longer tell good turns from bad."""
PATIENCE = 40
"""No trial is long enough to see a stand-off, so after so many rounds it plays as `marshal`."""


class FieldMarshal(Bot):
    """Plays many turns out against its rivals' replies, and takes the one that ends best."""

    effort: float = 1.0
    """At 1 a turn takes about half a second. It is counted in work, so a seed repeats."""

    _turn = -1
    _marshal: Marshal
    """It watches the rivals' habits, and makes the moves that the orders leave open."""

    def __new__(cls, *args: object, **kwargs: object) -> "FieldMarshal":
        bot = super().__new__(cls)
        bot._marshal = Marshal()  # a subclass need not call `__init__`
        return bot

    def __init__(self, effort: float | None = None) -> None:
        if effort is not None:
            self.effort = read_amount(effort, "Field-marshal's effort", MOST_EFFORT)

    # Thinking

    def _begin_turn(self, view: View) -> None:
        self._turn, self._work_left = view.turn, 0.0
        self._orders: list[Order] = [*AS_MARSHAL]
        self._battle: Conquer | None = None
        self._has_fought = False
        """Whether dice have been thrown since the orders were chosen."""
        if view.round <= PATIENCE:
            self._marshal._sit(view)
            ahead = LookAhead(view)
            chance = ahead.estimator.now(ahead.view)[view.me]
            if DECIDED < chance < 1 - DECIDED:
                self._work_left = TURN_WORK * self.effort * 2 * sqrt(chance * (1 - chance))
                self._think(view, FIRST_THOUGHT)

    def _think(self, view: View, share: float = LATER_THOUGHT) -> bool:
        """Choose the rest of the turn afresh, and say whether there was work enough for that."""
        if not self._work_left:
            return False
        ahead, work = LookAhead(view, habits=self._marshal._habits), share * self._work_left
        if work < LEAST_TRIALS * ahead.usual_work_of_replies():
            return False
        self._orders = [*best_turn(ahead, work, view.random.getrandbits(24))]
        self._work_left = max(self._work_left - ahead.work, 0.0)
        self._battle, self._has_fought = None, False
        self._marshal._start_afresh()
        return True

    def _next_order(self, view: View) -> Order | None:
        if view.turn != self._turn:
            self._begin_turn(view)
        return self._orders[0] if self._orders else None

    def _give_up_orders(self, view: View) -> None:
        if not (self._has_fought and self._think(view)):
            self._orders, self._battle = [*AS_MARSHAL], None

    def _is_on_course(self, view: View, attack: Attack) -> bool:
        source, target = view[attack.source], view[attack.target]
        if (source, target) not in view.attacks or source.armies <= attack.stop_at:
            return False
        is_as_chosen = not self._has_fought or source.armies < SMALL_STACK
        return is_as_chosen or view.odds(source, target) > POOR_ODDS

    # The decisions

    def claim(self, view: View) -> Territory:
        return self._marshal.claim(view)

    def choose_capital(self, view: View) -> Territory:
        return self._marshal.choose_capital(view)

    def trade(self, view: View) -> Sequence[Card] | None:
        match self._next_order(view):
            case Trade():
                del self._orders[0]
                return view.best_set
            case PlayOn():
                return self._marshal.trade(view)
        return view.best_set if view.must_trade else None

    def place(self, view: View) -> Place | Territory:
        match self._next_order(view) if view.turn else PlayOn():
            case Place(post, armies) if are_allies(view, view.me, view[post].owner):
                del self._orders[0]
                return Place(post, min(armies or view.reserve, view.reserve))
            case PlayOn():
                return self._marshal.place(view)
        self._give_up_orders(view)  # it has armies that its orders did not foresee
        return self.place(view)

    def attack(self, view: View) -> Attack | Pair | None:
        self._next_order(view)
        if self._battle and view[self._battle.attack.target].owner != view.me:
            self._give_up_orders(view)
        self._battle = None
        match order := self._next_order(view):
            case Conquer(attack) if self._is_on_course(view, attack):
                del self._orders[0]
                self._battle, self._has_fought = order, True
                return attack
            case PlayOn():
                if move := self._marshal.attack(view):
                    self._has_fought = True
                    return move
            case Fortify() | None:
                pass
            case _:
                self._give_up_orders(view)
                return self.attack(view)
        # The dice are known now, so the end of the turn is worth choosing again.
        return self.attack(view) if self._has_fought and self._think(view) else None

    def occupy(self, view: View) -> int:
        choices, order = view.choices, self._next_order(view)
        if self._battle and isinstance(order, Fortify | None) and len(choices) > 1:
            self._think(view)
        if isinstance(move_in := self._next_order(view), MoveIn):
            del self._orders[0]
            return move_in.among(choices)
        battle, self._battle = self._battle, None
        if battle and battle.if_taken != "play on":
            return battle.move_in.among(choices)
        return self._marshal.occupy(view)

    def fortify(self, view: View) -> Fortify | Pair | None:
        match self._next_order(view):
            case None:
                return None
            case Fortify(start, end, armies):
                del self._orders[0]
                source, target = view[start], view[end]
                if source.owner == view.me and source.movable and target in view.reach(source):
                    return Fortify(source, target, min(armies or source.movable, source.movable))
        self._orders = [*AS_MARSHAL]
        return self._marshal.fortify(view)
