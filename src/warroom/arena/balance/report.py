"""A map's balance in sentences and tables, for the terminal and the workshop alike."""

from typing import TYPE_CHECKING

from warroom.arena.balance.estimates import Estimate
from warroom.show.report import Grid, Report
from warroom.show.words import counted, listed

if TYPE_CHECKING:
    from warroom.arena.balance.result import Balance, ContinentBalance

FAIR = (
    "Bonuses are fair when players who each buy a whole continent at the start, for an army a "
    "territory, all win equally often. The total of the bonuses is kept."
)
WORTH = (
    "Worth is the points of win chance that a player gains by being given it at the start. Its "
    "first holder is often ahead already, so their wins say less."
)
_MOST_NAMED = 3
_NOTHING = "-"


def of_balance(result: "Balance") -> Report:
    if not result.games:
        return Report("Stopped before the first game ended", (), assumptions(result))
    early = f"Stopped early, after {result.games:,} of {result._design.games:,} games."
    return Report(
        headline(result),
        [
            *([early] if result.interrupted else []),
            _bonuses(result),
            FAIR,
            *remarks(result),
            _holding(result),
            WORTH,
            _seats(result),
            length(result),
        ],
        assumptions(result),
    )


def _named(names: list[str]) -> str:
    return listed(names) if len(names) <= _MOST_NAMED else counted(len(names), "continent")


def headline(result: "Balance") -> str:
    findings = []
    for verdict, amount in (("too high", "much"), ("too low", "little")):
        names = [row.name for row in result.continents if row.verdict == verdict]
        if names:
            findings.append(f"{_named(names)} pay{'s' * (len(names) == 1)} too {amount}")
    if findings:
        return "; ".join(findings)
    if all(row.verdict == "about right" for row in result.continents):
        return "The bonuses are about right"
    return f"No bonus is shown to be unfair by {counted(result.games, 'game')}"


def remarks(result: "Balance") -> list[str]:
    rows, design, said = result.continents, result._design, []
    if not design.takers("bonus"):
        return ["This map has too few continents, or too little other land, to compare bonuses."]
    if unclear := sum(row.verdict == "cannot tell" for row in rows):
        said.append(
            f"For {counted(unclear, 'continent')}, these games cannot tell the fair bonus from the "
            "present one. Four times as many games would halve the intervals."
        )
    unproven = [row for row in rows if not row.verdict.startswith("too")]
    if moved := [row.name for row in unproven if row.suggested_bonus != row.bonus]:
        said.append(
            f"The suggestion for {_named(moved)} is only the likeliest way to keep the total, or "
            "to match a continent that is just like it."
        )
    rich = [row.name for row in rows if row.fair_bonus and row.fair_bonus.high <= 1 <= row.bonus]
    if 0 < len(rich) < len(rows):
        said.append(
            f"No bonus under 1 is suggested, and even that favours {_named(rich)}. "
            "Another door would help."
        )
    return said


def length(result: "Balance") -> str:
    if (turns := result.lengths) is None:
        return "No ordinary game has ended yet."
    limit, games = result._design.rules.game.round_limit, result.ordinary_games
    ending = "All had a winner."
    if result.unfinished:
        ending = f"{result.unfinished:,} of {games:,} had no winner after {limit:,} rounds."
    return (
        f"A game lasts about {counted(turns.median, 'turn')}, and nine in ten last from "
        f"{turns.low:,} to {turns.high:,}. {ending}"
    )


def assumptions(result: "Balance") -> str:
    design = result._design
    return (
        f"{design.map.name}, {design.rules.name} rules, {design.players} players drawn from "
        f"{listed(dict.fromkeys(design.field))}. {counted(result.games, 'game')}, of which "
        f"{result.ordinary_games:,} ordinary. Intervals are 95%. Seed {result.seed}."
    )


def _share(share: Estimate | None) -> str:
    if share is None:
        return _NOTHING
    return f"{share.value:.0%} ({share.low * 100:.0f}–{share.high * 100:.0f})"


def _points(worth: Estimate | None) -> str:
    if worth is None:
        return _NOTHING
    value, low, high = (round(100 * end) for end in worth)
    return f"{value:+} ({low} to {high})"


def _armies(fair: Estimate | None) -> str:
    return _NOTHING if fair is None else f"{fair.value:.1f} ({fair.low:.1f} to {fair.high:.1f})"


def cells(row: "ContinentBalance") -> dict[str, str]:
    """A continent's figures as text, under their headings."""
    return {
        "Continent": row.name,
        "Size": str(row.territories),
        "Doors": str(row.doors),
        "Bonus": str(row.bonus),
        "Fair bonus": _armies(row.fair_bonus),
        "Suggested": str(row.suggested_bonus),
        "Verdict": row.verdict,
        "Worth": _points(row.worth),
        "Games held": _share(row.held),
        "From round": _NOTHING if row.first_round is None else f"{row.first_round:.0f}",
        "First holder wins": _share(row.win),
    }


def _columns(result: "Balance", *header: str) -> list[list[str]]:
    return [[texts[heading] for heading in header] for texts in map(cells, result.continents)]


def _bonuses(result: "Balance") -> Grid:
    header = "Continent", "Size", "Doors", "Bonus", "Fair bonus", "Suggested", "Verdict"
    return Grid("Bonuses", header, _columns(result, *header), text_columns=(0, 6))


def _holding(result: "Balance") -> Grid:
    header = "Continent", "Worth", "Games held", "From round", "First holder wins"
    return Grid("Holding a continent", header, _columns(result, *header), text_columns=(0,))


def seat_shares(result: "Balance") -> list[str]:
    return [_share(Estimate(*seat[1:])) for seat in result.seats]


def _seats(result: "Balance") -> Grid:
    rows = [(str(seat), share) for seat, share in enumerate(seat_shares(result))]
    bars = [seat.share for seat in result.seats]
    return Grid("Seats, in the order of play", ("Seat", "Wins"), rows, bars)
