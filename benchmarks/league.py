"""The tables of docs/league.md.

    python benchmarks/league.py [--rules RULES] [--scale SHARE] [MAP...]

Without maps, it plays the league and then marshal against the league's five best. With maps, it
plays only the latter, on each. `--scale 0.1` plays a tenth of the games.
"""

import argparse
import random
import sys
import time
from collections import Counter
from pathlib import Path

from timing import header, row

import warroom
from warroom.odds.sampling import wilson

SEED = 2**32
"""Marshal was tuned on seeds below 10^8."""
SEATS = 6
LEAGUE_GAMES, GUEST_GAMES, FINAL_GAMES, MAP_GAMES = 4200, 240, 600, 36
CHAMPION = "marshal"
OTHERS = [entry.name for entry in warroom.list_bots().bots if entry.name != CHAMPION]
MAP_FIELDS = {
    "classic": ["searcher", "australia", "card-hunter", "bully", "builder"],
    "turborisk": ["card-hunter", "australia", "turtle", "builder", "searcher"],
}
"""For other maps: leaders of the league on the classic map, where fifth place is a near tie."""


def percent(share: float, low: float, high: float) -> str:
    return f"{share:.1%} ({low * 100:.1f} to {high * 100:.1f})"


def league(rules: str, games: int, guests: list[str]) -> dict[str, tuple[int, int]]:
    """Each bot's wins and games. Every table is drawn afresh, so the games are independent."""
    draw = random.Random(SEED + len(guests))
    wins, played = Counter[str](), Counter[str]()
    for _ in range(games):
        table = guests + draw.sample(OTHERS, SEATS - len(guests))
        draw.shuffle(table)
        game = warroom.Game(table, rules=rules, seed=SEED + draw.getrandbits(32))
        game.run([warroom.load_bot(name) for name in table])
        if game.faults:
            sys.exit(str(game))
        played.update(table)
        if game.winner is not None:
            wins[table[game.winner]] += 1
    return {name: (wins[name], played[name]) for name in guests or played}


def final(rules: str, field: list[str], games: int, board: str | None = None) -> list[str]:
    """Marshal's share, the next best, the games unfinished, and the CPU time of one."""
    start = time.process_time()
    result = warroom.tournament(
        [CHAMPION, *field], games=games, seed=SEED, rules=rules, map=board, hang_limit=None
    )
    if result.interrupted or result.faults:
        sys.exit(str(result))
    champion, *others = result.players
    second = max(others, key=lambda standing: standing.wins)
    return [
        f"{games:,}",
        percent(champion.share, champion.low, champion.high),
        f"`{second.bot}`, {second.share:.1%}",
        str(result.unfinished),
        f"{(time.process_time() - start) / games:.2f} s",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description="The tables of docs/league.md.")
    parser.add_argument("maps", nargs="*")
    parser.add_argument("--rules", choices=MAP_FIELDS)
    parser.add_argument("--scale", type=float, default=1.0)
    asked = parser.parse_args()

    def scaled(games: int) -> int:
        return SEATS * max(round(games * asked.scale / SEATS), 1)

    columns = "Games", "Marshal wins", "Next best", "Unfinished", "CPU a game"
    for rules in [asked.rules] if asked.rules else MAP_FIELDS:
        print(f"\n{rules}\n")
        if asked.maps:
            header("Map", "Territories", *columns)
            for path in asked.maps:
                size = len(warroom.load_map(path).territories)
                row(
                    Path(path).name, size, *final(rules, MAP_FIELDS[rules], scaled(MAP_GAMES), path)
                )
            continue
        records = league(rules, scaled(LEAGUE_GAMES), [])
        records |= league(rules, scaled(GUEST_GAMES), [CHAMPION])
        order = sorted(records, key=lambda name: -records[name][0] / records[name][1])
        header("Bot", "Games", "Wins")
        for name in order:
            wins, games = records[name]
            row(f"`{name}`", f"{games:,}", percent(wins / games, *wilson(wins, games)))
        field = [name for name in order if name != CHAMPION][: SEATS - 1]
        print()
        header("Against", *columns)
        row(", ".join(f"`{name}`" for name in field), *final(rules, field, scaled(FINAL_GAMES)))


if __name__ == "__main__":
    main()
