"""Judges the most promising placements by the planner's best attack on each."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from warroom.pace import spend
from warroom.plan.attack.result import land_of
from warroom.plan.guard.forecast import Forecast
from warroom.plan.guard.placing import Placer
from warroom.plan.guard.replies import Attacker, RivalAttack
from warroom.plan.guard.standoff import Placement
from warroom.plan.guard.threats import MICROSECONDS

_MOST_LISTED = 5_000
_ROUGH, _BRIEF = 0.03, 0.2
_CLOSE = 0.08
_WORTH_A_LOOK = 0.002
_DOUBT = 0.008
_TIE = 1e-12


class BestReplies(NamedTuple):
    placed: Placement
    replies: dict[int, RivalAttack]
    """Each rival's best attack on the placement, by seat."""

    @property
    def win(self) -> float:
        return max(reply.win for reply in self.replies.values())

    @property
    def optimal(self) -> bool:
        return all(reply.optimal for reply in self.replies.values())


class PlacementJudge:
    """Has the planner attack the placement with the best forecast, and learns from each attack.

    An attack gets the whole `effort`, and the forecasts the `foresight` share of their usual work.
    """

    def __init__(self, placer: Placer, effort: float, foresight: float = 1) -> None:
        self.placer, self.standoff, self.effort = placer, placer.standoff, effort
        self.forecast = Forecast(self.placer, effort * foresight)
        self.attacker = Attacker(self.standoff)
        self.seen: set[Placement] = set()
        self.sampled = False
        """Whether any placement was dropped on the strength of a sample, which proves nothing."""

    @property
    def spent(self) -> float:
        return self.attacker.spent + self.forecast.spent

    def solve(self) -> tuple[BestReplies, bool]:
        """The best placement found, and whether it is proven to be the best."""
        standoff, effort = self.standoff, self.effort
        placed = self.placer.best(0.3 * effort * MICROSECONDS)
        self.forecast.scout(placed)
        if not standoff.armies or len(standoff.spots) == 1:
            best = self._judged(placed, None)
            return best, best.optimal
        placed = self._downhill(placed, self.forecast.worst_guess(placed, 1.0)) or placed
        best = self._judged(placed, None)
        allowed = max(4 * effort, self.spent + effort / 2)
        return self._proven(self._challenged(best, allowed), allowed + 1.5 * effort)

    def improve(self, best: BestReplies, allowed: float) -> tuple[BestReplies, bool]:
        """As `solve`, from a placement that is judged already, with about `allowed` work."""
        self.seen.add(best.placed)
        self.placer.learn(best.placed)
        for rival, reply in best.replies.items():
            self.forecast.learn(rival, best.placed, reply)
        placed = self.placer.best(0.3 * self.effort * MICROSECONDS)
        self.forecast.scout(placed)
        placed = self._downhill(placed, self.forecast.worst_guess(placed, 1.0)) or placed
        if placed not in self.seen:
            best = self._judged(placed, best)
        return self._proven(self._challenged(best, allowed), allowed + self.effort / 4)

    def _challenged(self, best: BestReplies, allowed: float) -> BestReplies:
        while self.spent < allowed and (other := self._challenger(best)):
            best = self._judged(other, best)
        return best

    def _downhill(
        self, start: Placement, bar: float, hopeful: Callable[[Placement], bool] | None = None
    ) -> Placement | None:
        """A placement whose forecast is under `bar`, improved for as long as moves improve it."""
        limit, found = self.spent + 0.4 * self.forecast.effort, None
        while True:
            here = found
            spend(0)
            for placed in filter(hopeful, self.placer.moves(here or start)):
                if self.spent > limit:
                    return found
                guess = self.forecast.worst_guess(placed, bar)
                if guess < bar * (1 - _TIE):
                    found, bar = placed, guess
            if found == here:
                return found

    def _challenger(self, best: BestReplies) -> Placement | None:
        """A placement that looks better; or else a near one of which too little is known."""
        win, forecast = best.win, self.forecast
        gain = _TIE if best.optimal else min(_WORTH_A_LOOK, 0.02 * min(win, 1 - win) + 1e-6)
        # A plan does at least as well on a placement that adds nothing to the land it crosses.
        lands = [
            frozenset().union(*(land_of(hand.plan) for hand in reply.hands))
            for reply in best.replies.values()
            if reply.win >= win - gain
        ]

        def hopeful(placed: Placement) -> bool:
            changes = zip(self.standoff.spots, placed, best.placed, strict=True)
            stronger = [t for t, now, before in changes if now > before]
            return placed not in self.seen and not any(land.isdisjoint(stronger) for land in lands)

        if found := self._downhill(best.placed, win - gain, hopeful):
            return found
        limit, bar = self.spent + 0.2 * self.effort, win + 3 * _DOUBT
        for placed in filter(hopeful, self.placer.moves(best.placed, most=1)):
            if self.spent > limit:
                break
            if forecast.floor(placed, win - _DOUBT) >= win - _DOUBT:
                continue
            if (guess := forecast.worst_guess(placed, bar)) < bar:
                found, bar = placed, guess
        return found

    def _proven(self, best: BestReplies, allowed: float) -> tuple[BestReplies, bool]:
        """Try each placement, unless a known attack does as well on it as any does on the best."""
        provable = best.optimal and self.standoff.whole
        every = self.placer.every(_MOST_LISTED * self.effort) if provable else None
        if every is None:
            return best, False
        for placed in every:
            if self.spent > allowed:
                return best, False
            enough = best.win - _TIE
            if placed not in self.seen and self.forecast.floor(placed, enough) < enough:
                best = self._judged(placed, best)
        return best, best.optimal and not self.sampled

    def _judged(self, placed: Placement, best: BestReplies | None) -> BestReplies:
        """The better of a placement and the best so far.

        The strongest rival gets the full effort, and the others as much as they merit.
        """
        self.seen.add(placed)
        self.forecast.scout(placed)
        guesses = {rival: self.forecast.guess(rival, placed) for rival in self.standoff.problems}
        verdict = BestReplies(placed, {})
        for rival in sorted(guesses, key=lambda rival: -guesses[rival]):
            top = verdict.win if verdict.replies else None
            for share in self._shares(rival, top, best):
                reply = self.attacker.reply(
                    rival, placed, share * self.effort, self.forecast.better_play
                )
                self.forecast.learn(rival, placed, reply)
                self.sampled |= reply.interval is not None
                low, high = reply.interval or (reply.win, reply.win)
                enough = (reply.win + (high if share == 1 else low)) / 2
                if best is not None and enough > best.win - _TIE:
                    return best
                if top is not None and not _merits_more(max(reply.win, guesses[rival]), top, share):
                    break
            verdict.replies[rival] = reply
        return verdict

    def _shares(self, rival: int, top: float | None, best: BestReplies | None) -> Sequence[float]:
        """The efforts to try in turn. A quick attack is often enough to dismiss a placement."""
        if rival in self.attacker.small or (top is None and best is None):
            return (1,)
        return (_BRIEF, 1) if top is None else (_ROUGH, _BRIEF, 1)


def _merits_more(win: float, top: float, share: float) -> bool:
    """Whether a rival could yet turn out the strongest, after this share of the effort."""
    if share == _ROUGH:
        return win > top - min(_CLOSE, top / 2) and top < 0.9999
    return win > top + 1e-4
