"""A map's other files: beside it, in a zip, or sent with it."""

import random
import subprocess
import sys
import unicodedata
import zipfile

import pytest
from drawn_maps import (
    CONQUEST,
    DOMINATION,
    claiming,
    domination_files,
    mask,
    outlined,
    saved,
    zipped,
)

import warroom
from warroom.errors import InputError, LimitError
from warroom.maps.files import read_uploads
from warroom.maps.outlines import picture

FILES = domination_files()
MASK = FILES["mask.gif"]
CARDS = b"[cards]\nInfantry 7\nCavalry 3\nCannon 9\nCannon 200\n"
WHOLE = read_uploads(FILES)


@pytest.fixture(params=["folder", "zip", "sent", "sent zip"])
def read(request, tmp_path):
    """Gives the map among some files, and its notes."""

    def read(files):
        if "zip" in request.param:
            files = {"all.zip": zipped({f"maps/land/{name}": data for name, data in files.items()})}
        if "sent" in request.param:
            board = read_uploads(files)
            return board, [*board.caveats, *board.shape_notes]
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        check = warroom.check_map(tmp_path / next(iter(files)))
        return check.map, list(check.warnings)

    return read


def test_the_cards_and_the_picture_come_along_in_any_case(read):
    text = DOMINATION.replace("mask.gif", '"Côte Mask.gif"')
    name = unicodedata.normalize("NFD", "CÔTE MASK.GIF")
    board, notes = read({"land.map": text.encode(), name: MASK, "LAND.cards": CARDS, "a.txt": b"?"})
    assert (board.shapes, len(board.cards), notes) == (WHOLE.shapes, 4, [])


@pytest.mark.parametrize("name", ["mask.png", "land_map.gif", "copy (2).bmp"])
def test_a_picture_under_another_name_is_taken_with_a_note(read, name):
    others = {"art.png": saved(mask(gap=3)), "banner.png": saved(outlined())}
    board, [note] = read({"land.map": FILES["land.map"], name: MASK, **others})
    assert board == WHOLE
    assert note.endswith(f"so the outlines are from {name!r}.")


def test_another_maps_picture_is_not_taken(tmp_path):
    for name, data in {"a.map": DOMINATION.encode(), "b.map": b"", "b.gif": MASK}.items():
        (tmp_path / name).write_bytes(data)
    assert warroom.load_map(tmp_path / "a.map").shapes == ()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "The picture 'mask.gif' "),
        (b"", "damaged"),
        (b"<html>Not found</html>", "damaged"),
        (MASK[: len(MASK) // 2], "damaged"),
        (saved(mask(), "TIFF"), "is no BMP, GIF, PNG or JPEG"),
        *[(claiming(*size), "past the limit") for size in [(6000, 6000), (10**4, 10**4)]],
        *[(claiming(*size), "past the limit") for size in [(10**5, 10**5), (10**6, 1)]],
    ],
    ids=lambda value: str(value)[:12],
)
@pytest.mark.filterwarnings("error")
def test_a_bad_picture_costs_only_the_shapes(read, data, cause):
    files = {"land.map": FILES["land.map"]} | ({} if data is None else {"mask.gif": data})
    board, [note] = read(files)
    assert (board.shapes, board.borders, board.points) == ((), WHOLE.borders, WHOLE.points)
    assert cause in note


@pytest.mark.parametrize("kind", ["GIF", "PNG", "BMP", "JPEG"])
def test_no_damage_to_a_picture_stops_its_map(kind):
    chance, data = random.Random(kind), saved(outlined().convert("L"), kind)
    for _ in range(15):
        damaged = bytearray(data)
        damaged[chance.randrange(min(len(data), 200))] = chance.randrange(256)
        board = read_uploads({"land.map": CONQUEST.encode(), "land.bmp": bytes(damaged)})
        assert all(board.shapes or [()]) or board.shape_notes


@pytest.mark.parametrize("way", ["../{}", "..\\{}", "{root}/{}", "C:\\{}", "link", "zip"])
def test_a_map_reaches_no_file_outside_its_folder(tmp_path, way):
    outside = {"mask.gif": MASK, "land.cards": CARDS}
    (own := tmp_path / "own").mkdir()
    for name, data in outside.items():
        (tmp_path / name).write_bytes(data)
        if way == "link":
            (own / name).symlink_to(tmp_path / name)
    named = way if "{" in way else "../{}"
    picture, cards = (named.format(name, root=tmp_path) for name in outside)
    data = DOMINATION.replace("map mask.gif", f"map {picture}\ncrd {cards}").encode()
    if way == "zip":
        link = zipfile.ZipInfo("own/mask.gif")
        link.external_attr = 0o120777 << 16
        data = zipped({"own/land.map": data, link: MASK, "own/../land.cards": CARDS, **outside})
    (own / "land.map").write_bytes(data)
    check = warroom.check_map(own / "land.map")
    assert (check.shapes, len(check.map.cards), len(check.warnings)) == (0, 6, 2)


def test_a_folder_of_links_to_one_place_works(tmp_path):
    (links := tmp_path / "links").mkdir()
    for name, data in FILES.items():
        (tmp_path / name).write_bytes(data)
        (links / name).symlink_to(tmp_path / name)
    assert warroom.load_map(links / "land.map") == WHOLE


def test_a_zip_as_a_mac_or_windows_makes_it():
    extras = {"land/": b"", "__MACOSX/land/._land.map": b"\0", "land/readme.txt": b"Enjoy"}
    for slash in "/\\":
        files = {f"land{slash}{name}": data for name, data in FILES.items()}
        assert read_uploads({"download": zipped(files | extras)}) == WHOLE


def test_of_several_maps_a_zip_gives_the_one_with_its_name():
    data = zipped(FILES | {"other.map": b""})
    assert read_uploads({"Land.zip": data}) == WHOLE
    with pytest.raises(InputError, match=r"2 maps in 'all.zip', such as 'land.map' and 'other"):
        read_uploads({"all.zip": data})


def test_a_zip_bomb_is_not_unpacked(monkeypatch):
    monkeypatch.setattr(picture, "MOST_BYTES", 100_000)
    board = read_uploads({"a.zip": zipped(FILES | {"mask.gif": bytes(200_000)})})
    assert (board.shapes, "past the limit of 100,000 bytes" in board.shape_notes[0]) == ((), True)
    with pytest.raises(LimitError, match=r"'land.map' in 'a.zip'.*5,000,000 bytes"):
        read_uploads({"a.zip": zipped({"land.map": bytes(6_000_000)})})


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no map among the files"),
        ({"mask.gif": MASK}, "no map among the files"),
        ({"a.zip": zipped({})}, "no map in 'a.zip'"),
        ({"a.zip": zipped({"inner.zip": zipped(FILES)})}, "no map in 'a.zip'"),
        ({"a.zip": zipped(FILES)[:-30]}, "'a.zip' is damaged"),
        ({"a.zip": zipped(FILES, zipfile.ZIP_STORED).replace(b"West", b"East")}, "damaged in the"),
        ({"a.zip": zipped(FILES, zipfile.ZIP_BZIP2)}, "rare compression"),
        ({"a.zip": zipped({str(number): b"" for number in range(1001)})}, "1,000 files"),
        ({"a.zip": zipped({"b.map": b"[countries]"})}, "b.map, line"),
    ],
)
def test_files_with_no_sound_map_are_refused(files, cause):
    with pytest.raises(InputError, match=cause):
        read_uploads(files)


def test_the_commands_take_a_zip(cli, tmp_path):
    (path := tmp_path / "land.zip").write_bytes(zipped(FILES))
    answer = cli.json("map check", path)
    assert (answer["name"], answer["shapes"], answer["warnings"]) == ("land", 4, [])
    assert "Shapes: 4 of the 4 territories" in cli.text("map check", path)


def test_a_maps_picture_or_folder_is_told_from_the_map(tmp_path):
    (tmp_path / "isles.gif").write_bytes(b"GIF89a\1\0\1\0\x80\xff")
    with pytest.raises(InputError, match=r"'isles\.gif' is a picture\. Give the \.map file"):
        warroom.load_map(tmp_path / "isles.gif")
    with pytest.raises(InputError, match="is a folder"):
        warroom.load_map(tmp_path)


def test_a_saved_map_is_found_without_its_ending_but_hides_no_built_in_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    map = warroom.generate_map(4, seed=1)
    for name in ("mine.json", "turborisk.json"):
        map.save(name)
    assert warroom.load_map("mine") == map
    assert len(warroom.load_map("turborisk").territories) == 42


def test_a_generated_map_is_not_saved_under_a_pictures_name(cli, tmp_path):
    assert "is a picture's name" in cli.refusal("map generate --out", tmp_path / "isles.PNG")
    assert not list(tmp_path.iterdir())


def test_drawing_a_map_tells_of_its_missing_picture(cli, tmp_path):
    (path := tmp_path / "land.map").write_text(DOMINATION)
    drawn = cli("map draw", path, "--out", tmp_path / "land.svg")
    assert (drawn.status, "'mask.gif' is not beside the map" in drawn.err) == (0, True)


def test_a_saved_game_keeps_the_shapes_and_needs_no_picture_library(tmp_path):
    warroom.Game(2, map=WHOLE, seed=1).save(path := tmp_path / "game.jsonl")
    code = (
        "import sys, warroom\n"
        "print(warroom.Game.load(sys.argv[1]).map.shapes, 'PIL' in sys.modules)"
    )
    said = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert said.stdout == f"{WHOLE.shapes} False\n"
