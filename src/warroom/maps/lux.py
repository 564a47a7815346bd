"""The reader of Lux's `.luxb` files, which are XML."""

import re
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from warroom.errors import InputError, LimitError
from warroom.maps.draft import Draft, middle
from warroom.maps.sections import Line, read_coordinate
from warroom.maps.shapes import Point, Ring, Shape
from warroom.reading import blaming, plain_lines, quote

MOST_ELEMENTS = 200_000

# Lux's generators write names into the file as they are, so "Trinidad & Tobago" can occur.
_BARE_AMPERSAND = re.compile(rb"&(?!#?\w{1,10};)")
_DECLARES_CODE_PAGE = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)""", re.IGNORECASE)


class _Tree(TreeBuilder):
    """A parsed file that knows the line of each element. No entity or outside file is read."""

    def __init__(self, data: bytes, encoding: str | None) -> None:
        """An `encoding` overrules the one that the file declares."""
        super().__init__()
        self.lines: dict[Element, Line] = {}
        # XML allows nothing before its declaration, not even blank lines.
        body = data.lstrip()
        self._skipped = data.count(b"\n", 0, len(data) - len(body))
        reader = DefusedXMLParser(target=self, encoding=encoding, forbid_dtd=True)
        self._expat = reader.parser
        try:
            reader.feed(_BARE_AMPERSAND.sub(b"&amp;", body))
            self.root = reader.close()
        except DefusedXmlException:
            raise self._here().fault("A Lux map may not have a DOCTYPE. Remove it.") from None
        except ParseError as error:
            raise self._here().fault(f"The XML is broken: {ErrorString(error.code)}.") from None
        except InputError:
            raise
        except (LookupError, ValueError):  # the parser has no encodings of several bytes but UTF
            raise self._here().fault("Its encoding cannot be read. Save it as UTF-8.") from None

    def _here(self) -> Line:
        return Line(self._skipped + self._expat.CurrentLineNumber, "")

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        if len(self.lines) == MOST_ELEMENTS:
            raise self._here().fault(
                f"The file is past the limit of {MOST_ELEMENTS:,} elements.", LimitError
            )
        element = super().start(tag.lower(), attributes)
        self.lines[element] = self._here()
        return element


def _text(element: Element, tag: str) -> str:
    return element.findtext(tag, "").strip()


def _needed(element: Element, tag: str) -> str:
    if not (text := _text(element, tag)):
        raise InputError(f"This <{element.tag}> has no <{tag}>. Add one.")
    return text


def _pairs(written: str, name: str, height: float) -> Ring:
    what = f"The x or y of {quote(name)}"
    numbers = [read_coordinate(word, what) for word in written.replace(",", " ").split()]
    if len(numbers) % 2:
        raise InputError(f"The points of {quote(name)} must be pairs, as in '20,100 120,100'.")
    # Lux measures y up from the bottom.
    return tuple((x, height - y) for x, y in zip(numbers[::2], numbers[1::2], strict=True))


def _point(country: Element, name: str, height: float) -> Point | None:
    """Where its armies are shown, or else the middle of its most detailed outline."""
    outlines = [polygon.text or "" for polygon in country.findall("polygon")]
    written = _text(country, "armylocation") or max(outlines, key=len, default="")
    return middle(points) if (points := _pairs(written, name, height)) else None


def _polygons(draft: Draft, tree: _Tree, country: Element, name: str, height: float) -> Shape:
    rings = []
    for polygon in country.findall("polygon"):
        try:
            rings.append(_pairs(polygon.text or "", name, height))
        except InputError as error:
            draft.warn("shapes", tree.lines[polygon], f"This <polygon> is left out. {error}")
    return tuple(ring for ring in rings if len(set(ring)) > 2)


def read_lux(text: str, data: bytes = b"") -> Draft:
    """`data` has the file's own bytes, if they are at hand."""
    text = plain_lines(text)
    # An editor that saves a file as UTF-8 leaves its old declaration in place.
    is_utf8 = data.decode(errors="ignore").encode() == data
    if _DECLARES_CODE_PAGE.match(data) and not is_utf8:
        tree = _Tree(data.rstrip(b"\x1a"), None)
    else:
        tree = _Tree(text.encode(errors="replace"), "utf-8")
    board, draft = tree.root, Draft("Lux")
    draft.name = _text(board, "title")
    with blaming(f"line {tree.lines[board].number}"):
        height = read_coordinate(_text(board, "height") or "0", "The map's <height>")
        if not (countries := board.findall("continent/country")):
            raise InputError("The map has no <continent> with a <country> in it. Add them.")
    for home, continent in enumerate(board.findall("continent")):
        line = tree.lines[continent]
        with blaming(f"line {line.number}"):
            name = _text(continent, "continentname") or f"Continent {home + 1}"
            draft.add_continent(line, name, _needed(continent, "bonus"))
        for country in continent.findall("country"):
            line = tree.lines[country]
            with blaming(f"line {line.number}"):
                key = draft.add_id(_needed(country, "id"))
                name = _text(country, "name") or f"Territory {key}"
                draft.add_territory(line, name, home, _point(country, name, height))
            draft.polygons.append(_polygons(draft, tree, country, name, height))
    draft.tell_apart()
    for source, country in enumerate(countries):
        for adjoining in country.findall("adjoining"):
            line = tree.lines[adjoining]
            with blaming(f"line {line.number}"):
                for word in (adjoining.text or "").replace(",", " ").split():
                    draft.add_border(line, source, draft.with_id(word))
    return draft
