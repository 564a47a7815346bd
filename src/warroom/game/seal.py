"""A promise, made before the first move, that the seed will not be changed."""

import secrets
from hashlib import sha256

from warroom.errors import InputError
from warroom.game.game import Game
from warroom.game.seeds import LONG_SEED_BITS


def new_seed() -> int:
    """A seed that cannot be found by trial. Its top bit is set, so that it is always a long one."""
    return secrets.randbits(LONG_SEED_BITS) | 1 << (LONG_SEED_BITS - 1)


def _hash(salt: str, seed: int) -> str:
    return sha256(f"{salt}:{seed}".encode("utf-8", "replace")).hexdigest()


def seal(game: Game) -> str:
    """Note a salt and the seed's hash in the game, and return the hash, which anyone may see."""
    salt = secrets.token_hex(16)
    shown = _hash(salt, game.seed)
    game.notes["seal"] = {"salt": salt, "hash": shown}
    return shown


def checked_seal(game: Game) -> str | None:
    """The game's seal, or None if it has none. A seal that does not fit the seed is refused."""
    match game.notes.get("seal"):
        case None:
            return None
        case {"salt": str(salt), "hash": str(shown)} if shown == _hash(salt, game.seed):
            return shown
    raise InputError("The seal does not fit the seed, so one of them was changed after the start.")
