"""The assassins' ring: each living player has one target, and is the target of one other."""

from collections.abc import Collection, Sequence

from warroom.dice._rng import Rng
from warroom.errors import InputError
from warroom.maps.missions import Mission

Known = Sequence[Mission | None]
"""The missions by seat, with None for one that is not known."""


def _links(known: Known, living: Collection[int]) -> dict[int, int]:
    """The known target of each living player, where that is alive too."""
    targets = {seat: own.target for seat, own in enumerate(known) if own and seat in living}
    return {seat: t for seat, t in targets.items() if t is not None and t in living}


def _chain(first: int, links: dict[int, int]) -> list[int]:
    """A player, their target, that one's target and so on, as far as is known."""
    chain = [first]
    while links.get(chain[-1], first) not in chain:
        chain.append(links[chain[-1]])
    return chain


def check(known: Known, living: Collection[int], labels: Sequence[str]) -> None:
    """Raise `InputError` unless some one ring has all the known targets."""
    for seat, own in enumerate(known):
        if own and (own.territories or own.continents or own.continents_in_all):
            raise InputError(
                f"An assassin's only mission is a target, so {labels[seat]} cannot have one of "
                "land. Write it as in 'destroy Bob'."
            )
        if own and own.target == seat:
            raise InputError(f"{labels[seat]} cannot be their own target.")
    links = _links(known, living)
    hunters: dict[int, int] = {}
    for seat, target in links.items():
        if hunters.setdefault(target, seat) != seat:
            raise InputError(
                f"{labels[target]} is the target of both {labels[hunters[target]]} and "
                f"{labels[seat]}, but each player has one assassin."
            )
        chain = _chain(seat, links)
        if links.get(chain[-1]) == seat and len(chain) < len(living):
            circle = ", ".join(labels[member] for member in chain)
            raise InputError(
                f"The targets of {circle} form a ring of their own, but one ring takes in everyone."
            )


def closed(known: Known, living: Collection[int], rng: Rng) -> dict[int, int]:
    """A target for each living player whose own is not known. Every ring that fits is as likely."""
    links = _links(known, living)
    heads = sorted([(rng.bits(), seat) for seat in living if seat not in links.values()])
    chains = [_chain(seat, links) for _, seat in heads]
    joins = {chains[n - 1][-1]: chain[0] for n, chain in enumerate(chains)}
    return {seat: t for seat, t in joins.items() if known[seat] is None and t != seat}
