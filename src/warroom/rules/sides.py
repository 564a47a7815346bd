"""A side as users write it: `12`, `5:bunker`, `8:capital,wall`."""

from typing import NamedTuple

from warroom.reading import read_count
from warroom.rules.modifiers import split_modifiers


class Side(NamedTuple):
    number: int
    modifiers: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.number:,}" + (f":{','.join(self.modifiers)}" if self.modifiers else "")


def read_side(
    value: object, what: str, most: int, least: int = 0, *, argument: str | None = None
) -> Side:
    """`what` names the number in messages. The modifiers are checked when they are used."""
    modifiers: tuple[str, ...] = ()
    if isinstance(value, str) and ":" in value:
        value, _, names = value.partition(":")
        modifiers = split_modifiers(names, argument)
    return Side(read_count(value, what, most, least, argument=argument), modifiers)
