"""What a side's dice are like, and the modifiers that change them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from warroom.errors import InputError, LimitError
from warroom.reading import quote, read_count, suggest, tidy

Role = Literal["attacker", "defender"]
ROLES: tuple[Role, Role] = ("attacker", "defender")

MOST_DICE = 10
MOST_SIDES = 100
MOST_MODIFIERS = 200
MOST_USES = 100
MOST_MISSILES = 20


class Dice(NamedTuple):
    """One side's dice, as changes to plain ones. A setting of 0 is one left alone."""

    dice: int = 0
    sides: int = 0
    big_die: int = 0
    ties: int = 0
    """1 if this side wins ties, -1 if it loses them."""
    extra_dice: int = 0
    bonus_dice: int = 0
    high: int = 0
    low: int = 0
    each: int = 0
    clamp: bool = False
    reroll_ones: bool = False
    fortification: int = 0
    """The uses left of a fortification, which adds 1 to each die, clamped, until it has none."""
    missiles: int = 0
    own_sides: tuple[int, ...] = ()
    """The sides of each die. No modifier sets it: a pairing does, for one roll."""

    def settings(self) -> dict[str, int]:
        """The fields that modifiers set, which are all but the last."""
        return dict(zip(self._fields, self[:-1], strict=False))

    def plus(self, other: "Dice", *, overriding: bool = False) -> "Dice":
        """Both together. Two values for one setting are refused unless `other` is `overriding`."""
        merged: dict[str, Any] = {}
        for field, mine, theirs in zip(self._fields, self[:-1], other[:-1], strict=False):
            if field in _ADD_UP:
                merged[field] = mine + theirs
            elif mine and theirs and mine != theirs and not overriding:
                raise InputError(
                    f"{_part(field, mine)} and {_part(field, theirs)} contradict each other."
                )
            else:
                merged[field] = theirs or mine
        return Dice(**merged)

    def parts(self) -> list[str]:
        """The modifiers that make these dice, as a user would write them."""
        parts = []
        for field, value in self.settings().items():
            if field in _ADD_UP:  # a total past the limit of one modifier is written as several
                most = _ADD_UP[field] if value > 0 else -_ADD_UP[field]
                whole, value = divmod(value, most)
                parts += [_part(field, most)] * whole
            if value:
                parts.append(_part(field, value))
        return parts


class Modifier(NamedTuple):
    effect: str
    edition: str
    attacker: Dice | None
    """What it does for an attacker, or None if an attacker cannot have it."""
    defender: Dice


class FactionPower(Modifier):
    """It belongs to troops and not to land, so a modifier that is made of it suits either side."""

    __slots__ = ()


def _defence(effect: str, edition: str, dice: Dice) -> Modifier:
    return Modifier(effect, edition, None, dice)


def _either(effect: str, edition: str, dice: Dice) -> Modifier:
    return Modifier(effect, edition, dice, dice)


_LEGACY, _GLOBAL, _RINGS = "Legacy", "Global Domination", "Lord of the Rings"
MODIFIERS: Mapping[str, Modifier] = {
    "bunker": _defence("+1 to the highest die, clamped", _LEGACY, Dice(high=1, clamp=True)),
    "ammo-shortage": _defence("-1 to the highest die, clamped", _LEGACY, Dice(high=-1, clamp=True)),
    "fortified": _defence("+1 to each die, clamped; no wear", _LEGACY, Dice(each=1, clamp=True)),
    "fortification": _defence(
        "+1 to each die, clamped, for 10 rolls of three attack dice",
        _LEGACY,
        Dice(fortification=10),
    ),
    "mechaniker-hq": FactionPower(
        "Die Mechaniker in their HQ: +1 to each die, clamped",
        _LEGACY,
        None,
        Dice(each=1, clamp=True),
    ),
    "bear-target": FactionPower(
        "the Bear's first target: -1 to the lowest die, clamped",
        _LEGACY,
        None,
        Dice(low=-1, clamp=True),
    ),
    "capital": _defence("one more die", _GLOBAL, Dice(extra_dice=1)),
    "wall": _defence("one more die", _GLOBAL, Dice(extra_dice=1)),
    "zombie": Modifier(
        "one attack die fewer; in defence, loses ties", _GLOBAL, Dice(extra_dice=-1), Dice(ties=-1)
    ),
    "leader": _either("+1 to the highest die", _RINGS, Dice(high=1)),
    "stronghold": _defence("+1 to the highest die", _RINGS, Dice(high=1)),
    "commander": _either("one of the dice is a d8", "2210 A.D.", Dice(big_die=8)),
    "space-station": _defence("all dice are d8", "2210 A.D.", Dice(sides=8)),
    "bonus-die": _either("roll one more and drop the lowest", "2008", Dice(bonus_dice=1)),
    "clamp": _either("a bonus stays within the die's faces", "house", Dice(clamp=True)),
    "reroll-ones": _either("roll each 1 again, once", "house", Dice(reroll_ones=True)),
    "wins-ties": _either("this side wins ties", "house", Dice(ties=1)),
    "loses-ties": _either("this side loses ties", "house", Dice(ties=-1)),
}
BUILT_IN = "built-in."
"""Before a part of a user's modifier, it means the built-in one even if its name is redefined."""


class Setting(NamedTuple):
    """A modifier that takes a number."""

    effect: str
    least: int
    most: int
    example: int
    edition: str = "house"


SETTINGS: Mapping[str, Setting] = {
    "dice": Setting("the most dice", 1, MOST_DICE, 3),
    "extra-dice": Setting("so many dice more or fewer", -MOST_DICE, MOST_DICE, 1),
    "sides": Setting("the sides of every die; also written d8", 1, MOST_SIDES, 8),
    "big-die": Setting("the sides of one die", 1, MOST_SIDES, 8),
    "high": Setting("added to the highest die", -MOST_SIDES, MOST_SIDES, 1),
    "low": Setting("added to the lowest die kept", -MOST_SIDES, MOST_SIDES, 1),
    "each": Setting("added to each die", -MOST_SIDES, MOST_SIDES, 1),
    "fortification": Setting("a fortification with so many uses left", 0, MOST_USES, 3, _LEGACY),
    "missiles": Setting("each turns a die into a 6, once", 0, MOST_MISSILES, 1, _LEGACY),
}

_BASIC = ("bonus-die", "clamp", "reroll-ones", "wins-ties", "loses-ties")
_ADD_UP = {"extra_dice": MOST_DICE, "bonus_dice": 1}
_ADD_UP |= dict.fromkeys(("high", "low", "each"), MOST_SIDES)
"""The fields of `Dice` that add up, each with the most that one modifier can add."""


def _part(field: str, value: int) -> str:
    name = field.replace("_", "-")
    if field == "bonus_dice":
        return "bonus-die"
    if field == "ties":
        return "wins-ties" if value > 0 else "loses-ties"
    if isinstance(value, bool):
        return name
    return f"{name}={value:+}" if field in _ADD_UP else f"{name}={value}"


def plain_name(text: str) -> str:
    """A name in lower case, with hyphens between its words."""
    return re.sub(r"[\s_]+", "-", tidy(text))


def split_modifiers(text: str | Iterable[str], argument: str | None = None) -> tuple[str, ...]:
    """The tidy names in `Capital, wall`, or in a list of such text."""
    if not isinstance(text, str):
        if not isinstance(text, Iterable):
            raise InputError(
                f"Modifiers are text such as 'capital,wall', not {quote(text)}.", argument=argument
            )
        text = ",".join(map(str, text))
    pieces = [piece for piece in re.split("[,:]", text) if piece.strip()]
    if len(pieces) > MOST_MODIFIERS:
        raise LimitError(
            f"{len(pieces):,} modifiers are past the limit of {MOST_MODIFIERS} a side.",
            argument=argument,
        )
    names = []
    for piece in pieces:
        name, equals, value = piece.partition("=")
        names.append(plain_name(name) + equals + "".join(tidy(value).split()))
    return tuple(names)


def is_basic(name: str) -> bool:
    """Whether this is a part that dice are written in, such as `clamp` or `d8`.

    Saved rules spell out their dice in these parts, so a rule file cannot change their meaning.
    """
    return name in _BASIC or bool(re.fullmatch(r"d\d+", name))


def suits_attacker(name: str) -> bool:
    """Whether an attacker may have this built-in modifier."""
    key = name.partition("=")[0]
    return key not in MODIFIERS or MODIFIERS[key].attacker is not None


def _dice_of(name: str, role: Role, known: Mapping[str, Modifier]) -> Dice:
    key, equals, value = re.sub(r"^d(\d+)$", r"sides=\1", name).partition("=")
    defender_only = f"The modifier {key} is for the defender only, not the attacker."
    if key in SETTINGS and (equals or key not in known):
        setting = SETTINGS[key]
        if role == "attacker" and not suits_attacker(key):
            raise InputError(defender_only)
        if not value:
            raise InputError(f"The modifier {key} needs a number, as in {key}={setting.example}.")
        number: Any = read_count(value, f"The number in {key}=", setting.most, setting.least)
        return Dice(**{key.replace("-", "_"): number})
    if key not in known:
        raise InputError(f"Unknown modifier {quote(key)}. {suggest(key, {**known, **SETTINGS})}")
    if equals:
        raise InputError(f"The modifier {key} takes no number. Write it without {quote(value)}.")
    dice = known[key].attacker if role == "attacker" else known[key].defender
    if dice is None:
        raise InputError(defender_only)
    return dice


def combine(names: Sequence[str], role: Role, known: Mapping[str, Modifier]) -> Dice:
    """The dice that the named modifiers give a side."""
    dice = Dice()
    for count, name in enumerate(names, 1):
        change = _dice_of(name, role, known)
        try:
            dice = dice.plus(change)
        except InputError as error:
            so_far = ",".join(names[:count])
            raise InputError(f"In the {role}'s {so_far}: {error} Keep one.") from None
    return dice


def with_uses(
    modifiers: Sequence[str], left: int, known: Mapping[str, Modifier]
) -> tuple[str, ...]:
    """A defender's modifiers, with its fortification at `left` uses, or without it at 0.

    The other names stay as written. A rule file's modifier that includes the fortification gives
    way to its parts.
    """
    names: list[str] = []
    worn = [_part("fortification", left)] if left else []
    for name in modifiers:
        dice = _dice_of(name, "defender", known)
        if dice.fortification or name.startswith("fortification="):
            names += [*dice._replace(fortification=0).parts(), *worn]
            worn = []
        else:
            names.append(name)
    return (*names, *worn)


def attacker_wins_ties(attacker: Dice, defender: Dice) -> bool:
    if attacker.ties and attacker.ties == defender.ties:
        part = _part("ties", attacker.ties)
        raise InputError(f"Both sides have {part}, which is a contradiction. Give it to one.")
    return attacker.ties > 0 or defender.ties < 0
