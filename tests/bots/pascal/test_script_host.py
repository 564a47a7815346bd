"""Each of the host's functions, called from a script and compared with plain Python."""

from collections import Counter, deque
from dataclasses import replace
from functools import cache
from itertools import product

import pytest
from trp import game_on, lands, script

import warroom
from warroom import Forfeit, Game
from warroom.bots.pascal.board import numbering
from warroom.bots.pascal.host import Host
from warroom.bots.pascal.program import Program

UNTOUCHED = 77
TERRITORIES, SEATS, CONTINENTS, PLACES = range(-1, 45), range(-1, 13), range(-1, 9), range(-1, 14)
CONTINENT_NAMES = ["North America", "South America", "Europe", "Africa", "Asia", "Australia"]


@cache
def probe(name, inputs, outputs, kind):
    """A script that leaves a function's result and `var` arguments in its buffers."""
    variables = ["X", "Y", "Z", "W"][:outputs]
    call = f"{name}({', '.join(['FromT', 'ToT'][:inputs] + variables)})"
    body = "".join(f"{variable} := {UNTOUCHED}; " for variable in variables)
    body += {
        bool: f"if {call} then UBufferSet(1, 1) else UBufferSet(1, 0);",
        str: f"S := {call}; UBufferSet(1, Length(S)); "
        "for T := 1 to Length(S) do UBufferSet(T + 1, Ord(S[T]));",
    }.get(kind, f"UBufferSet(1, {call});")
    body += "".join(f"UBufferSet({n}, {variable}); " for n, variable in enumerate(variables, 2))
    return Program(script(fortification=body), "probe.trp")


class Asker:
    def __init__(self, view, caching=True):
        self.host, self.runs = Host(view, caching), {}
        self.host.refresh()

    def __call__(self, name, *inputs, outputs=0, kind=int):
        if name not in self.runs:
            self.runs[name] = probe(name, len(inputs), outputs, kind).start(self.host)
        assert self.runs[name].call("fortification", *(*inputs, 0, 0, 0)[:3])[1] is None
        first, read = kind(self.host.UBufferGet(1)), self.host.UBufferGet
        if kind is str:
            return "".join(chr(int(read(n + 2))) for n in range(int(read(1))))
        return (first, *(int(read(n + 2)) for n in range(outputs))) if outputs else first


def item(items, n):
    return items[n - 1] if 1 <= n <= len(items) else -1


class Plain:
    """What each function should give for arguments in range, from the public view alone."""

    def __init__(self, view):
        self.view, self.me, self.land = view, view.me + 1, lands(view)
        self.near = numbering(view.map).neighbours
        self.armies = {t: land.armies for t, land in self.land.items()}
        self.owner = {t: 0 if x.owner is None else x.owner + 1 for t, x in self.land.items()}
        self.home = {t: CONTINENT_NAMES.index(x.continent.name) + 1 for t, x in self.land.items()}

    def enemies(self, t):
        return [n for n in self.near[t] if self.owner[n] != self.me]

    def is_front(self, t):
        return self.owner[t] == self.me and bool(self.enemies(t))

    def is_entry(self, t):
        return any(self.home[n] != self.home[t] for n in self.near[t])

    def members(self, c):
        return [t for t in self.land if self.home[t] == c]

    def held(self, p, among):
        own = [t for t in among if self.owner[t] == p]
        return len(own), sum(self.armies[t] for t in own)

    def front(self, pick, enemies):
        t = pick(enemies, key=self.armies.get, default=0)
        return True, t, self.armies.get(t, 0)

    def search(self, start, goal, cost):
        """The territories entered on the way, or None. `cost` is None for a closed one."""
        best, queue = {start: (0, [])}, deque([start])
        while queue:
            t = queue.popleft()
            for n in self.near[t] if t != goal else ():
                if cost(n) is not None and (n not in best or best[t][0] + cost(n) < best[n][0]):
                    best[n] = best[t][0] + cost(n), [*best[t][1], n]
                    queue += [] if n in queue else [n]
        return best[goal][1] if goal in best else None

    def shortest(self, start, goal):
        way = self.search(start, goal, lambda t: 10**6 + t)
        return True, way[0] if way else start, len(way)

    def weakest(self, start, goal):
        if start == goal:
            return False, 0, 0, 0
        cost = {t: armies + 1 for t, armies in self.armies.items() if self.owner[t] != self.me}
        if way := self.search(start, goal, cost.get):
            return True, way[0], len(way), sum(self.armies[t] for t in way)
        return False, start, -1, -(2**31)

    def to_front(self, start):
        cost = {t: 1 for t in self.land if self.owner[t] == self.me}
        ways = [self.search(start, t, cost.get) for t in self.land if self.is_front(t)]
        way = min((way for way in ways if way is not None), key=len, default=[])
        return way[0] if way else 0

    def continent_owner(self, c):
        owners = {self.owner[t] for t in self.members(c)}
        return owners.pop() if len(owners) == 1 else 0

    def analysis(self, c):
        theirs = [t for t in self.members(c) if self.owner[t] not in (0, self.me)]
        mine = self.held(self.me, self.members(c))
        return True, *mine, len(theirs), sum(self.armies[t] for t in theirs)

    def leader(self, c):
        rows = [(p, *self.held(p, self.members(c))) for p in range(1, 11)]
        best = max(rows, key=lambda row: 1000 * row[1] + row[2])
        return (True, *best) if best[1] else (True, 0, 0, 0)

    def player(self, p, read, empty):
        return read(self.view.players[p - 1]) if p <= len(self.view.players) else empty


def alone(count):
    return (False, *[UNTOUCHED] * count)


T, P, C, N = TERRITORIES, SEATS, CONTINENTS, PLACES
IN_RANGE = {T: range(1, 43), P: range(1, 11), C: range(1, 7), N: N}
# The arguments, the answer when one is out of range, and the answer otherwise.
FUNCTIONS = {
    "TOwner": ([T], -1, lambda b, t: b.owner[t]),
    "TArmies": ([T], -1, lambda b, t: b.armies[t]),
    "TContinent": ([T], -1, lambda b, t: b.home[t]),
    "TBordersCount": ([T], -1, lambda b, t: len(b.land[t].neighbours)),
    "TBorder": ([T, N], -1, lambda b, t, n: item(b.near[t], n)),
    "TIsBordering": ([T, T], False, lambda b, t, u: b.land[u] in b.land[t].neighbours),
    "TIsMine": ([T], False, lambda b, t: b.land[t] in b.view.mine),
    "TIsFront": ([T], False, Plain.is_front),
    "TIsEntry": ([T], False, Plain.is_entry),
    "TFrontsCount": ([T], -1, lambda b, t: len(b.enemies(t))),
    "TFront": ([T, N], -1, lambda b, t, n: item(b.enemies(t), n)),
    "TPressure": ([T], -1, lambda b, t: sum(b.armies[n] for n in b.enemies(t))),
    "TStrongestFront": (
        [T],
        alone(2),
        lambda b, t: b.front(max, [n for n in b.enemies(t) if b.owner[n]]),
    ),
    "TWeakestFront": ([T], alone(2), lambda b, t: b.front(min, b.enemies(t))),
    "TDistance": ([T, T], -1, lambda b, t, u: len(b.search(t, u, lambda _: 1))),
    "TShortestPath": ([T, T], (False, 0, 0), Plain.shortest),
    "TWeakestPath": ([T, T], (False, 0, 0, 0), Plain.weakest),
    "TPathToFront": ([T], -1, Plain.to_front),
    "PMe": ([], 0, lambda b: b.me),
    "PName": ([P], "?", lambda b, p: b.player(p, lambda player: player.name, "")),
    "PProgram": ([P], "?", lambda b, p: b.player(p, lambda _: "greedy", "")),
    "PActive": ([P], False, lambda b, p: p <= len(b.view.players)),
    "PAlive": ([P], False, lambda b, p: b.player(p, lambda player: player.alive, False)),
    "PArmiesCount": ([P], -1, lambda b, p: b.held(p, b.land)[1]),
    "PTerritoriesCount": ([P], -1, lambda b, p: b.held(p, b.land)[0]),
    "PCardCount": ([P], -1, lambda b, p: b.player(p, lambda player: player.cards, 0)),
    "PNewArmies": ([P], -1, lambda b, p: b.player(p, lambda player: player.reserve, 0)),
    "PCardTurnInValue": ([P], -1, lambda b, p: b.player(p, lambda player: player.set_value, 4)),
    "COwner": ([C], -1, Plain.continent_owner),
    "CBonus": ([C], -1, lambda b, c: b.view.continent(CONTINENT_NAMES[c - 1]).bonus),
    "CTerritoriesCount": ([C], -1, lambda b, c: len(b.members(c))),
    "CTerritory": ([C, N], -1, lambda b, c, n: item(b.members(c), n)),
    "CEntriesCount": ([C], -1, lambda b, c: sum(map(b.is_entry, b.members(c)))),
    "CEntry": ([C, N], -1, lambda b, c, n: item([*filter(b.is_entry, b.members(c))], n)),
    "CBordersCount": ([C], -1, lambda b, c: len(b.view.far_side(CONTINENT_NAMES[c - 1]))),
    "CAnalysis": ([C], alone(4), Plain.analysis),
    "CLeader": ([C], alone(3), Plain.leader),
    "SConquest": ([], False, lambda b: b.view.conquered),
    "SPlayersCount": ([], 0, lambda b: len(b.view.players)),
    "SAlivePlayersCount": ([], 0, lambda b: sum(player.alive for player in b.view.players)),
}


def stages(game):
    """Halfway through claiming, at a first conquest, and once a player is out."""
    yield game.run("greedy", until=lambda _: len(game.history) == 20)
    yield game.run("greedy", until=lambda _: game.view().conquered)
    yield game.run("greedy", until=lambda event: event.eliminated is not None)


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize(("map", "caching"), [("turborisk", True), ("classic", False)])
def test_against_plain_python(name, map, caching):
    ranges, outside, inside = FUNCTIONS[name]
    shape = {"kind": type(outside)}
    if isinstance(outside, tuple):
        shape = {"kind": bool, "outputs": len(outside) - 1}
    game = Game(["Ann", "Bob", "Zoë", "Dan"], map=map, seed=3)
    ask = Asker(game.view(2), caching)  # one host throughout, so that a stale path would show
    for _ in stages(game):
        ask.host.refresh()
        plain = Plain(game.view(2))
        for values in product(*ranges):
            fits = all(value in IN_RANGE[kind] for value, kind in zip(values, ranges, strict=True))
            wanted = inside(plain, *values) if fits else outside
            assert ask(name, *values, **shape) == wanted, values


def test_kept_paths_follow_every_move():
    game = Game(3, rules="turborisk", map="turborisk", seed=2).run("greedy", 6)
    kept, fresh = Asker(game.view(0)), Asker(game.view(0), caching=False)
    for _ in range(60):
        game.run("random", until=lambda _: True)
        kept.host.refresh(), fresh.host.refresh()
        for t in range(1, 43):
            assert kept("TPathToFront", t) == fresh("TPathToFront", t)
            paths = [ask("TWeakestPath", t, 43 - t, outputs=3, kind=bool) for ask in (kept, fresh)]
            assert paths[0] == paths[1]


def test_names_and_orders_that_scripts_rely_on():
    ask = Asker(Game(3, map="turborisk").view(0))
    names = [ask("TName", t, kind=str) for t in (0, 1, 7, 11, 28, 37, 42, 43)]
    assert ", ".join(names) == "?, Alaska, Western US, Peru, Yamal-Nemets, Koryak, New Guinea, ?"
    assert [ask("TBorder", 14, n) for n in range(1, 7)] == [25, 26, 12, 15, 16, 17]
    assert [ask("TBorder", 33, n) for n in range(1, 7)] == [28, 32, 34, 36, 37, 38]
    assert [ask("CBorder", 3, n) for n in range(8)] == [-1, 3, 15, 14, 27, 28, 29, -1]
    assert ask("CBorder", 0, 1) == ask("CBorder", 7, 1) == -1
    # The way by Alberta (4) is as short, but the Northwest Territory (2) has the lower number.
    assert ask("TShortestPath", 1, 5, outputs=2, kind=bool) == (True, 2, 2)


def test_continents_borders_are_those_of_the_map():
    view = Game(3, map="turborisk").view(0)
    ask, land = Asker(view), lands(view)
    for c, name in enumerate(CONTINENT_NAMES, 1):
        listed = [land[ask("CBorder", c, n + 1)] for n in range(ask("CBordersCount", c))]
        assert sorted(listed) == view.far_side(name)


def test_the_classic_boards_own_borders_come_last():
    near = numbering(warroom.load_map("classic")).neighbours
    assert near[28] == (22, 29, 34, 32)
    assert near[32] == (29, 30, 31, 33, 28, 34)
    assert near[33] == (32, 34, 36, 37, 38)
    assert near[34] == (28, 33, 35, 36, 32)


def test_people_and_programs():
    game = Game(3, rules="turborisk", seed=1).run(["card-hunter", None, "greedy"])
    ask = Asker(game.view(0))
    assert [p for p in SEATS if ask("PHuman", p, kind=bool)] == [2]
    assert ask("PProgram", 2, kind=str) == "human"


def test_fixed_values():
    rules = warroom.load_rules("turborisk")
    fixed = replace(rules, game=replace(rules.game, fixed_values=True))
    for table, wanted in ((rules, (False, 4)), (fixed, (True, 0))):
        ask = Asker(Game(3, rules=table).view(0))
        assert (ask("SCardsBasedOnCombo", kind=bool), ask("PCardTurnInValue", 1)) == wanted


def test_neutral_armies_are_one_more_player():
    view = Game(2, seed=1).view(0)
    ask = Asker(view)
    assert Counter(ask("TOwner", t) for t in range(1, 43)) == {1: 14, 2: 14, 3: 14}
    assert (ask("SPlayersCount"), ask("SAlivePlayersCount"), ask("PArmiesCount", 3)) == (3, 3, 40)
    assert (ask("PProgram", 3, kind=str), ask("PHuman", 3, kind=bool)) == ("neutral", False)


def test_at_a_full_table_neutrals_take_the_number_of_who_forfeited():
    game = Game(10, rules="turborisk", seed=1)
    held = [t for t, land in lands(game.view(0)).items() if land.owner == 6]
    game.play(Forfeit(6))
    ask = Asker(game.view(0))
    assert [t for t in range(1, 43) if ask("TOwner", t) == 7] == held
    assert (ask("PName", 7, kind=str), ask("SPlayersCount")) == ("Neutral", 10)


def test_sums_of_huge_armies_fit_32_bits():
    ask = Asker(game_on({"Alaska": ("me", 1)}, rest=("Bob", 10**8)).view(0))
    assert ask("PArmiesCount", 2) == 41 * ask("TArmies", 2) == 41 * 50_000_000


def test_buffers():
    host = Host(Game(3).view(0))
    body = "for T := -1 to 502 do UBufferSet(T, UBufferGet(T) + T / 2);"
    assert Program(script(attack=body), "a.trp").start(host).call("attack", 0, 0)[1] is None
    assert [host.UBufferGet(n) for n in (0, 1, 500, 501)] == [-1, 0.5, 250, -1]


def test_random_numbers_come_from_the_seed():
    def draws(seed, count):
        ask = Asker(Game(3, seed=seed).view(0))
        return [ask("URandom", count, kind=float) for _ in range(600)]

    assert draws(1, 6) == draws(1, 6) != draws(2, 6)
    assert set(draws(1, 6)) == set(range(6))
    assert min(Counter(draws(1, 6)).values()) > 70
    for fractions in (draws(1, 0), draws(1, -5)):
        assert len(set(fractions)) == 600 and 0 <= min(fractions) < 0.02 < 0.98 < max(fractions) < 1
