"""The contents of a rule file, checked and applied to rules."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any, Literal, get_args, get_origin, get_type_hints

from warroom.errors import InputError, LimitError
from warroom.reading import blaming, quote, read_count, suggest
from warroom.rules.modifiers import (
    MOST_DICE,
    MOST_MODIFIERS,
    ROLES,
    Dice,
    Modifier,
    Role,
    attacker_wins_ties,
    combine,
    is_built_in,
    plain_name,
    split_modifiers,
)
from warroom.rules.values import CLASSIC, GameRules, Rules

VERSION = 1

_TOP_KEYS = ("version", "based_on", "dice", "modifiers", "game", "territories")
_DICE_OPTIONS = ("defender_dice", "defender_picks", "stop_when_outnumbered")
_RANGES = {
    "defender_dice": (1, MOST_DICE),
    "starting_armies": (1, 10_000),
    "territories_per_army": (1, 1_000),
    "least_reinforcements": (1, 1_000),
    "set_values": (1, 1_000),
    "set_step": (0, 100),
    "forced_trade": (5, 100),  # any five cards hold a set; four may not
    "pictured_bonus": (0, 100),
    "round_limit": (1, 10_000),
}


def _table(value: object, place: str, keys: Iterable[str] | None = None) -> dict[str, Any]:
    """A table under tidy keys, all of them among `keys` if those are given."""
    if not isinstance(value, Mapping):
        raise InputError(f"{place} must be a table of keys and values, not {quote(value)}.")
    table: dict[str, Any] = {}
    for written, item in value.items():
        key = plain_name(written) if keys is None else plain_name(written).replace("-", "_")
        if keys is not None and key not in keys:
            raise InputError(f"Unknown key {quote(written)} in {place}. {suggest(key, keys)}")
        if key in table:
            raise InputError(f"The key {quote(written)} stands twice in {place}. Keep one.")
        table[key] = item
    return table


def names_in(value: object, key: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(
            f'{key} must be a list of names in quotes, such as ["a", "b"], not {quote(value)}.'
        )
    return value


def _number(value: object, key: str) -> int:
    if type(value) is not int:
        raise InputError(f"{key} must be a whole number without quotes, not {quote(value)}.")
    least, most = _RANGES[key]
    return read_count(value, key, most, least)


def _option(key: str, value: object, kind: object) -> object:
    if get_origin(kind) is Literal:
        word = plain_name(str(value)).replace("neighbor", "neighbour")
        if word not in get_args(kind):
            choices = ", ".join(f'"{choice}"' for choice in get_args(kind))
            raise InputError(f"{key} must be one of {choices}, not {quote(value)}.")
        return word
    if kind is bool:
        if not isinstance(value, bool):
            raise InputError(f"{key} must be true or false without quotes, not {quote(value)}.")
        return value
    if kind is int:
        return _number(value, key)
    numbers = value if isinstance(value, list) else [value]
    if not 1 <= len(numbers) <= 100:
        raise InputError(f"{key} must list from 1 to 100 numbers.")
    return tuple(_number(number, key) for number in numbers)


def _options(table: Mapping[str, object], owner: type) -> dict[str, Any]:
    kinds = get_type_hints(owner)
    return {key: _option(key, value, kinds[key]) for key, value in table.items()}


def _with_modifiers(rules: Rules, table: Mapping[str, object]) -> Rules:
    if len(table) + len(rules.modifiers) > MOST_MODIFIERS:
        raise LimitError(f"[modifiers] is past the limit of {MOST_MODIFIERS} names.")
    waiting = {}
    for name, parts in table.items():
        if is_built_in(name):
            raise InputError(f"The modifier {quote(name)} is built in. Give yours another name.")
        if not re.fullmatch(r"[^\W\d][\w-]{0,39}", name):
            raise InputError(
                f"{quote(name)} cannot name a modifier. Use up to 40 letters, digits and "
                "hyphens, starting with a letter."
            )
        waiting[name] = split_modifiers(names_in(parts, f"[modifiers] {name}"))
    known = rules.known_modifiers()
    while waiting:
        ready = [name for name, parts in waiting.items() if waiting.keys().isdisjoint(parts)]
        if not ready:
            raise InputError(f"[modifiers] {', '.join(waiting)}: a modifier is made of itself.")
        for name in ready:
            with blaming(f"[modifiers] {name}"):
                known[name] = _modifier(waiting.pop(name), known)
    return replace(rules, modifiers=tuple(m for m in known.items() if not is_built_in(m[0])))


def _modifier(parts: tuple[str, ...], known: Mapping[str, Modifier]) -> Modifier:
    """A new modifier, for whichever sides all of its parts suit."""
    defender = combine(parts, "defender", known)
    if defender.bonus_dice > MOST_DICE:
        raise LimitError(f"It has more bonus dice than the limit of {MOST_DICE}.")
    attacker: Dice | None = None
    if all(known[part].attacker is not None for part in parts if part in known):
        attacker = combine(parts, "attacker", known)
    return Modifier(",".join(parts), "rule file", attacker, defender)


def check_top(document: Mapping[str, Any]) -> dict[str, Any]:
    """The top-level keys of a rule file, if this release can read it."""
    version = _table(document, "the top level").get("version", VERSION)
    if type(version) is not int or version < 1:
        raise InputError(f"version must be {VERSION} without quotes, not {quote(version)}.")
    if version > VERSION:
        raise InputError(
            f"It is version {quote(version)}, and this Warroom reads version {VERSION}. "
            "Upgrade Warroom."
        )
    return _table(document, "the top level", _TOP_KEYS)


def apply(rules: Rules, changes: Mapping[str, Any]) -> Rules:
    """`rules` with the changes of one preset or file. Its settings replace earlier ones."""
    rules = _with_modifiers(rules, _table(changes.get("modifiers", {}), "[modifiers]"))
    dice = _table(changes.get("dice", {}), "[dice]", (*ROLES, *_DICE_OPTIONS))
    if "defender_dice" in dice:  # it replaces an earlier `dice=`, which would otherwise win
        rules = replace(rules, defender=rules.defender._replace(dice=0))
    always: dict[str, Any] = {}
    for role in ROLES:
        names = split_modifiers(names_in(dice.pop(role, []), f"[dice] {role}"))
        with blaming(f"[dice] {role}"):
            added = combine(names, role, rules.known_modifiers())
        always[role] = getattr(rules, role).plus(added, overriding=True)
    attacker_wins_ties(always["attacker"], always["defender"])
    game = _table(changes.get("game", {}), "[game]", get_type_hints(GameRules))
    return replace(
        rules,
        **always,
        **_options(dice, Rules),
        game=replace(rules.game, **_options(game, GameRules)),
        territories=_territories(rules, changes.get("territories", {})),
    )


def _territories(rules: Rules, table: object) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Names are kept as written: only a game has a map to find them on."""
    if not isinstance(table, Mapping):
        raise InputError(f"[territories] must be a table of names and lists, not {quote(table)}.")
    known = rules.known_modifiers()
    found = {plain_name(name): (name, parts) for name, parts in rules.territories}
    for name, value in table.items():
        place = f"[territories] {quote(name)}"
        parts = split_modifiers(names_in([value] if isinstance(value, str) else value, place))
        with blaming(place):
            combine(parts, "defender", known)
        found[plain_name(name)] = (name, spelled_out(rules, parts, "defender"))
    return tuple(found.values())


def spelled_out(rules: Rules, modifiers: Iterable[str], role: Role) -> tuple[str, ...]:
    """The modifiers, with built-in ones in place of those that rule files have named."""
    named = dict(rules.modifiers)
    return tuple(
        part
        for name in modifiers
        for part in (getattr(named[name], role).parts() if name in named else [name])
    )


def as_document(rules: Rules) -> dict[str, Any]:
    """Every setting that a game depends on, in the shape of a rule file with no `based_on`."""
    dice = {role: getattr(rules, role).parts() for role in ROLES}
    game = {key: list(v) if isinstance(v, tuple) else v for key, v in asdict(rules.game).items()}
    named = {name: list(split_modifiers(modifier.effect)) for name, modifier in rules.modifiers}
    return {
        "version": VERSION,
        **({"modifiers": named} if named else {}),
        "dice": dice | {key: getattr(rules, key) for key in _DICE_OPTIONS},
        "game": game,
        "territories": {name: list(parts) for name, parts in rules.territories},
    }


def stored_rules(rules: Rules) -> dict[str, Any]:
    """The rules as saved games and positions hold them."""
    return {"name": rules.name} | as_document(rules)


def read_stored_rules(stored: Mapping[str, Any]) -> Rules:
    document = dict(stored)
    name = str(document.pop("name", "saved"))
    return replace(apply(CLASSIC, check_top(document)), name=name)
