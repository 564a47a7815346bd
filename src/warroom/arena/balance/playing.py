"""Playing the experiment's tables, and counting what happened."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from warroom.arena.balance.continents import renumbered
from warroom.arena.balance.design import Design, Table
from warroom.bots.base import Bot
from warroom.bots.catalogue import built_in
from warroom.game.head_starts import HeadStartGame, WatchedGame
from warroom.maps.map import Map

PRICE = 1
"""The starting armies paid for each territory of a continent, in place of conquering it."""

Tally = Counter[str]
"""Whole numbers that add up over tables, in any order, and travel as JSON."""


def play_table(design: Design, number: int) -> Tally:
    table = design.table(number)
    map, numbers = renumbered(design.map, table.bonuses, Random(table.seeds[0] + 1))
    if table.kind == "ordinary":
        return _watch(design, table, map, numbers)
    homes = [[numbers[continent] for continent in own] for own in table.homes]
    price = PRICE if table.kind == "bonus" else 0
    game = HeadStartGame(homes, price, rules=design.rules, map=map)
    winners = []
    for seed, bots in _games(table):
        game.play_anew(seed, bots)
        winners.append(game.winner)
    return count_trial(design, table, winners)


def count_trial(design: Design, table: Table, winners: Sequence[int | None]) -> Tally:
    """The sums that fit each continent's points against its bonus.

    A game has a point for each team. The winner takes them all, or else they are shared.
    """
    tally = Tally({"games": len(winners), f"{table.kind} games": len(winners)})
    won = Counter(None if seat is None else seat % design.teams for seat in winners)
    for seat, homes in enumerate(table.homes):
        points = design.teams * won[seat % design.teams] + won[None]
        for continent in homes:
            bonus = table.bonuses[continent]
            sums = {"n": 1, "y": points, "yy": points**2}
            if table.kind == "bonus":
                sums |= {"x": bonus, "xx": bonus**2, "xy": bonus * points}
            tally.update({f"{table.kind} {name} {continent}": sums[name] for name in sums})
    return tally


def _watch(design: Design, table: Table, map: Map, numbers: list[int]) -> Tally:
    game, tally = WatchedGame(design.players, rules=design.rules, map=map), Tally()
    for seed, bots in _games(table):
        holders = game.first_holders(seed, bots)
        team = None if game.winner is None else game.winner % design.teams
        ending = "unfinished" if team is None else f"team {team}"
        tally.update(["games", "ordinary games", ending, f"turns {game.turns}"])
        for number, (seat, first_round) in holders.items():
            continent = numbers.index(number)
            tally[f"held {continent}"] += 1
            tally[f"held rounds {continent}"] += first_round
            tally[f"held and won {continent}"] += seat % design.teams == team
    tally["ordinary tables"] = 1
    tally.update({f"held squared {c}": tally[f"held {c}"] ** 2 for c in range(len(numbers))})
    return tally


def _games(table: Table) -> Iterator[tuple[int, list[type[Bot]]]]:
    bots = [built_in(name) for name in table.bots]
    for moved, seed in enumerate(table.seeds):
        yield seed, bots[moved:] + bots[:moved]
