"""The turn that the hints are following, and how much of it is left.

The page keeps the course and sends it back, so nothing is stored between two hints.
"""

from math import sqrt
from typing import NamedTuple

from warroom.game.game import Game
from warroom.game.history import Event
from warroom.game.moves import Attack, Defend, Fortify, Occupy, Pass, Place, Trade
from warroom.game.view import View
from warroom.judge.following import Follower
from warroom.judge.turn_plans import (
    BEST_SET,
    Conquer,
    MoveIn,
    Order,
    PlayOn,
    TurnPlan,
    attacks_in,
    in_words,
    read_plan,
)
from warroom.match.match import Match

_USUAL_SPREAD = 2.0
"""Losses are usual within so many armies of their mean, times the root of the defenders killed.
That is about one and a half standard deviations."""
_DOUBTFUL = 0.6
"""After any bad luck, an attack with a lower chance than this needs fresh thought."""


class Course(NamedTuple):
    """A turn in `words`, chosen when its player had seen so many `moves`, with so many `undone`."""

    words: str
    moves: int
    undone: int


def _moves_seen(match: Match) -> int:
    """The game's own count would tell the page how many moves fog has hidden."""
    return len(match.game.view(match.game.mover).history)


def course_of(plan: TurnPlan, match: Match) -> Course:
    """It names no card, so it can still be read once they have been traded."""
    orders = tuple(BEST_SET if isinstance(order, Trade) else order for order in plan)
    return Course(in_words(orders), _moves_seen(match), match.undone)


def next_event(plan: TurnPlan, view: View) -> Event | None:
    """The plan's first move on this board, or None if it leaves that to `marshal`."""
    game = view.sample(0)
    follower = Follower(game)
    if not follower.follow(plan):
        follower.end_turn()
    return game.history[0] if game.history else None


def _is_optional(order: Order) -> bool:
    """Whether the game may go past this order with no move of its own."""
    return isinstance(order, MoveIn | Pass) or (isinstance(order, Place) and not order.armies)


def _after_move(plan: TurnPlan, event: Event, before: Game) -> TurnPlan | None:
    """What is left of the plan, or None if the move was no part of it."""
    if not plan:
        return None
    first, rest = plan[0], plan[1:]
    match event.move, first:
        case (Trade(), Trade()) | (Pass(), Pass()):
            return rest
        case Place(territory, placed), Place(wanted, count) if territory == wanted:
            if not count:
                return plan
            left = count - (placed or count)
            return None if left < 0 else (Place(wanted, left), *rest) if left else rest
        case Attack(source, target), Conquer(attack):
            return plan if (source, target) == (attack.source, attack.target) else None
        case (Occupy(), MoveIn()) | (Fortify(), Fortify()):
            meant = next_event((first,), before.view())
            return rest if meant and meant.move == event.move else None
    return _after_move(rest, event, before) if _is_optional(first) else None


def _after_conquest(plan: TurnPlan, taken: str) -> TurnPlan:
    """The attack gives way to its move-in, and other attacks on that territory are not needed."""
    first, *rest = plan
    assert isinstance(first, Conquer)
    needed = [o for o in rest if not (isinstance(o, Conquer) and o.attack.target == taken)]
    return (first.move_in, *needed)


def what_is_left(course: Course, match: Match, view: View) -> TurnPlan | None:
    """The rest of the course, or None if the player or the dice have left it."""
    game, seen = match.game, _moves_seen(match)
    if course.undone != match.undone or not 0 <= course.moves <= seen:
        return None
    first = len(game.history) - (seen - course.moves)  # a player sees all of their own turn
    events = game.history[first:]
    if any(event.turn != game.turns for event in events):
        return None
    plan, dice = read_plan(course.words, view), _Dice()
    for number, event in enumerate(events, first):
        before = game.at(number)
        left = plan if isinstance(event.move, Defend) else _after_move(plan, event, before)
        if left is None or (event.took and not (left and isinstance(left[0], Conquer))):
            return None
        dice.note(event, before.view(view.me))
        plan = _after_conquest(left, event.took) if event.took else left
    if _fog_has_lifted(plan, game.at(first).view(view.me), view):
        return None
    return plan if dice.were_usual() and _can_go_on(plan, view, dice) else None


def _fog_has_lifted(plan: TurnPlan, then: View, now: View) -> bool:
    """Whether a stack that the plan is still to attack was only guessed at, and now shows."""
    targets = [order.attack.target for order in attacks_in(plan)]
    return any(now[target].visible and not then[target].visible for target in targets)


class _Dice:
    """How the course's battles have gone, against their means."""

    def __init__(self) -> None:
        self.battle_open = False
        self.bad_luck = 0.0
        """The armies lost beyond the mean, in the battles won."""
        self._killed = self._lost = 0
        self._mean = 0.0

    def note(self, event: Event, before: View) -> None:
        if isinstance(move := event.move, Attack) and not self.battle_open:
            source, target = before[move.source], before[move.target]
            self.battle_open, self._lost = True, 0
            self._mean = before.losses(source, target)
            self._killed += target.armies
        self._lost += event.lost
        if event.took:
            self.battle_open = False
            self.bad_luck += self._lost - self._mean

    def were_usual(self) -> bool:
        """Very good luck counts too, since it may have brought a win within reach."""
        return abs(self.bad_luck) <= _USUAL_SPREAD * sqrt(self._killed)


def _can_go_on(plan: TurnPlan, view: View, dice: _Dice) -> bool:
    """Captured cards, a failed attack and one that has become doubtful all need fresh thought."""
    coming = next((order for order in plan if not _is_optional(order)), None)
    if not isinstance(coming, Conquer):
        return not isinstance(coming, PlayOn)
    if view.phase == "occupy" and (move_in := next_event(plan, view)):
        # Armies that move in for an attack which is then dropped would have to be fortified back.
        after = view.sample(0)
        after.play(move_in.move)
        view = after.view(view.me)
    if view.phase != "attack":
        return view.phase != "fortify"
    attack = coming.attack
    source, target = view[attack.source], view[attack.target]
    if (source, target) not in view.attacks or source.armies <= attack.stop_at:
        return False
    if dice.battle_open and attack.once:
        return False
    unlucky = dice.battle_open or dice.bad_luck > 1
    return not unlucky or view.odds(source, target) >= _DOUBTFUL
