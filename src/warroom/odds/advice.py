"""When to stop attacking."""

from dataclasses import dataclass, field
from typing import Any, Literal

from warroom.errors import InputError, LimitError
from warroom.odds import _grid
from warroom.odds._steps import Steps
from warroom.odds.certainty import extreme_roll, settled_percent
from warroom.odds.question import MOST_ARMIES, Question, read_battle, read_terms
from warroom.odds.steps import MOST_STATES, route_steps
from warroom.reading import Count, read_amount, read_count
from warroom.rules.loading import RulesLike
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import records_as_csv
from warroom.show.words import round_step


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """The best stopping policy. Attackers are counted as they were in the question."""

    gain: float
    """Mean defenders lost minus attackers lost, plus the worth if taken. Stopping gains 0."""
    gain_if_roll: float
    """The same if the attacker rolls at least once more."""
    win: float
    """The chance of taking the territory under this policy."""
    worth: float
    _question: Question
    _rolls: bytes
    _steps: Steps = field(compare=False)

    @property
    def action(self) -> Literal["roll", "stop"]:
        """What to do now."""
        return self.action_at(self._question.attacker.number, self._question.defenders[0].number)

    @property
    def assumed(self) -> str:
        return self._question.describe()

    def action_at(self, attackers: int, defenders: int) -> Literal["roll", "stop"]:
        """What to do in any state up to the one asked about."""
        question = self._question
        most = question.defenders[0].number
        a = read_count(attackers, "The attackers", question.attacker.number, argument="attackers")
        a -= question.terms.behind
        d = read_count(defenders, "The defenders", most, argument="defenders")
        return "roll" if a > 0 and self._rolls[a * (most + 1) + d] else "stop"

    def stop_at(self, defenders: int) -> int:
        """The largest stack, up to the one asked about, that should stop against so many."""
        width = self._question.defenders[0].number + 1
        d = read_count(defenders, "The defenders", width - 1, least=1, argument="defenders")
        return self._rolls[d::width].rindex(0) + self._question.terms.behind

    def _exceptions(self, defenders: int) -> list[int]:
        """Stacks below `stop_at` that should roll all the same, as only odd dice bring about."""
        return [n for n in range(self.stop_at(defenders)) if self.action_at(n, defenders) == "roll"]

    def _taken(self, lucky: bool) -> bool:
        """Whether this policy takes the territory on the luckiest or the unluckiest dice."""
        a, d = self._question.attackers, self._question.defenders[0].number
        width = d + 1
        while d and self._rolls[a * width + d]:
            lost, killed, _ = extreme_roll(self._steps.kinds[self._steps.kind(a, d)], lucky)
            a, d = a - lost, d - killed
        return not d

    def _boundary(self) -> list[dict[str, int]]:
        most = self._question.defenders[0].number
        return [{"defenders": d, "stop_at": self.stop_at(d)} for d in range(most, 0, -1)]

    def to_csv(self) -> str:
        """The boundary: for each number of defenders, the largest stack that should stop."""
        return records_as_csv(self._boundary())

    def to_dict(self) -> dict[str, Any]:
        return {
            "action": self.action,
            "gain": self.gain,
            "gain_if_roll": self.gain_if_roll,
            "win": self.win,
            "worth": self.worth,
            "boundary": self._boundary(),
            "assumed": self.assumed,
        }

    def _report(self) -> Report:
        question = self._question
        title = f"{question.title()}, worth {self.worth:,.10g}"
        if self.action == "stop":
            why = f"Rolling on would lose {abs(self.gain_if_roll):,.2f} armies more than it gains."
            if not self._steps.kind(question.attackers, question.defenders[0].number):
                why = "These rules allow no attack from here."
            lines = f"{why}\nStopping gains 0, with no chance of the territory."
            return Report(f"{title}: stop", [lines], self.assumed)
        win = settled_percent(self.win, self._taken)
        most = question.defenders[0].number
        step = round_step(most, 24)
        shown = sorted({most, *range(step, most, step)}, reverse=True)
        early = [d for d in shown if self.stop_at(d) > question.terms.behind]
        lines = (
            f"Played this way you gain {self.gain:,.2f} armies on average (defenders killed, less "
            f"your losses, plus the worth), and take the territory {win} of the time.\n"
        )
        if not early:
            return Report(f"{title}: roll", [lines + "Roll to the end."], self.assumed)
        lines += f"Stop if you fall to {self.stop_at(early[0]):,} against {early[0]:,}."
        rows = []
        for d in shown:
            odd = ", ".join(map(str, self._exceptions(d)[:8]))
            stop = f"{self.stop_at(d):,}" if d in early else "never"
            rows.append((f"{d:,}", stop + (f" (but roll with {odd})" if odd else "")))
        grid = Grid("", ("Against", "Stop if you fall to"), rows)
        return Report(f"{title}: roll", [lines, grid], self.assumed)


def advise(
    attacker: Count,
    defender: Count,
    worth: float | str = 0,
    *,
    rules: RulesLike = None,
    fighting: bool = False,
    leave: Count = 1,
    blitz: bool = False,
) -> Advice:
    """Return the `Advice` on when to stop attacking a territory that is worth `worth` armies.

    An army killed counts as much as an army lost. Under `dutch` rules the defender picks dice to
    hold against an attack to the end. The other arguments and the errors are as for `campaign`, but
    `blitz` is refused, because a blitz cannot stop part-way: the dice are fair under any rules.
    """
    if blitz:
        raise InputError(
            "Balanced Blitz settles a whole battle in one draw, so there is no point at which to "
            "stop. Ask about rolled dice.",
            argument="blitz",
        )
    terms = read_terms(rules, fighting, leave, by_hand=True)
    question = read_battle(terms, attacker, defender)
    question.refuse_legacy("When to stop")
    value = read_amount(worth, "The territory's worth", MOST_ARMIES, argument="worth")
    attackers, defenders = question.attackers, question.defenders[0].number
    if attackers * defenders > MOST_STATES:
        raise LimitError(
            f"Advice has a limit of {MOST_STATES:,} for attackers times defenders (5,000 a side). "
            "Use fewer armies."
        )
    [steps] = route_steps(question)
    rolls, gain, win = _grid.best_stops(steps, attackers, defenders, value)
    return Advice(gain if rolls[-1] else 0.0, gain, win, value, question, bytes(rolls), steps)
