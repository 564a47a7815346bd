"""The tables of docs/studies.md.

python benchmarks/studies.py [GAMES]

GAMES, for each bot at each table, is a multiple of 12, so that every deal is played in full.
"""

import statistics
import sys

from timing import header, row

import warroom

SEED = 1
TABLES = [(rules, players) for rules in ("classic", "turborisk") for players in (2, 4, 6)]
FIELDS = {
    "greedy": ["greedy"] * 5,
    "mixed": ["builder", "card-hunter", "leveller", "blob", "spoiler"],
}


class NearSide(warroom.load_bot("south-america")):
    far_side = False


def play(bots: list, rules: str, games: int) -> warroom.Tournament:
    result = warroom.tournament(bots, games=games, seed=SEED, rules=rules, hang_limit=None)
    if result.interrupted or result.faults:
        sys.exit(str(result))
    return result


def share(result: warroom.Tournament, player: int = 0) -> str:
    standing = result.players[player]
    return f"{standing.share * 100:.1f} ({standing.low * 100:.1f} to {standing.high * 100:.1f})"


def by_deal(result: warroom.Tournament, player: int = 0) -> list[float]:
    """The player's percentage of each deal's games. Deals are independent; their games are not."""
    won = [game["winner"] == player for game in result.each_game()]
    size = len(result.players)
    return [100 * sum(won[start : start + size]) / size for start in range(0, len(won), size)]


def lead(first: list[float], second: list[float]) -> str:
    """The mean difference on the same deals, with its 95% interval; in bold if that is clear."""
    gaps = [a - b for a, b in zip(first, second, strict=True)]
    mean, doubt = statistics.fmean(gaps), 1.96 * statistics.stdev(gaps) / len(gaps) ** 0.5
    text = f"{mean:+.1f} ± {doubt:.1f}"
    return f"**{text}**" if abs(mean) > doubt else text


def time_beyond(bot: type[warroom.Bot], games: int) -> str:
    """Whether the two really differ: how often each stands on the far side of Brazil."""
    beyond = []

    class Watched(bot):
        def fortify(self, view):
            south, north = view.continent("South America"), view.continent("North America")
            if south.owner == view.me != north.owner:
                beyond.append(view["North Africa"].owner == view.me)
            return super().fortify(view)

    play([Watched, *FIELDS["mixed"][:3]], "turborisk", games)
    return f"{statistics.fmean(beyond):.0%}"


def main(games: int) -> None:
    results: list[warroom.Tournament] = []
    continents, sides, together = [], [], []
    for rules, players in TABLES:
        for name, field in FIELDS.items():
            table = rules, players, name
            far, near, australia = (
                play([bot, *field[: players - 1]], rules, games)
                for bot in ("south-america", NearSide, "australia")
            )
            gap = lead(by_deal(far), by_deal(australia))
            continents.append((*table, share(far), share(australia), gap))
            sides.append((*table, share(far), share(near), lead(by_deal(far), by_deal(near))))
            results += far, near, australia
        both = play(["south-america", "australia", *FIELDS["mixed"][: players - 2]], rules, games)
        gap = lead(by_deal(both), by_deal(both, 1))
        together.append((rules, players, share(both), share(both, 1), gap))
        results.append(both)
    for titles, rows in (
        (("Field", "`south-america`", "`australia`"), continents),
        (("`south-america`", "`australia`"), together),
        (("Field", "Far side", "Near side"), sides),
    ):
        header("Rules", "Players", *titles, "Lead")
        for cells in rows:
            row(*cells)
        print()
    far, near = (time_beyond(bot, games) for bot in (warroom.load_bot("south-america"), NearSide))
    print(f"Turns ended in North Africa: {far} for the far side, {near} for the near side.")
    unfinished = sum(result.unfinished for result in results)
    print(f"{games * len(results):,} games, {unfinished:,} unfinished.")


if __name__ == "__main__":
    count = sys.argv[1] if len(sys.argv) > 1 else "2400"
    if not count.isdecimal() or not int(count) or int(count) % 12:
        sys.exit(__doc__)
    main(int(count))
