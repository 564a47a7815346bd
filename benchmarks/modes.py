"""How a bot fares against copies of another, in every mode.

    python benchmarks/modes.py BOT RIVAL [--games N] [--modes classic,fog] [--jobs J]

The seats rotate over each deal. With teams, each bot fills the seats of one team. An unfinished
game counts as not won, and the last column leaves those games out.
"""

import argparse
import sys
from typing import NamedTuple

from timing import header, row

import warroom
from warroom.rules.loading import RulesLike

FIRST_SEED = 2**32
"""Training and tuning use lower seeds."""


class Mode(NamedTuple):
    rules: RulesLike
    sides: int = 4
    map: str | None = None


MODES = {
    "classic": Mode("classic"),
    "dealt": Mode({"game": {"territories": "dealt"}}),
    "two-players": Mode("classic", 2),
    "six-players": Mode("classic", 6),
    "missions": Mode("missions"),
    "capitals": Mode("capitals"),
    "risiko": Mode("risiko-game"),
    "turborisk": Mode("turborisk", map="turborisk"),
    "global-domination": Mode("global-domination"),
    "capital-conquest": Mode("global-domination,capital-conquest"),
    "seventy-percent": Mode("global-domination,seventy-percent"),
    "five-rounds": Mode("global-domination,five-rounds"),
    "blitz-and-weather": Mode("global-domination,seventy-percent,blitz,blizzards,portals"),
    "fog": Mode("fog"),
    "doubles": Mode("doubles", 2),
    "trench": Mode("trench"),
    "assassin": Mode("assassin"),
    "conquer-club": Mode("conquer-club", map="conquer-club"),
}


def mode_names(text):
    names = text.split(",")
    if unknown := [name for name in names if name not in MODES]:
        raise argparse.ArgumentTypeError(f"{unknown[0]} is not one of {', '.join(MODES)}")
    return names


def contest(name, args):
    rules, sides, board = MODES[name]
    played = warroom.tournament(
        [args.bot, *[args.rival] * (sides - 1)],
        games=args.games,
        seed=args.seed,
        rules=rules,
        map=board,
        jobs=args.jobs,
        hang_limit=None,
    )
    if played.interrupted:
        sys.exit("Interrupted.")
    own, finished = played.players[0], played.games - played.unfinished
    row(
        name,
        f"{played.games:,}",
        f"{1 / sides:.0%}",
        f"{own.share:.1%} ({100 * own.low:.1f} to {100 * own.high:.1f})",
        f"{played.lengths.mean:.0f}",
        played.unfinished,
        f"{own.wins / finished:.1%}" if finished else "-",
    )
    for player in played.players:
        if player.forfeits:
            print(f"{player.bot} forfeited {player.forfeits} games of {name}.", file=sys.stderr)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("bot", help="a name or a file, as `warroom tournament` takes")
    parser.add_argument("rival", help="the bot in all the other seats")
    parser.add_argument("--games", type=int, default=240, help="for each mode")
    parser.add_argument("--modes", type=mode_names, default=list(MODES), help=",".join(MODES))
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    args = parser.parse_args()
    header("Mode", "Games", "Even", "Share (95% interval)", "Turns", "Unfinished", "Of finished")
    for name in args.modes:
        contest(name, args)


if __name__ == "__main__":
    main()
