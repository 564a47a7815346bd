"""Telling a position's players apart by the names that people write."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from warroom.errors import InputError
from warroom.game.seats import LONGEST_NAME
from warroom.maps.names import loose_key, name_key
from warroom.reading import Count, quote, read_count, suggest
from warroom.show.words import listed

NEUTRAL = ("neutral", "neutrals", "nobody", "none", "unowned", "unclaimed", "n/a", "-", "–", "—")
"""What people write as the owner of a territory that no player holds."""
UNSEEN = "?"
OUT = "out"
"""What a sheet has for a territory in the row that keeps a fallen player's seat."""
_ALIKE = 0.75
"""The share of their letters that two names have in common if one may be a slip for the other."""


def owner_key(name: str) -> str:
    """Another case, stray spaces, or the full stop that a phone adds, make no new player."""
    return name_key(name).removesuffix(".") or name_key(name)


def is_unseen(cell: object) -> bool:
    """Whether it is what people write for an owner or a count that the fog hides."""
    return isinstance(cell, str) and set(name_key(cell)) == {UNSEEN}


def labels_of(players: Sequence[str]) -> tuple[str, ...]:
    return _labels_of(tuple(players))


@lru_cache(maxsize=1024)
def _labels_of(players: tuple[str, ...]) -> tuple[str, ...]:
    keys = [owner_key(name) for name in players]
    names = [" ".join(name.split()) for name in players]
    seated = [f"{name[: LONGEST_NAME - 9]} (seat {n})".lstrip() for n, name in enumerate(names)]
    unclear = {"", *NEUTRAL, *map(owner_key, seated)}
    return tuple(
        seated[seat] if keys.count(key) > 1 or key in unclear or is_unseen(key) else names[seat]
        for seat, key in enumerate(keys)
    )


def seat_of(player: Count, players: Sequence[str]) -> int:
    if not players:
        raise InputError("The position has no players, only neutral armies.")
    if isinstance(player, str):
        key, labels = owner_key(player), labels_of(players)
        for names in (labels, players):
            seats = [seat for seat, name in enumerate(names) if owner_key(name) == key]
            if len(seats) == 1:
                return seats[0]
        if seats:
            raise InputError(
                f"{quote(player)} is the name of seats {listed(map(str, seats))}. "
                f"Give the seat's number, such as {seats[0]}."
            )
        if key in NEUTRAL:
            raise InputError(f"Neutral armies are not a player. {suggest('', labels)}")
        if not (number := re.fullmatch(r"(?:seat ?)?([0-9]{1,9})", key)):
            plain = loose_key(key)
            alike = [seat for seat, name in enumerate(labels) if loose_key(name) == plain]
            if len(alike) == 1:
                return alike[0]
            raise InputError(f"Unknown player {quote(player)}. {suggest(key, labels)}")
        player = int(number[1])
    seat = read_count(player, "A player's seat", 10**9)
    if seat >= len(players):
        known = listed(f"{n} is {quote(name)}" for n, name in enumerate(players))
        raise InputError(f"The position has no seat {seat}. Seat {known}.")
    return seat


def doubtful_owners(players: Sequence[str], owners: Sequence[int | None]) -> Iterator[str]:
    """A question about each two owners whose names may be two spellings of one player's."""
    holders = [seat for seat in range(len(players)) if seat in owners]
    for pair in combinations(holders, 2):
        fewer, more = sorted(pair, key=owners.count)
        odd, usual = players[fewer], players[more]
        if owner_key(odd) == owner_key(usual):
            continue
        if loose_key(odd) == loose_key(usual):
            doubt = "Their names differ only in accents or punctuation"
        elif owners.count(fewer) == 1 and _is_slip(loose_key(odd), loose_key(usual)):
            doubt = f"{quote(odd)} holds only one territory"
        else:
            continue
        yield (
            f"Are {quote(odd)} and {quote(usual)} the same player? {doubt}. They count as two "
            "players until you spell them alike."
        )


def _is_slip(name: str, other: str) -> bool:
    from difflib import SequenceMatcher

    # Names such as `Player 1` and `Player 2`, or `Team A` and `Team B`, are alike on purpose.
    if re.sub(r"\d", "", name) == re.sub(r"\d", "", other):
        return False
    shared = set(name.split()) & set(other.split())
    one, two = ("".join(w for w in text.split() if w not in shared) for text in (name, other))
    return sorted(one) == sorted(two) or SequenceMatcher(None, one, two).ratio() >= _ALIKE
