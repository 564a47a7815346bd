import dataclasses
import random
import re
from pathlib import Path

import pytest

from warroom import generate_map
from warroom.errors import InputError, LimitError
from warroom.maps.check import check_map
from warroom.maps.loading import load_map, parse_map
from warroom.maps.map import Map
from warroom.maps.missions import Mission

HERE = Path(__file__).parent
DOMINATION = (HERE / "isles.map").read_text("utf-8")
CONQUEST = (HERE / "isles-conquest.map").read_text("utf-8")
LUX = (HERE / "isles.luxb").read_text("utf-8")
CARDS = (HERE / "isles.cards").read_text("utf-8")
ISLES = Map(
    "The Isles",
    ["High Moor", "Ferry", "Côte", "Søndre", "Salt-Marsh"],
    [("North Isle", 3, [0, 1, 2]), ("Søndre", 0, [3, 4])],
    [[1, 2], [0, 2], [0, 1, 3], [2, 4], [3]],
    [(40, 30), (120, 40), (80, 110), (200, 150), (280, 170)],
)
each_format = pytest.mark.parametrize(
    "text", [DOMINATION, CONQUEST, LUX], ids=["dom", "conquest", "lux"]
)


@pytest.fixture
def save(tmp_path):
    def save(text, cards=None, encoding="utf-8"):
        if cards is not None:
            (tmp_path / "isles.cards").write_bytes(cards.encode(encoding))
        (tmp_path / "The Isles.map").write_bytes(text.encode(encoding))
        return tmp_path / "The Isles.map"

    return save


def without_shapes(board):
    return dataclasses.replace(board, shapes=())


def edited(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


@each_format
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "latin-1"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n", " \t\n\n  "])
def test_any_encoding_and_line_end(save, text, encoding, end):
    assert without_shapes(plain := parse_map(text, "The Isles.map")) == ISLES
    text = text.replace("\n", end)
    assert load_map(save(text, encoding=encoding)) == plain
    assert parse_map("\ufeff" + text, "C:\\maps\\The Isles.map") == plain


@each_format
def test_any_case(text):
    assert (
        parse_map(text.upper().removeprefix(LUX.upper().split("\n")[0]), "isles").borders
        == ISLES.borders
    )


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (DOMINATION, "[borders]", "[ Borders ] ; who attacks whom"),
        (DOMINATION, "10 High_Moor 1 40 30", "010\tHigh Moor  1\u00a040.0 30 ; the peak"),
        (DOMINATION, "North_Isle 3 #3366cc", "North Isle +3 light blue"),
        (DOMINATION, "20 30\n30", "20 30 30 20\n[borders]\n30"),
        (DOMINATION, "Søndre 0", "Søndre 0\nAtlantis 9"),
        (DOMINATION, "[files]", "[notes]\nanything\n[files]"),
        *[(DOMINATION, "#3366cc", colour) for colour in ("3368652", "-65536", "255", "0", "0,9,0")],
        (LUX, "<?xml", "\n  <?xml"),
        (LUX, "4,1,3", " 4, 1 ,3,"),
        (LUX, "<title>The Isles</title>", "<description>Fish & chips &amp; peas</description>"),
        (CONQUEST, "[Map]\n", ""),
        (CONQUEST, "Søndre=0\n\n[Territories]", "Søndre = 0,,\n,,,\n[Territories],,,"),
        (CONQUEST, "Ferry,Côte", "Ferry , ,Co\u0302te,,"),
    ],
    ids=lambda value: value[:12],
)
def test_files_as_people_type_them(text, old, new):
    assert parse_map(edited(text, old, new), "The Isles.map") == parse_map(text, "The Isles.map")


@pytest.mark.parametrize(
    ("text", "old", "new", "line", "cause"),
    [
        (DOMINATION, "Isle 3", "Isle three", 9, "one number as its bonus"),
        (DOMINATION, "Isle 3", "Isle 2 3", 9, "one number as its bonus"),
        (DOMINATION, "Isle 3", "Isle -1001", 9, "at least -1,000"),
        (DOMINATION, "Isle 3", "Isle 2.5", 9, "fraction"),
        (DOMINATION, "Isle 3", "Isle 1001", 9, "limit of 1,000"),
        (DOMINATION, "20 Ferry 1", "10 Ferry 1", 14, "already used on line 13"),
        (DOMINATION, "20 Ferry 1", "x Ferry 1", 14, "id must be a whole number"),
        (DOMINATION, "Ferry 1", "Ferry 3", 14, "count from 1 to 2"),
        (DOMINATION, "Ferry 1", "Ferry 0", 14, "count from 1 to 2"),
        (DOMINATION, "Ferry 1 120 40", "Ferry 1 120", 14, "needs an id"),
        (DOMINATION, "Ferry 1 120 40", "Ferry 1 120 nan", 14, "must be a number"),
        (DOMINATION, "Ferry 1 120 40", "Ferry 1", 14, "no x and y"),
        (DOMINATION, "Ferry", "F" * 101, 14, "limit of 100"),
        (DOMINATION, "Ferry", "_", 14, "blank"),
        (DOMINATION, "50 40\n", "50 41\n", 25, "No territory has the id 41"),
        (DOMINATION, "50 40\n", "51 40\n", 25, "No territory has the id 51"),
        (DOMINATION, " 40\n40 30 50", "\n40 50", 16, "separate pieces.*'Søndre' and 'Salt-Marsh'"),
        (DOMINATION, "[borders]", "[boarders]", 19, r"Write \[borders\]"),
        (DOMINATION, "[countries]", "[countries", 12, r"Write \[countries\]"),
        (DOMINATION, DOMINATION[DOMINATION.index("[borders]") :], "", 17, r"without a \[borders"),
        (DOMINATION, DOMINATION[DOMINATION.index("10 20 30") :], "", 19, "nothing under"),
        (CONQUEST, "Isle=3", "Isle 3", 5, "a name and a bonus"),
        (CONQUEST, "Isle=3", "Isle=", 5, "whole number"),
        (CONQUEST, "Isle=3", "Isle=" + "9" * 200 + "x", 5, "whole number up to 1,000"),
        (CONQUEST, "Søndre=0", "north isle=0", 6, "already on line 5"),
        (CONQUEST, "Ferry,120", "high moor,120", 10, "already on line 9"),
        (CONQUEST, "Ferry,120,40", "Ferry,120", 10, "must be a number"),
        (CONQUEST, "north isle", "Nort Isle", 10, "Did you mean 'North Isle'"),
        (CONQUEST, "HIGH MOOR", "Hihg Moor", 10, "Did you mean 'High Moor'"),
        (CONQUEST, "170,Søndre,Søndre", "170", 14, "needs a name, x, y"),
        (CONQUEST, "Salt-Marsh\n", "Salt-Marsh\nRock,1,1,Søndre\n", 14, "separate pieces"),
        (CONQUEST, "[Territories]", "[Teritories]", 8, r"Write \[territories\]"),
        (CONQUEST, CONQUEST[CONQUEST.index("Ferry,Côte") :], "", 9, "at least 2"),
        (CONQUEST, CONQUEST, "", 1, "empty"),
        (CONQUEST, CONQUEST, "\x89PNG\0\0", 1, "not a map"),
        (CARDS, "", "", 1, "cards file"),
        (DOMINATION, "Isle 3", "Isle 2 300 4", 9, "one number as its bonus"),
        (LUX, "<bonus>0</bonus>", "", 12, "no <bonus>"),
        (LUX, "<id>1</id>", "", 9, "no <id>"),
        (LUX, "<id>1</id>", "<id>4</id>", 9, "already used on line 8"),
        (LUX, "4,1,3", "4,1,7", 10, "No territory has the id 7"),
        (LUX, "200,50<", "200<", 15, "must be pairs"),
        (LUX, "200,50<", "200,nan<", 15, "must be a number"),
        (LUX, "Ferry</name>", "Ferry", 9, "XML is broken: mismatched tag"),
        (LUX, "Ferry", "&ferry;", 9, "XML is broken: undefined entity"),
        (LUX, "<luxboard>", '<!DOCTYPE a [<!ENTITY b "bb">]><luxboard>', 2, "DOCTYPE"),
        (LUX, "<luxboard>", '<!DOCTYPE a SYSTEM "isles.cards"><luxboard>', 2, "DOCTYPE"),
        (LUX, LUX, "\n<luxboard/>", 2, "no <continent>"),
        (LUX, LUX, "<map><territory><borders/></territory></map>", 1, "a Conquer Club map.*build"),
        (LUX, LUX, "[Map]\nDesc=A\n[Territory_1]\nName=B", 1, "a TurboRisk map.*build"),
    ],
    ids=lambda value: ascii(value)[1:20],
)
@pytest.mark.parametrize("end", ["\n", "\r"], ids=["lf", "cr"])
def test_a_broken_map_gets_its_line_and_cause(save, text, old, new, line, cause, end):
    text = edited(text, old, new).replace("\n", end)
    for read in (lambda: load_map(save(text)), lambda: parse_map(text, "The Isles.map")):
        with pytest.raises(InputError, match=rf"The Isles\.map, line {line}: .*{cause}"):
            read()


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("20 10\n", "", "One-way border: 'High Moor' can attack 'Ferry', but"),
        ("50 40\n", "", "No border leads out of 'Salt-Marsh'"),
        ("40 30 50", "40 30", "No border leads into 'Salt-Marsh'"),
        ("50 40\n", "50 40 50\n", "Line 25: 'Salt-Marsh' lists itself"),
        ("Søndre 0", "Søndre 0\nAtlantis 9", "Line 11: The continent 'Atlantis' has no"),
        ("Ferry 1", "Ferry 2", "The continent 'Søndre' is in 2 pieces"),
        ("[files]", "[notes]\n[files]", "Line 4: The section '[notes]' is skipped"),
        ("Ferry", "côte", "Line 14: The name 'côte' is repeated"),
    ],
)
def test_warnings(save, old, new, warning):
    assert check_map(save(DOMINATION, CARDS)).warnings == ()
    assert warning in check_map(save(edited(DOMINATION, old, new), CARDS)).warnings[0]


def test_repeated_names_get_their_ids():
    text = DOMINATION.replace("Ferry", "Sea").replace("Côte", "SEA").replace("North_Isle", "Søndre")
    board = parse_map(text, "isles")
    assert board.territories[1:3] == ("Sea (20)", "SEA (30)")
    assert [continent.name for continent in board.continents] == ["Søndre (1)", "Søndre (2)"]
    with pytest.raises(InputError, match=r"could be 'Sea \(20\)' or 'SEA \(30\)'"):
        board.find("sea")
    clash = parse_map(text.replace("High_Moor", "Sea_(20)"), "isles")
    assert clash.territories[:3] == ("Sea (20)", "Sea (20.2)", "SEA (30)")


@pytest.mark.parametrize("place", ["", " 0 0"])
def test_a_map_without_places_is_drawn_in_a_ring(save, place):
    check = check_map(save(re.sub(r"(?m)^(\d+ \D+ \d) \d+ \d+$", rf"\1{place}", DOMINATION), CARDS))
    assert len(set(check.map.points)) == 5
    assert ["ring" in warning for warning in check.warnings] == [True]


def test_names_stay_text():
    board = parse_map(DOMINATION.replace("Ferry", "\x1b[2J<b>"), "isles")
    assert board.territories[1] == "\\x1b[2J<b>"
    assert parse_map(CONQUEST, "classic.map").name != load_map().name


def test_the_cards_beside_a_map(save):
    deck = (
        *zip(
            ["artillery"] * 2 + ["infantry", "cavalry", "infantry"], ISLES.territories, strict=True
        ),
        ("wild", None),
    )
    assert load_map(save(DOMINATION, CARDS.upper(), "utf-16")).cards == deck
    assert load_map(save(DOMINATION.replace("isles.cards", "C:\\Maps\\ISLES.Cards"))).cards == deck
    unnamed = save(DOMINATION.replace("crd isles.cards", ""))
    assert load_map(unnamed).cards == ISLES.cards
    assert load_map(unnamed.rename(unnamed.with_name("isles.map"))).cards == deck
    short = check_map(save(DOMINATION, CARDS.replace("Cannon 20", "")))
    assert short.warnings == ("Line 14: 'Ferry' has no card in 'isles.cards'.",)


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        (None, "is not beside the map"),
        ("", "without a [cards] section"),
        (CARDS.replace("Cannon 20", "Tank 20"), "line 3: A card is"),
        (CARDS.replace("Cannon 20", "Cannon"), "line 3: A card is"),
        (CARDS.replace("Cannon 20", "Cannon 21"), "line 3: No territory has the id 21"),
        ("[cards]\nwildcard", "at least 3"),
        ("[cards]" + "\nwildcard" * 10_001, "limit of 10,000"),
    ],
    ids=range(7),
)
def test_missing_or_broken_cards_are_a_warning(save, cards, cause):
    check = check_map(save(DOMINATION, cards))
    assert check.map == ISLES
    assert [cause in warning for warning in check.warnings] == [True]


def test_cards_are_looked_for_nowhere_else(tmp_path, monkeypatch):
    (tmp_path / "isles.cards").write_text(CARDS)
    inner = tmp_path / "inner" / "isles.map"
    inner.parent.mkdir()
    monkeypatch.chdir(tmp_path)
    for name in ("isles.cards", "../isles.cards", str(tmp_path / "isles.cards"), "..", "a\0b"):
        inner.write_text(DOMINATION.replace("isles.cards", name), "utf-8")
        assert load_map(inner) == ISLES
    assert parse_map(DOMINATION, str(tmp_path / "isles.map")) == ISLES


def as_files(borders, homes):
    """The text of a map in Domination's format and in Conquest's."""
    continents = range(max(homes) + 1)
    domination = [
        "[continents]",
        *(f"Realm_{home} 2" for home in continents),
        "[countries]",
        *(f"{n + 1} Land_{n} {home + 1} {n} {home}" for n, home in enumerate(homes)),
        "[borders]",
        *(" ".join(str(m + 1) for m in (n, *near)) for n, near in enumerate(borders)),
    ]
    conquest = ["[Continents]", *(f"Realm {home}=2" for home in continents), "[Territories]"]
    for n, home in enumerate(homes):
        near = ",".join(f"Land {m}" for m in borders[n])
        conquest.append(f"Land {n},{n},{home},Realm {home},{near}")
    return "\n".join(domination), "\n".join(conquest)


def chain(size):
    """As deep as a map can be, and it may be larger than any."""
    return tuple(tuple(m for m in (n - 1, n + 1) if 0 <= m < size) for n in range(size)), [0] * size


def world(size):
    board = generate_map(size, seed=1)
    return board.borders, [n for n, home in enumerate(board.continents) for _ in home.territories]


@pytest.mark.parametrize(("form", "size"), [(world, 1200), (chain, 5000)])
def test_large_maps(save, form, size):
    borders, homes = form(size)
    domination, conquest = as_files(borders, homes)
    check = check_map(save(domination))
    assert check.map == load_map(save(conquest))
    assert check.map.borders == borders
    assert (check.territories, check.continents, check.warnings) == (size, len(set(homes)), ())
    assert check.borders == sum(map(len, borders))
    assert check.map.find("land_1111") == 1111


def test_limits(save):
    for text in as_files(*chain(5001)):
        with pytest.raises(LimitError, match=r"line 5004: .* 5,000 territories"):
            parse_map(text, "long")
    with pytest.raises(LimitError, match=r"line 26: .* 100,000 borders"):
        parse_map(DOMINATION + "10" + " 20" * 100_000, "dense")
    with pytest.raises(LimitError, match="200,000 lines"):
        parse_map("\n" * 200_000 + DOMINATION, "tall")
    for read in (lambda text: parse_map(text, "big"), lambda text: load_map(save(text))):
        with pytest.raises(LimitError, match="5,000,000"):
            read(DOMINATION + " " * 5_000_000)


def test_many_warnings_are_counted():
    board = load_map()
    ring = dataclasses.replace(board, borders=[[(n + 1) % 42, (n + 2) % 42] for n in range(42)])
    assert check_map(ring).warnings[50:] == ("That is the first 50 of 84 one-way borders.",)


@each_format
def test_mangled_files_load_or_name_a_line(text):
    rng = random.Random(1)
    words = re.findall(r"\w+|.|\n", text)
    junk = [*words, "", "\0", "\x85", "\ud800", "²", "-", "1e999", "9" * 5000, "[", ";", "=", ","]
    loaded = 0
    for _ in range(400):
        mangled = list(words)
        for _ in range(rng.randint(1, 3)):
            mangled[rng.randrange(len(words))] = rng.choice(junk)
        try:
            board = parse_map("".join(mangled), "isles")
        except InputError as error:
            assert re.match(r"isles, line \d+: ", str(error))
        else:
            loaded += 1
            assert Map.from_dict(board.to_dict()) == board
    assert 10 < loaded < 390


def test_the_command(cli):
    for name in ("isles.map", "isles-conquest.map", "isles"):
        answer = cli.json("map check", HERE / name)
        counts = [answer[key] for key in ("territories", "continents", "borders", "shapes")]
        assert counts == [5, 2, 10, 0]
        lacking = ["The picture 'isles.bmp' is not beside the map"] if "conquest" in name else []
        assert [warning.split(". ")[0] for warning in answer["warnings"]] == lacking
    assert "42 territories, 6 continents and 83 borders" in cli.text("map check classic")
    assert cli.json("map check classic")["borders"] == 166


def test_the_commands_refusals(cli, save, tmp_path):
    assert "line 25" in cli.refusal("map check", save(edited(DOMINATION, "50 40\n", "50 41")))
    assert "map check FILE" in cli.refusal("map classic")
    assert "map check FILE" in cli.refusal("map check")
    assert "Give classic" in cli.refusal("map check clasic")
    assert "Cannot read" in cli.refusal("map check", tmp_path / "absent.map")
    assert "is a folder" in cli.refusal("map check", tmp_path)


def test_a_lux_map_has_a_limit_on_its_elements():
    with pytest.raises(LimitError, match=r"line 18: .*200,000 elements"):
        parse_map(edited(LUX, "<line>", "<a>" * 200_000), "isles")


def test_a_lux_map_needs_no_names():
    board = parse_map(re.sub(r"<(continent)?name>[^<]*</(continent)?name>", "", LUX), "isles")
    assert board.territories[:2] == ("Territory 4", "Territory 1")
    assert [continent.name for continent in board.continents] == ["Continent 1", "Continent 2"]


@each_format
def test_a_negative_bonus_is_kept(save, text):
    check = check_map(save(re.sub(r"(Isle[ =]|<bonus>)3", r"\1-2", text)))
    assert check.map.continents[0].bonus == -2
    assert re.search(r"North Isle +3 +-2", str(check))


@pytest.mark.parametrize(
    ("line", "mission", "rule"),
    [
        ("0\t0 0\t2 1 0\tA; b", ("A; b", None, 0, 1, ("Søndre", "North Isle")), "Hold Søndre and"),
        ("0 0 0 2 * 0 A", ("A", None, 0, 1, ("Søndre",), 2), "Hold Søndre and any 1 other"),
        ("0 0 0 * 2 0 A", ("A", None, 0, 1, ("Søndre",)), "Hold Søndre."),
        ("0 0 0 * * 0 A", ("A", None, 0, 1, (), 2), "Hold any 2 continents."),
        ("0 4 2 0 1 * A", ("A", None, 4, 2), "Hold 4 territories with 2 armies"),
        ("3 4 0 0 0 0", ("Destroy PLAYER3.", 2), "Destroy PLAYER3."),
    ],
)
def test_missions_are_read_and_listed(save, line, mission, rule):
    check = check_map(save(DOMINATION, f"{CARDS}\n{line}"))
    assert check.map.missions[1:] == (Mission(*mission),)
    listed = check.to_dict()["missions"][1]
    assert (listed["text"], listed["rule"][: len(rule)]) == (mission[0], rule)
    assert f"2. {rule}" in str(check)
    assert "Its card says: Take the north." in str(check)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0 0 0 1", "A mission needs"),
        ("0 0 0 1 Take it all", "continent must be a whole number"),
        ("0 0 0 3 0 0 A", "no continent 3"),
        ("0 0 0 4 0 0 A", "no continent 4"),
        ("-1 0 0 0 0 0 A", "negative"),
        ("0 5001 1 0 0 0 A", "from 0 to 5,000"),
        ("0 1 1 0 0 0 " + "A" * 1001, "at most 1,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_mission_is_only_a_warning(save, line, cause):
    text = edited(DOMINATION, "Søndre 0", "Søndre 0\nAtlantis 9")
    check = check_map(save(text, edited(CARDS, "[missions]", f"[missions]\n{line}")))
    assert [mission.text for mission in check.map.missions] == ["Take the north."]
    assert re.search(f"line 10 of 'isles.cards' is left out.*{cause}", "\n".join(check.warnings))


def test_too_many_and_too_large_missions_are_warned_of(save):
    check = check_map(save(DOMINATION, CARDS + "\n0 6 1 0 0 0 A" * 1000))
    assert len(check.map.missions) == 1000
    assert "Mission 2 asks for more territories" in check.warnings[0]
    assert "past the limit of 1,000" in check.warnings[-1]
