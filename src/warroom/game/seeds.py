"""A game's seed, and the part of it that each kind of chance starts from."""

from warroom.odds.sampling import MOST_SEED, read_seed
from warroom.reading import Count, read_count

DEALS = 2**40
"""Short seeds that differ by a multiple of this have the same deal, missions, weather and first
seat. Those are few enough to try them all, so a game with secrets to keep has a long seed."""
LONG_SEED_BITS = 128
MOST_LONG_SEED = 2**LONG_SEED_BITS - 1

PLAY, DEAL, FIRST_SEAT, MISSIONS, WEATHER = range(5)
"""What chance decides. `PLAY` is the dice, the cards and the bots' choices."""


def read_game_seed(seed: Count | None) -> int:
    if seed is None:
        return read_seed(None)
    return read_count(seed, "The seed", MOST_LONG_SEED, argument="seed")


def seed_for(purpose: int, seed: int) -> int:
    """A long seed's parts are hashed, so that what shows of one tells nothing of another."""
    if seed <= MOST_SEED:
        return seed if purpose == PLAY else seed % DEALS + purpose * DEALS
    from hashlib import sha256

    return int.from_bytes(sha256(f"{purpose}:{seed}".encode()).digest()[:8])
