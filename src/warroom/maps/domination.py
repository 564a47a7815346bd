"""The reader of Domination's `.map` and `.cards` files."""

import re
from collections import Counter
from collections.abc import Sequence

from warroom.errors import InputError, LimitError
from warroom.maps import sound
from warroom.maps.draft import Draft, DraftContinent, DraftTerritory
from warroom.maps.map import Card
from warroom.maps.names import name_key
from warroom.maps.sections import Line, Sections, read_coordinate, read_each, read_whole
from warroom.reading import quote, tidy

_MOST_ID = 999_999_999
_NUMBER = re.compile(r"[+−-]?[.,]?\d[\d.,]*")
_KINDS = {"cannon": "artillery", "wildcard": "wild", **{kind: kind for kind in sound.KINDS}}


def _words(line: Line) -> list[str]:
    return re.split(r"\s;", line.text, maxsplit=1)[0].split()


def _setting(lines: Sequence[Line], key: str) -> str:
    pairs = (line.text.split(maxsplit=1) for line in lines)
    return next((pair[1] for pair in pairs if len(pair) == 2 and tidy(pair[0]) == key), "")


def _name(words: Sequence[str]) -> str:
    return " ".join(words).replace("_", " ")


def _territory(draft: Draft, word: str) -> int:
    key = read_whole(word, "A territory's id", _MOST_ID)
    if key not in draft.ids:
        raise InputError(f"No territory has the id {key}. Use an id from [countries].")
    return draft.ids[key]


def _add_continent(draft: Draft, line: Line) -> None:
    words = _words(line)
    # A name typed with spaces is understood, so long as only one word could be the bonus.
    numbers = [at for at, word in enumerate(words) if at and _NUMBER.fullmatch(word)]
    if len(numbers) != 1:
        raise InputError(
            f"A continent needs a name, one number as its bonus and perhaps a colour, as in "
            f"'North_America 5 yellow', not {quote(line.text)}."
        )
    draft.add_continent(line, _name(words[: numbers[0]]), words[numbers[0]])


def _add_territory(draft: Draft, line: Line) -> None:
    first, *words = _words(line)
    end = next((at for at, word in enumerate(words) if at and _NUMBER.fullmatch(word)), 0)
    if not end or len(words) - end not in (1, 3):
        raise InputError(
            f"A territory needs an id, a name, a continent's number, x and y, as in "
            f"'7 New_Guinea 2 150 80', not {quote(line.text)}."
        )
    name, (home, *place) = _name(words[:end]), words[end:]
    key = read_whole(first, "A territory's id", _MOST_ID)
    if key in draft.ids:
        before = draft.territories[draft.ids[key]].line.number
        raise InputError(f"The id {key} is already used on line {before}. Choose another.")
    continent = read_whole(home, f"The continent of {quote(name)}", _MOST_ID)
    if not 1 <= continent <= len(draft.continents):
        raise InputError(
            f"{quote(name)} is in continent {continent}, but the continents count from 1 to "
            f"{len(draft.continents)}. Use one of those."
        )
    point = None
    if place:
        x, y = (read_coordinate(word, f"The x or y of {quote(name)}") for word in place)
        point = x, y
    draft.ids[key] = len(draft.territories)
    draft.add_territory(line, name, continent - 1, point)


def _add_borders(draft: Draft, line: Line) -> None:
    first, *others = _words(line)
    source = _territory(draft, first)
    for word in others:
        draft.add_border(line, source, _territory(draft, word))


def _tell_apart(
    draft: Draft, places: Sequence[DraftTerritory | DraftContinent], ids: Sequence[int]
) -> None:
    """Add its id to each name that is used more than once."""
    uses = Counter(name_key(place.name) for place in places)
    taken = {key for key, count in uses.items() if count == 1}
    for place, key in zip(places, ids, strict=True):
        if uses[name_key(place.name)] == 1:
            continue
        old, tag, tries = place.name, f" ({key})", 1
        # The file may have a real "Sea (12)" as well.
        while name_key(new := old[: sound.MOST_NAME - len(tag)] + tag) in taken:
            tries += 1
            tag = f" ({key}.{tries})"
        taken.add(name_key(new))
        place.name = new
        text = f"The name {quote(old)} is repeated, so this one is {quote(new)}."
        draft.warn("repeated names", place.line, text)


def read_domination(sections: Sections) -> Draft:
    skipped = sections.expect(("continents", "countries", "borders"), optional="files")
    draft = Draft("Domination", skipped)
    draft.name = _setting(sections.preamble, "name")
    draft.cards_file = _setting(sections["files"], "crd")
    read_each(sections["continents"], lambda line: _add_continent(draft, line))
    read_each(sections["countries"], lambda line: _add_territory(draft, line))
    _tell_apart(draft, draft.continents, range(1, len(draft.continents) + 1))
    _tell_apart(draft, draft.territories, list(draft.ids))
    read_each(sections["borders"], lambda line: _add_borders(draft, line))
    return draft


def read_cards(text: str, draft: Draft) -> list[Card]:
    """The deck in a `.cards` file for the map in `draft`."""
    deck: list[Card] = []

    def add(line: Line) -> None:
        first, *rest = _words(line)
        kind = _KINDS.get(tidy(first))
        if kind is None or (kind != "wild" and len(rest) != 1):
            raise InputError(
                "A card is Infantry, Cavalry or Cannon and a territory's id, or wildcard, "
                f"not {quote(line.text)}."
            )
        if len(deck) == sound.MOST_CARDS:
            raise LimitError(f"The deck is past the limit of {sound.MOST_CARDS:,} cards.")
        pictured = None if kind == "wild" else draft.territories[_territory(draft, rest[0])].name
        deck.append(Card(kind, pictured))

    sections = Sections(text)
    sections.expect(("cards",), optional="missions")
    read_each(sections["cards"], add)
    if len(deck) < sound.LEAST_CARDS:
        raise sections["cards"][-1].fault(f"A deck needs at least {sound.LEAST_CARDS} cards.")
    return deck
