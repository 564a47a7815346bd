"""A league in words."""

from typing import TYPE_CHECKING

from warroom.arena.report import assumptions, at_the_limit, forfeit_blocks, slip_blocks
from warroom.show.report import Grid, Report
from warroom.show.words import counted, percent

if TYPE_CHECKING:
    from warroom.arena.league import League

_MOST_HEAD_TO_HEAD = 6


def extent(result: "League") -> str:
    games = counted(result.games, "game")
    return f"{counted(len(result.names), 'bot')} in {games} at tables of {result.seats}"


def _headline(result: "League") -> str:
    if result.unfinished == result.games:
        return f"Nobody wins: {extent(result)}"
    best, *others = result.players
    clear = all(best.low > other.high for other in others)
    doubt = "" if clear else ", but its interval overlaps another's"
    return f"{best.bot} leads {extent(result)}{doubt}"


def _ranking(result: "League") -> Grid:
    header = ["", "Bot", "Rating", "95% interval", "Games", "Wins", "Share", "Forfeits"]
    rows = [
        [
            str(rank),
            p.bot,
            f"{p.rating:.0f}",
            f"{p.low:.0f} to {p.high:4.0f}",
            f"{p.games:,}",
            f"{p.wins:,}",
            percent(p.wins / p.games, sure=True, digits=1) if p.games else "",
            f"{p.forfeits:,}",
        ]
        for rank, p in enumerate(result.players, start=1)
    ]
    return Grid("", header, rows, text_columns=(1,))


def _scale(result: "League") -> str:
    text = (
        "A bot 400 points above another wins ten times as often at a table that they share, and "
        "1500 is the mean strength at a typical table of this league."
    )
    if not all(player.wins for player in result.players):
        text += " For a bot with no wins, the games set only the top of the interval."
    if result.unfinished:
        text += (
            f" {at_the_limit(result._series.setup.rules)}, and left out of the ratings: "
            f"{counted(result.unfinished, 'game')}."
        )
    return text


def _head_to_head(result: "League") -> Grid:
    names = [player.bot for player in result.players[:_MOST_HEAD_TO_HEAD]]
    ranks = [str(rank) for rank in range(1, len(names) + 1)]

    def score(bot: str, other: str) -> str:
        if bot == other or not (pair := result.head_to_head(bot, other)).games:
            return ""
        return f"{pair.wins:,}–{pair.losses:,}"

    rows = [
        [rank, bot, *(score(bot, other) for other in names)]
        for rank, bot in zip(ranks, names, strict=True)
    ]
    title = "Head to head: the row's wins and the column's, in the games that they shared."
    return Grid(title, ["", "Bot", *ranks], rows, text_columns=(1,))


def left_out_notes(result: "League") -> list[str]:
    return [f"Left out: {problem}" for problem in result.left_out.values()]


def of_league(result: "League") -> Report:
    notes = left_out_notes(result)
    if not result.games:
        return Report("Stopped before the first game ended", notes, assumptions(result))
    early = f"Stopped early, after {result.games:,} of {result._series.planned:,} games."
    blocks: list[str | Grid] = [early] if result.interrupted else []
    blocks += [_ranking(result), _scale(result)]
    # Where all sit at every table, the wins already say how any two compare.
    blocks += [_head_to_head(result)] if len(result.names) > result.seats else []
    blocks += [*notes, *slip_blocks(result.slips, result.names, most=1), *forfeit_blocks(result)]
    return Report(_headline(result), blocks, assumptions(result))
