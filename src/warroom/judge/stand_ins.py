"""Who plays each rival's turns in a trial, going by that rival's habits in the real game.

Trials that take a quiet player for `marshal` say nothing of what that player will do. So such a
player is a `Raider` in most trials, and `marshal` in the rest, since anyone may pounce at times.
"""

from math import fsum

from warroom.bots.base import Bot
from warroom.bots.tactics import Pair, main_stack, team_armies
from warroom.evaluate.habits import MARSHALS_PACE, QUIET_PACE, Habits
from warroom.game.moves import Attack
from warroom.game.pieces import Territory
from warroom.game.view import View

_LEAST_AS_MARSHAL = 0.25
_RAID_LEAD = 2
_GOLDEN, _SEAT_APART = 0.6180339887, 0.41
"""These spread the trials in which a seat is `marshal` evenly, and apart from the other seats'."""


class Raider(Bot):
    """Takes the cheapest territory for a card, and no more until it is far ahead or in a duel."""

    def _goes_all_out(self, view: View) -> bool:
        ours, theirs = team_armies(view)
        return len(theirs) == 1 or ours > 2 * sum(theirs)

    def _raid(self, view: View) -> Pair | None:
        def cost(pair: Pair) -> tuple[int, int]:
            return pair[1].armies, -pair[0].armies

        if view.conquered:
            return None
        spare = view.reserve - _RAID_LEAD
        raids = [(s, t) for s in view.fronts for t in s.enemies if s.armies + spare >= t.armies]
        return min(raids, key=cost, default=None)

    def place(self, view: View) -> Territory:
        raid = self._raid(view)
        return raid[0] if raid else main_stack(view)

    def attack(self, view: View) -> Attack | Pair | None:
        if self._goes_all_out(view):
            return super().attack(view)
        raid = self._raid(view)
        return raid if raid and raid in view.attacks else None

    def occupy(self, view: View) -> int:
        assert view.battle
        if self._goes_all_out(view):
            return super().occupy(view)
        source, target = view.battle
        return view.choices[-1 if len(target.enemies) >= len(source.enemies) else 0]


class StandIns:
    """`as_marshal` has, by seat, the share of the trials in which `marshal` plays it."""

    def __init__(self, view: View, habits: Habits) -> None:
        self._raider = Raider()
        self.as_marshal = [1.0] * len(view.players)
        rules = view.rules.game
        has_goal = rules.capitals != "none" or rules.has_missions or rules.win_percent < 100
        if has_goal or len(view.rivals) < 2:  # a raider would overlook a win
            return
        own_team = view.players[view.me].team
        seen = {p.seat: habits.of(p.seat) for p in view.players if p.team != own_team}
        # Anyone may be hemmed in for a while, so the pace of the whole table counts too.
        of_table = habits.rivals_pace(view.me)
        for seat, habit in seen.items():
            if not habit["hunts"]:
                pace = of_table + habit["seen"] * (habit["pace"] - of_table) / 2
                boldness = min(max((pace - QUIET_PACE) / (MARSHALS_PACE - QUIET_PACE), 0), 1)
                self.as_marshal[seat] = 1 - (1 - boldness) * (1 - _LEAST_AS_MARSHAL)

    @property
    def strangeness(self) -> float:
        """How unlike `marshal` the rivals are, from 0 up to 1."""
        return fsum(1 - share for share in self.as_marshal) / max(len(self.as_marshal) - 1, 1)

    def table(self, seed: int, marshal: Bot) -> list[Bot]:
        return [
            marshal if (seed * _GOLDEN + seat * _SEAT_APART) % 1 < share else self._raider
            for seat, share in enumerate(self.as_marshal)
        ]
