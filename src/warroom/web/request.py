"""What a route is asked, from an address's query or from a body."""

import json
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import unquote_plus

from warroom.dice.matchup import matchup
from warroom.errors import InputError, LimitError
from warroom.odds.question import Question, Terms, ask, read_attacker, read_defenders, read_terms
from warroom.reading import quote, read_count, suggest, tidy
from warroom.rules.loading import load_presets
from warroom.rules.values import Rules

if TYPE_CHECKING:
    from warroom.web.store import Store

Json = dict[str, Any]

MOST_CHARACTERS = 20_000
LISTS = ("vs", "rules", "attacker", "defender", "dice")

_T = TypeVar("_T")
_YES, _NO = ("", "1", "true", "yes", "on"), ("0", "false", "no", "off")
_KINDS: dict[type | None, str] = {
    str: "text",
    int: "a whole number",
    float: "a number",
    list: "a list",
    dict: "keys with values",
    bool: "true or false",
    None: "null",
}


def blamed(field: str, read: Callable[..., _T], *given: Any, **named: Any) -> _T:
    """Call `read`, and name `field` in its error. This is quicker than `reading.blaming`."""
    try:
        return read(*given, **named)
    except InputError as error:
        error.argument = field
        raise


class Request:
    """Named `values`, any uploaded `file`, and for the game page's routes the `store` of games."""

    store: "Store"

    def __init__(self, values: Json, file: bytes | None = None) -> None:
        self.values, self.file = values, file
        self.links_for_others: Callable[[], list[str]] = list
        """Where other devices can reach the server just now."""

    def read_query(self, text: str, names: Collection[str]) -> None:
        """Add each parameter as a list of texts."""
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
            self.values.setdefault(name, []).append(value)
            if len(self.values[name]) > 1 and name not in LISTS:
                raise InputError(f"The parameter {name} is given more than once. Keep one.")

    def read_body(self, body: bytes) -> None:
        """Add the keys of a JSON object, except those that the address has given."""
        try:
            self.values = json.loads(body) | self.values
        except (ValueError, RecursionError, TypeError):
            raise InputError("The request must be a JSON object.") from None

    def get(self, name: str, *kinds: type | None, default: object = None) -> Any:
        """A value of one of the `kinds`, where None stands for null or a missing key."""
        return _checked(self.values.get(name, default), name, kinds)

    def each(self, name: str, *kinds: type | None) -> list[Any]:
        """A list whose entries are of the `kinds`. A missing list is empty."""
        entries = self.get(name, list, None) or ()
        return [_checked(entry, name, kinds, "An entry of") for entry in entries]

    def numbered(self, name: str, *kinds: type | None) -> dict[int, Any]:
        """An object whose keys are numbers and whose values are of the `kinds`."""
        return {
            read_count(key, f"A key of {name}", 10**9): _checked(value, name, kinds, "An entry of")
            for key, value in (self.get(name, dict, None) or {}).items()
        }

    def all(self, name: str) -> list[str]:
        """Every value of a query's parameter."""
        found: list[str] = self.values.get(name, [])
        return found

    def text(self, name: str) -> str | None:
        """A query's parameter, or None if it is missing or blank."""
        return "".join(self.all(name)).strip() or None

    def required(self, name: str) -> str:
        if value := self.text(name):
            return value
        raise InputError(f"Give a number for {name}.", argument=name)

    def flag(self, name: str) -> bool:
        values = self.all(name)
        if values and tidy(values[0]) not in _YES + _NO:
            message = f"The parameter {name} must be true or false, not {quote(values[0])}."
            raise InputError(message, argument=name)
        return bool(values) and tidy(values[0]) in _YES

    def rules(self) -> Rules:
        return blamed("rules", load_presets, ",".join(self.all("rules")))

    def options(self) -> Json:
        """The keyword arguments that most library calls share, checked."""
        as_asked = {"stop_at": self.text("stop_at"), "blitz": self.flag("blitz")}
        return self.terms()._asdict() | as_asked

    def terms(self) -> Terms:
        rules, leave, stop_at = self.rules(), self.text("leave") or 1, self.text("stop_at")
        if leave != 1:
            blamed("leave", read_terms, rules, leave=leave)
        field = "rules" if stop_at is None else "stop_at"
        fighting, blitz = self.flag("fighting"), self.flag("blitz")
        by_hand = self.flag("exact") or self.text("rolls") is not None
        return blamed(field, read_terms, rules, fighting, leave, stop_at, blitz, by_hand)

    def question(self) -> Question:
        terms = self.terms()
        attacker = blamed("armies", read_attacker, terms, self.required("armies"))
        slots = [text if text.partition(":")[0].strip() else "0" for text in self.all("vs")]
        try:
            return ask(terms, attacker, read_defenders(slots))
        except InputError as error:  # read the sides one at a time, to find the field at fault
            error.argument = "vs.0"
            blamed("armies", matchup, terms.rules, attacker.modifiers)
            for place, text in enumerate(slots):
                [side] = blamed(f"vs.{place}", read_defenders, text)
                blamed(f"vs.{place}", matchup, terms.rules, attacker.modifiers, side.modifiers)
            raise


def _checked(value: object, name: str, kinds: tuple[type | None, ...], lead: str = "") -> Any:
    if (None if value is None else type(value)) in kinds:
        return value
    wanted = " or ".join(_KINDS[kind] for kind in kinds)
    what = f"{lead} the {name}".strip().capitalize()
    raise InputError(f"{what} must be {wanted}, not {quote(value)}.", argument=name)
