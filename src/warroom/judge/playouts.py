"""A turn plan played out in the engine, with real dice, to the end of its turn."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from warroom.bots.base import as_move
from warroom.bots.marshal.bot import Marshal
from warroom.errors import LimitError
from warroom.game.moves import Attack, EndTurn, Fortify, Move, Occupy, Pass, Place, Trade
from warroom.game.position import Position
from warroom.game.view import View
from warroom.judge.estimator import ChanceEstimator, Chances
from warroom.judge.turn_finder import TurnPlan
from warroom.pace import spend
from warroom.plan.attack.card_states import card_state_of, most_gained

MOST_ARMIES = 100_000
MOST_EFFORT = 100
_MOVE_WORK = 5_000
"""For each territory."""
_SHORT = 0.7
"""A stack with less than this part of the armies expected has left its route."""


class Deed(NamedTuple):
    """A step of a playout. One battle is one deed, with its move-in."""

    kind: str
    source: str | None
    target: str | None
    armies: int
    win: float
    """The mover's chance if the turn ended after it."""
    defenders: int = 0
    moved: int | None = None
    """The armies that moved in, if the attack conquered."""
    left: int = 0
    """The armies then on the source."""
    out: int | None = None
    """The seat that it put out."""


class Playout(NamedTuple):
    chances: Chances
    deeds: list[Deed]
    on_course: bool
    won: bool


def check_armies(armies: int) -> None:
    if armies > MOST_ARMIES:
        raise LimitError(
            f"The players have {armies:,} armies, and turns are judged with up to {MOST_ARMIES:,}."
        )


def check_size(position: Position) -> None:
    """Refuse too many armies, with those to place and those that the mover's sets could bring."""
    pairs = zip(position.armies, position.owners, strict=True)
    armies = sum(n for n, owner in pairs if owner is not None) + sum(position.reserves)
    check_armies(armies)
    if position.to_move is None or position.rules.game.cards == "none":
        return
    holding = card_state_of(position, position.to_move)._replace(hand=())
    traded = most_gained(position.rules.game, holding, sum(position.cards))
    if armies + traded > MOST_ARMIES:
        raise LimitError(
            f"The players' {sum(position.cards):,} cards could bring {traded:,} armies, and turns "
            f"are judged with up to {MOST_ARMIES:,} in all. Check the cards and the next set."
        )


def marshal_move(bot: Marshal, view: View) -> Move:
    if view.phase in ("claim", "capital", "occupy"):
        decision = "choose_capital" if view.phase == "capital" else view.phase
        return as_move(decision, getattr(bot, decision)(view))
    if view.phase in ("reinforce", "set-up"):
        if view.may_trade and (cards := bot.trade(view)):
            return Trade(cards)
        return as_move("place", bot.place(view)) if view.reserve else Pass()
    if view.phase == "attack" and (attack := bot.attack(view)):
        return as_move("attack", attack)
    return _closing_move(bot, view)


def _closing_move(bot: Marshal, view: View) -> Move:
    move = bot.fortify(view)
    return as_move("fortify", move) if move else EndTurn()


class _Follower:
    """Keeps to a turn plan while the dice allow. Marshal plays on after a mishap or a kill."""

    def __init__(self, turn_plan: TurnPlan, view: View) -> None:
        self.marshal, self.on_course = Marshal(), True
        self._moves, self._plan = list(turn_plan.moves), turn_plan.plan
        self._route = None if turn_plan.route is None else list(turn_plan.route)
        self._rivals = len(view.rivals)

    def move(self, view: View) -> Move:
        if self._moves:
            return self._moves.pop(0)
        move = self._plan.next_move(view) if self._plan else self._on_route(view)
        if move is None:
            self._plan = self._route = None
        return move or marshal_move(self.marshal, view)

    def _on_route(self, view: View) -> Move | None:
        if self._route is None:
            return None
        if not self._route:
            done = view.phase == "attack" and len(view.rivals) == self._rivals
            return _closing_move(self.marshal, view) if done else None
        s, t, leave, force = self._route[0]
        source, target = view.territories[s], view.territories[t]
        if view.phase == "occupy":
            del self._route[0]
            return Occupy(max(view.choices[-1] + 1 - leave, view.choices[0]))
        if target.owner == view.me:  # too few were left for a move-in
            del self._route[0]
            return self._on_route(view)
        if view.phase == "reinforce":
            if view.must_trade:
                return Trade(view.best_set or ())
            return Place(source) if view.reserve else Pass()
        if source.armies < _SHORT * force - 0.5 or (source, target) not in view.attacks:
            self.on_course = False
            return None
        if view.rules.game.slider or view.rules.blitz == "balanced":
            return Attack(source, target)
        # As marshal does, it breaks off to think again if the battle goes badly.
        floor = min(source.armies - 1, 2)
        spared = min(source.armies - target.armies * 6 // 5 - 3, int(_SHORT * force) - 1)
        return Attack(source, target, max(spared, floor))


def _begun(view: View, move: Move) -> Deed | None:
    """What a move is about to do."""
    if isinstance(move, Trade):
        return Deed("trade", None, None, view.set_value(move.cards), 0)
    if isinstance(move, Place):
        return Deed("place", None, view[move.territory].name, move.armies or view.reserve, 0)
    if isinstance(move, Attack):
        source, target = view[move.source], view[move.target]
        return Deed("attack", source.name, target.name, source.armies, 0, target.armies)
    if isinstance(move, Occupy) and view.battle:
        return Deed("move in", view.battle[0].name, view.battle[1].name, move.armies, 0)
    if isinstance(move, Fortify):
        source, target = view[move.source], view[move.target]
        return Deed("fortify", source.name, target.name, move.armies or source.movable, 0)
    return None


def _note(deeds: list[Deed], deed: Deed | None, view: View, win: float, out: int | None) -> None:
    """Add a deed that has been done, or what it adds to the one before."""
    last = deeds[-1] if deeds else None
    if deed is None or (last and last.kind == "attack" and last[1:3] == deed[1:3]):
        if last is None:
            return
        if deed is None or deed.kind != "fortify":
            deed = deeds.pop()
    elif last and deed.kind == "place" and last[:3] == deed[:3]:
        deed = deed._replace(armies=deed.armies + deeds.pop().armies)
    if deed.kind in ("attack", "move in") and deed.source and deed.target:
        target = view[deed.target]
        moved = target.armies if target.owner == view.me else None
        deed = deed._replace(moved=moved, left=view[deed.source].armies)
    deeds.append(deed._replace(win=win, out=deed.out if out is None else out))


def play_out(
    view: View, turn_plan: TurnPlan, seed: int, estimator: ChanceEstimator, told: bool
) -> Playout:
    """One seed gives every turn plan the same dice and cards. Deeds are noted if it is `told`."""
    game, deeds = view.sample(seed), list[Deed]()
    own, chances = game.view(view.me), estimator.stopping(view)
    follower, fortified = _Follower(turn_plan, own), 0
    while own.turn == view.turn and not game.over:
        spend(_MOVE_WORK * len(own.territories))
        if own.phase == "defend":
            move = as_move("defend", follower.marshal.defend(game.view()))
        else:
            move = follower.move(own) if fortified < len(own.territories) else EndTurn()
        fortified += isinstance(move, Fortify)
        deed, rivals = (_begun(own, move), own.rivals) if told else (None, [])
        if closes := isinstance(move, Fortify | EndTurn):
            chances = estimator.stopping(own, move if isinstance(move, Fortify) else None)
        game.play(move)
        if game.winner is not None or (told and not closes):
            chances = estimator.stopping(own)
        if told:
            out = next((rival.seat for rival in rivals if not rival.alive), None)
            _note(deeds, deed, own, chances[view.me], out)
    return Playout(chances, deeds, follower.on_course, game.winner == view.me)


def wins(view: View, turn_plan: TurnPlan, seeds: range, estimator: ChanceEstimator) -> list[float]:
    return [play_out(view, turn_plan, seed, estimator, False).chances[view.me] for seed in seeds]


def dice_noise(values: Sequence[float]) -> float:
    """Half the width of a 95% interval for their mean."""
    mean, count = fmean(values), len(values)
    spread = sum((value - mean) ** 2 for value in values) / (count - 1)
    return (1.96 + 3 / count) * sqrt(spread / count)  # near enough to Student's t


def shortlist(
    view: View, turn_plans: list[TurnPlan], trials: int, keep: int, estimator: ChanceEstimator
) -> list[TurnPlan]:
    """The best few, in order, by halving. Its seeds are not those that price the winners."""
    totals, first = [0.0] * len(turn_plans), 1 << 32
    left = list(range(len(turn_plans)))
    while len(left) > keep:
        for n in left:
            totals[n] += sum(wins(view, turn_plans[n], range(first, first + trials), estimator))
        left = sorted(left, key=lambda n: -totals[n])[: max(len(left) // 2, keep)]
        first += trials
    return [turn_plans[n] for n in left]
