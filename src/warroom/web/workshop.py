"""The workshop's routes. The page keeps the map in the making, and sends it with each change."""

from collections.abc import Callable

from warroom.errors import InputError
from warroom.maps import stored, validation
from warroom.maps.generating.naming import Namer
from warroom.maps.map import Map
from warroom.maps.workshop import edits, kept, plane, strokes
from warroom.maps.workshop.converting import map_of, sheet_of
from warroom.maps.workshop.problems import named
from warroom.maps.workshop.sheet import Land, Sheet
from warroom.maps.workshop.touching import touch
from warroom.pace import allowing
from warroom.reading import quote, read_count
from warroom.screens.workshop import workshop_screen
from warroom.show.words import counted, listed
from warroom.web.request import Json, Request

MOST_STROKE_POINTS = 5_000
_LEAST_REACH, _MOST_REACH = 0.5, 2_000
_SMOOTHING = 0.08
"""A stroke loses the wobbles that are less than this share of the hand's reach."""

# These routes are not marked heavy, because a stroke must not wait behind a search.
_bounded = allowing(
    6e9, "That is too intricate for the workshop. Draw it in several strokes, or simplify the map."
)


@_bounded
def start(request: Request) -> Json:
    """A sheet from a `map`, which is a name on offer or a map's JSON, or else a blank one."""
    given = request.get("map", str, dict, None)
    if given is None:
        name = Namer(read_count(request.get("seed", int), "The seed", 2**32)).continent()
        return workshop_screen(Sheet(name, kept.read_bounds(request.get("bounds", list))))
    map = request.store.offer.map(given) if isinstance(given, str) else Map.from_dict(given)
    return workshop_screen(sheet_of(map))


def finish(request: Request) -> Json:
    """The `text` of the map's file."""
    return {"text": stored.as_text(map_of(_sheet(request)).to_dict())}


def _sheet(request: Request) -> Sheet:
    return kept.from_data(request.get("sheet", dict))


def _lands(sheet: Sheet, change: Request) -> list[Land]:
    return [sheet.land(id) for id in dict.fromkeys(change.each("lands", int))]


def _stroke(sheet: Sheet, change: Request) -> tuple[list[plane.Point], float]:
    """The points, which are kept on the sheet, and the hand's reach."""
    given = validation.items(change.get("points", list), "A stroke's points", MOST_STROKE_POINTS)
    reach = change.get("reach", int, float)
    if len(given) < 2 or not reach > 0:
        raise InputError("A stroke needs at least two points, and a reach above 0.")
    reach = min(max(reach, _LEAST_REACH), _MOST_REACH) * plane.GRID
    left, top, width, height = sheet.bounds
    points = [
        plane.on_grid(min(max(x, left), left + width), min(max(y, top), top + height))
        for x, y in (validation.point(point, "a stroke") for point in given)
    ]
    return plane.simplified(points, _SMOOTHING * reach), reach


def _with_pen(use: Callable[..., list[Land]], sheet: Sheet, change: Request) -> Json:
    before = len(sheet.lands)
    made = use(sheet, *_stroke(sheet, change))
    new = sheet.lands[before:]
    verb = "Drew" if len(made) == 1 else "Split off"
    return {"said": f"{verb} {named(new)}.", "land": new[-1].id}


def _join(sheet: Sheet, change: Request) -> Json:
    lands = _lands(sheet, change)
    whole = strokes.join(sheet, lands)
    return {"said": f"Joined {named(lands[1:])} to {whole.name}.", "land": whole.id}


def _erase(sheet: Sheet, change: Request) -> Json:
    if not (lands := _lands(sheet, change)):
        raise InputError("Tap a territory to erase it.")
    sheet.remove(lands)
    return {"said": f"Erased {named(lands)}."}


def _border(sheet: Sheet, change: Request) -> Json:
    source, target = (sheet.land(change.get(end, int)) for end in ("source", "target"))
    if (ways := change.get("ways", str)) not in edits.WAYS:
        raise InputError(f"The ways must be {listed(edits.WAYS, 'or')}, not {quote(ways)}.")
    edits.set_border(source, target, ways)
    both, on_land = named([source, target]), touch(source.outline, target.outline)
    said = {
        "both": f"{both} border each other." if on_land else f"A sea route joins {both}.",
        "one": f"{source.name} can attack {target.name}, but not the reverse.",
        "none": f"A wall parts {both}." if on_land else f"No route joins {both}.",
    }
    return {"said": said[ways]}


def _connect(sheet: Sheet, _: Request) -> Json:
    return {"said": f"Added {counted(len(edits.connect_all(sheet)), 'sea route')}."}


def _paint(sheet: Sheet, change: Request) -> Json:
    lands, id = _lands(sheet, change), change.get("continent", int, None)
    continent = edits.paint(sheet, lands, None if id is None else sheet.continent(id))
    return {"said": f"Put {named(lands)} in {continent.name}.", "continent": continent.id}


def _bonuses(sheet: Sheet, change: Request) -> Json:
    """A blank bonus goes back to following the continent's size and doors."""
    most = validation.MOST_BONUS
    for id, typed in change.numbered("bonuses", int, str).items():
        is_blank = not str(typed).strip()
        sheet.continent(id).bonus = None if is_blank else read_count(typed, "A bonus", most, -most)
    return {}


def _name(sheet: Sheet, change: Request) -> Json:
    """Names the `land`, or else the `continent`, or else the map."""
    name = change.get("name", str)
    if (land := change.get("land", int, None)) is not None:
        edits.name_land(sheet, sheet.land(land), name)
    elif (continent := change.get("continent", int, None)) is not None:
        edits.name_continent(sheet, sheet.continent(continent), name)
    else:
        edits.name_map(sheet, name)
    return {}


def _add_sea(sheet: Sheet, _: Request) -> Json:
    edits.add_sea(sheet)
    return {"said": "There is more water on every side."}


_CHANGES: dict[str, Callable[[Sheet, Request], Json]] = {
    "draw": lambda sheet, change: _with_pen(strokes.draw, sheet, change),
    "split": lambda sheet, change: _with_pen(strokes.split, sheet, change),
    "join": _join,
    "erase": _erase,
    "border": _border,
    "connect": _connect,
    "paint": _paint,
    "bonuses": _bonuses,
    "name": _name,
    "sea": _add_sea,
}


@_bounded
def show(request: Request) -> Json:
    return workshop_screen(_sheet(request))


@_bounded
def edit(request: Request) -> Json:
    """The screen after a `change`. A stroke may well miss, so a refusal is told as an answer."""
    sheet, change = _sheet(request), Request(request.get("change", dict))
    if (kind := change.get("kind", str)) not in _CHANGES:
        raise InputError(f"Unknown change {quote(kind)}.", argument="change")
    try:
        told = _CHANGES[kind](sheet, change)
        sheet.expect_few_corners()
    except InputError as error:
        return {"detail": str(error)}
    return workshop_screen(sheet) | told
