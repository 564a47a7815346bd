"""Where a battle or campaign stands after so many rolls."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import accumulate
from math import fsum
from typing import TYPE_CHECKING, Any, NamedTuple

from warroom.dice.matchup import WEARING_DICE
from warroom.errors import InputError, LimitError
from warroom.odds import _band
from warroom.odds._rolls import Front, Rolling
from warroom.odds._steps import Steps
from warroom.odds.course import CUTOFF, DEEP_CUTOFF
from warroom.odds.distribution import Course, Distribution
from warroom.odds.question import Question, read_campaign, read_terms
from warroom.odds.report import report
from warroom.odds.result import Odds
from warroom.odds.steps import fixed_steps, route_steps
from warroom.reading import Count, FilePath, read_count
from warroom.rules.loading import RulesLike
from warroom.show.report import Grid, Report
from warroom.show.sheet import records_as_csv
from warroom.show.words import counted, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_TYPED = 1_000_000_000
_FEW_ROLLS = 200
"""Up to here, keeping chances down to `DEEP_CUTOFF` costs little."""
_ROWS = 40


class _Toll(NamedTuple):
    rolls: int
    losses: Distribution
    kills: Distribution
    finished: float
    unfinished: float
    whole: bool
    """Whether no chance was too small to keep, so that a chance of 0 means never."""


def _span(chances: Distribution) -> tuple[int, int]:
    """The fewest and the most armies that there can be."""
    assert chances._possible
    least, most = chances._possible()
    return least, most


def _rows(chances: Distribution) -> list[dict[str, Any]]:
    return [row | {"at_most": chances.at_most(row["armies"])} for row in chances._rows()]


@dataclass(frozen=True, repr=False)
class OddsAfterRolls(Odds):
    """The `Odds` of an attack that stops after so many rolls, with what it costs each side.

    An attack that runs out of rolls counts as a failure, at the territory where it stands.
    """

    _toll: _Toll = field(kw_only=True)

    @property
    def rolls(self) -> int:
        """The most rolls that are made, over all the territories."""
        return self._toll.rolls

    @property
    def losses(self) -> Distribution:
        """The attackers lost. Those left behind on a territory are not lost."""
        return self._toll.losses

    @property
    def kills(self) -> Distribution:
        """The defenders killed, over all the territories."""
        return self._toll.kills

    @property
    def lost(self) -> float:
        """The mean of `losses`."""
        return self.losses.mean

    @property
    def killed(self) -> float:
        """The mean of `kills`."""
        return self.kills.mean

    @property
    def unfinished(self) -> float:
        """The chance that the rolls run out while the attack could go on."""
        return self._toll.unfinished / (self._toll.unfinished + self._toll.finished)

    @cached_property
    def survivors(self) -> Distribution:
        """The armies available to occupy the last territory."""
        return replace(super().survivors, _possible=partial(tuple, self._possible))

    @property
    def assumed(self) -> str:
        """How armies were counted and which rules applied."""
        text = f"{super().assumed} The attack stops after at most {counted(self.rolls, 'roll')}."
        if self._question.terms.rules.defender_picks == "best":
            text += " The defender picks dice as if it would go on to the end."
        return text

    @cached_property
    def _extremes(self) -> list[list[int]]:
        totals = list(accumulate(side.number for side in self._question.defenders))
        return [[int(kills >= total) for total in totals] for kills in _span(self.kills)]

    @cached_property
    def _possible(self) -> tuple[int, int]:
        if not self._toll.whole:
            return 0, self._question.attackers * self._extremes[1][-1]
        low, chances = self._course.survivors
        return low * self._extremes[0][-1], low + len(chances) - 1 if chances else 0

    def _title(self) -> str:
        return f"{super()._title()}, in at most {counted(self.rolls, 'roll')}"

    def _costs(self) -> list[str]:
        toll = self._toll
        runs_out = percent(
            self.unfinished, sure=toll.whole and 0 in (toll.finished, toll.unfinished)
        )
        return [
            f"On average the attacker loses {self.lost:,.2f} (SD {self.losses.sd:,.2f}) and kills "
            f"{self.killed:,.2f} (SD {self.kills.sd:,.2f}).",
            f"The rolls run out before the attack ends {runs_out} of the time.",
        ]

    def _loss_grid(self) -> Grid:
        least, most = _span(self.losses)
        groups = self.losses._groups(_ROWS)
        rows = [
            (
                g.label(),
                "100%" if g.low <= least and most <= g.high else percent(g.probability),
                "100%" if most <= g.high else percent(self.losses.at_most(g.high)),
                "100%" if g.low <= least else percent(g.at_least),
            )
            for g in groups
        ]
        header = ("Attacker loses", "Chance", "At most", "At least")
        return Grid("", header, rows, [g.probability for g in groups])

    def plot(self, file: FilePath | None = None, *, ax: "Axes | None" = None) -> "Figure":
        """Return a figure of the chances of the attacker's losses.

        It is drawn on the Matplotlib axes `ax` if given, and saved if given a PNG or SVG `file`.
        """
        from warroom.show.plots import plot_chances

        groups, what = self.losses._groups(60), self.losses._what
        return plot_chances(groups, what, self._title(), self.assumed, file, ax, zero_fails=False)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "rolls": self.rolls,
            "lost": self.lost,
            "killed": self.killed,
            "unfinished": self.unfinished,
            "losses": _rows(self.losses),
            "kills": _rows(self.kills),
        }

    def to_csv(self) -> str:
        """The attacker's losses, a row for each number."""
        return records_as_csv(_rows(self.losses))

    def _report(self) -> Report:
        headline, (*of_wins, territories), assumed = report(self)
        costs = "\n".join(self._costs())
        blocks = [costs, self._loss_grid(), *(of_wins if self.win else ()), territories]
        return Report(headline, blocks, assumed)


def _check(question: Question, rolls: int) -> None:
    if question.terms.blitz:
        raise InputError(
            "Balanced Blitz settles a whole battle in one draw, so it has no rolls to count. "
            "Drop the blitz or the limit on rolls.",
            argument="rolls",
            see_also=("blitz",),
        )
    picks = question.terms.rules.defender_picks
    for dice in question.matchups:
        if any(dice.missiles):
            raise InputError(
                "Missiles are fired as best serves a battle to the end, so they do not go with a "
                "limit on rolls. Drop the missiles or the limit.",
                argument="rolls",
            )
        if dice.uses and picks == "best":
            raise InputError(
                "A limit on rolls does not go with both a fortification that wears and a defender "
                "who picks dice to best hold. Drop one of the three.",
                argument="rolls",
            )
    limit, cause = _most_rolls(question)
    if rolls > limit:
        raise LimitError(
            f"An attack of this size has a limit of {limit:,} rolls{cause}. Ask for fewer.",
            argument="rolls",
        )


def _most_pairs(question: Question) -> int:
    return max(min(dice.attack_dice, dice.defence_dice) for dice in question.matchups)


def _most_rolls(question: Question) -> tuple[int, str]:
    """The limit and its cause. Each cause multiplies the states that are in play at once."""
    if len(question.defenders) > 1:
        cause = " through several territories"
    elif question.terms.rules.defender_picks != "never":
        cause = " against a defender who picks dice"
    else:
        return 10_000, ""
    if _most_pairs(question) > 3:
        return 100, f"{cause}, with more than 3 dice a side"
    if sum(dice.uses for dice in question.matchups) > 100:
        return 100, f"{cause}, with more than 100 uses of fortifications"
    return 1_000, cause


def _fronts(question: Question, route: list[Steps]) -> Iterable[Front]:
    for steps, (dice, defenders) in zip(route, question.battles(), strict=True):
        if dice.uses:
            wearing = WEARING_DICE if dice.attack_dice >= WEARING_DICE else question.attackers + 1
            yield Front(fixed_steps(dice), fixed_steps(dice.worn()), dice.uses, wearing, defenders)
        else:
            yield Front(steps, steps, 0, 0, defenders)


def _course(question: Question, rolling: Rolling) -> Course:
    """The defenders killed tell where the attack ended, and how many it left there."""
    total = fsum(rolling.kills)
    taken, failures, before = [], [], 0
    for side in question.defenders:
        here = rolling.kills[before : before + side.number]
        failures.append(_band.trim(side.number - len(here) + 1, here[::-1], DEEP_CUTOFF))
        before += side.number
        taken.append(fsum(rolling.kills[before:]) / total)
    arriving = question.attackers - question.terms.leave * (len(question.defenders) - 1)
    survivors = _band.trim(arriving - len(rolling.wins) + 1, rolling.wins[::-1], DEEP_CUTOFF)
    return Course(survivors if survivors[1] else (0, survivors[1]), taken, failures)


def _distribution(what: str, chances: "array[float]", whole: bool) -> Distribution:
    low, kept = _band.trim(0, chances, DEEP_CUTOFF)
    span = (low, low + len(kept) - 1) if whole else (0, len(chances) - 1)
    return Distribution(what, low, kept, 0.0, partial(tuple, span))


def stop_after(question: Question, rolls: Count) -> OddsAfterRolls:
    asked = read_count(rolls, "The number of rolls", _MOST_TYPED, argument="rolls")
    defenders = sum(side.number for side in question.defenders)
    most = min(asked, question.attackers + defenders)  # every roll costs at least one army
    _check(question, most)
    terms, route = question.terms, route_steps(question)
    fronts, pairs = list(_fronts(question, route)), _most_pairs(question)
    rolling = Rolling(fronts, question.attackers, terms.floor, terms.leave, pairs)
    rolling.roll(most, DEEP_CUTOFF if most <= _FEW_ROLLS else CUTOFF)
    toll = _Toll(
        asked,
        _distribution("Attackers lost", rolling.losses, rolling.whole),
        _distribution("Defenders killed", rolling.kills, rolling.whole),
        rolling.finished,
        rolling.unfinished,
        rolling.whole,
    )
    return OddsAfterRolls(question, route, _course(question, rolling), _toll=toll)


def after_rolls(
    attacker: Count,
    defenders: Iterable[Count] | Count,
    rolls: Count,
    *,
    rules: RulesLike = None,
    fighting: bool = False,
    leave: Count = 1,
    stop_at: Count | None = None,
) -> OddsAfterRolls:
    """Return the `OddsAfterRolls` of a battle or campaign that stops after at most `rolls` rolls.

    The rolls are made by hand, so the dice are fair under any rules. The other arguments and the
    errors are as for `campaign`, but missiles are refused.
    """
    terms = read_terms(rules, fighting, leave, stop_at, by_hand=True)
    return stop_after(read_campaign(terms, attacker, defenders), rolls)
