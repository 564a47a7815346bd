"""The contents of a rule file, checked and applied to rules."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from warroom.errors import InputError
from warroom.reading import blaming, quote
from warroom.rules.checks import NO_LIMIT_WORDS, NoLimit, SetValues, by_name, names_in, tidy_table
from warroom.rules.modifiers import ROLES, combine, plain_name, split_modifiers
from warroom.rules.values import CLASSIC, Rules

VERSION = 1

_TOP_KEYS = ("version", "based_on", "dice", "modifiers", "game", "territories")
_DICE_OPTIONS = ("defender_dice", "defender_picks", "stop_when_outnumbered", "blitz")
_GAME_OPTIONS = [field.name for field in fields(CLASSIC.game)]


def check_top(document: Mapping[str, Any]) -> dict[str, Any]:
    """The top-level keys of a rule file, if this release can read it."""
    version = tidy_table(document, "the top level").get("version", VERSION)
    if type(version) is not int or version < 1:
        raise InputError(f"version must be {VERSION} without quotes, not {quote(version)}.")
    if version > VERSION:
        raise InputError(
            f"It is version {quote(version)}, and this Warroom reads version {VERSION}. "
            "Upgrade Warroom."
        )
    return tidy_table(document, "the top level", _TOP_KEYS)


def apply(rules: Rules, changes: Mapping[str, Any]) -> Rules:
    """`rules` with the changes of one preset or file. Its settings replace earlier ones."""
    if named := tidy_table(changes.get("modifiers", {}), "[modifiers]"):
        rules = replace(rules, modifiers=tuple((dict(rules.modifiers) | named).items()))
    dice = tidy_table(changes.get("dice", {}), "[dice]", (*ROLES, *_DICE_OPTIONS, "pairings"))
    if "defender_dice" in dice:  # it replaces an earlier `dice=`, which would otherwise win
        rules = replace(rules, defender=rules.defender._replace(dice=0))
    for role in ROLES:
        names = split_modifiers(names_in(dice.get(role, []), f"[dice] {role}"))
        with blaming(f"[dice] {role}"):
            added = combine(names, role, rules.known_modifiers())
        dice[role] = getattr(rules, role).plus(added, overriding=True)
    game = tidy_table(changes.get("game", {}), "[game]", _GAME_OPTIONS)
    table, values = rules.game.fixed_values, game.get("fixed_values")
    if isinstance(table, SetValues) and isinstance(values, Mapping):
        game["fixed_values"] = table._asdict() | tidy_table(
            values, "fixed_values", SetValues._fields
        )
    territories = dict(rules.territories)
    earlier = {plain_name(name): name for name in territories}
    for name, parts in by_name(changes.get("territories", {}), "[territories]").items():
        territories[earlier.get(plain_name(name), name)] = parts
    return replace(
        rules, **dice, game=replace(rules.game, **game), territories=tuple(territories.items())
    )


def _as_written(key: str, value: object) -> object:
    if isinstance(value, SetValues):
        return {kind: worth for kind, worth in value._asdict().items() if worth is not None}
    if isinstance(value, NoLimit):
        return NO_LIMIT_WORDS[key]
    return list(value) if isinstance(value, tuple) else value


def as_document(rules: Rules) -> dict[str, Any]:
    """Every setting that a game depends on, in the shape of a rule file with no `based_on`."""
    dice: dict[str, Any] = {role: getattr(rules, role).parts() for role in ROLES}
    if rules.pairings:
        dice["pairings"] = [
            {role: list(getattr(pairing, role)) for role in ROLES} for pairing in rules.pairings
        ]
    game = {key: _as_written(key, getattr(rules.game, key)) for key in _GAME_OPTIONS}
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
    """An option that the stored rules lack has its classic value."""
    document = dict(stored)
    name = str(document.pop("name", None) or "saved")
    return replace(apply(CLASSIC, check_top(document)), name=name)
