"""The taps that it takes to follow rivals' turns, with seeded bots' games as the real table.

    python benchmarks/table.py [GAMES]

Seat 0 follows each game from its first turn to the end, or until it is out. After each rival's turn
it taps the land taken, any trade that was not forced, every count that matters, and Done. Counts
that do not matter stay wrong through later turns. Its own turns are copied in, and not counted.
"""

import statistics
import sys
from dataclasses import dataclass, field
from itertools import takewhile

from timing import header, row

import warroom
from warroom.game.moves import Correct, Trade
from warroom.judge.chances import win_chances
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.screens.real_board.playing import to_follow
from warroom.screens.table.rival import Telling

YOU = 0
MOST_TURNS = 120
MATTERS = {
    "off by 3 or more": lambda shown, true: abs(shown - true) >= 3,
    "off by 3 or more, and by over a third": lambda shown, true: (
        abs(shown - true) >= 3 and 3 * abs(shown - true) > max(shown, true)
    ),
    "none": lambda shown, true: False,
}


@dataclass
class Follower:
    """Makes the calls that the page's taps make, and counts those taps."""

    table: warroom.Game
    matters: object
    taps: list[int] = field(default_factory=list)
    errors: list[float] = field(default_factory=list)

    def __post_init__(self):
        seen = self.table.view(YOU).position()
        self.game = to_follow(seen, self.table.mover, None, YOU, None)
        self.match = Match("", self.game, Offer())

    def tap(self, taps, act, *given):
        self.taps[-1] += taps
        with self.match.one_action(lambda: None) as told:
            act(Telling(self.match, told), *given)

    def rivals_turn(self, events):
        seat, true = events[0].player, self.table.position()
        self.taps.append(0)
        view = self.game.view(seat)
        sets = len([*takewhile(lambda event: isinstance(event.move, Trade), events)])
        kept = view.players[seat].cards - 3 * sets
        while view.players[seat].cards - 3 * view.must_trade > kept:
            self.tap(1, Telling.trade, 0)
        taken = [true.map.find(event.took) for event in events if event.took]
        if taken:  # the page asks for the largest stack last
            taken.append(
                taken.pop(max(range(len(taken)), key=lambda n: (true.armies[taken[n]], n)))
            )
        for t in taken:
            if not self.game.over:
                self.tap(1, Telling.attack, t, True)
        if self.game.over:
            return
        self.give_counts(seat, true, taken[-1] if taken else None)
        self.tap(1, Telling.end)
        assert self.game.position().owners == true.owners
        assert self.game.position().cards == true.cards

    def give_counts(self, seat, true, selected):
        """The land tapped last is selected. Another's land first needs the tool "Count only"."""
        counting = False
        while wrong := self.wrong_counts(seat, true):
            t = selected if selected in wrong else max(wrong, key=true.armies.__getitem__)
            needs_tool = true.owners[t] != seat and not counting
            taps = needs_tool + (t != selected) + len(str(true.armies[t]))
            self.tap(taps, Telling.count, t, true.armies[t])
            selected, counting = t, counting or needs_tool

    def wrong_counts(self, seat, true):
        shown = self.game.position()
        if shown.phase == "reinforce":  # what Done would make of it
            trial = self.match.copy()
            Telling(trial, []).end()
            shown = trial.game.position()
        return [t for t, n in enumerate(true.armies) if self.matters(shown.armies[t], n)]

    def own_turn(self, events, before):
        """You see the true count of whatever you fight over or move."""
        true, names = self.table.position(), self.table.map.territories
        fought = {name for event in events for name in event.battle or ()}
        land = [
            (name, true.owners[t], true.armies[t])
            for t, name in enumerate(names)
            if name in fought or true.armies[t] != before.armies[t]
        ]
        cards = [*enumerate(true.cards), (YOU, true.hands[YOU])]
        self.game.play(Correct(land, cards, true.set_values[YOU], to_move=self.table.mover))

    def compare_chances(self):
        shown, true = (game.view(YOU).position() for game in (self.game, self.table))
        self.errors.append(abs(win_chances(shown, YOU, 0)[YOU] - win_chances(true, YOU, 0)[YOU]))


def follow(bot, seed, definitions):
    """One whole game, followed once for each definition of a count that matters."""
    table = warroom.Game(4, seed=seed)
    table.run(bot, until=lambda event: table.turns > 0)
    followers = [Follower(table, matters) for matters in definitions]
    while not table.over and table.view(YOU).mine and table.turns < MOST_TURNS:
        before, known = table.position(), len(table.history)
        events = table.run(bot, turns=1).history[known:]
        for follower in followers:
            if before.to_move != YOU:
                follower.rivals_turn(events)
            elif not table.over:
                follower.own_turn(events, before)
            if table.mover == YOU and not table.over:
                follower.compare_chances()
    return followers


def ninetieth(values):
    return sorted(values)[int(0.9 * len(values))]


def main(games=20):
    header(
        *("Table", "Counts given", "Turns", "Median taps", "90th percentile", "Within 8"),
        *("Mean error of your chance", "90th percentile"),
    )
    for bot in ("greedy", "marshal"):
        followed = [follow(bot, seed, MATTERS.values()) for seed in range(games)]
        for name, followers in zip(MATTERS, zip(*followed, strict=True), strict=True):
            taps = [count for follower in followers for count in follower.taps]
            errors = [100 * error for follower in followers for error in follower.errors]
            row(
                *(f"`{bot}`", name, len(taps), f"{statistics.median(taps):g}", ninetieth(taps)),
                f"{sum(count <= 8 for count in taps) / len(taps):.0%}",
                *(
                    f"{points:.1f} points"
                    for points in (statistics.mean(errors), ninetieth(errors))
                ),
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
