"""Best turn, Plan and Guard, asked of a followed game as it stands.

The answers are the real board's, with `ticks`: the next steps, as moves of the game.
"""

from collections.abc import Sequence
from dataclasses import replace

from warroom.errors import IllegalMoveError
from warroom.game.position import Position
from warroom.game.view import View
from warroom.judge.analysis import analyse, analyse_rest
from warroom.judge.turn_plans import read_plan
from warroom.maps.map import Card
from warroom.match import limits
from warroom.match.match import Match
from warroom.plan.attack.card_states import card_state_of, trade_choices
from warroom.plan.attack.problem import UnreachableError
from warroom.screens import Json
from warroom.screens.game.course import Course, course_of, what_is_left
from warroom.screens.plan_goals import PlanGoals
from warroom.screens.real_board import advice as real_board
from warroom.screens.real_board.best_turns import turns_answer
from warroom.screens.table import ticks
from warroom.screens.table.guessed import guessed_counts
from warroom.show.words import armies, counted

_DEALS = 30
_REST_SHARE = 0.2
"""Of the effort for a choice among turns, the part for pricing one that is under way."""


def _unnamed(view: View) -> int:
    return view.players[view.me].cards - len(view.hand)


def _holding(position: Position, seat: int, hand: Sequence[Card]) -> Position:
    hands = [tuple(hand) if n == seat else held for n, held in enumerate(position.hands)]
    return replace(position, hands=tuple(hands))


def _with_named_cards(view: View) -> Position:
    """A position knows all of a hand or none of it, so this one has only the named cards."""
    return _holding(view.position(), view.me, view.hand) if _unnamed(view) else view.position()


def _with_poorest_hand(view: View) -> Position:
    """The named cards, and in place of the others those that add least to them.

    A chance to win hangs on the number of cards too, so none can be left out.
    """
    position = view.position()
    if not _unnamed(view):
        return position

    def worth(dealt: Position) -> tuple[int, int]:
        cards = card_state_of(dealt, view.me)
        richest = trade_choices(view.rules.game, cards, frozenset(), True)[0]
        return richest.armies, sum(card.kind == "wild" for card in dealt.hands[view.me] or ())

    deals = (view.sample(seed).view(view.me).hand[len(view.hand) :] for seed in range(_DEALS))
    hands = ([*view.hand, *[Card(card.kind) for card in dealt]] for dealt in deals)
    return min((_holding(position, view.me, hand) for hand in hands), key=worth)


class Adviser:
    """Answers one question. `match` must be a copy, since forced trades are made in it."""

    def __init__(self, match: Match, effort: float | str = 1) -> None:
        if match.you is None:
            raise IllegalMoveError("This advice is for a game that follows a real table.")
        match.expect_person()
        if match.game.player != match.you or match.game.mover != match.you:
            raise IllegalMoveError("Advice is for your own turn.")
        self._match, self._game, self._view = match, match.game, match.game.view()
        self._effort, self._guessed = effort, guessed_counts(match)
        self._traded: list[Json] = []
        """The ticks of the trades that the answer takes as made."""
        self._cautions: list[str] = []
        if unnamed := _unnamed(self._view):
            self._cautions.append(
                f"This does not count on {counted(unnamed, 'card')} of yours that you have not "
                "named. Name your cards for surer advice."
            )
            self._trade_as_forced()

    def _trade_as_forced(self) -> None:
        while self._view.must_trade:
            self._traded.append(ticks.make(self._game, ticks.own_set(self._view)))

    def _question(self, position: Position, land: Sequence[int] = ()) -> real_board.BoardQuestion:
        view = self._view
        return real_board.BoardQuestion(position, view.me, [*land], view.reserve, self._effort)

    def _told(self, answer: Json, route: set[int] | None = None) -> Json:
        """A chance that has a `route` hangs on the counts along it, and any other on them all."""
        guessed = [t for t in self._guessed if route is None or t in route]
        rests = [f"This rests on {counted(len(guessed), 'guessed count')} (?)."] * bool(guessed)
        forced = ["This counts the trade that you must make first."] * bool(self._traded)
        cautions = [*rests, *forced, *self._cautions, answer["caution"]]
        return answer | {"caution": " ".join(cautions).strip()}

    def best_turns(self, tries: Sequence[str] = (), course: Course | None = None) -> Json:
        """While the game keeps to the `course` of an earlier answer, the rest of it is priced."""
        view, asked = self._view, self._question(_with_poorest_hand(self._view))
        effort = limits.judging_effort(view.map) * asked.read_effort()
        rest = None
        if course and not tries and asked.read_effort() <= 1:
            rest = what_is_left(course, self._match, view)
        if rest is None:
            found = analyse(asked.position, view.me, effort=effort, tries=tries)
        else:
            found = analyse_rest(asked.position, view.me, rest, _REST_SHARE * effort)
        answer = turns_answer(found, asked.position, view.me)
        for turn in answer["turns"]:
            plan = read_plan(turn["words"], view) if rest is None else rest
            kept = course if course and rest is not None else course_of(plan, self._match)
            turn["course"] = kept._asdict()
            turn["ticks"] = [*self._traded, *ticks.of_turn(self._game, plan)]
        return self._told(answer) | {"under_way": rest is not None}

    def plan(self, land: Sequence[int], others: PlanGoals) -> Json:
        asked = self._question(_with_named_cards(self._view), land)
        try:
            found = real_board.find_plan(asked, others)
        except UnreachableError:
            if self._view.phase == "reinforce":
                raise
            # The library's way out is to add armies, and it is too late for that.
            raise IllegalMoveError(
                "That goal is out of reach now. Drop part of it, or ask Best turn or Guard."
            ) from None
        answer = real_board.plan_answer(found)
        coming = ticks.of_plan(self._game, found) if answer["steps"] else []
        route = {self._view[t].number for step in found.steps for t in (step.source, step.target)}
        return self._told(answer, route) | {"ticks": [*self._traded, *coming]}

    def guard(self, land: Sequence[int], survive: bool, fortify: bool) -> Json:
        """A set that need not be traded is only offered. Once traded, it is in the reserve."""
        view = self._view
        if view.phase == "occupy":
            raise IllegalMoveError("Move in first, and then ask for a guard.")
        self._trade_as_forced()
        asked = self._question(_with_named_cards(view), land)
        found = real_board.find_guard(asked, None, survive, fortify)
        answer = real_board.guard_answer(found, asked)
        if offer := answer["trade"]:
            traded = self._game.at()
            move = ticks.make(traded, ticks.own_set(view))["move"]
            brought = traded.view().reserve - view.reserve
            offer = {"label": f"Trade for {armies(brought)}", "move": move}
        coming = [*self._traded, *ticks.of_guard(self._game, found)]
        # The cards of an offer go by their places in the hand, which a forced trade changes.
        return self._told(answer) | {"ticks": coming, "trade": None if self._traded else offer}
