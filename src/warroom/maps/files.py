"""Map files: telling the formats apart, and finding the cards that go with one."""

import os
import re

from warroom.errors import InputError, LimitError
from warroom.maps import stored
from warroom.maps.conquest import read_conquest
from warroom.maps.domination import read_cards, read_domination, read_missions
from warroom.maps.draft import Draft
from warroom.maps.map import Map
from warroom.maps.sections import Line, Sections
from warroom.maps.validation import MOST_BYTES
from warroom.reading import blaming, decode, quote, read_bytes, read_text

_STANDARD = "The deck has one card for each territory and 2 wild instead."
_READ = "Warroom reads the maps of Domination, Conquest and Lux, and its own"
_REDRAW = "Look for the same board in one of those formats, or build it with warroom.Map.build."


def _draft(text: str, data: bytes) -> Draft:
    sections = Sections(text)
    if not {"countries", "territories"} & sections.headings.keys():
        if "<luxboard" in text.lower():
            from warroom.maps.lux import read_lux

            return read_lux(text, data)
        if "<territory>" in text and "<borders" in text:
            raise Line(1, "").fault(f"This is a Conquer Club map. {_READ}. {_REDRAW}")
        if "territory_1" in sections:
            raise Line(1, "").fault(
                f"This is a TurboRisk map. {_READ}. {_REDRAW} "
                "TurboRisk's standard board is built in, as turborisk."
            )
    if "countries" in sections:
        return read_domination(sections)
    if "territories" in sections or "map" in sections:
        return read_conquest(sections)
    if "borders" in sections or "files" in sections:
        return read_domination(sections)
    if "continents" in sections:
        conquest = any("=" in line.text for line in sections["continents"])
        return read_conquest(sections) if conquest else read_domination(sections)
    if "cards" in sections:
        raise sections.headings["cards"].fault("This is a cards file. Give its .map file instead.")
    found = "This is not a map file" if text.strip() else "The file is empty"
    raise Line(1, "").fault(
        f"{found}. A Domination map has [continents], [countries] and [borders]; "
        "a Conquest map has [Continents] and [Territories]; a Lux map is XML in <luxboard>."
    )


def _base(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def _stem(path: str) -> str:
    return os.path.splitext(_base(path))[0]


def _beside(path: str, name: str) -> str | None:
    """The file of that name in the same folder, in any case, since most maps come from Windows."""
    folder = os.path.dirname(os.path.expanduser(path))
    try:
        alike = sorted(
            other for other in os.listdir(folder or ".") if other.lower() == name.lower()
        )
    except OSError:
        alike = []
    paths = (os.path.join(folder, other) for other in (name, *alike))
    return next(filter(os.path.isfile, paths), None)


def _note_missing_cards(draft: Draft, name: str, why: str) -> None:
    draft.oddities["cards"] = [f"The cards file {quote(name)} {why}. {_STANDARD}"]


def _add_cards(draft: Draft, path: str) -> None:
    """Take the deck and missions beside a Domination map, if their file is there and sound."""
    name = _base(draft.cards_file.strip('"')) or f"{_stem(path)}.cards"
    found = _beside(path, name)
    if found is None:
        if draft.cards_file:
            _note_missing_cards(draft, name, "is not beside the map")
        return
    try:
        sections = Sections(read_text(found, "cards file", MOST_BYTES))
        draft.cards = deck = read_cards(sections, draft)
    except InputError as error:
        warning = f"The cards file {quote(name)} is not used: {error} {_STANDARD}"
        draft.oddities["cards"] = [warning]
        return
    read_missions(sections["missions"], draft, name)
    pictured = {card.territory for card in deck}
    for territory in draft.territories:
        if territory.name not in pictured:
            text = f"{quote(territory.name)} has no card in {quote(name)}."
            draft.warn("territories with no card", territory.line, text)


def _read(
    contents: str | bytes, name: str, *, with_cards: bool, cards: str = ""
) -> tuple[Map, Draft]:
    with blaming(name or "The map"):
        text, data = (contents, b"") if isinstance(contents, str) else (decode(contents), contents)
    saved = re.match(r'[\s\ufeff]*(\[\s*)?\{\s*"', text)
    try:
        if saved:
            return Map.from_dict(stored.from_text(text)), Draft("Warroom")
        draft = _draft(text, data)
        if with_cards and draft.format == "Domination":
            _add_cards(draft, name)
        elif cards:
            with blaming("in its cards file"):
                sections = Sections(cards)
                draft.cards = read_cards(sections, draft)
            read_missions(sections["missions"], draft, "the cards file")
        elif draft.cards_file:
            _note_missing_cards(draft, _base(draft.cards_file.strip('"')), "was not given")
        map = draft.finish(_stem(name))
        vars(map)["_caveats"] = tuple(draft.oddities.get("cards", ()))
        return map, draft
    except InputError as error:
        raise type(error)(f"{name or 'The map'}{':' if saved else ','} {error}") from None


def read_file(path: str) -> tuple[Map, Draft]:
    """The map in a file, and the draft that holds its warnings."""
    return _read(read_bytes(path, "map file", MOST_BYTES), path, with_cards=True)


def read_upload(contents: str | bytes, name: str, cards: str = "") -> Map:
    """The map in `contents`, with the deck and missions in `cards`, if given. No file is opened."""
    if max(len(contents), len(cards)) > MOST_BYTES:
        raise LimitError(f"The map {quote(name)} is past the limit of {MOST_BYTES:,} characters.")
    return _read(contents, _base(name)[:255], with_cards=False, cards=cards)[0]
