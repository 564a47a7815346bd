"""How near the judge's figures are to those of long playouts, on positions that it has not seen.

    python benchmarks/judging.py [POSITIONS] [--turns | --reviews] [--playouts N] [--only WORDS]

Positions come from games among mixed bots, for 2 to 6 players, and every second one is from a
game's last turns. Each is judged as its mover sees it. In a long playout `marshal` plays every seat
to the end, and in fog each playout has its own fill of what the mover cannot see. The playouts' own
sampling error is taken off the distances.

With `--turns` it prices `analyse`'s turns in the same way, and with `--reviews` it reviews games.
"""

import argparse
import random
import re
import time
from multiprocessing import Pool

import numpy as np
from timing import header, row

import warroom

FIRST_SEED = 2**32
"""Training and tuning use lower seeds."""
PLAYOUTS = 30
"""More, for fewer positions in the same time, are no more precise."""
MOST_TURNS, LAST_TURNS = 200, 5
STAND_OFF = 5
"""A position is left out once so many more playouts are unfinished than finished."""
MODES = {
    "Classic": "classic",
    "Missions": "missions",
    "Capitals": "capitals",
    "Five rounds": "global-domination,five-rounds",
    "70%": "global-domination,seventy-percent",
    "Global Domination's capitals": "global-domination,capital-conquest",
    "Blitz, blizzards and portals": "global-domination,seventy-percent,blitz,blizzards,portals",
    "RisiKo": "risiko-game",
    "TurboRisk": "turborisk",
    "Dutch dice": "dutch",
    "Fog": "fog",
    "Doubles": "doubles",
    "Trench": "trench",
}
BOTS = ["marshal", "marshal", "greedy", "card-hunter", "australia", "opportunist", "builder"]


def view_of(mode, number):
    seed = FIRST_SEED + 1000 * list(MODES).index(mode) + number
    chance, seats = random.Random(seed), 2 + number // 2 % 5
    if mode == "Doubles":
        seats = 4 + 2 * (number // 2 % 2)
    game = warroom.Game(seats, rules=MODES[mode], seed=seed)
    game.run([chance.choice(BOTS) for _ in range(seats)], turns=MOST_TURNS)
    last = game.turns - (not game.over)
    then = game.at(turn=chance.randint(max(last - LAST_TURNS, 1) if number % 2 else 1, last))
    return then.view(then.mover)


def played_out(view, playouts, first_turn=lambda game: None):
    """A row for each playout that somebody won, with 1 for the winning team. None in a stand-off.

    Stand-offs are given up early, since their playouts are by far the longest.
    """
    position, rows, unfinished = view.position(), [], 0
    for seed in range(FIRST_SEED, FIRST_SEED + playouts):
        game = position.game(seed=seed)
        first_turn(game)
        if (winner := game.run("marshal", turns=MOST_TURNS).winner) is not None:
            rows.append([player.team == view.players[winner].team for player in view.players])
        elif (unfinished := unfinished + 1) >= len(rows) + STAND_OFF:
            return None
    return np.array(rows, float) if len(rows) >= max(unfinished, 2) else None


def squared_error(figure, wins):
    """Unbiased, so that it may be below 0 for one position."""
    return (figure - wins.mean(0)) ** 2 - wins.var(0, ddof=1) / len(wins)


def points(squares):
    return f"{100 * max(np.mean(squares), 0) ** 0.5:.1f}"


def with_interval(squares):
    drawn = np.random.default_rng(0).choice(squares, (1000, len(squares))).mean(1)
    low, high = map(points, np.percentile(drawn, [2.5, 97.5]))
    return f"{points(squares)} ({low} to {high})"


def timed(call):
    began = time.process_time()
    return call(), time.process_time() - began


def chances_of(job):
    mode, number, playouts = job
    view = view_of(mode, number)
    if (wins := played_out(view, playouts)) is None:
        return None
    position, mover = view.position(), view.me
    ahead, seconds = timed(lambda: np.array(warroom.win_chances(position, mover)))
    guess = np.array(warroom.win_chances(position, mover, effort=0))
    living = [player.seat for player in view.players if player.alive]
    return {
        "mode": mode,
        "seats": len(position.players),
        "guess": squared_error(guess, wins)[living].mean(),
        "ahead": squared_error(ahead, wins)[living].mean(),
        "short": [*(wins.mean(0) - ahead)[wins.mean(0) >= 0.9]],
        "seconds": seconds,
    }


def chances_row(name, found):
    short = [gap for one in found for gap in one["short"]]
    seconds = [one["seconds"] for one in found]
    row(
        name,
        len(found),
        with_interval([one["guess"] for one in found]),
        with_interval([one["ahead"] for one in found]),
        f"{100 * max([*short, 0]):.0f} of {len(short)}",
        f"{np.median(seconds):.2f}, {max(seconds):.2f}",
    )


def chances(pool, jobs):
    found = [one for one in pool.map(chances_of, jobs, 1) if one]
    worst = "Most short, of near-sure winners"
    header("Games", "Positions", "First guess", "Looking ahead", worst, "Seconds: median, most")
    chances_row("All", found)
    for mode in dict.fromkeys(one["mode"] for one in found):
        chances_row(mode, [one for one in found if one["mode"] == mode])
    for seats in sorted({one["seats"] for one in found}):
        chances_row(f"{seats} players", [one for one in found if one["seats"] == seats])
    print(f"\n{len(jobs) - len(found)} were left out, as most of their playouts did not end.")


def follow(game, words):
    """Play a turn from its words alone, passing over what the dice have made impossible."""
    seat, turn, attacking = game.mover, game.turns, True
    view, orders = game.view(seat), words.split("; ")
    for order in orders:
        if game.over or game.turns != turn or (order == "play on" and attacking):
            return
        if order.startswith(("attack", "play on")) and not attacking:
            continue
        order, stops = re.subn(" or stop$", "", order)
        if order.startswith("move in") and view.phase == "occupy":
            number, choices = int(re.sub(r"\D", "", order) or 1), view.choices
            wanted = choices[-1] + 1 - number if "all" in order else number
            order = f"move in {max(min(wanted, choices[-1]), choices[0])}"
        for attempt in (order, order.partition(" with ")[0]):
            try:
                game.play(attempt)
                break
            except warroom.IllegalMoveError:
                pass
        while view.phase == "defend":
            game.play(warroom.Defend(warroom.Bot().defend(game.view())))
        if stops and view[re.match("attack (.*) from", order)[1]].owner != seat:
            attacking = False
        if view.phase == "reinforce" and view.conquered and "play on" not in orders:
            game.run("greedy", until=lambda _: view.phase != "reinforce")  # captured cards
    while game.turns == turn and not game.over:
        if view.phase in ("attack", "fortify"):
            game.play("end turn")
        else:
            game.run("greedy", until=lambda _: True)


def turns_of(job):
    mode, number, playouts = job
    view = view_of(mode, number)
    found, seconds = timed(lambda: warroom.analyse(view.position()))
    rows = []
    for turn in found.turns[:: max(len(found.turns) - 1, 1)]:  # the best, and the last
        wins = played_out(view, playouts, lambda game, turn=turn: follow(game, turn.words))
        if wins is not None:
            own = wins[:, found.player]
            rows.append((turn.win, turn.noise, own.mean(), own.var(ddof=1) / len(own), seconds))
    return rows


def turns(pool, jobs):
    found = [one for rows in pool.map(turns_of, jobs, 1) for one in rows]
    win, noise, truth, variance, seconds = np.array(found).T
    gap = abs(win - truth)
    allowing = "Covered, allowing for the playouts' own error"
    header("Turns", "Distance", "Mean ±", "Covered", allowing, "Seconds: median, most")
    row(
        len(found),
        points(gap**2 - variance),
        f"{100 * noise.mean():.1f}",
        f"{np.mean(gap <= noise):.0%}",
        f"{np.mean(gap <= np.sqrt(noise**2 + 1.96**2 * variance)):.0%}",
        f"{np.median(seconds):.1f}, {max(seconds):.1f}",
    )


REVIEWED = ["the best turn", "marshal", "greedy", "random"]


def reviewed(seed):
    game = warroom.Game(4, seed=seed).run("marshal", until=lambda event: event.turn > 0)
    game.undo()
    while game.turns <= 60 and not game.over:
        player, turn = REVIEWED[(game.mover + seed) % 4], game.turns
        if player == "the best turn":
            follow(game, warroom.analyse(game.view()).turns[0].words)
        if game.turns == turn:
            game.run("marshal" if player == "the best turn" else player, turns=1)
    result, seconds = timed(lambda: warroom.review(game))
    slips = {slip.turn for slip in result.inaccuracies}
    mistakes = {mistake.turn for mistake in result.mistakes}
    return seconds, [
        (REVIEWED[(t.player + seed) % 4], t.turn in mistakes, t.turn in slips, -t.choice, t.luck)
        for t in result.turns
    ]


def reviews(pool, games):
    """A better player should make fewer mistakes, and everyone's luck should come to nothing."""
    found = pool.map(reviewed, range(FIRST_SEED, FIRST_SEED + games), 1)
    header("Player", "Turns", "Mistakes", "Inaccuracies", "Points lost a turn", "Luck a turn")
    for player in REVIEWED:
        own = [turn[1:] for _, game in found for turn in game if turn[0] == player]
        mistakes, slips, lost, luck = np.array(own, float).T
        lucky = f"{100 * luck.mean():+.1f} ± {196 * luck.std() / len(luck) ** 0.5:.1f}"
        shares = f"{mistakes.mean():.0%}", f"{slips.mean():.0%}"
        row(player, len(own), *shares, f"{100 * lost.mean():.1f}", lucky)
    each = [60 * seconds / len(game) for seconds, game in found]
    print(f"\n{np.mean(each):.0f} s of one core for 60 turns, and {max(each):.0f} s at most")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("positions", type=int, nargs="?", default=10, help="for each mode")
    parser.add_argument("--playouts", type=int, default=PLAYOUTS, help="for each position")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--only", default="", help="the modes whose names have these words")
    parser.add_argument("--turns", action="store_true")
    parser.add_argument("--reviews", action="store_true", help="of POSITIONS games")
    args = parser.parse_args()
    modes = [mode for mode in MODES if args.only in mode]
    jobs = [(mode, n, args.playouts) for mode in modes for n in range(args.positions)]
    with Pool(args.jobs) as pool:
        if args.reviews:
            reviews(pool, args.positions)
        else:
            (turns if args.turns else chances)(pool, jobs)


if __name__ == "__main__":
    main()
