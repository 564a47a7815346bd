"""Seeded games over any mix of options, and moves to try in them."""

from dataclasses import replace
from random import Random

from tables import rules_with

import warroom
from warroom import (
    Attack,
    Capital,
    Claim,
    Defend,
    EndTurn,
    Forfeit,
    Fortify,
    Game,
    Mission,
    Occupy,
    Pass,
    Place,
    Trade,
)
from warroom.game.engine import turns

COMPILED = not turns.__file__.endswith(".py")
CLASSIC = warroom.load_map()
SHORES = replace(
    warroom.Map.build(
        "Three Shores",
        {
            "West": (2, ["Ash", "Birch", "Cedar"]),
            "Middle": (3, ["Dune", "Elm", "Fen"]),
            "East": (2, ["Gorse", "Heath", "Ivy"]),
        },
        {
            "Ash": ["Birch", "Cedar"],
            "Birch": ["Cedar", "Dune"],
            "Cedar": ["Fen"],
            "Dune": ["Elm", "Fen"],
            "Elm": ["Fen", "Gorse"],
            "Fen": ["Ivy"],
            "Gorse": ["Heath", "Ivy"],
            "Heath": ["Ivy"],
        },
    ),
    missions=[
        Mission("West and Middle", continents=("West", "Middle")),
        Mission("East and another", continents=("East",), continents_in_all=2),
        Mission("Six with two", territories=6, armies=2),
        Mission("PLAYER2, or seven", target=1, territories=7),
        Mission("PLAYER1 alone", target=0),
        Mission("PLAYER4, or five with three", target=3, territories=5, armies=3),
    ],
)
SWAMPS = replace(
    SHORES,
    continents=[c._replace(bonus=b) for c, b in zip(SHORES.continents, (-5, 1, -2), strict=True)],
)
TABLES = [
    {"infantry": 4, "cavalry": 6, "artillery": 8, "mixed": 10, "three_wilds": 12},
    {"wild_and_pair": 12, "wild_and_others": 0, "three_wilds": 0},
    {"cavalry": 13, "wild_and_pair": 0},
]
OPTIONS = {
    "territories": ["dealt", "dealt", "claimed"],
    "two_player_neutral": [True, False],
    "least_reinforcements": [3, 0],
    "cards": ["deck", "deck", "deck", "endless", "none"],
    "set_count": ["shared", "per-player"],
    "fixed_values": [False, True, *TABLES],
    "forced_trade": [5, 6, "never"],
    "elimination": ["trade-down", "trade-down", "trade-if-able"],
    "elimination_trade": [5, 6, "never"],
    "pictured_per": ["turn", "set", "card"],
    "conquest": ["dice", "dice", "one"],
    "fortify": ["neighbour", "connected", "connected", "none"],
    "fortify_moves": [1, 3, "unlimited"],
    "fortify_twice": [True, False],
    "round_limit": [1, 3, 15, 25, 25],
    "at_round_limit": ["unfinished", "most-territories", "most-territories"],
    "first_player": ["first", "random"],
    "slider": [True, False],
    "missions": [True, False],
    "mission_deck": [12, 14],
    "target_lost": ["win", "fallback"],
    "absent_targets": ["removed", "kept"],
    "capitals": ["none", "none", "secret", "in-turn"],
    "capitals_needed": ["all", "shorter"],
    "capital_card": ["leaves", "stays"],
    "capital_die": [True, False],
    "capital_bonus": [0, 2],
    "win_percent": [100, 100, 70, 55],
    "blizzards": [0, 0, 1, 2],
    "portals": [0, 0, 2, 4],
    "portal_links": ["all", "pairs"],
}
ONLINE = {
    "place_on_teammate": [True, True, False],
    "trench": [True, False, False],
    "even_deal": [0, 0, 3, 2],
    "pictured_per": ["turn", "territory", "territory"],
    "at_round_limit": ["unfinished", "most-territories", "most-armies", "most-armies"],
}
ONLINE_DICE = ["classic", "blitz", "dutch", "dutch", "risiko,dutch", "dominating12-balanced"]
FOGS = [
    *[("all", "all")] * 3,
    *[("adjacent", "adjacent"), ("all", "adjacent")] * 2,
    *[(owners, "none") for owners in ("all", "adjacent", "none")],
]


def any_game(seed, dice=None, tables=None, **fixed):
    """A game with each option drawn from the seed, and its map without weather.

    `dice` are the presets to draw from, and `tables` the numbers of players.
    """
    rng = Random(seed)
    options = {key: rng.choice(values) for key, values in OPTIONS.items()} | fixed
    map = rng.choice([CLASSIC, SHORES, SWAMPS])
    base = rng.choice(dice or ["classic", "blitz", "risiko", "risiko,blitz"])
    rules = rules_with(base, **options)
    forts = [
        (name, (f"fortification={rng.randint(1, 10)}",))
        for name in rng.sample(map.territories, rng.choice([0, 3]))
    ]
    if base == "dominating12-balanced":  # its dice take no modifiers
        forts = []
    players = rng.randint(2, 6 if map is CLASSIC else 4)
    players = rng.choice(tables) if tables else players
    return Game(players, rules=replace(rules, territories=tuple(forts)), map=map, seed=seed), map


def any_online_game(seed, **fixed):
    """The same, with teams, fog, trench, assassin, Conquer Club's rules and other dice mixed in."""
    rng = Random(f"online {seed}")
    options = {key: rng.choice(values) for key, values in ONLINE.items()}
    options["fog_owners"], options["fog_armies"] = rng.choice(FOGS)
    options |= rng.choice([{}, {"assassin": True}, {"team_size": 2}, {"team_size": 3}]) | fixed
    if options.get("assassin") or "team_size" in options:
        options["missions"] = False
    tables = {2: [4, 4, 6], 3: [6]}.get(options.get("team_size"))
    return any_game(seed, ONLINE_DICE, tables, **options)


def near_miss(checker, rng):
    """A move that may be legal or not, and is often wrong by one army or one card."""
    mine = checker.held(checker.mover) or checker.land
    source = rng.choice(mine if rng.random() < 0.8 else range(len(checker.names)))
    target = rng.choice(
        rng.choice([checker.borders[source] or mine, mine, range(len(checker.names))])
    )
    here, there = checker.names[source], checker.names[target]

    def around(number):
        return max(rng.choice([1, 2, 3, number - 1, number, number + 1]), 1)

    cards = [*checker.hands[checker.mover].elements()]
    cards += rng.sample(CLASSIC.cards[-2:] * 2, max(3 - len(cards), 0))
    return rng.choice(
        [
            Claim(there),
            Capital(there),
            Place(here, around(checker.reserve[checker.mover])),
            *[Trade(rng.sample(cards, 3))] * 2,
            Attack(here, there, around(checker.armies[source] - 1)),
            Occupy(around(checker.armies[source])),
            *[Fortify(here, there, around(checker.movable(source)))] * 3,
            EndTurn(),
            *[Defend(rng.randint(1, 4)) for _ in range(4 * (checker.phase == "defend"))],
            *[Pass()] * (checker.phase not in ("claim", "set-up")),
        ]
    )


def any_move(view, rng):
    """A legal move with any legal numbers; attacks are favoured, so that games move on."""
    moves = view.legal_moves()
    attacks = [move for move in moves if isinstance(move, Attack)]
    move = rng.choice(attacks if attacks and rng.random() < 0.8 else moves)
    if rng.random() < 0.002:
        return Forfeit(rng.choice([player.seat for player in view.players if player.alive]))
    if isinstance(move, Place) and rng.random() < 0.5:
        return replace(move, armies=rng.randint(1, view.reserve))
    if isinstance(move, Attack) and rng.random() < 0.3:
        spare = move.source.armies - 1
        dice = None if view.rules.stop_when_outnumbered else rng.randint(1, min(spare, 3))
        dice = rng.choice([dice, None])
        return replace(move, stop_at=rng.randint(1, spare), dice=dice, once=rng.random() < 0.3)
    if isinstance(move, Fortify):
        return replace(move, armies=rng.randint(1, move.source.movable))
    return move
