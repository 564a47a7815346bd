"""The rules, boards and players of the training games."""

from functools import cache

import warroom

MOST_SEATS = 6
KINDS = {"self": 28, "earlier": 7, "built-in": 50, "scripts": 15}
"""The shares of the games against itself, earlier weights, the built-in bots, and scripts."""
BUILT_IN = [
    *("card-hunter", "australia", "bully", "builder") * 3,
    *("turtle", "south-america", "opportunist", "greedy", "greedy", "spoiler", "blob"),
]
RULES = {
    "classic": 12,
    "dealt": 16,
    "turborisk": 8,
    "conquer-club": 3,
    "missions": 8,
    "risiko-game": 5,
    "assassin": 2,
    "capitals": 7,
    "global-domination": 3,
    "global-domination,capital-conquest": 5,
    "global-domination,seventy-percent": 4,
    "global-domination,five-rounds": 6,
    "global-domination,blitz,blizzards,portals": 1,
    "fog": 3,
    "light-fog": 1,
    "trench": 3,
    "doubles": 5,
    "triples": 1,
}
OWN_BOARDS = ("turborisk", "conquer-club")
GENERATED_SHARE = 0.12


@cache
def rules_of(name):
    if name == "dealt":
        return warroom.load_rules({"game": {"territories": "dealt"}})
    return warroom.load_rules(name)


def pick(rng, shares):
    return rng.choices(list(shares), list(shares.values()))[0]


def generated_map(rng):
    """Small ones are the most common, as games on them are quick."""
    return warroom.generate_map(rng.randint(4, 12) * rng.randint(4, 12), seed=rng.getrandbits(32))


def any_game(rng, seed):
    name = pick(rng, RULES)
    rules = rules_of(name)
    seats = rng.choice([2, 2, 3, 3, 4, 4, 4, 4, 5, 6])
    if rules.game.team_size > 1:
        seats = rng.choice([4, 4, 6]) if rules.game.team_size == 2 else 6
    elif rules.game.has_missions:
        seats = max(seats, 3)
    board = name if name in OWN_BOARDS else None
    if rng.random() < GENERATED_SHARE and not rules.game.blizzards:
        board = generated_map(rng)
    return warroom.Game(seats, rules=rules, map=board, seed=seed)


def scripts_game(rng, seed, scripts):
    seats = min(rng.choice([4, 6, 6]), len(scripts) + 1)
    return warroom.Game(seats, rules=rules_of("turborisk"), map="turborisk", seed=seed)
