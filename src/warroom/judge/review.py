"""Everyone's chance through a game, and the turns that cost most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from warroom.errors import InputError, LimitError
from warroom.game.game import Game
from warroom.game.history import Event
from warroom.game.moves import Forfeit
from warroom.game.story import TurnStory
from warroom.judge import chances, decisions, playouts
from warroom.judge.analysis import points
from warroom.judge.decisions import Decision
from warroom.judge.telling import TurnStep
from warroom.judge.turn_finder import TurnFinder
from warroom.pace import Progress
from warroom.reading import Count, FilePath, blaming, quote, read_amount
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import as_csv
from warroom.show.words import counted, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_WORK = 2_000_000
"""The moves to judge, times the territories of the map."""
_LISTED, _CHART_ROWS = 8, 12


class ReviewedTurn(NamedTuple):
    """One turn of a game. `luck` and `choice` are changes in its player's chance to win."""

    turn: int
    player: int
    """The seat whose turn it was."""
    win: tuple[float, ...]
    """By seat, the chances at its start, from what everyone could see."""
    luck: float | None
    """What the dice brought above their average. None if the player was not reviewed."""
    choice: float | None
    """What the decisions lost against the best found, whatever the dice did: 0 or less."""
    noise: float | None
    """A `choice` nearer to 0 than this means nothing."""


class Mistake(NamedTuple):
    """A turn whose decisions cost more than the noise."""

    turn: int
    player: int
    """The seat whose turn it was."""
    cost: float
    """The chance to win that it gave away, on average over the dice."""
    noise: float
    """How far the trials' dice and the network's errors may have moved the cost."""
    played: str
    """The turn as it went."""
    better: str
    """A better way to play it, from the first decision that cost much."""
    moves: int
    """The moves before that decision, so that `Game.at(moves)` is its position."""
    steps: tuple[TurnStep, ...]
    """The steps of the better way."""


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

    def to_dict(self) -> dict[str, Any]:
        return {
            "players": list(self.players),
            "turns": [turn._asdict() | {"win": list(turn.win)} for turn in self.turns],
            "mistakes": [
                mistake._asdict() | {"steps": [step._asdict() for step in mistake.steps]}
                for mistake in self.mistakes
            ],
            "win": list(self.win),
            "warnings": list(self.warnings),
        }

    def to_csv(self) -> str:
        """A row for each turn, with a column for each player's chance and any mistake."""
        slips = {m.turn: (m.cost, m.played, m.better) for m in self.mistakes}
        header = ["turn", "player", *[f"win {name}" for name in self.players]]
        header += ["luck", "choice", "noise", "cost", "played", "better"]
        rows = [[*t[:2], *t.win, *t[3:], *slips.get(t.turn, [None] * 3)] for t in self.turns]
        return as_csv([header, *rows])

    def plot(self, file: FilePath | None = None, *, ax: "Axes | None" = None) -> "Figure":
        """Return a figure of everyone's chance through the game, with the worst mistakes marked.

        It is drawn on the Matplotlib axes `ax` if given, and saved if given a PNG or SVG `file`.
        """
        from warroom.show.plots import plot_game

        numbers = [turn.turn for turn in self.turns]
        numbers.append(numbers[-1] + 1 if numbers else 1)
        by_seat = zip(*[turn.win for turn in self.turns], self.win, strict=True)
        lines = list(zip(self.players, by_seat, strict=True))
        marks = [(mistake.turn, mistake.player) for mistake in self.mistakes[:_LISTED]]
        return plot_game(numbers, lines, marks, self._headline(), chances.ASSUMED, file, ax)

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
        wins = [*[turn.win for turn in shown], self.win]
        names = [*[f"{turn.turn:,}" for turn in shown], "End"]
        rows = [
            [name, *[percent(win, sure=True, digits=0) for win in row]]
            for name, row in zip(names, wins, strict=True)
        ]
        return Grid("The chance to win as a turn began", ["Turn", *self.players], rows, shades=wins)

    def _totals(self) -> Iterator[list[str]]:
        for seat, name in enumerate(self.players):
            lucks = [t.luck for t in self.turns if t.player == seat and t.luck is not None]
            costs = [mistake.cost for mistake in self.mistakes if mistake.player == seat]
            if lucks:
                yield [name, points(sum(lucks)), f"{len(costs):,}", points(-sum(costs))]

    def _report(self) -> Report:
        blocks: list[str | Grid] = [self._chart()]
        if totals := list(self._totals()):
            header = ["Player", "Attack dice", "Mistakes", "Their cost"]
            blocks.append(Grid("In points of win chance", header, totals, text_columns=[0]))
        blocks += [
            f"Turn {m.turn:,} cost {self.players[m.player]} {100 * m.cost:.1f} ± "
            f"{100 * m.noise:.1f} points.\nPlayed: {m.played}\nBetter: {m.better}"
            for m in self.mistakes[:_LISTED]
        ]
        if more := self.mistakes[_LISTED:]:
            blocks.append(f"The CSV and the JSON have {len(more):,} more.")
        return Report(self._headline(), [*blocks, *self.warnings], chances.ASSUMED)


def _told(events: Sequence[Event], names: tuple[str, ...]) -> str:
    story = TurnStory(1, -1)
    for event in events:
        if not isinstance(event.move, Forfeit):  # its reason may quote a secret
            story.add(event)
    text = story.told(names) or "ended the turn"
    return f"{text[0].upper()}{text[1:]}."


def _mistake(
    made: Sequence[Decision],
    first: int,
    events: Sequence[Event],
    finder: TurnFinder,
    effort: float,
    names: tuple[str, ...],
) -> Mistake | None:
    cost, noise = decisions.verdict(made)
    if cost <= noise:
        return None
    fork = decisions.fork(made, cost)
    fork = fork if fork.better else decisions.played_out(fork, finder, effort)
    better, steps = decisions.better_turn(fork, finder, names)
    if so_far := events[: fork.at - first]:
        took = [event.took for event in so_far if event.took]
        done = f"taking {took[-1]}" if took else "placing"
        if (last := so_far[-1]).battle and not last.took:
            done = f"the attack on {last.battle[1]}"
        better = f"After {done}: {better[0].lower()}{better[1:]}"
    played = _told(events, names)
    return Mistake(events[0].turn, fork.before.me, cost, noise, played, better, fork.at, steps)


def judge_turn(
    game: Game,
    first: int,
    events: Sequence[Event],
    finder: TurnFinder,
    effort: float,
    seat: int | None,
) -> tuple[ReviewedTurn, Mistake | None]:
    """The turn of these `events`, after `first` moves. A `seat` has only its own turns judged."""
    start, luck, choice, noise, mistake = game.at(first), None, None, None, None
    if seat in (None, start.mover):
        luck = choice = noise = 0.0
        playouts.check_size(start.position())
        if made := list(decisions.screened(game, first, events, start.mover, finder, effort)):
            made = decisions.confirmed(made, finder, effort)
            cost, noise = decisions.verdict(made)
            luck, choice = sum(decision.luck for decision in made), 0 - cost
            mistake = _mistake(made, first, events, finder, effort, start.position().labels)
    wins = chances.win_chances(start)
    return ReviewedTurn(start.turns, start.mover, wins, luck, choice, noise), mistake


def _turns_of(game: Game) -> Iterator[tuple[int, list[Event]]]:
    """Each turn's events, with the number of moves before them."""
    first = 0
    for number, group in groupby(game.history, lambda event: event.turn):
        events = list(group)
        if number:
            yield first, events
        first += len(events)


def _check_size(game: Game, seat: int | None) -> None:
    moves = sum(event.turn > 0 and seat in (None, event.player) for event in game.history)
    if moves > (most := MOST_WORK // len(game.map.territories)):
        raise LimitError(
            f"The game has {moves:,} moves to judge, past the limit of {most:,} on this map. "
            "Review one player, or the game up to an earlier turn.",
            see_also=("player",),
        )
    playouts.check_size(game.position())


def review(
    game: Game | FilePath,
    *,
    player: Count | None = None,
    effort: float | str = 1,
    progress: Progress | None = None,
) -> Review:
    """Everyone's chance through a `game`, or the one saved in a file, and the turns that cost most.

    Each decision is judged by what its player could see, and over all the dice that it might have
    met, so bad dice are never a mistake. A better turn may show a player's cards or mission; given
    a `player`, only that player's turns are judged. More `effort`, up to 100, has less noise.
    `progress` is told the turns done, and how many there are.

    Input that cannot be used raises `InputError`. `LimitError` is raised past 100,000 armies, or
    if the moves to judge times the map's territories are more than 2,000,000.
    """
    work = read_amount(effort, "The effort", playouts.MOST_EFFORT, argument="effort")
    if not isinstance(game, Game | str) and not hasattr(game, "__fspath__"):
        raise InputError(f"A review takes a game or its file, not {quote(game)}.", argument="game")
    game = game.at() if isinstance(game, Game) else Game.load(game)
    position = game.position()
    with blaming(argument="player"):
        seat = None if player is None else position.find_player(player)
    _check_size(game, seat)
    finder, played = TurnFinder(game.view(0), work), list(_turns_of(game))
    turns, mistakes = [], []
    for done, (first, events) in enumerate(played, 1):
        turn, mistake = judge_turn(game, first, events, finder, work, seat)
        turns.append(turn)
        if mistake:
            mistakes.append(mistake)
        if progress:
            progress(done, len(played))
    mistakes.sort(key=lambda mistake: -mistake.cost)
    warnings = tuple(chances.weaknesses(game.at(played[0][0]).position() if played else position))
    return Review(
        position.labels, tuple(turns), tuple(mistakes), chances.win_chances(game), warnings
    )
