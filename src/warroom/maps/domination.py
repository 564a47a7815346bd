"""The reader of Domination's `.map` and `.cards` files."""

import re
from collections.abc import Sequence

from warroom.errors import InputError, LimitError
from warroom.maps import missions, validation
from warroom.maps.draft import MOST_ID, Draft
from warroom.maps.map import Card
from warroom.maps.missions import Mission
from warroom.maps.sections import Line, Sections, read_coordinate, read_each, read_whole
from warroom.reading import quote, tidy

_NUMBER = re.compile(r"[+−-]?[.,]?\d[\d.,]*")
# A colour can be a decimal number. One from 1 to 99 would be almost black, so it is not taken for
# a colour: it is far more likely to be the bonus, after a name such as "Zone 2".
_DECIMAL_COLOUR = re.compile(r"0+|-\d+|\d{3,}|\d{1,3}(,\d{1,3}){2,3}")
_KINDS = {"cannon": "artillery", "wildcard": "wild", **{kind: kind for kind in validation.KINDS}}


def _words(line: Line) -> list[str]:
    return re.split(r"\s;", line.text, maxsplit=1)[0].split()


def _setting(lines: Sequence[Line], key: str) -> str:
    pairs = (line.text.split(maxsplit=1) for line in lines)
    return next((pair[1] for pair in pairs if len(pair) == 2 and tidy(pair[0]) == key), "")


def _name(words: Sequence[str]) -> str:
    return " ".join(words).replace("_", " ")


def _add_continent(draft: Draft, line: Line) -> None:
    words = _words(line)
    # A name typed with spaces is understood, so long as only one word could be the bonus.
    numbers = [at for at, word in enumerate(words) if at and _NUMBER.fullmatch(word)]
    if numbers == [len(words) - 2, len(words) - 1] and _DECIMAL_COLOUR.fullmatch(words[-1]):
        numbers.pop()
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
    draft.add_id(first)
    continent = read_whole(home, f"The continent of {quote(name)}", MOST_ID)
    if not 1 <= continent <= len(draft.continents):
        raise InputError(
            f"{quote(name)} is in continent {continent}, but the continents count from 1 to "
            f"{len(draft.continents)}. Use one of those."
        )
    point = None
    if place:
        x, y = (read_coordinate(word, f"The x or y of {quote(name)}") for word in place)
        point = x, y
    draft.add_territory(line, name, continent - 1, point)


def _add_borders(draft: Draft, line: Line) -> None:
    first, *others = _words(line)
    source = draft.with_id(first)
    for word in others:
        draft.add_border(line, source, draft.with_id(word))


def read_domination(sections: Sections) -> Draft:
    skipped = sections.expect(("continents", "countries", "borders"), optional="files")
    draft = Draft("Domination", skipped)
    draft.name = _setting(sections.preamble, "name")
    draft.cards_file = _setting(sections["files"], "crd")
    draft.picture_file = _setting(sections["files"], "map")
    draft.artwork = [_setting(sections["files"], key) for key in ("pic", "prv")]
    read_each(sections["continents"], lambda line: _add_continent(draft, line))
    read_each(sections["countries"], lambda line: _add_territory(draft, line))
    draft.tell_apart()
    read_each(sections["borders"], lambda line: _add_borders(draft, line))
    return draft


def read_cards(sections: Sections, draft: Draft) -> list[Card]:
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
        if len(deck) == validation.MOST_CARDS:
            raise LimitError(f"The deck is past the limit of {validation.MOST_CARDS:,} cards.")
        pictured = None if kind == "wild" else draft.territories[draft.with_id(rest[0])].name
        deck.append(Card(kind, pictured))

    sections.expect(("cards",), optional="missions")
    read_each(sections["cards"], add)
    if len(deck) < validation.LEAST_CARDS:
        raise sections["cards"][-1].fault(f"A deck needs at least {validation.LEAST_CARDS} cards.")
    return deck


def _mission_continents(draft: Draft, fields: Sequence[str]) -> tuple[tuple[str, ...], int]:
    """The continents that three fields name, and how many they ask for in all if that is more."""
    names, in_all = [], 0
    for place, field in enumerate(fields, 1):
        if field == "*":
            in_all = place
        elif number := read_whole(field, "A mission's continent", MOST_ID):
            if number > len(draft.continents) or not draft.continents[number - 1].territories:
                raise InputError(f"The map has no continent {number} with territories in it.")
            names.append(draft.continents[number - 1].name)
        elif place == 1:
            break
    named = tuple(dict.fromkeys(names))
    return named, in_all if in_all > len(named) else 0


def _mission(draft: Draft, line: Line) -> Mission:
    fields = line.text.split(maxsplit=6)
    if len(fields) < 6:
        raise InputError(
            "A mission needs a player to destroy, territories, armies on each, three continents "
            f"and its text, as in '0 0 0 3 6 * Hold them', not {quote(line.text)}."
        )
    seat, land, each = (
        read_whole(field, f"A mission's {what}", MOST_ID)
        for field, what in zip(fields, ("player", "territories", "armies"), strict=False)
    )
    land, each = (land, each) if land and each else (0, 1)
    named, in_all = _mission_continents(draft, fields[3:6])
    mission = Mission("".join(fields[6:]), seat - 1 if seat else None, land, each, named, in_all)
    return missions.checked(
        mission._replace(text=mission.text or missions.described(mission)), named
    )


def read_missions(lines: Sequence[Line], draft: Draft, file: str) -> None:
    """Add a cards file's missions to the draft. One that is unsound only gets a warning."""
    for line in lines[: missions.MOST_MISSIONS]:
        try:
            draft.missions.append(_mission(draft, line))
        except InputError as error:
            text = f"The mission on line {line.number} of {quote(file)} is left out. {error}"
            draft.oddities.setdefault("missions left out", []).append(text)
    if len(lines) > missions.MOST_MISSIONS:
        text = f"The missions past the limit of {missions.MOST_MISSIONS:,} are left out."
        draft.oddities["missions past the limit"] = [text]
