"""Seeded positions whose answer is plain for any weights, and playouts to check that it is."""

import random
from dataclasses import replace

import warroom

MAP = warroom.load_map("classic")
NAMES = ["Ann", "Bob", "Cy", "Dee"]


def scattered(seed, players):
    """A board of small armies, and a territory with the names of its neighbours."""
    chance = random.Random(seed)
    land = chance.sample(MAP.territories, 42)
    board = {name: (players[n % len(players)], chance.randint(1, 2)) for n, name in enumerate(land)}
    spot = chance.choice([t for t in range(42) if len(MAP.borders[t]) >= 3])
    near = [MAP.territories[t] for t in chance.sample(MAP.borders[spot], 3)]
    return board, MAP.territories[spot], near


def seated(board, players, **given):
    """With the seats in the order of `players`, which is the order of play."""
    ordered = sorted(board.items(), key=lambda entry: players.index(entry[1][0]))
    return warroom.load_position(dict(ordered), to_move="Ann", **given)


def far_from(board, owner, *spots):
    taken = {n for spot in spots for n in (MAP.find(spot), *MAP.borders[MAP.find(spot)])}
    return next(name for name in board if board[name][0] == owner and MAP.find(name) not in taken)


def last_capital(seed):
    """Ann takes Bob's capital, and the game, with one attack. Otherwise Bob's cards will tell."""
    board, spot, near = scattered(seed, NAMES[:2])
    board |= {spot: ("Bob", 2), near[0]: ("Ann", 25)}
    capitals = {"Ann": far_from(board, "Ann", spot), "Bob": spot}
    given = {"rules": "capitals", "capitals": capitals, "cards": {"Bob": 5}, "next_set": 90}
    return seated(board, NAMES[:2], **given), spot


def capital_in_danger(seed):
    """Bob's stack takes Ann's capital next turn, unless she brings her own stack home."""
    board, spot, near = scattered(seed, NAMES[:2])
    board |= {spot: ("Ann", 1), near[0]: ("Bob", 14), near[1]: ("Ann", 40)}
    home = far_from(board, "Bob", spot, near[1])
    board[home] = ("Bob", 25)
    return seated(board, NAMES[:2], rules="capitals", capitals={"Ann": spot, "Bob": home}), spot


def cheap_kill(seed):
    """Cy has one army and five cards. Whoever takes them sweeps the board, and Bob moves next."""
    board, spot, near = scattered(seed, NAMES[:2])
    board |= {spot: ("Cy", 1), near[0]: ("Ann", 12), near[1]: ("Bob", 12)}
    return seated(board, NAMES[:3], cards={"Ann": 2, "Bob": 2, "Cy": 5}, next_set=200), spot


def last_round(seed):
    """Ann has the game's last turn, and is too far behind Bob in land to catch up."""
    board, _, _ = scattered(seed, ["Ann", "Bob", "Bob", "Bob", "Cy"])
    board = {name: (owner, 9 if owner == "Bob" else 1) for name, (owner, _) in board.items()}
    position = seated(board, ["Bob", "Cy", "Ann"], rules="five-rounds")
    return replace(position, turn=15, round=5)


def playouts(position, words="", games=20):
    """The share of games that each seat wins with `marshal`, after the mover's `words`."""
    winners = []
    for seed in range(1000, 1000 + games):
        game = position.game(seed=seed)
        for move in filter(None, words.split(";")):
            game.play(move)
        winners.append(game.run("marshal", turns=150).winner)
    return [winners.count(seat) / games for seat in range(len(position.players))]
