"""A guard's placement, as the library returns it and the command prints it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, starmap
from typing import TYPE_CHECKING, Any, NamedTuple

from warroom.game.arrows import Overlay
from warroom.game.moves import Fortify, Place
from warroom.game.overlays import overlay_of
from warroom.game.position import Position
from warroom.game.positions.telling import assumptions
from warroom.maps.map import Map
from warroom.plan.attack.result import Plan, between, likely
from warroom.plan.fills import fog_note
from warroom.plan.guard.in_fog import Held
from warroom.plan.guard.replies import RivalAttack, RivalHand
from warroom.reading import FilePath
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import as_csv
from warroom.show.words import armies, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_NO_TURN_COMES = {
    "claim": "Territories are still being claimed, and this leaves out those that nobody holds.",
    "over": "The game is over, so this is for one more turn on its last board.",
}
_NO_ONE_ATTACK: dict[str, Any] = {"low": None, "high": None, "placement": {}, "steps": []}
"""In fog a rival's attack differs from fill to fill, and any one would show guesses as known."""


class Rival(NamedTuple):
    """A player who can reach a kept territory.

    If its cards leave doubt, `reinforcements` and `plan` are those of the hand with which it most
    often succeeds. `Guard.hands` has them all, and `Guard.risks` its chance over all of them.
    """

    player: str
    seat: int
    reinforcements: int
    plan: Plan
    """Their best attack on the placement. A clearly weaker rival's gets less effort. In fog it is
    the attack on one of the boards that the fog may hide."""


def rival_of(player: str, seat: int, reply: RivalAttack) -> Rival:
    plans = [(hand.chance * hand.win, hand.reinforcements, hand.plan) for hand in reply.hands]
    _, count, plan = max((each for each in plans if each[2]), key=lambda each: each[:2])
    assert plan is not None
    return Rival(player, seat, count, plan)


@dataclass(frozen=True, repr=False, eq=False)
class Guard(Result):
    """A placement of reinforcements, and how well it protects. Get one from `guard`."""

    placement: dict[str, int]
    """The armies for each territory that gets any."""
    keep: tuple[str, ...]
    """The territories protected. There are none if the aim is only to survive."""
    rivals: tuple[Rival, ...]
    """The players who can reach a kept territory, the strongest first."""
    optimal: bool
    """Whether it is proven that no placement does better, and no rival's play either."""
    assumed: str
    _position: Position
    _goal: str
    survive: bool = False
    """Whether the guard was asked to prevent the player's elimination."""
    warning: str = ""
    """That no cards were assumed for rivals whose cards were not given, or else empty."""
    _replies: tuple[RivalAttack, ...] = ()
    _own_sets: str = ""
    fortify: tuple[Fortify, ...] = ()
    """The fortifying moves to make after placing, in order, if the guard was asked for them."""
    _may_fortify: bool = False
    _in_fog: Held | None = None

    @property
    def risks(self) -> tuple[float, ...]:
        """For each of `rivals`, its chance to succeed, over all the hands that it may hold."""
        return tuple(reply.win for reply in self._replies)

    @property
    def hands(self) -> tuple[tuple[RivalHand, ...], ...]:
        """For each of `rivals`, what its cards may come to, from the least to the most."""
        return tuple(reply.hands for reply in self._replies)

    @property
    def hold(self) -> float:
        """The chance that the strongest rival fails. Exact, unless `low` is set."""
        return self._in_fog.chance if self._in_fog else 1 - max(self.risks, default=0.0)

    @property
    def low(self) -> float | None:
        """The lower end of the 95% interval of `hold`, if that was sampled."""
        if self._in_fog:
            return self._in_fog.low
        wins = self._replies and self._replies[0].interval
        return 1 - wins[1] if wins else None

    @property
    def high(self) -> float | None:
        """The upper end of that interval."""
        if self._in_fog:
            return self._in_fog.high
        wins = self._replies and self._replies[0].interval
        return 1 - wins[0] if wins else None

    @property
    def caveats(self) -> tuple[str, ...]:
        """What had to be guessed, such as capitals, or done without, such as the rivals' cards."""
        guesses = [f"Assumed: {guess}." for guess in assumptions(self._position)]
        moment = _NO_TURN_COMES.get(self._position.phase or "")
        left_out = filter(None, (moment, self.warning, self._own_sets))
        return (*self._position.caveats, *fog_note(self._position), *guesses, *left_out)

    def to_dict(self) -> dict[str, Any]:
        return {
            "hold": self.hold,
            "warning": self.warning,
            "caveats": list(self.caveats),
            "placement": dict(self.placement),
            "fortify": [
                {"source": move.source, "target": move.target, "armies": move.armies}
                for move in self.fortify
            ],
            "optimal": self.optimal,
            "low": self.low,
            "high": self.high,
            "keep": list(self.keep),
            "survive": self.survive,
            "rivals": [
                _rival_as_data(rival, reply) | (_NO_ONE_ATTACK if self._in_fog else {})
                for rival, reply in zip(self.rivals, self._replies, strict=True)
            ],
            "assumed": self.assumed,
        }

    def _rows(self) -> Iterator[tuple[str, list[int]]]:
        """Each territory that changes, with the armies placed, any moved, and the total."""
        moved = Counter[str]()
        for move in self.fortify:
            moved[str(move.source)] -= move.armies or 0
            moved[str(move.target)] += move.armies or 0
        for name in dict.fromkeys([*self.placement, *(name for name in moved if moved[name])]):
            changes = [self.placement.get(name, 0), *[moved[name]] * self._may_fortify]
            there = self._position.armies[self._position.map.find(name)]
            yield name, [*changes, there + sum(changes)]

    def to_csv(self) -> str:
        """A row for each territory whose armies change, with the number that it then has."""
        header = "territory", "place", *["fortify"] * self._may_fortify, "armies"
        return as_csv([header, *[(name, *counts) for name, counts in self._rows()]])

    def _fortifying(self) -> str:
        """The fortifying moves in words, or why there is none. Empty if none was asked for."""
        moves = [f"{m.target} from {m.source} with {armies(m.armies or 0)}" for m in self.fortify]
        if moves:
            return f"{'Then fortify' if self.placement else 'Fortify'} {', then '.join(moves)}."
        if not self._may_fortify or not self.rivals:
            return ""
        if self._position.rules.game.fortify == "none":
            return "These rules have no fortifying."
        return "No fortifying move was found that helps."

    def _verdict(self) -> str:
        if not self.rivals and self._in_fog:
            return "No rival reached that far on any of the boards tried."
        if not self.rivals:
            return "No rival can reach that far in one turn, so the armies may go anywhere."
        if self.optimal:
            return f"No placement does better{', with any fortifying' * self._may_fortify}."
        player = self.rivals[0].player
        how = "The chance is exact for this placement against that plan."
        if self.low is not None and self.high is not None:
            how = f"The chance is sampled (95% interval {between(self.low, self.high)})."
        theirs = "" if self._replies[0].optimal else f", and so may a better plan for {player}"
        return f"{how} A better placement may exist{theirs}."

    def _chance(self, digits: int = 2) -> str:
        if self._in_fog:
            return likely(self.hold, self.low, self.high, 0)
        return likely(self.hold, self.low, self.high, digits) if self.rivals else "100%"

    def _overlay(self, map: Map) -> Overlay:
        own = overlay_of([*starmap(Place, self.placement.items()), *self.fortify], map)
        arrows, steps = list(own.arrows), [*filter(None, [self._fortifying()])]
        if self.rivals and not self._in_fog and (plan := self.rivals[0].plan).steps:
            arrows += plan._arrows(map, "attack")
            steps += [f"The best plan for {self.rivals[0].player}:", *plan._lines()]
        return Overlay(arrows, own.labels, self._report().headline, steps)

    def plot(self, file: FilePath | None = None, *, ax: "Axes | None" = None) -> "Figure":
        """Return a figure of the placement, any fortifying, and the strongest rival's attack.

        It is drawn on the Matplotlib axes `ax` if given, and saved if given a PNG or SVG `file`.
        """
        return self._position.plot(file, ax=ax, moves=self)

    def _report(self) -> Report:
        blocks: list[str | Grid] = []
        if rows := [(name, *[f"{n:,}" for n in counts]) for name, counts in self._rows()]:
            header = "Territory", "Place", *["Fortify"] * self._may_fortify, "Armies then"
            blocks.append(Grid("", header, rows, text_columns=(0,)))
        if moves := self._fortifying():
            blocks.append(moves)
        if self.rivals:
            blocks += self._threats()
        return Report(f"{self._chance()} to {self._goal}", [*blocks, self._verdict()], self.assumed)

    def _threats(self) -> Iterator[str | Grid]:
        succeeds = "Breaks in" if self.keep else "Eliminates you"
        rows = [
            (rival.player, _span(reply.hands), likely(reply.win, *reply.interval or (None, None)))
            for rival, reply in zip(self.rivals, self._replies, strict=True)
        ]
        yield Grid("", ("Rival", "Reinforcements", succeeds), rows, text_columns=(0,))
        if self._in_fog:
            return
        (player, _, count, plan), hands = self.rivals[0], self.hands[0]
        alike = [[*same] for _, same in groupby(hands, lambda hand: hand.reinforcements)]
        if len(alike) > 1:
            header = "Reinforcements", "Chance", succeeds
            yield Grid(f"By the cards of {player}", header, [*map(_hands_row, alike)])
        if plan.steps:
            given = f", with {armies(count)}" if len(alike) > 1 else ""
            yield "\n".join([f"The best plan for {player}{given}:", *plan._lines()])


def _hands_row(hands: Sequence[RivalHand]) -> tuple[str, str, str]:
    chance = sum([hand.chance for hand in hands])
    win = sum([hand.chance * hand.win for hand in hands]) / chance
    return f"{hands[0].reinforcements:,}", percent(chance), percent(win)


def _span(hands: Sequence[RivalHand]) -> str:
    return " to ".join(dict.fromkeys(f"{hand.reinforcements:,}" for hand in (hands[0], hands[-1])))


def _rival_as_data(rival: Rival, reply: RivalAttack) -> dict[str, Any]:
    low, high = reply.interval or (None, None)
    return {
        "player": rival.player,
        "seat": rival.seat,
        "reinforcements": rival.reinforcements,
        "win": reply.win,
        "low": low,
        "high": high,
        "placement": rival.plan.placement,
        "steps": [step._asdict() for step in rival.plan.steps],
        "hands": [
            {"chance": hand.chance, "reinforcements": hand.reinforcements, "win": hand.win}
            for hand in reply.hands
        ],
    }
