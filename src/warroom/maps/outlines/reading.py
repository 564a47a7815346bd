"""Finding a map's picture, and saying what went wrong with it. Nothing here stops a map."""

from warroom.errors import InputError
from warroom.maps.draft import Draft
from warroom.maps.folder import Folder, base, stem
from warroom.maps.outlines import picture
from warroom.maps.outlines.filling import shapes_by_filling
from warroom.maps.outlines.mask import shapes_in_mask
from warroom.maps.outlines.polygons import shapes_of_polygons
from warroom.maps.shapes import Shape, checked
from warroom.reading import quote

_MOST_TRIED = 3
_INSTEAD = "The territories get made-up outlines instead."


def _take(draft: Draft, shapes: list[Shape]) -> None:
    if not any(shapes):
        raise InputError("No territory can be found in it.")
    draft.shapes = list(checked(shapes, [territory.name for territory in draft.territories]))
    if lacking := [number for number, shape in enumerate(shapes) if not shape]:
        draft.note_on_shapes(f"No outline was found for {draft.named(lacking)}.")


def _stand_ins(draft: Draft, folder: Folder, map_name: str) -> list[str]:
    """Pictures that may be the map's own under another name, the likeliest first."""
    artwork = {base(name).casefold() for name in draft.artwork}
    pictures = [name for name in folder.names if name.lower().endswith(picture.ENDINGS)]
    pictures = [name for name in pictures if name.casefold() not in artwork]
    stems = [stem(name).casefold() for name in (draft.picture_file, map_name)]
    stems.append(f"{stems[-1]}_map")
    alike = [name for own in stems for name in pictures if stem(name).casefold() == own]
    others = pictures if folder.is_one_maps and len(pictures) <= _MOST_TRIED else []
    return list(dict.fromkeys(alike + others))[:_MOST_TRIED]


def add_shapes_of_picture(
    draft: Draft, folder: Folder, map_name: str, decode: picture.Decoder
) -> None:
    trace = shapes_in_mask if draft.format == "Domination" else shapes_by_filling

    def take(name: str) -> None:
        _take(draft, trace(decode(folder.read(name, picture.MOST_BYTES)), draft))

    named = f"The picture {quote(base(draft.picture_file))}"
    if found := folder.find(draft.picture_file):
        try:
            take(found)
        except InputError as error:
            draft.note_on_shapes(f"{named} is not used. {error} {_INSTEAD}")
        return
    missing, faults = f"{named} {folder.lacks}", []
    for name in _stand_ins(draft, folder, map_name):
        try:
            take(name)
        except InputError as error:
            faults.append(f"{quote(name)} will not do in its place. {error}")
        else:
            draft.note_on_shapes(f"{missing}, so the outlines are from {quote(name)}.")
            return
    draft.note_on_shapes(" ".join([f"{missing}.", *faults[:1], _INSTEAD]))


def add_shapes_of_polygons(draft: Draft) -> None:
    try:
        _take(draft, shapes_of_polygons(draft.polygons, draft.borders))
    except InputError as error:
        draft.note_on_shapes(f"The drawing in the <polygon>s is not used. {error} {_INSTEAD}")
