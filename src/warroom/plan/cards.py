"""The chance of holding sets after taking cards that are still unseen."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any

from warroom.errors import InputError, LimitError
from warroom.maps.loading import MapLike, load_map
from warroom.maps.map import KINDS, Card, Map
from warroom.maps.sound import MOST_CARDS
from warroom.reading import Count, quote, read_count, suggest, tidy
from warroom.rules.loading import RulesLike, load_rules
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import records_as_csv
from warroom.show.words import counted, fraction, listed, percent

HandLike = str | Iterable[Card | str] | None
Counts = tuple[int, ...]
"""How many cards of each kind, in the order of `KINDS`."""

_ENDLESS = (14, 14, 14, 2)
_SURE_OF_TWO = 8
"""Any five cards have a set, so any eight have two."""
_NAMES = (
    "infantry infantries infantryman infantrymen inf soldier foot footman man men troop i s",
    "cavalry cavalries cavalryman cavalrymen cav horse horseman horsemen rider knight c h",
    "artillery artilleries art arty cannon canon gun a",
    "wild wildcard joker w j",
)
_KIND_OF = {name: kind for kind, names in enumerate(_NAMES) for name in names.split()}
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_IDLE = ("and", "card", "cards", "x", "none", "nothing", "empty")


@dataclass(frozen=True, repr=False)
class CardOdds(Result):
    """The chances of holding sets once the unseen cards are in the hand."""

    fractions: tuple[Fraction, Fraction]
    """Exactly: of at least one set, and of at least two that share no card."""
    capture: int
    _hand: Counts
    _seen: Counts
    _unseen: Counts | None
    """None for the endless deck."""

    @property
    def one(self) -> float:
        """The chance of at least one set."""
        return float(self.fractions[0])

    @property
    def two(self) -> float:
        """The chance of at least two sets that share no card."""
        return float(self.fractions[1])

    @property
    def assumed(self) -> str:
        if self._unseen is None:
            return (
                f"An endless deck, in the proportions {_described(_ENDLESS)}; cards already "
                "seen make no difference."
            )
        return (
            f"Each of the {counted(sum(self._unseen), 'card')} not in your hand"
            f"{' or seen' if any(self._seen) else ''} is as likely as any other: "
            f"{_described(self._unseen)}."
        )

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"at_least": sets, "probability": float(chance), "fraction": fraction(chance)}
            for sets, chance in enumerate(self.fractions, 1)
        ]

    def to_dict(self) -> dict[str, Any]:
        hand = dict(zip(KINDS, self._hand, strict=True))
        return {
            "sets": self._rows(),
            "hand": hand,
            "capture": self.capture,
            "assumed": self.assumed,
        }

    def to_csv(self) -> str:
        """Without the fractions, which a spreadsheet would take for dates."""
        return records_as_csv(
            [{k: r[k] for k in ("at_least", "probability")} for r in self._rows()]
        )

    def _report(self) -> Report:
        chances = [percent(float(c), sure=c.denominator == 1) for c in self.fractions]
        exact = [str(chance) for chance in self.fractions]
        rows = list(zip(("one set", "two sets"), chances, exact, strict=True))
        return Report(
            f"Holding {_described(self._hand)}, and taking "
            f"{counted(self.capture, 'unseen card')}: {chances[0]} for a set",
            [Grid("", ("At least", "Chance", "Exactly"), rows, text_columns=(0,))],
            self.assumed,
        )


def card_odds(
    hand: HandLike = None,
    capture: Count = 1,
    *,
    seen: HandLike = None,
    rules: RulesLike = None,
    map: MapLike = None,
) -> CardOdds:
    """The exact chance of one set, and of two, after drawing or capturing `capture` cards.

    `hand` is `view.hand`, or names such as `"infantry,wild"` or `["2 horses", "cannon"]`. `seen`
    are cards known to be out of reach, such as those traded since the last shuffle. The deck is
    the map's, or endless if the rules say so.
    """
    table = load_rules(rules)
    if table.game.cards == "none":
        raise InputError(f"The rules {table.name} have no cards. Choose rules that do.")
    board = load_map(map)
    held, out = _count(hand, "hand"), _count(seen, "seen cards")
    taken = read_count(capture, "The number of cards to capture", MOST_CARDS)
    return _odds(held, out, taken, None if table.game.cards == "endless" else _deck(board))


@lru_cache(maxsize=16)
def _deck(map: Map) -> Counts:
    return _count(map.cards, "deck")


@lru_cache(maxsize=4096)
def _odds(hand: Counts, seen: Counts, capture: int, deck: Counts | None) -> CardOdds:
    unseen = None if deck is None else _unseen(hand, seen, capture, deck)
    if sum(hand) + capture >= _SURE_OF_TWO:
        return CardOdds((Fraction(1), Fraction(1)), capture, hand, seen, unseen)
    ways = [0, 0, 0]
    for kinds in combinations_with_replacement(range(len(KINDS)), capture):
        drawn = [kinds.count(kind) for kind in range(len(KINDS))]
        if unseen is None:
            orders = factorial(capture) // prod(factorial(n) for n in drawn)
            weight = orders * prod(_ENDLESS[kind] for kind in kinds)
        else:
            weight = prod(comb(*pair) for pair in zip(unseen, drawn, strict=True))
        ways[_sets(*(a + b for a, b in zip(hand, drawn, strict=True)))] += weight
    chances = Fraction(ways[1] + ways[2], sum(ways)), Fraction(ways[2], sum(ways))
    return CardOdds(chances, capture, hand, seen, unseen)


def _sets(infantry: int, cavalry: int, artillery: int, wild: int) -> int:
    """The most that share no card. Each wild makes one, while there are cards to go with it."""
    plain = infantry, cavalry, artillery
    most = max(mixed + sum((n - mixed) // 3 for n in plain) for mixed in range(min(plain) + 1))
    return min(most + wild, (sum(plain) + wild) // 3)


def _unseen(hand: Counts, seen: Counts, capture: int, deck: Counts) -> Counts:
    for kind, held, out, there in zip(KINDS, hand, seen, deck, strict=True):
        if held + out > there:
            raise InputError(
                f"The deck has {counted(there, f'{kind} card')}, but the "
                f"{'hand and the seen cards have' if out else 'hand has'} {held + out:,}. "
                "Check the cards, or choose rules with an endless deck, such as turborisk."
            )
    unseen = tuple(there - held - out for held, out, there in zip(hand, seen, deck, strict=True))
    if capture > sum(unseen):
        raise InputError(
            f"The deck has only {counted(sum(unseen), 'unseen card')}, too few to take "
            f"{capture:,}. Take fewer, or leave out seen cards that have been shuffled back in."
        )
    return unseen


def _described(counts: Counts) -> str:
    parts = [f"{count:,} {kind}" for kind, count in zip(KINDS, counts, strict=True) if count]
    return listed(parts) if parts else "no cards"


def _count(cards: HandLike, what: str) -> Counts:
    if cards is None:
        return (0, 0, 0, 0)
    if isinstance(cards, str | Card) or not isinstance(cards, Iterable):
        cards = [cards]
    names: list[str] = []
    for card in cards:
        name = card.kind if isinstance(card, Card) else card
        if not isinstance(name, str):
            raise InputError(f"The {what} must be cards such as infantry,wild, not {quote(card)}.")
        names.append(name)
        if len(names) > MOST_CARDS:
            raise LimitError(
                f"There are more cards in the {what} than the limit of {MOST_CARDS:,}."
            )
    return _read(",".join(names), what)


@lru_cache(maxsize=1024)
def _read(text: str, what: str) -> Counts:
    counts = [0] * len(KINDS)
    initials: set[str] = set()
    for part in re.split(r"[,;+/&]", tidy(text)):
        for word, number in _numbered(part):
            for name in _spelled_out(word):
                counts[_KIND_OF[name]] += number
                initials.add(name)
    if "c" in initials and initials & {"h", "s"}:
        raise InputError("Beside h or s, the card c could be cavalry or cannon. Write it in full.")
    if sum(counts) > MOST_CARDS:
        raise LimitError(f"There are more cards in the {what} than the limit of {MOST_CARDS:,}.")
    return tuple(counts)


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
