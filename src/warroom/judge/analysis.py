"""Who is winning, and the best few turns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import hypot, sqrt
from statistics import fmean
from typing import Any, NamedTuple

from warroom.bots.marshal.bot import Marshal
from warroom.errors import InputError
from warroom.formats.loading import PositionLike, load_position
from warroom.game.game import Game
from warroom.game.moves import Capital, Claim, Place
from warroom.game.position import Position
from warroom.game.positions.telling import assumptions
from warroom.game.view import View
from warroom.judge import chances, playouts, telling
from warroom.judge.estimator import Chances, network_noise
from warroom.judge.playouts import MOST_EFFORT, Playout, dice_noise, play_out
from warroom.judge.telling import TurnStep
from warroom.judge.turn_finder import TurnFinder, TurnPlan
from warroom.pace import Progress
from warroom.reading import Count, blaming, read_amount
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import as_csv
from warroom.show.words import percent

_TRIALS, _FIRST_TRIALS, _LEAST_TRIALS = 200, 24, 4
_WAYS, _PRICED, _SHOWN = 4, 5, 4
_DEALS = 50


class PlayerChance(NamedTuple):
    """A player's name, and their chance to win."""

    name: str
    win: float


class AnalysedTurn(NamedTuple):
    """One way to play a whole turn, or what is left of it."""

    summary: str
    """The turn in a sentence."""
    win: float
    """The player's chance to win the game with this turn, over all of its dice. Where those
    spoil it, the player is taken to play on as `marshal` would."""
    noise: float
    """Half the width of the 95% interval that the trials' dice leave around `win`."""
    close: bool
    """Whether it is within the noise of the best turn, the network's own included."""
    success: float
    """The part of the trials in which it put out the players that it names, or else made all of
    its conquests."""
    steps: tuple[TurnStep, ...]

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"steps": [step._asdict() for step in self.steps]}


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
    """Up to 4 that differ, best first. None if the game is over or the mover is not known."""
    trials: int
    """How many times each was played out."""
    warnings: tuple[str, ...]
    """Where the figures are weak, and what was assumed for want of knowing."""
    caveats: tuple[str, ...] = ()
    """Those of the warnings that say what was left out or guessed. They head the report."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "players": [player._asdict() for player in self.players],
            "player": self.player,
            "turns": [turn.to_dict() for turn in self.turns],
            "trials": self.trials,
            "warnings": list(self.warnings),
            "caveats": list(self.caveats),
        }

    def to_csv(self) -> str:
        """A row for each turn."""
        return as_csv([AnalysedTurn._fields[:-1], *[turn[:-1] for turn in self.turns]])

    def _turn_blocks(self) -> Iterator[str | Grid]:
        for rank, turn in enumerate(self.turns, 1):
            worth = f"Wins {percent(turn.win, digits=1)}"
            if self.trials:
                worth += f" ± {100 * turn.noise:.1f}"
            if rank > 1:
                worth += f" ({points(turn.win - self.turns[0].win)}"
                worth += ", too close to call)" if turn.close else ")"
            if turn.success < 0.995:
                worth += f", and gets all that in {turn.success:.0%} of trials"
            title = f"{rank}. {turn.summary}\n{worth}."
            rows = [[points(step.gain), step.text] for step in turn.steps]
            yield Grid(title, ["Gain", "Step"], rows, text_columns=[1]) if rows else title

    def _report(self) -> Report:
        name, win = max(self.players, key=lambda player: player.win)
        over = self.player is None and win in (0, 1)
        headline = f"The best chance to win: {name}, with {percent(win, digits=1)}."
        if over:
            headline = f"{name} has won." if win else "The game ended with no winner."
        rows = [[p.name, percent(p.win, sure=over or not p.win, digits=1)] for p in self.players]
        bars = [player.win for player in self.players]
        blocks: list[str | Grid] = [Grid("", ["Player", "Wins"], rows, bars, text_columns=[0])]
        if self.turns and self.player is not None:
            trials = f", each played out {self.trials:,} times" if self.trials else ""
            blocks += [f"The best for {self.players[self.player].name}{trials}:"]
        weak = [warning for warning in self.warnings if warning not in self.caveats]
        return Report(headline, [*blocks, *self._turn_blocks(), *weak], chances.ASSUMED)


def trials_at(effort: float, usual: int) -> int:
    return max(round(usual * effort), _LEAST_TRIALS)


def _ideas(view: View, finder: TurnFinder, trials: int) -> list[TurnPlan]:
    """The best turn plan for each of the best few ideas, by a first round of playouts."""
    seeds, ideas = range(1 << 33, (1 << 33) + trials), list[tuple[Playout, list[TurnPlan]]]()
    tried = [
        (turn_plan, [play_out(view, turn_plan, seed, finder.estimator, True) for seed in seeds])
        for turn_plan in finder.turn_plans(view)
    ]

    def promise(pair: tuple[TurnPlan, list[Playout]]) -> float:
        """A gamble gets the benefit of the doubt, as a few trials say little about it."""
        values = [run.chances[view.me] for run in pair[1]]
        return fmean(values) + dice_noise(values)

    for turn_plan, runs in sorted(tried, key=promise, reverse=True):
        shown = telling.typical(runs, view.me)
        alike = next((ways for other, ways in ideas if telling.same_idea(shown, other)), [])
        if not alike:
            ideas.append((shown, alike))
        alike.append(turn_plan)
    return [
        playouts.shortlist(view, ways[:_WAYS], 2 * trials, 1, finder.estimator)[0]
        for _, ways in ideas[:_PRICED]
    ]


def _best_turns(
    view: View, names: Sequence[str], effort: float, progress: Progress | None
) -> tuple[tuple[AnalysedTurn, ...], Chances]:
    """Those turns, and everyone's chance after the best."""
    finder, me = TurnFinder(view, 2 * sqrt(effort)), view.me
    estimator, turn_plans = finder.estimator, _ideas(view, finder, trials_at(effort, _FIRST_TRIALS))
    seeds, priced = range(trials_at(effort, _TRIALS)), []
    for done, turn_plan in enumerate(turn_plans, 1):
        priced.append([play_out(view, turn_plan, seed, estimator, True) for seed in seeds])
        if progress:
            progress(done, len(turn_plans))
    priced.sort(key=lambda runs: -fmean(run.chances[me] for run in runs))
    best, start = [run.chances[me] for run in priced[0]], estimator.stopping(view)[me]
    turns, told = list[AnalysedTurn](), list[Playout]()
    for runs in priced:
        shown, values = telling.typical(runs, me), [run.chances[me] for run in runs]
        if len(turns) == _SHOWN or any(telling.same_idea(shown, other) for other in told):
            continue
        told.append(shown)
        gaps = [a - b for a, b in zip(best, values, strict=True)]
        doubt = hypot(dice_noise(gaps), network_noise(fmean(best), fmean(values)))
        turns.append(
            AnalysedTurn(
                summary=telling.summary(shown, view, names),
                win=fmean(values),
                noise=dice_noise(values),
                close=fmean(gaps) <= doubt,
                success=fmean(telling.succeeds(run, shown) for run in runs),
                steps=telling.steps(shown, runs, start, names),
            )
        )
    return tuple(turns), tuple(map(fmean, zip(*[run.chances for run in priced[0]], strict=True)))


def _set_up_move(game: Game) -> tuple[tuple[AnalysedTurn, ...], Chances]:
    """Marshal's next move. The network is too rough in set-up to rank several."""
    view = game.view()
    before, move = chances.win_chances(view), playouts.marshal_move(Marshal(), view)
    if isinstance(move, Place) and game.rules.game.set_up == "one":
        move = Place(move.territory)
    game.play(move)
    made, after = game.history[-1].move, chances.win_chances(view)
    assert isinstance(made, Claim | Place | Capital)
    target, armies = str(made.territory), getattr(made, "armies", isinstance(made, Claim) + 0)
    text = {
        Claim: f"Claim {target}.",
        Place: f"Place {armies:,} on {target}.",
        Capital: f"Make {target} the capital.",
    }[type(made)]
    gain = after[view.me] - before[view.me]
    step = TurnStep(type(made).__name__.lower(), None, target, armies, None, gain, text)
    return (AnalysedTurn(text, after[view.me], 0.0, True, 1.0, (step,)),), after


def _game_for(position: Position, seat: int, guesses: list[str]) -> Game:
    """A game in which the seat is to move, and has no mission or set that was only guessed."""
    name, known = position.labels[seat], chances.playable(position, seat)
    if position.to_move not in (None, seat):
        guesses.append(f"It is not the turn of {name}, so it is judged as if that began now.")
    with blaming(argument="player"):
        known = load_position(known, to_move=seat)
        if known.rules.game.missions and not chances.knows_mission(known, seat):
            guesses.append(f"The mission of {name} is not known, so the turns play for conquest.")
            rules = replace(known.rules, game=replace(known.rules.game, missions=False))
            known = replace(known, rules=rules, missions=(), eliminated_by=())
        game = known.game(seed=0)
    if not chances.knows_hand(known, seat) and game.view(seat).best_set:
        deals = (known.game(seed=seed) for seed in range(1, _DEALS))
        game = next((deal for deal in deals if not deal.view(seat).best_set), game)
    if not chances.knows_hand(known, seat) and known.cards[seat] >= 3:
        held = "a set" if game.view(seat).best_set else "no set"
        guesses.append(f"The cards of {name} are not known, and are taken to hold {held}.")
    return game


def analyse(
    position: PositionLike,
    player: Count | None = None,
    *,
    effort: float | str = 1,
    progress: Progress | None = None,
) -> Analysis:
    """Each player's chance to win, and the best few ways for `player` to play the turn.

    `position` is anything that `load_position` takes. `player` is by default a view's own seat,
    or else the mover, and the answer uses only what that player may see. With no player and no
    mover, there are chances but no turns. Each turn is played out with real dice, the same for
    all, and judged where it ends. An `effort` of 1 takes a few seconds on the classic
    board, and more, up to 100,
    searches wider and has less noise. `progress` is told how much is done, and of how much.

    Input that cannot be used raises `InputError`, and more than 100,000 armies `LimitError`.
    """
    board = load_position(position)
    work = read_amount(effort, "The effort", MOST_EFFORT, argument="effort")
    seat = chances.viewer(position, board, player)
    seat = board.to_move if seat is None else seat
    wins, warnings = chances.win_chances(board, seat), [*chances.weaknesses(board)]
    guesses = [f"Assumed: {guess}." for guess in assumptions(board)]
    turns, trials = tuple[AnalysedTurn, ...](), 0
    if board.phase == "over":
        return Analysis(tuple(map(PlayerChance, board.labels, wins)), None, (), 0, ())
    if seat is None:
        warnings.insert(0, "Say whose turn it is to see the best turns, and surer chances.")
    elif seat not in board.owners and board.phase != "claim":
        problem = f"{board.labels[seat]} holds no territory, so has no turn."
        raise InputError(problem, argument="player")
    elif (game := _game_for(board, seat, guesses)).over:
        seat = None
    elif not game.turns:
        turns, wins = _set_up_move(game)
    else:
        playouts.check_size(game.position())
        turns, wins = _best_turns(game.view(seat), board.labels, work, progress)
        trials = trials_at(work, _TRIALS)
    players = tuple(map(PlayerChance, board.labels, wins))
    caveats = (*chances.left_out(board), *guesses)
    return Analysis(players, seat, turns, trials, (*warnings, *guesses), caveats)


analyze = analyse
"""Another spelling of `analyse`."""
