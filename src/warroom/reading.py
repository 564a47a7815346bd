"""Numbers, names and text files, as people type and save them."""

import operator
import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import SupportsIndex

from warroom.errors import InputError, LimitError

Count = SupportsIndex | str
FilePath = str | os.PathLike[str]

_GROUPED = r"[+-]?[1-9]\d{0,2}([, _'’])\d{3}(\1\d{3})*"
_DECIMAL = r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d{1,3})?"
# A few names are too little to tell code pages apart. With Windows-1250, -1251 or -1254 on this
# list, some Latin-1 files are taken for those.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "latin-1"),
)


@contextmanager
def blaming(place: str = "", *, argument: str | None = None) -> Iterator[None]:
    """Put `place` in front of any complaint about input, and name the `argument` at fault."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}: {error}" if place else str(error),)
        error.argument = argument or error.argument
        raise


def quote(value: object) -> str:
    """A user's value for a message: quoted, cut short, and free of control characters."""
    # Python refuses to turn a very long int into text; Decimal does not.
    text = str(Decimal(value) if type(value) is int else value)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def tidy(text: str) -> str:
    """Lower case, with look-alike characters made plain and outer spaces removed."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    return plain.strip().lower()


def _decimal(value: object) -> Decimal | None:
    if type(value) is not bool and hasattr(value, "__index__"):
        try:
            return Decimal(operator.index(value))
        except TypeError:  # a NumPy array claims to be an index
            return None
    text = tidy(str(value))
    if re.fullmatch(_GROUPED, text):
        text = re.sub(r"[, _'’]", "", text)
    return Decimal(text) if re.fullmatch(_DECIMAL, text) else None


def read_count(
    value: object, what: str, most: int, least: int = 0, *, argument: str | None = None
) -> int:
    """A whole number from `least` to `most`. `what` names it in messages."""
    usual = int(value) if type(value) is str and value.isdecimal() and len(value) < 20 else value
    if type(usual) is int and least <= usual <= most:
        return usual
    number = _decimal(value)
    if number is None:
        problem = f"must be a whole number such as 12 or 1,200, not {quote(value)}."
    elif isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", value.strip()):
        problem = (
            f"must be a whole number, and {quote(value)} could be a fraction. "
            f"If the point marks thousands, write {value.strip().replace('.', '')}."
        )
    elif number != number.to_integral_value():
        problem = f"must be a whole number, not the fraction {quote(value)}."
    elif number < 0 <= least:
        problem = f"cannot be negative: {quote(str(number))}. Drop the minus sign."
    elif number < least:
        problem = f"must be at least {least:,}, not {quote(number)}."
    elif number > most:
        raise _past_limit(value, what, most, argument)
    else:
        return int(number)
    raise InputError(f"{what} {problem}", argument=argument)


def _past_limit(value: object, what: str, most: int, argument: str | None) -> LimitError:
    return LimitError(f"{what} is {quote(value)}, past the limit of {most:,}.", argument=argument)


def read_amount(value: object, what: str, most: int, *, argument: str | None = None) -> float:
    """A number from 0 to `most` that need not be whole. A decimal comma is accepted."""
    number = _decimal(value)
    if number is None and isinstance(value, str):
        number = _decimal(value.replace(",", "."))
    if number is None or number < 0:
        problem = f"must be a number from 0 up, such as 2.5, not {quote(value)}."
        raise InputError(f"{what} {problem}", argument=argument)
    if number > most:
        raise _past_limit(value, what, most, argument)
    return float(number)


def read_chance(value: object, *, argument: str = "chance") -> float:
    """A probability from `80%`, `80` or `0.8`."""
    text = tidy(str(value))
    number = _decimal(text.removesuffix("%").replace(",", "."))
    with blaming(argument=argument):
        if number is None:
            raise InputError(f"The chance must look like 80%, 80 or 0.8, not {quote(value)}.")
        if number == 1 and not text.endswith("%"):
            raise InputError("A chance of 1 is ambiguous. Do you mean 1% or 100%? Add the % sign.")
        chance = float(number / 100 if text.endswith("%") or number > 1 else number)
        if not 0 < chance <= 1:
            raise InputError(f"The chance must be above 0% and at most 100%, not {quote(text)}.")
    return chance


def _near(word: str, names: Collection[str]) -> list[str]:
    """The name that `word` is a slip for, or else those that it shortens or lengthens."""
    from difflib import SequenceMatcher, get_close_matches

    def likeness(name: str) -> float:
        # People seldom get the first letter wrong, so a name that shares it counts as nearer.
        return SequenceMatcher(None, name, word).ratio() + 0.06 * (name[:1] == word[:1])

    def starts_a_word(part: str, whole: str) -> bool:
        part, whole = (re.sub(r"[\W_]+", " ", text).strip() for text in (part, whole))
        return len(part) > 2 and f" {part}" in f" {whole}"

    nearest = max(get_close_matches(word, names, 5, 0.74), key=likeness, default=None)
    if nearest is not None and likeness(nearest) >= 0.8:
        return [nearest]
    shortened = [name for name in names if starts_a_word(word, name)]
    return shortened or [name for name in names if starts_a_word(name, word)]


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the `known` names that are near the word, or lists them if few."""
    names = {name.casefold(): name for name in known}
    offer = _offer(word, names)
    if word.isascii() or all(map(str.isascii, names)):
        return offer
    return f"{offer} If letters look wrong, saving the file as UTF-8 may help."


def _offer(word: str, names: dict[str, str]) -> str:
    near = _near(word.casefold()[:100], names)
    if 0 < len(near) <= 4:
        return f"Did you mean {' or '.join(quote(names[name]) for name in near)}?"
    if len(near or names) <= 30:
        return f"Choose from: {', '.join(names[name] for name in near or names)}."
    return "Give the name in full." if near else "No name is near it. Check the spelling."


def decode(data: bytes, *, declared: bool = False) -> str:
    """The text of a file in UTF-8, -16 or -32, or Latin-1. Every line end becomes `\\n`.

    A file that has `declared` its encoding may be in any.
    """
    from chardet import detect

    found = detect(
        data, max_bytes=len(data) + 1, include_encodings=None if declared else _ENCODINGS
    )
    try:
        # A short text with a control character counts as binary, which has no encoding.
        return plain_lines(data.decode(found["encoding"] or "utf-8"))
    except UnicodeError:
        raise InputError(
            "It is a workbook, a zip file or something else that is not text. "
            "In your program, Save As CSV or as text in UTF-8."
        ) from None


def plain_lines(text: str) -> str:
    """CR, LF and CR LF each end a line; so does the CR CR LF of a file converted twice."""
    return re.sub(r"\r{0,3}\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")


def read_text(path: FilePath, what: str, most_bytes: int) -> str:
    """The text of a user's file. `what` names the kind of file in messages."""
    data = read_bytes(path, what, most_bytes)
    with blaming(os.fspath(path)):
        return decode(data)


def read_bytes(path: FilePath, what: str, most_bytes: int) -> bytes:
    try:
        with open(os.path.expanduser(path), "rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read the {what} {os.fspath(path)!r}: {reason}.") from None
    if len(data) > most_bytes:
        raise LimitError(
            f"The {what} {os.fspath(path)!r} is past the limit of {most_bytes:,} bytes."
        )
    return data
