"""Map files: telling the formats apart, and adding the cards and shapes that go with one."""

import re
from collections.abc import Mapping

from warroom.errors import InputError, LimitError
from warroom.maps import folder as folders
from warroom.maps import stored
from warroom.maps.conquest import read_conquest
from warroom.maps.domination import read_cards, read_domination, read_missions
from warroom.maps.draft import Draft
from warroom.maps.folder import Folder, base, stem
from warroom.maps.map import Map
from warroom.maps.outlines import picture
from warroom.maps.outlines.reading import add_shapes_of_picture, add_shapes_of_polygons
from warroom.maps.sections import Line, Sections
from warroom.maps.validation import MOST_BYTES
from warroom.reading import blaming, decode, quote, read_bytes

_MOST_NOTES = 5
"""Of those about shapes, outside `map check`."""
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


def _add_cards(draft: Draft, folder: Folder, map_name: str) -> None:
    """Take the deck and missions of a Domination map, if their file is there and sound."""
    name = base(draft.cards_file) or f"{stem(map_name)}.cards"
    decks = [other for other in folder.names if other.lower().endswith(".cards")]
    if folder.is_chosen and len(decks) == 1:
        name = decks[0]
    found = folder.find(name)
    if found is None:
        if draft.cards_file:
            draft.oddities["cards"] = [f"The cards file {quote(name)} {folder.lacks}. {_STANDARD}"]
        return
    try:
        sections = Sections(decode(folder.read(found, MOST_BYTES)))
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
    contents: str | bytes,
    name: str,
    folder: Folder,
    *,
    cards: str = "",
    decode_picture: picture.Decoder = picture.decode,
) -> tuple[Map, Draft]:
    """`cards` is the text of a cards file that the user chose, whatever the map names."""
    if max(len(contents), len(cards)) > MOST_BYTES:
        unit = "characters" if isinstance(contents, str) else "bytes"
        raise LimitError(f"The map {quote(base(name))} is past the limit of {MOST_BYTES:,} {unit}.")
    with blaming(name or "The map"):
        text, data = (contents, b"") if isinstance(contents, str) else (decode(contents), contents)
    saved = re.match(r'[\s\ufeff]*(\[\s*)?\{\s*"', text)
    try:
        if saved:
            return Map.from_dict(stored.from_text(text)), Draft("Warroom")
        draft = _draft(text, data)
        if cards:
            with blaming("in its cards file"):
                sections = Sections(cards)
                draft.cards = read_cards(sections, draft)
            read_missions(sections["missions"], draft, "the cards file")
        elif draft.format == "Domination":
            _add_cards(draft, folder, name)
        if any(draft.polygons):
            add_shapes_of_polygons(draft)
        elif draft.picture_file:
            add_shapes_of_picture(draft, folder, name, decode_picture)
        map = draft.finish(stem(name))
        vars(map)["_caveats"] = tuple(draft.oddities.get("cards", ()))
        vars(map)["_shape_notes"] = tuple(draft.oddities.get("shapes", ()))[:_MOST_NOTES]
        return map, draft
    except InputError as error:
        raise type(error)(f"{name or 'The map'}{':' if saved else ','} {error}") from None


def _read_zip(data: bytes, name: str, decode_picture: picture.Decoder) -> tuple[Map, Draft]:
    own, folder = folders.unzipped(data, name)
    with blaming(f"{quote(own)} in {quote(base(name))}"):
        contents = folder.read(own, MOST_BYTES)
    return _read(contents, own, folder, decode_picture=decode_picture)


def read_file(path: str) -> tuple[Map, Draft]:
    """The map in a file or a zip, and the draft that holds its warnings."""
    data = read_bytes(path, "map file", folders.MOST_ZIP_BYTES)
    if folders.is_zip(data):
        return _read_zip(data, path, picture.decode)
    if path.lower().endswith(picture.ENDINGS) and b"\0" in data:
        raise InputError(
            f"{quote(base(path))} is a picture. Give the .map file that goes with it, "
            "or trace it under Maps in `warroom play`."
        )
    return _read(data, path, folders.beside(path))


def read_upload(contents: str | bytes, name: str, cards: str = "") -> Map:
    """The map in `contents`, with the deck and missions in `cards`, if given. No file is opened."""
    return _read(contents, base(name)[:255], folders.sent({}), cards=cards)[0]


def read_uploads(
    files: Mapping[str, bytes], decode_picture: picture.Decoder = picture.decode
) -> Map:
    """The map among some files, by their names, or in one zip. No file is opened."""
    files = {base(name)[:255]: data for name, data in files.items()}
    name = next(iter(files), "")
    if len(files) == 1 and folders.is_zip(files[name]):
        return _read_zip(files[name], name, decode_picture)[0]
    if len(files) != 1 or name.lower().endswith(picture.ENDINGS):
        name = folders.the_map(files, "among the files")
    return _read(files[name], name, folders.sent(files), decode_picture=decode_picture)[0]
