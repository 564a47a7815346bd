"""What `review` gives, and its report."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from warroom.game.arrows import Overlay, turn_overlay
from warroom.judge import chances
from warroom.judge.inaccuracies import Inaccuracy
from warroom.judge.results import points
from warroom.judge.teams import Teams, named_sides, players_and_teams
from warroom.judge.telling import TurnStep
from warroom.maps.map import Map
from warroom.reading import FilePath
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import as_csv
from warroom.show.words import counted, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_LISTED, _CHART_ROWS = 8, 12


class ReviewedTurn(NamedTuple):
    """One turn of a game. `luck` and `choice` are changes in its player's chance to win."""

    turn: int
    player: int
    """The seat whose turn it was."""
    win: tuple[float, ...]
    """By seat, the chances at its start, from what everyone could see. In fog they are as the
    reviewed player saw the game, or else those of the true board."""
    luck: float | None
    """What the dice and the cards brought above their average. None if the player was not
    reviewed, or the turn was entered only as corrections."""
    choice: float | None
    """What the decisions lost against the best found, whatever the dice did: 0 or less."""
    noise: float | None
    """A `choice` nearer to 0 than this means nothing. With the `luck`, the choice is within this of
    the change in the player's chance, apart from what any corrections did."""


class Mistake(NamedTuple):
    """A turn whose decisions cost more than the noise."""

    turn: int
    player: int
    """The seat whose turn it was."""
    cost: float
    """The chance to win that it gave away, on average over the dice. It is never more than the
    player had as the turn began."""
    noise: float
    """How far the trials' dice and the network's errors may have moved the cost."""
    played: str
    """The turn as it went."""
    better: str
    """A better way to play it, from the first decision that cost much."""
    moves: int | None
    """The moves before that decision, so that `Game.at(moves)` is its position. It is None until a
    game in fog is over, since it would count the hidden moves."""
    steps: tuple[TurnStep, ...]
    """The steps of the better way."""

    def _overlay(self, map: Map) -> Overlay:
        return turn_overlay(self.better, self.steps, map)


@dataclass(frozen=True, repr=False)
class Review(Result):
    """What `review` found."""

    players: tuple[str, ...]
    """Their names, by seat."""
    turns: tuple[ReviewedTurn, ...]
    """Each turn in which a move was made."""
    mistakes: tuple[Mistake, ...]
    """Worst first."""
    win: tuple[float, ...]
    """By seat, the chances after the last move."""
    warnings: tuple[str, ...]
    """Where the figures are weak."""
    inaccuracies: tuple[Inaccuracy, ...] = ()
    """Small plain losses, in the order of play."""
    teams: Teams = ()
    """The seats of each team, in a game with teams. Teammates each have their team's chance."""

    def to_dict(self) -> dict[str, Any]:
        return {
            **({"teams": list(map(list, self.teams))} if self.teams else {}),
            "players": list(self.players),
            "turns": [turn._asdict() | {"win": list(turn.win)} for turn in self.turns],
            "mistakes": [
                mistake._asdict() | {"steps": [step._asdict() for step in mistake.steps]}
                for mistake in self.mistakes
            ],
            "inaccuracies": [slip._asdict() for slip in self.inaccuracies],
            "win": list(self.win),
            "warnings": list(self.warnings),
        }

    def to_csv(self) -> str:
        """A row for each turn, with a column for each player's chance and any mistake."""
        slips = {m.turn: (m.cost, m.played, m.better) for m in self.mistakes}
        header = ["turn", "player", *[f"win {name}" for name in self.players]]
        header += ["luck", "choice", "noise", "cost", "played", "better", "inaccuracies"]
        rows = [
            [*t[:2], *t.win, *t[3:], *slips.get(t.turn, [None] * 3), self._slips_in(t.turn)]
            for t in self.turns
        ]
        return as_csv([header, *rows])

    def _slips_in(self, turn: int) -> str:
        return " ".join(slip.text for slip in self.inaccuracies if slip.turn == turn)

    def plot(self, file: FilePath | None = None, *, ax: "Axes | None" = None) -> "Figure":
        """Return a figure of everyone's chance through the game, with the worst mistakes marked.

        It is drawn on the Matplotlib axes `ax` if given, and saved if given a PNG or SVG `file`.
        """
        from warroom.show.plots import plot_game

        numbers = [turn.turn for turn in self.turns]
        numbers.append(numbers[-1] + 1 if numbers else 1)
        by_seat = list(zip(*[turn.win for turn in self.turns], self.win, strict=True))
        lines = [(name, by_seat[seat]) for seat, name in self._sides().items()]
        line_of = {seat: team[0] for team in self.teams for seat in team}
        marks = [(m.turn, line_of.get(m.player, m.player)) for m in self.mistakes[:_LISTED]]
        return plot_game(numbers, lines, marks, self._headline(), chances.ASSUMED, file, ax)

    def _sides(self) -> dict[int, str]:
        return named_sides(self.players, self.teams)

    def _headline(self) -> str:
        turns = counted(len(self.turns), "turn")
        if not self.mistakes:
            return f"No mistake stands out from the noise in {turns}."
        worst = self.mistakes[0]
        return (
            f"{counted(len(self.mistakes), 'mistake')} in {turns}. The worst, in turn "
            f"{worst.turn:,}, cost {self.players[worst.player]} {100 * worst.cost:.0f} points."
        )

    def _chart(self) -> Grid:
        shown = self.turns[:: len(self.turns) // _CHART_ROWS + 1]
        sides, by_seat = self._sides(), [*[turn.win for turn in shown], self.win]
        wins = [[win[seat] for seat in sides] for win in by_seat]
        names = [*[f"{turn.turn:,}" for turn in shown], "End"]
        rows = [
            [name, *[percent(win, sure=True, digits=0) for win in row]]
            for name, row in zip(names, wins, strict=True)
        ]
        return Grid(
            "The chance to win as a turn began", ["Turn", *sides.values()], rows, shades=wins
        )

    def _totals(self) -> Iterator[list[str]]:
        for name, seats in players_and_teams(self.players, self.teams):
            lucks = [t.luck for t in self.turns if t.player in seats and t.luck is not None]
            costs = [mistake.cost for mistake in self.mistakes if mistake.player in seats]
            if lucks:
                slips = sum(slip.player in seats for slip in self.inaccuracies)
                yield [
                    name,
                    points(sum(lucks)),
                    f"{len(costs):,}",
                    points(-sum(costs)) if costs else "0",
                    f"{slips:,}",
                ]

    def _report(self) -> Report:
        blocks: list[str | Grid] = [self._chart()]
        if totals := list(self._totals()):
            header = ["Player", "Luck", "Mistakes", "Their cost", "Inaccuracies"]
            blocks.append(Grid("In points of win chance", header, totals, text_columns=[0]))
        blocks += [
            f"Turn {m.turn:,} cost {self.players[m.player]} {100 * m.cost:.0f} ± "
            f"{100 * m.noise:.0f} points.\nPlayed: {m.played}\nBetter: {m.better}"
            for m in self.mistakes[:_LISTED]
        ]
        if more := self.mistakes[_LISTED:]:
            blocks.append(f"The CSV and the JSON have {len(more):,} more.")
        if lines := [
            f"Turn {s.turn:,}, {self.players[s.player]}: {s.text}" for s in self.inaccuracies
        ]:
            rest = [f"The CSV and the JSON have {len(lines) - _LISTED:,} more."] * (
                len(lines) > _LISTED
            )
            blocks.append("\n".join(["Inaccuracies:", *lines[:_LISTED], *rest]))
        return Report(self._headline(), [*blocks, *self.warnings], chances.ASSUMED)
