"""Games, tournaments and comparisons in words."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from warroom.arena.batches import shortened
from warroom.game.faults import Slip
from warroom.game.positions import telling
from warroom.rules.values import Rules
from warroom.show.report import Grid, Report, Result
from warroom.show.words import counted, listed, percent

if TYPE_CHECKING:
    from warroom.arena.compare import Comparison
    from warroom.arena.played import PlayedSeries
    from warroom.arena.tournament import Tournament
    from warroom.game.game import Game
    from warroom.maps.map import Map


def verbatim(title: str, text: str) -> Grid:
    """Text that must not be wrapped, such as a traceback or a command. Grids never are."""
    first, *rest = ([line] for line in text.expandtabs(4).strip("\n").split("\n"))
    return Grid(title, first, rest, text_columns=(0,))


def _share(share: float) -> str:
    return percent(share, sure=True, digits=1)


def _interval(low: float, high: float) -> str:
    return f"{_share(low)} to {_share(high)}"


def _standings(result: "Tournament", *, intervals: bool = True) -> Grid:
    ranked = sorted(zip(result.names, result.players, strict=True), key=lambda row: -row[1].wins)
    rows = [
        [name, p.bot, f"{p.wins:,}", _share(p.share), _interval(p.low, p.high), f"{p.forfeits:,}"]
        for name, p in ranked
    ]
    start = result._series.setup.start
    header = ["Player" if start else "Bot", "Bot", "Wins", "Share", "95% interval", "Forfeits"]
    interval_column = header.index("95% interval")
    for row in (header, *rows):
        if not intervals:
            del row[interval_column]
        if not start:
            del row[1]
    return Grid(
        "",
        header,
        rows,
        [player.share for _, player in ranked],
        text_columns=(0, 1) if start else (0,),
    )


def _seats(result: "Tournament") -> Grid:
    # A team's number is its first seat.
    rows = [
        (str(number), f"{seat.wins:,}", _share(seat.share), _interval(seat.low, seat.high))
        for number, seat in enumerate(result.seats[: len(result.players)])
    ]
    what = "team" if result._series.setup.seats_each > 1 else "seat"
    header = (what.title(), "Wins", "Share", "95% interval")
    return Grid(f"By {what}, in the order of play:", header, rows)


def at_the_limit(rules: Rules) -> str:
    """What became of the games that nobody won."""
    how = "Unfinished" if rules.game.at_round_limit == "unfinished" else "Drawn"
    return f"{how} at the limit of {counted(rules.game.round_limit, 'round')}"


def _lengths(result: "Tournament") -> str:
    lengths = result.lengths
    assert lengths
    text = (
        f"Games last {lengths.mean:,.1f} turns on average: the median is {lengths.median:,}, nine "
        f"in ten take {lengths.low:,} to {lengths.high:,}, and the longest {lengths.longest:,}. "
    )
    if not result.unfinished:
        return text + "None is unfinished."
    numbers = [str(number) for number in result._first_unfinished()]
    which = "The first are games" if result.unfinished > len(numbers) else "See game"
    return (
        f"{text}{at_the_limit(result._series.setup.rules)}, and won by nobody: "
        f"{counted(result.unfinished, 'game')}. {which} {listed(numbers)}."
    )


def forfeit_blocks(result: "PlayedSeries") -> list[str | Grid]:
    """Each bot's first forfeit, and the later ones that were kept if they differ."""
    blocks: list[str | Grid] = []
    names, shown = result.names, set[tuple[str, str]]()
    for fault in sorted(result.faults, key=lambda fault: fault.player):
        where = fault.traceback.rstrip().rpartition("\n")[0]
        if (kind := (result._bot(fault.player), where)) in shown:
            continue
        shown.add(kind)
        seed, seating = result._series.schedule.game(fault.game - 1)
        when = f"turn {fault.turn:,}" if fault.turn else "set-up"
        blocks.append(
            f"{names[fault.player]} forfeited game {fault.game} (seed {seed}) in {when}: "
            f"{fault.reason}"
        )
        blocks += [verbatim("", fault.traceback)] if fault.traceback else []
        command = result._series.setup.command(seed, seating)
        blocks.append(verbatim("To repeat it:", f"  {command or f'result.replay({fault.game})'}"))
    return blocks


def slip_blocks(slips: Sequence[Slip], names: Sequence[str], most: int = 5) -> list[str | Grid]:
    """Each player's most frequent slips, if there are any. `slips` come as from `slips_in`."""
    rows = []
    for player, group in groupby(slips, lambda slip: slip.player):
        name, own = names[player], list(group)
        rows += [(name, str(s.line), f"{s.times:,}", s.cause) for s in own[:most]]
        if rest := own[most:]:
            times = sum(slip.times for slip in rest)
            rows.append((name, "", f"{times:,}", counted(len(rest), "rarer slip")))
    title, header = "Slips, after which play went on:", ("Bot", "Line", "Times", "Cause")
    return [Grid(title, header, rows, text_columns=(0, 3))] if rows else []


def assumptions(result: "PlayedSeries") -> str:
    setup = result._series.setup
    limit = f"; hang limit {setup.hang_limit:g} s" if setup.hang_limit else "; no hang limit"
    guesses = "".join(f"; {g}" for g in telling.assumptions(setup.start)) if setup.start else ""
    if setup.seats_each > 1:
        guesses += f"; each bot fills the {setup.seats_each} seats of a team"
    return (
        f"{setup.rules.describe_dice()}; the {setup.map.name} map{guesses}; seed {result.seed}"
        f"{'' if setup.trusted else limit}."
    )


def _deals(result: "Tournament") -> str:
    if start := result._series.setup.start:
        mover = start.labels[start.to_move or 0]
        return (
            f"Every game starts from the position, in the turn of {mover}, and the bots keep their "
            "seats. The dice, and any cards or missions that it does not name, are drawn anew "
            "each time."
        )
    size = len(result.players)
    deals, over = divmod(result.games, size)
    text = f"{counted(deals, 'deal')}, each played {size} times with the seats rotated"
    if over:
        text = (f"{text}, and one" if deals else "One deal,") + (
            f" played only {counted(over, 'time')}. A multiple of {size} games gives every bot "
            "every seat equally"
        )
    return f"{text}. Intervals allow for games that share a deal."


def _headline(result: "Tournament") -> str:
    names, players = result.names, result.players
    most = max(player.wins for player in players)
    top = [place for place, player in enumerate(players) if player.wins == most]
    games = counted(result.games, "game")
    if not most:
        return f"Nobody wins in {games}"
    if len(top) > len(result._series.setup.winning_with(top[0])):
        return f"{listed(names[place] for place in top)} each win {most:,} of {games}"
    best = players[top[0]]
    clear = all(best.low > player.high for player in players if player.wins < most)
    doubt = "" if clear else ", but its interval overlaps another's"
    who = f"The team of {listed(names[n] for n in top)}" if len(top) > 1 else names[top[0]]
    return f"{who} wins most: {_share(best.share)} of {games}{doubt}"


def of_tournament(result: "Tournament") -> Report:
    if not result.games:
        return Report("Stopped before the first game ended", (), assumptions(result))
    early = f"Stopped early, after {result.games:,} of {result._series.planned:,} games."
    return Report(
        _headline(result),
        [
            *([early] if result.interrupted else []),
            _standings(result),
            *([] if result._series.setup.start else [_seats(result)]),
            _lengths(result),
            _deals(result),
            *slip_blocks(result.slips, result.names),
            *forfeit_blocks(result),
        ],
        assumptions(result),
    )


def of_comparison(result: "Comparison") -> Report:
    games, test = result.tournament, result._test
    if not games.games:
        return of_tournament(games)
    a, b, *field = games.names
    after = f"after {counted(games.games, 'game')}"
    margin = f"{test.margin * 100:g} percentage point{'' if test.margin == 0.01 else 's'}"
    headline = {
        "a": f"{a} is better than {b}: decided {after}",
        "b": f"{b} is better than {a}: decided {after}",
        "even": f"{a} and {b} are even to within {margin}: decided {after}",
    }.get(result.verdict) or (
        f"Undecided: stopped early, {after}"
        if games.interrupted
        else f"Undecided at the limit of {counted(games.games, 'game')}. "
        "Allow more games or a wider margin"
    )
    terms = (
        f"They played {f'at one table with {listed(field)}' if field else 'one against one'}, "
        f"with the seats rotated. This test calls equal bots different at most "
        f"{test.error * 100:g}% of the time, and calls bots even as seldom if their shares are "
        f"{margin} apart or more."
    )
    blocks: list[str | Grid] = [_standings(games, intervals=False), terms]
    blocks += [_lengths(games)] if games.unfinished else []
    blocks += slip_blocks(games.slips, games.names)
    return Report(headline, [*blocks, *forfeit_blocks(games)], assumptions(games))


class PlayedGame(Result):
    """A game as the command shows it: with tracebacks, and the command that repeats it."""

    def __init__(self, game: "Game", map: "Map", command: str | None, /, **more: object) -> None:
        """`map` is the one read from its file, which a game from another process has lost."""
        self.game, self.map, self.command, self.more = game, map, command, more

    @property
    def caveats(self) -> tuple[str, ...]:
        return self.map.caveats

    def to_dict(self) -> dict[str, Any]:
        slips = [slip._asdict() for slip in self.game.slips]
        own = {"slips": slips, "command": self.command, "caveats": list(self.caveats)}
        return self.game.to_dict() | own | self.more

    def _report(self) -> Report:
        report = self.game._report()
        players = [f"{name} (seat {seat})" for seat, name in enumerate(self.game.players)]
        blocks = [*report.blocks, *slip_blocks(self.game.slips, players)]
        for fault in self.game.faults:
            if fault.traceback:
                title = f"{self.game.players[fault.seat]} (seat {fault.seat}):"
                blocks.append(verbatim(title, shortened(fault.traceback)))
        if self.command and (self.game.faults or self.more):
            blocks.append(verbatim("To repeat it:", f"  {self.command}"))
        return report._replace(blocks=blocks)
