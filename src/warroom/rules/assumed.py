"""The sides' modifiers in words, for the sentence that says what an answer assumed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from warroom.rules.sides import Side
from warroom.rules.values import Rules
from warroom.show.words import listed


def modifier_clauses(rules: Rules, attacker: Side, defenders: Sequence[Side]) -> Iterator[str]:
    """Who has which modifiers, with each effect explained at its first mention."""
    battles: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for place, side in enumerate(defenders, 1):
        battles[side.modifiers].append(str(place))
    if not attacker.modifiers and not any(battles):
        return
    unexplained = rules.known_modifiers()

    def explained(names: tuple[str, ...]) -> str:
        return listed(
            f"{name} ({unexplained.pop(name).effect})" if name in unexplained else name
            for name in names
        )

    if attacker.modifiers:
        yield f"the attacker has {explained(attacker.modifiers)}"
    for names, places in battles.items():
        where = f"in battle{'s' * (len(places) > 1)} {listed(places)} " if len(battles) > 1 else ""
        if names:
            yield f"{where}the defender has {explained(names)}"
