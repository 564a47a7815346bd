"""What each field of the rules may hold.

`Rules` and `GameRules` apply these checks as they are made, whether by a file or by
`dataclasses.replace`, because the compiled engine checks no bounds.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, get_args, get_origin

from warroom.errors import InputError, LimitError
from warroom.reading import blaming, quote, read_count, suggest, tidy
from warroom.rules.modifiers import (
    BUILT_IN,
    MODIFIERS,
    MOST_DICE,
    MOST_MISSILES,
    MOST_MODIFIERS,
    MOST_SIDES,
    MOST_USES,
    Dice,
    FactionPower,
    Modifier,
    combine,
    is_basic,
    plain_name,
    split_modifiers,
    suits_attacker,
)

MOST_TOTAL = 1_000_000
RANGES = {
    "defender_dice": (1, MOST_DICE),
    "starting_armies": (1, 10_000),
    "territories_per_army": (1, 1_000),
    "least_reinforcements": (0, 1_000),
    "set_values": (1, 1_000),
    "set_step": (0, 100),
    "forced_trade": (5, 100),  # any five cards hold a set; four may not
    "pictured_bonus": (0, 100),
    "round_limit": (1, 10_000),
    "elimination_trade": (5, 100),
    "fortify_moves": (1, 100),
    "capital_bonus": (0, 100),
    "win_percent": (1, 100),
    "blizzards": (0, 100),
    "even_deal": (0, 1_000),
    "team_size": (1, 5),
    "portals": (0, 100),
    "ties": (-1, 1),
    "bonus_dice": (0, MOST_DICE),
    "dice": (0, MOST_DICE),
    "sides": (0, MOST_SIDES),
    "big_die": (0, MOST_SIDES),
    "fortification": (0, MOST_USES),
    "missiles": (0, MOST_MISSILES),
    # Bonuses add up over modifiers and files, so a total may be far above the limit of each.
    **dict.fromkeys(("extra_dice", "high", "low", "each"), (-MOST_TOTAL, MOST_TOTAL)),
}


class NoLimit(int):
    """What `"never"` and `"unlimited"` become: still a number, which any bot can compare with."""

    def __repr__(self) -> str:
        return "NO_LIMIT"


NO_LIMIT = NoLimit(10_000)
NO_LIMIT_WORDS = {"forced_trade": "never", "elimination_trade": "never"}
NO_LIMIT_WORDS |= {"fortify_moves": "unlimited"}


class SetValues(NamedTuple):
    """What each kind of set brings under fixed values.

    A value for wild cards may be 0 for no set, or None if they stand for the kinds that pay best.
    """

    infantry: int = 6
    cavalry: int = 8
    artillery: int = 4
    mixed: int = 10
    wild_and_pair: int | None = None
    wild_and_others: int | None = None
    """A wild and two unlike cards, or two wilds and a card."""
    three_wilds: int | None = None


def _set_values(given: Any) -> SetValues:
    table = {}
    for written, value in (given._asdict() if isinstance(given, SetValues) else given).items():
        key = plain_name(str(written)).replace("-", "_")
        if key not in SetValues._fields:
            near = suggest(key, SetValues._fields)
            raise InputError(f"Unknown set {quote(written)} in fixed_values. {near}")
        if value is not None or "wild" not in key:
            table[key] = whole(f"fixed_values.{key}", value, int("wild" not in key), 1_000)
    return SetValues(**table)


def whole(key: str, value: Any, least: int, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        word = f', or "{NO_LIMIT_WORDS[key]}"' if key in NO_LIMIT_WORDS else ""
        raise InputError(f"{key} must be a whole number without quotes{word}, not {quote(value)}.")
    return read_count(value, key, most, least)


def checked(key: str, value: Any, kind: Any) -> Any:
    """`value` in the usual form of the field `key`, whose annotation is `kind`."""
    word = plain_name(value).replace("neighbor", "neighbour") if isinstance(value, str) else None
    if get_origin(kind) is Literal:
        for choice in get_args(kind):
            if word == str(choice) or (type(value) is int and value == choice):
                return choice
        choices = ", ".join(f'"{c}"' if isinstance(c, str) else str(c) for c in get_args(kind))
        raise InputError(f"{key} must be one of {choices}, not {quote(value)}.")
    if key in NO_LIMIT_WORDS and (word == NO_LIMIT_WORDS[key] or isinstance(value, NoLimit)):
        return NO_LIMIT
    if kind == bool | SetValues:
        if not isinstance(value, bool | Mapping | SetValues):
            raise InputError(
                f"{key} must be true or false without quotes, or a table such as "
                f"{{infantry = 4, cavalry = 6, artillery = 8, mixed = 10}}, not {quote(value)}."
            )
        return value if isinstance(value, bool) else _set_values(value)
    if kind is int:
        return whole(key, value, *RANGES[key])
    if kind == tuple[int, ...]:
        numbers = value if isinstance(value, list | tuple | range) else [value]
        if not 1 <= len(numbers) <= 100:
            raise InputError(f"{key} must list from 1 to 100 numbers.")
        return tuple(checked(key, number, int) for number in numbers)
    if not isinstance(value, kind):
        wanted = "true or false without quotes" if kind is bool else f"a {kind.__name__}"
        raise InputError(f"{key} must be {wanted}, not {quote(value)}.")
    if kind is Dice:
        if value.own_sides:
            raise InputError(f"{key} cannot have own_sides. Give such dice as one of the pairings.")
        kinds = Dice.__annotations__
        return Dice(**{f: checked(f, given, kinds[f]) for f, given in value.settings().items()})
    return value


def names_in(value: object, key: str) -> list[str]:
    if not isinstance(value, list | tuple) or not all(isinstance(item, str) for item in value):
        raise InputError(
            f'{key} must be a list of names in quotes, such as ["a", "b"], not {quote(value)}.'
        )
    return list(value)


def tidy_table(value: object, place: str, keys: Iterable[str] | None = None) -> dict[str, Any]:
    """A table under tidy keys, all of them among `keys` if those are given."""
    if not isinstance(value, Mapping):
        raise InputError(f"{place} must be a table of keys and values, not {quote(value)}.")
    table: dict[str, Any] = {}
    for written, item in value.items():
        key = plain_name(str(written))
        key = key if keys is None else key.replace("-", "_")
        if keys is not None and key not in keys:
            raise InputError(f"Unknown key {quote(written)} in {place}. {suggest(key, keys)}")
        if key in table:
            raise InputError(f"The key {quote(written)} stands twice in {place}. Keep one.")
        table[key] = item
    return table


def by_name(pairs: Any, key: str) -> dict[str, Any]:
    """A table, or pairs of a name and a value, as a dict."""
    try:
        table = dict(pairs)
    except (TypeError, ValueError):
        raise InputError(f"{key} must be a table of names and lists, not {quote(pairs)}.") from None
    for name in table:
        checked(f"A name in {key}", name, str)
    return table


def named_modifiers(pairs: object) -> dict[str, Modifier]:
    """Users' own modifiers, each given as a `Modifier` or as a list of the names of its parts.

    One that has the name of a built-in modifier takes its place, except as a part of a `Modifier`,
    whose meaning was settled when it was defined.
    """
    table = by_name(pairs, "[modifiers]")
    if len(table) > MOST_MODIFIERS:
        raise LimitError(f"[modifiers] is past the limit of {MOST_MODIFIERS} names.")
    waiting = {}
    for name, given in table.items():
        if is_basic(name):
            raise InputError(
                f"The modifier {quote(name)} is built in, and others are made of it. "
                "Give yours another name."
            )
        if not re.fullmatch(r"[^\W\d][\w-]{0,39}", name) or name != plain_name(name):
            raise InputError(
                f"{quote(name)} cannot name a modifier. Use up to 40 small letters, digits and "
                "hyphens, starting with a letter."
            )
        settled = isinstance(given, Modifier)
        parts = split_modifiers(
            names_in([given.effect] if settled else given, f"[modifiers] {name}")
        )
        redefined = (table.keys() & MODIFIERS.keys()) - {name} if settled else ()
        waiting[name] = [BUILT_IN + part if part in redefined else part for part in parts]
    made: dict[str, Modifier] = {}
    while waiting:
        ready = [name for name, parts in waiting.items() if waiting.keys().isdisjoint(parts)]
        if not ready:
            raise InputError(f"[modifiers] {', '.join(waiting)}: a modifier is made of itself.")
        for name in ready:
            with blaming(f"[modifiers] {name}"):
                made[name] = _modifier(waiting.pop(name), made)
                given = table[name]
                if (
                    isinstance(given, Modifier)
                    and made[name]._replace(effect=given.effect) != given
                ):
                    raise InputError("It differs from its parts. Give a list of them instead.")
    return {name: made[name] for name in table}


def _modifier(names: Iterable[str], made: Mapping[str, Modifier]) -> Modifier:
    """A new modifier, for whichever sides all of its parts suit.

    Its effect lists only built-in parts, so it keeps its meaning when a later file redefines one
    of the user's own.
    """
    spelled = {
        name: ",".join(power.defender.parts())
        for name, power in MODIFIERS.items()
        if isinstance(power, FactionPower)
    }
    spelled |= {name: modifier.effect for name, modifier in made.items()}
    parts = split_modifiers(spelled.get(name, name) for name in names)
    plain = [part.removeprefix(BUILT_IN) for part in parts]
    defender = checked("defender", combine(plain, "defender", {**made, **MODIFIERS}), Dice)
    attacker = None
    if all(map(suits_attacker, plain)):
        attacker = checked("attacker", combine(plain, "attacker", MODIFIERS), Dice)
    return Modifier(",".join(parts), "rule file", attacker, defender)


def territory_modifiers(
    pairs: object, named: Mapping[str, Modifier]
) -> dict[str, tuple[str, tuple[str, ...]]]:
    """Each place as written, with built-in modifiers in place of those `named` by rule files.

    The places are not checked, because only a game has a map to find them on.
    """
    found = {}
    for name, value in by_name(pairs, "[territories]").items():
        place = f"[territories] {quote(name)}"
        parts = split_modifiers(names_in([value] if isinstance(value, str) else value, place))
        with blaming(place):
            combine(parts, "defender", {**MODIFIERS, **named})
        spelled = (",".join(named[p].defender.parts()) if p in named else p for p in parts)
        found[tidy(name)] = (name, split_modifiers(spelled))
    return found
