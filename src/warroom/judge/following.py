"""A turn plan carried out in a sampled game, just as it is listed."""

from collections.abc import Callable

from warroom.bots.base import Bot
from warroom.errors import IllegalMoveError
from warroom.game.game import Game
from warroom.game.moves import Attack, Defend, EndTurn, Fortify, Move, Occupy, Pass, Place, Trade
from warroom.judge.teams import are_allies
from warroom.judge.turn_plans import Conquer, MoveIn, Order, PlayOn, Sequel, TurnPlan

_DEFENDER = Bot()


class Follower:
    """Makes the mover's moves. An order that the dice have made impossible is passed over.

    `before` is told each order that can be made, by its place in the plan, with the move that it
    has come to. `after` is told the place of every order, made or not.
    """

    def __init__(
        self,
        game: Game,
        before: Callable[[int, Move], None] | None = None,
        after: Callable[[int], None] | None = None,
    ) -> None:
        self.game, self.view = game, game.view(game.mover)
        self._turn, self._before, self._after = game.turns, before, after
        self._place = 0
        self._attacking = True

    @property
    def in_turn(self) -> bool:
        return self.game.turns == self._turn and not self.game.over

    def follow(self, plan: TurnPlan) -> bool:
        """Carry out the plan. Returns whether the rest of the turn is left to `marshal`."""
        self._answer_rolls()
        for self._place, order in enumerate(plan):
            if not self.in_turn:
                break
            sequel = self._carry_out(order)
            if self._after:
                self._after(self._place)
            if sequel == "play on":
                return self.in_turn
            self._attacking = self._attacking and sequel == "go on"
        return False

    def end_turn(self) -> None:
        self._finish_placing()
        if self.in_turn:
            self.game.play(EndTurn())

    def _make(self, move: Move) -> None:
        if self._before:
            self._before(self._place, move)
        self.game.play(move)

    def _carry_out(self, order: Order) -> Sequel:
        view = self.view
        match order:
            case Conquer():
                return self._conquer(order)
            case Place(territory, armies):
                self._trade_if_forced()
                if view.reserve and are_allies(view, view.me, view[territory].owner):
                    self._make(Place(territory, min(armies or view.reserve, view.reserve)))
            case Trade(cards) if view.may_trade:
                held = all(cards.count(card) <= view.hand.count(card) for card in cards)
                self._make(order if cards and held else Trade(view.best_set or ()))
            case Pass() if view.phase == "reinforce":
                self._trade_if_forced()
                self._make(order)
            case MoveIn():
                self._move_in(order)
            case Fortify():
                self._fortify(order)
            case PlayOn() if self._attacking:
                return "play on"
        return "go on"

    def _conquer(self, order: Conquer) -> Sequel:
        view, attack = self.view, order.attack
        source, target = view[attack.source], view[attack.target]
        if not self._attacking or are_allies(view, view.me, target.owner):
            return "go on"
        self._finish_placing(attack)
        if not self.in_turn or source.owner != view.me or source.armies <= attack.stop_at:
            return order.if_held
        if attack.dice and attack.dice >= source.armies:
            attack = Attack(source, target, attack.stop_at, source.armies - 1, attack.once)
        try:
            self._make(attack)
        except IllegalMoveError:  # some rules forbid an attack with fewer dice than the defence
            return order.if_held
        self._answer_rolls()
        if target.owner != view.me:
            return order.if_held
        if order.if_taken != "play on":
            self._move_in(order.move_in)
        return order.if_taken

    def _answer_rolls(self) -> None:
        while self.view.phase == "defend":
            self.game.play(Defend(_DEFENDER.defend(self.game.view())))

    def _move_in(self, order: MoveIn) -> None:
        if self.view.phase == "occupy":
            self._make(Occupy(order.among(self.view.choices)))

    def _fortify(self, order: Fortify) -> None:
        self._finish_placing()
        view = self.view
        source, target = view[order.source], view[order.target]
        if not self.in_turn or source.owner != view.me or not source.movable:
            return
        if target in view.reach(source):
            self._make(Fortify(source, target, min(order.armies or source.movable, source.movable)))

    def _trade_if_forced(self) -> None:
        self._move_in(MoveIn())
        while self.in_turn and self.view.must_trade:
            self.game.play(Trade(self.view.best_set or ()))

    def _finish_placing(self, attack: Attack | None = None) -> None:
        """Armies that the plan does not place go to the next attack, or to the largest stack."""
        view = self.view
        if not self.in_turn or view.phase in ("attack", "fortify"):
            return
        self._trade_if_forced()
        if self.in_turn and view.phase == "reinforce":
            post = max(view.fronts or view.mine, key=lambda territory: territory.armies)
            if attack and view[attack.source].owner == view.me:
                post = view[attack.source]
            self.game.play(Place(post) if view.reserve else Pass())
