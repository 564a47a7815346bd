"""Cards as people type them: `infantry,wild`, `2 horses`, `iicw`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from warroom.errors import InputError, LimitError
from warroom.maps.map import KINDS, Card
from warroom.maps.validation import MOST_CARDS
from warroom.reading import quote, read_count, suggest, tidy

HandLike = str | Iterable[Card | str] | None

_NAMES = (
    "infantry infantries infantryman infantrymen inf soldier foot footman man men troop i s",
    "cavalry cavalries cavalryman cavalrymen cav horse horseman horsemen rider knight c h",
    "artillery artilleries art arty cannon canon gun a",
    "wild wildcard joker w j",
)
_KIND_OF = {name: kind for kind, names in enumerate(_NAMES) for name in names.split()}
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_IDLE = ("and", "card", "cards", "x", "none", "nothing", "empty")


def read_hand(cards: HandLike, what: str = "hand") -> tuple[Card, ...]:
    """Cards that are only named have no territory. `what` names the cards in messages."""
    if isinstance(cards, str | Card) or not isinstance(cards, Iterable):
        cards = [] if cards is None else [cards]
    hand: list[Card] = []
    for card in cards:
        if not isinstance(card, Card | str):
            raise InputError(f"The {what} must be cards such as infantry,wild, not {quote(card)}.")
        hand += [card] if isinstance(card, Card) else _read(card)
        if len(hand) > MOST_CARDS:
            raise _too_many(what)
    return tuple(hand)


def _too_many(what: str) -> LimitError:
    return LimitError(f"There are more cards in the {what} than the limit of {MOST_CARDS:,}.")


@lru_cache(maxsize=1024)
def _read(text: str) -> tuple[Card, ...]:
    named = [
        (name, number)
        for part in re.split(r"[,;+/&]", tidy(text))
        for word, number in _numbered(part)
        for name in _spelled_out(word)
    ]
    initials = {name for name, _ in named}
    if "c" in initials and initials & {"h", "s"}:
        raise InputError("Beside h or s, the card c could be cavalry or cannon. Write it in full.")
    if sum(number for _, number in named) > MOST_CARDS:
        raise _too_many("list")
    return tuple(Card(KINDS[_KIND_OF[name]]) for name, number in named for _ in range(number))


def _numbered(part: str) -> list[tuple[str, int]]:
    """The names in `2 horses cannon` or `horse x2 cannon`, each with its number."""
    spaced = re.sub(r"\ba (?=[a-z]{3})|\ban |(?<=\d)x|[×*:=()\[\]'\"]|(?<!\S)-(?!\d)", " ", part)
    found = re.findall(r"-?\d[\d.]*|[^\s\d]+", spaced.replace("wild-card", "wild"))
    words = [_NUMBERS.get(word, word) for word in found if word not in _IDLE]
    numeric = [word.lstrip("-")[:1].isdigit() for word in words]
    step = -1 if numeric and numeric[-1] else 1  # numbers follow their names, or precede them
    named, number = [], None
    for word, is_number in zip(words[::step], numeric[::step], strict=True):
        if is_number and number is not None:
            break
        if is_number:
            number = read_count(word, "A number of cards", MOST_CARDS)
        else:
            named.append((word, 1 if number is None else number))
            number = None
    if number is not None and words != ["0"]:
        raise InputError(
            f"In {quote(part.strip())}, a number has no kind of card. Write the cards as in "
            "'2 infantry, 1 wild'."
        )
    return named


def _spelled_out(word: str) -> list[str]:
    """One known name, or several for a run of initials such as `iicw`."""
    if word not in _KIND_OF and re.fullmatch("[icaw]+", word):
        return list(word)
    for name in (word, word.removesuffix("s") if len(word) > 3 else "", word.removesuffix("x")):
        if name in _KIND_OF:
            return [name]
    hint = suggest(word, [*KINDS, "soldier", "horse", "cannon", "joker"])
    raise InputError(f"Unknown card {quote(word)}. {hint}")
