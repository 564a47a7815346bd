"""The next step of the best turn. It is worked out from a view, and so from nothing hidden."""

from collections import Counter

from warroom.bots import catalogue
from warroom.bots.base import Bot
from warroom.errors import InputError, LimitError, TooMuchWorkError
from warroom.game import moves
from warroom.game.arrows import arrow
from warroom.game.history import Event
from warroom.game.view import View
from warroom.judge.analysis import analyse
from warroom.judge.results import Analysis, with_noise
from warroom.judge.turn_plans import PlayOn, TurnPlan, attacks_in, read_plan
from warroom.match import cover, limits
from warroom.match.match import Match
from warroom.plan.fills import fog_note
from warroom.screens import Json
from warroom.screens.game.choices import fortify_moves_left, has_slider
from warroom.screens.game.course import Course, course_of, next_event, what_is_left
from warroom.screens.judging import FIRST_GUESS, within_limit
from warroom.screens.notation import move_data
from warroom.show.words import armies, counted, listed

_MOST_NAMED = 5
_MOST_REASONS = 2
_TOO_LARGE = "This game is too large to look ahead, so the hint is what the bot marshal would do."


def adviser() -> type[Bot]:
    return catalogue.built_in("marshal")


def _advisers_move(view: View) -> Event:
    """For a decision that is no part of a turn, or in a game too large to analyse."""
    event = view.sample(0).run(adviser(), until=lambda _: True).history[0]
    if isinstance(event.move, moves.Forfeit):
        raise InputError("There is no hint for this position.")
    return event


def advised(move: moves.Move, view: View) -> str:
    match move:
        case moves.Capital(territory):
            return f"Make {territory} your capital."
        case moves.Pass() if not view.reserve:
            return "Keep your cards."
        case moves.Attack(source, target, stop_at, None, False) if has_slider(view):
            return f"Blitz {target} from {source} with {armies(view[source].armies - stop_at)}."
        case moves.Claim(territory):
            return f"Claim {territory}."
        case moves.Trade():
            return "Trade a set."
        case moves.Place(territory, count):
            return f"Place {armies(count or 0)} on {territory}."
        case moves.Attack(source, target, stop_at, dice, once):
            limit = f", while you have more than {stop_at:,} there" * (stop_at > 1)
            how = " with one roll" if once else limit
            few = f", with {counted(dice, 'die', 'dice')}" if dice else ""
            return f"Attack {target} from {source}{how}{few}."
        case moves.Defend(dice):
            return f"Defend with {counted(dice, 'die', 'dice')}."
        case moves.Occupy(count):
            return f"Move in {armies(count)}."
        case moves.Fortify(source, target, count):
            ends = ", which ends the turn" * (fortify_moves_left(view, view.position()) == 1)
            return f"Move {armies(count or 0)} from {source} to {target}{ends}."
    return "End the turn."


def _intent(move: moves.Move, plan: TurnPlan) -> str:
    targets = [*dict.fromkeys(str(order.attack.target) for order in attacks_in(plan))]
    if isinstance(move, moves.Attack) and move.target in targets:
        targets.remove(str(move.target))
    if len(targets) > _MOST_NAMED:
        targets[_MOST_NAMED - 1 :] = [f"{len(targets) - _MOST_NAMED + 1} more"]
    if targets:
        return f" Then, if the dice allow, take {listed(targets)}."
    quiet = plan and not isinstance(move, moves.Fortify | moves.EndTurn | moves.Attack)
    return " No attack follows." if quiet and PlayOn() not in plan else ""


def _step(view: View, plan: TurnPlan | None = None) -> Json:
    """The plan's next move in words, with what is left of the plan drawn on the board."""
    event = (None if plan is None else next_event(plan, view)) or _advisers_move(view)
    move, plan = event.move, plan or ()
    ways = {(order.attack.source, order.attack.target): "plan" for order in attacks_in(plan)}
    if isinstance(move, moves.Attack | moves.Fortify):
        ways[move.source, move.target] = "attack" if isinstance(move, moves.Attack) else "move"
    placed: Counter[int] = Counter()
    for order in plan:
        if isinstance(order, moves.Place) and order.armies:
            placed[view[order.territory].number] += order.armies
    if isinstance(move, moves.Place | moves.Claim):
        here = view[move.territory].number
        placed[here] = placed[here] or getattr(move, "armies", 1)
    labels = {t: f"+{count:,}" for t, count in placed.items()}
    if isinstance(move, moves.Capital):
        labels[view[move.territory].number] = "capital"
    return {
        "text": advised(move, view) + _intent(move, plan),
        "move": move_data(event, view),
        "arrows": [arrow(view.map, way, kind) for way, kind in ways.items()],
        "labels": labels,
    }


def _why(found: Analysis, view: View) -> Json:
    best = found.turns[0]
    price = f"With this turn, your chance to win is {with_noise(best)}."
    price = " ".join([price, *fog_note(view.position())])
    return {
        "threat": found.threats[0].text if found.threats else "",
        "reasons": list(best.reasons[:_MOST_REASONS]),
        "note": f"{price} {FIRST_GUESS}" if found.first_guess else price,
    }


def hint(match: Match, show: int | None = None, course: Course | None = None) -> Json:
    """With the `course` of an earlier hint, it thinks again only if the game has left that.

    A hint that goes on with the course has no `why`, since the earlier one gave it.
    """
    match.expect_person()
    game = match.game
    # Every move of a turn serves the mission, so a hint that left it out would mislead.
    if game.rules.game.has_missions and game.player == game.mover and cover.is_covered(match, show):
        raise cover.CoveredError("A hint would tell of your mission. Show it first.")
    cover.expect_cards_shown(match, show, "A hint")
    view = cover.known_view(match, show)
    if not view.turn or view.phase == "defend":
        return _step(view) | {"course": None, "why": None}
    if course and (rest := what_is_left(course, match, view)) is not None:
        return _step(view, rest) | {"course": course._asdict(), "why": None}
    try:
        with within_limit():
            found = analyse(view, effort=limits.judging_effort(game.map))
    except (LimitError, TooMuchWorkError):
        why = {"threat": "", "reasons": [], "note": _TOO_LARGE}
        return _step(view) | {"course": None, "why": why}
    plan = read_plan(found.turns[0].words, view)
    return _step(view, plan) | {
        "course": course_of(plan, match)._asdict(),
        "why": _why(found, view),
    }
