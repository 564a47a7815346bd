"""The query of an address, read into the library's questions."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar
from urllib.parse import unquote_plus

from warroom.dice.matchup import matchup
from warroom.errors import InputError, LimitError
from warroom.odds.question import Question, Terms, ask, read_attacker, read_defenders, read_terms
from warroom.reading import quote, suggest, tidy
from warroom.rules.loading import load_presets
from warroom.rules.sides import Side
from warroom.rules.values import Rules

MOST_CHARACTERS = 20_000
LISTS = ("vs", "rules", "attacker", "defender", "dice")

_T = TypeVar("_T")
_FLAGS = dict.fromkeys(("", "1", "true", "yes", "on"), True) | dict.fromkeys(
    ("0", "false", "no", "off"), False
)


class Query:
    """After a complaint, `field` names the parameter at fault, if one is: `armies`, `vs.2`."""

    def __init__(self) -> None:
        self.field: str | None = None
        self._values: dict[str, list[str]] = {}

    def read(self, text: str, names: Collection[str]) -> None:
        if len(text) > MOST_CHARACTERS:
            raise LimitError(f"The address is past the limit of {MOST_CHARACTERS:,} characters.")
        escaped = "%" in text or "+" in text
        for pair in filter(None, text.split("&")):  # parse_qs takes as long as a small battle
            key, _, value = pair.partition("=")
            if escaped:
                key, value = unquote_plus(key), unquote_plus(value)
            name = key.replace("-", "_").lower()
            if name not in names:
                raise InputError(f"Unknown parameter {quote(key)}. {suggest(name, names)}")
            self._values.setdefault(name, []).append(value)
            if len(self._values[name]) > 1 and name not in LISTS:
                raise InputError(f"The parameter {name} is given more than once. Keep one.")

    def blaming(self, field: str, read: Callable[..., _T], *given: Any, **named: Any) -> _T:
        try:
            return read(*given, **named)
        except InputError:
            self.field = field
            raise

    def all(self, name: str) -> list[str]:
        return self._values.get(name, [])

    def text(self, name: str) -> str | None:
        """None if it is missing or blank."""
        return "".join(self.all(name)).strip() or None

    def required(self, name: str) -> str:
        if value := self.text(name):
            return value
        self.field = name
        raise InputError(f"Give a number for {name}.")

    def flag(self, name: str) -> bool:
        values = self.all(name)
        if values and tidy(values[0]) not in _FLAGS:
            raise InputError(f"The parameter {name} must be true or false, not {quote(values[0])}.")
        return bool(values) and _FLAGS[tidy(values[0])]

    def rules(self) -> Rules:
        return self.blaming("rules", load_presets, ",".join(self.all("rules")))

    def options(self) -> dict[str, Any]:
        """The keyword arguments that most library calls share, checked."""
        terms = self.terms()
        return terms._asdict() | {"stop_at": terms.stop_at or None}

    def terms(self) -> Terms:
        rules, leave, stop_at = self.rules(), self.text("leave") or 1, self.text("stop_at")
        if leave != 1:
            self.blaming("leave", read_terms, rules, leave=leave)
        field = "rules" if stop_at is None else "stop_at"
        fighting, blitz = self.flag("fighting"), self.flag("blitz")
        return self.blaming(field, read_terms, rules, fighting, leave, stop_at, blitz)

    def question(self, attacker: Side | None = None) -> Question:
        terms = self.terms()
        if attacker is None:
            attacker = self.blaming("armies", read_attacker, terms, self.required("armies"))
        slots = [text if text.partition(":")[0].strip() else "0" for text in self.all("vs")]
        try:
            return ask(terms, attacker, read_defenders(slots))
        except InputError:
            self.field = "vs.0"
            self.blaming("armies", matchup, terms.rules, attacker.modifiers)
            for place, text in enumerate(slots):
                [side] = self.blaming(f"vs.{place}", read_defenders, text)
                self.blaming(
                    f"vs.{place}", matchup, terms.rules, attacker.modifiers, side.modifiers
                )
            raise
