"""What land and cards bring. The engine, the planner and the bots all ask here."""

from collections.abc import Iterable

from warroom.rules.values import GameRules

ENDLESS_DECK = (14, 14, 14, 2)
"""The proportions of infantry, cavalry, artillery and wild cards in an endless deck."""
SURE_OF_A_SET = 5
"""Any so many cards hold a set."""

_THREE_ALIKE = {"artillery": 4, "infantry": 6, "cavalry": 8}
_MIXED = 10


def land_income(rules: GameRules, territories: int) -> int:
    """The reinforcements for holding so many territories, without continents."""
    if not territories:
        return 0
    return max(territories // rules.territories_per_army, rules.least_reinforcements)


def is_set(kinds: Iterable[str]) -> bool:
    """Whether three kinds of card are all alike, all different, or include a wild."""
    different = set(kinds)
    return "wild" in different or len(different) != 2


def most_sets(infantry: int, cavalry: int, artillery: int, wild: int) -> int:
    """The most sets that share no card. Each wild makes one, while cards remain to go with it."""
    plain = infantry, cavalry, artillery
    most = max(mixed + sum((n - mixed) // 3 for n in plain) for mixed in range(min(plain) + 1))
    return min(most + wild, (sum(plain) + wild) // 3)


def fixed_value(kinds: Iterable[str]) -> int:
    """What a set brings under fixed values. A wild stands for whichever kind pays best."""
    plain = [kind for kind in kinds if kind != "wild"]
    return _THREE_ALIKE[plain[0]] if len(plain) > len(set(plain)) else _MIXED


def set_value(rules: GameRules, traded: int) -> int:
    """What the next set brings once so many are traded; under fixed values, the best kind."""
    if rules.fixed_values:
        return _MIXED
    last = len(rules.set_values) - 1
    return rules.set_values[min(traded, last)] + rules.set_step * max(traded - last, 0)


def place_on_scale(rules: GameRules, value: int) -> int:
    """How many sets are traded by the time that one brings more than `value`, if one ever does."""
    last = len(rules.set_values) - 1
    traded = next((n for n, worth in enumerate(rules.set_values) if worth > value), last)
    short = value - rules.set_values[traded]
    return traded + (short // rules.set_step + 1 if short >= 0 and rules.set_step else 0)
