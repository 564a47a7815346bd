"""What `analyse` gives, and its report."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from warroom.game.arrows import Overlay, turn_overlay
from warroom.game.position import Position
from warroom.judge.chances import ASSUMED
from warroom.judge.teams import Teams, named_sides
from warroom.judge.telling import TurnStep
from warroom.judge.threats import RivalThreat
from warroom.maps.map import Map
from warroom.reading import FilePath
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import as_csv
from warroom.show.words import percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_CSV_FIELDS = ("summary", "win", "noise", "close", "success")


class PlayerChance(NamedTuple):
    """A player's name, and their chance to win."""

    name: str
    win: float


class AnalysedTurn(NamedTuple):
    """One way to play a whole turn, or what is left of it."""

    summary: str
    """The turn in a sentence."""
    win: float
    """The player's chance to win the game with this turn, played as its steps say, over all of its
    dice and the rivals' replies."""
    noise: float
    """Half of a 95% interval around `win`, for the dice, the network's error and any fog."""
    close: bool
    """Whether the gap to the best turn is too small to call."""
    success: float
    """How often it puts out the players that it names, or else makes all of its conquests."""
    steps: tuple[TurnStep, ...]
    tried: bool = False
    """Whether it is one of the `tries`."""
    reasons: tuple[str, ...] = ()
    """What sets it apart from the other turns, the weightiest first."""
    threats: tuple[RivalThreat, ...] = ()
    """What the rivals may do after it."""
    words: str = ""
    """Its moves as `tries` takes them, to change and try again."""

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {
            "steps": [step._asdict() for step in self.steps],
            "reasons": list(self.reasons),
            "threats": [threat.to_dict() for threat in self.threats],
        }

    def _overlay(self, map: Map) -> Overlay:
        return turn_overlay(self.summary, self.steps, map)


def points(chance: float) -> str:
    """A difference between chances, in percentage points."""
    return f"{round(100 * chance, 1) + 0:+.1f}"


@dataclass(frozen=True, repr=False)
class Analysis(Result):
    """What `analyse` found."""

    players: tuple[PlayerChance, ...]
    """By seat. The chances are those after the best turn, if there is one."""
    player: int | None
    """The seat whose turns these are."""
    turns: tuple[AnalysedTurn, ...]
    """Up to 4 that differ, and any that were tried, best first. None if the game is over or the
    mover is not known."""
    trials: int
    """How many times each was played out."""
    warnings: tuple[str, ...]
    """Where the figures are weak, and what was assumed for want of knowing."""
    caveats: tuple[str, ...] = ()
    """Those of the warnings that say what was left out or guessed. They head the report."""
    threats: tuple[RivalThreat, ...] = ()
    """What the rivals may do next if the board stays as it is, the gravest first."""
    first_guess: bool = False
    """Whether the chances are the network's alone, with no look at the rivals' replies."""
    teams: Teams = ()
    """The seats of each team, in a game with teams. Teammates each have their team's chance."""
    _position: Position | None = field(default=None, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            **({"teams": list(map(list, self.teams))} if self.teams else {}),
            "players": [player._asdict() for player in self.players],
            "player": self.player,
            "threats": [threat.to_dict() for threat in self.threats],
            "turns": [turn.to_dict() for turn in self.turns],
            "trials": self.trials,
            "first_guess": self.first_guess,
            "warnings": list(self.warnings),
            "caveats": list(self.caveats),
        }

    def to_csv(self) -> str:
        """A row for each turn."""
        rows = [[getattr(turn, name) for name in _CSV_FIELDS] for turn in self.turns]
        return as_csv([_CSV_FIELDS, *rows])

    def _overlay(self, map: Map) -> Overlay:
        return self.turns[0]._overlay(map) if self.turns else Overlay([], {})

    def plot(self, file: FilePath | None = None, *, ax: "Axes | None" = None) -> "Figure":
        """Return a figure of the board with the best turn on it.

        It is drawn on the Matplotlib axes `ax` if given, and saved if given a PNG or SVG `file`.
        """
        assert self._position is not None
        return self._position.plot(file, ax=ax, moves=self)

    def _worth(self, turn: AnalysedTurn) -> str:
        worth = f"Wins {with_noise(turn) if self.trials else rough_percent(turn.win)}"
        if turn is not self.turns[0]:
            behind = round(100 * self.turns[0].win) - round(100 * turn.win)
            worth += " (too close to call)" if turn.close else f" ({behind} less than the best)"
        if turn.success < 0.995:
            worth += f". It all succeeds {turn.success:.0%} of the time"
        return f"{worth}."

    def _turn_blocks(self) -> Iterator[str]:
        for rank, turn in enumerate(self.turns, 1):
            lines = [f"{rank}. {'Your turn: ' * turn.tried}{turn.summary}", self._worth(turn)]
            lines += turn.reasons
            if len(turn.steps) > 1 and (rank == 1 or not turn.tried):
                lines += [f"  {number}) {step.text}" for number, step in enumerate(turn.steps, 1)]
            yield "\n".join(lines)

    def _report(self) -> Report:
        names = named_sides([player.name for player in self.players], self.teams)
        sides = [PlayerChance(name, self.players[seat].win) for seat, name in names.items()]
        name, win = max(sides, key=lambda side: side.win)
        over = self.player is None and not self.warnings and win in (0, 1)
        headline = f"The best chance to win: {name}, with {rough_percent(win)}."
        if over:
            headline = f"{name} {'have' if self.teams else 'has'} won."
        if over and not win:
            headline = "The game ended with no winner."
        rows = [[p.name, percent(p.win, sure=over, digits=0)] for p in sides]
        bars, header = [side.win for side in sides], ["Team" if self.teams else "Player", "Wins"]
        blocks: list[str | Grid] = [Grid("", header, rows, bars, text_columns=[0])]
        if self.threats:
            lines = [threat.text for threat in self.threats]
            blocks.append("\n".join(["Threats, if the board stays as it is:", *lines]))
        if self.turns and self.player is not None:
            trials = f", each played out {self.trials:,} times" if self.trials else ""
            blocks += [f"The best for {self.players[self.player].name}{trials}:"]
        weak = [warning for warning in self.warnings if warning not in self.caveats]
        if self.first_guess and not over:
            weak.append("The chances are only a first guess, which does not see the next turn.")
        return Report(headline, [*blocks, *self._turn_blocks(), *weak], ASSUMED)


def with_noise(turn: AnalysedTurn) -> str:
    return f"{rough_percent(turn.win)} ± {max(round(100 * turn.noise), 1)}"


def rough_percent(chance: float) -> str:
    """Win chances are good to a few points, so they are shown in whole ones."""
    return percent(chance, digits=0)
