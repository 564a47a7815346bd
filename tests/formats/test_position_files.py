import contextlib
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from warroom.errors import InputError, LimitError
from warroom.formats.loading import load_position, parse_position

PLAIN = load_position({"Siam": ("me", 9), "New Guinea": ("Bob", 1200), "India": (None, 2)})
FORTS = load_position({"Siam": ("me", "9:leader"), "India": ("Bob", 2, "capital,wall")})
HEADER = "territory,owner,armies\n"
ROWS = "Siam,me,9\nNew Guinea,Bob,1200\nIndia,neutral,2\n"
TABLE = HEADER + ROWS


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        ROWS,
        *(
            text.replace(",", mark)
            for mark in (";", "\t", " | ", "   ", " , ")
            for text in (TABLE, ROWS)
        ),
        "sep=;\n" + TABLE.replace(",", ";"),
        "sep=:\n" + ROWS.replace(",", ":"),
        "Friday's game, turn 7\n,,\n\n" + TABLE + "\n,,\n",
        "Armies, by territory\nGame;3\n" + TABLE.replace(",", ";"),
        "Friday's game\n\n" + ROWS,
        "Gebiet,Spieler,Armeen\n" + ROWS,
        "Country,Player,Troops\n" + ROWS,
        "Territory name,Owned by,No. of armies (now)\n" + ROWS,
        "ARMIES,Owner,territory\n9,me,SIAM\n1200,Bob,new_guinea\n2,Neutral,india",
        "9,Siam,me\n1200,New Guinea,Bob\n2,India,-",
        ",Siam,me,9\n,New Guinea,Bob,1200\n,India,nobody,2",
        ',continent,name,colour,player,armies,notes\n0,Asia,Siam,red,me,9,"a,\nb"\n'
        "1,Australia,New Guinea,blue,Bob,1200\n2,Asia,India,,neutral,2,7",
        HEADER + '"Siam", "me", "9.0"\nNew Guinea,Bob,"1,200"\n“India”,NEUTRAL,2 armies',
        HEADER + "Siam,me,9\nNew Guinea,Bob,1,200\nIndia,neutral,2",
        "territory,armies,owner\nSiam,9,me\nNew Guinea,1,200,Bob\nIndia,2,neutral",
        "territory;owner;armies\nSiam;me;9,00\nNew Guinea;Bob;1 200\nIndia;neutral;2,0",
        "".join(f'"{line}"\n' for line in TABLE.splitlines()),
        "| territory | owner | armies |\n|---|---|--:|\n"
        + "".join(f"| {line.replace(',', ' | ')} |\n" for line in ROWS.splitlines()),
        TABLE + "Total,,1211\n",
        TABLE + ",,1211\n",
        TABLE + ",Total,1211\nBob total,,1200\nSaved on Friday\n# Peru,me,3\n",
        HEADER + "Asia,,\nSiam,me,9 ,# my stack\n" + HEADER + ROWS.partition("\n")[2],
        TABLE + "Brazil,,0\nJapan,-,-\n",
        "territory,owner,armies,,\nSiam,me,9,,big one\nNew Guinea,Bob,1200,,\nIndia,neutral,2,,",
        "Siam,me,9\n" + HEADER + ROWS.partition("\n")[2],
        str(PLAIN).rpartition("\n")[0],
    ],
)
def test_tables_as_people_save_them(text):
    assert parse_position(text) == PLAIN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings(tmp_path, encoding, end):
    path = tmp_path / "board.csv"
    path.write_bytes(TABLE.replace("Bob", "Zoë").replace("\n", end).encode(encoding))
    position = load_position(path)
    assert (position.players, position.armies) == (("me", "Zoë"), PLAIN.armies)
    assert parse_position(path.read_bytes()) == position


@pytest.mark.parametrize(
    "text",
    [
        'territory,owner,armies,modifiers\nSiam,me,9,Leader\nIndia,Bob,2,"capital, wall"',
        "territory,owner,armies,modifiers\nSiam,me,9,leader\nIndia,Bob,2,capital,wall",
        "territory,owner,armies,modifiers\nSiam,me,9:leader,-\nIndia,Bob,2,capital wall",
        "territory,mods,owner,armies\nSiam,leader,me,9\nIndia,capital,wall,Bob,2",
        "territory,armies,owner\nSiam,9:leader,me\nIndia,2:capital,wall,Bob",
        HEADER + "Siam,me,9:leader\nIndia,Bob,2:capital,wall",
        "Siam,me,9,leader\nIndia,Bob,2,capital,wall",
        "Siam\tme\t9\tleader\nIndia\tBob\t2\tcapital + wall",
    ],
)
def test_modifiers(text):
    assert parse_position(text) == FORTS


def test_an_owner_is_one_player_in_any_case():
    position = parse_position("Siam,Bob,1\nIndia, BOB ,1\nChina,bob.,1\nPeru,Bobby,1")
    assert position.players == ("Bob", "Bobby")


def test_numbered_owners_without_a_header_follow_the_usual_order():
    position = parse_position("Siam,1,9\nIndia,2,4")
    assert (position.players, sum(position.armies)) == (("1", "2"), 13)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "\nSaim,me,9", "line 3: Unknown territory 'Saim'. Did you mean 'Siam'"),
        ("Indonesa,me,9\n" + ROWS, "line 1: .*Did you mean 'Indonesia'"),
        ("Indonesa,me,nine\n" + ROWS, "line 1: .*Did you mean 'Indonesia'"),
        ("Peru,me,1\nIndonesa,,\n" + TABLE, "line 2: .*Did you mean 'Indonesia'"),
        (TABLE + "Indonesa,,", "line 5: .*Did you mean 'Indonesia'"),
        (TABLE + "Atlantis,me,3", "line 5: Unknown territory 'Atlantis'"),
        (TABLE + "Atlantis,me,", "line 5: Unknown territory 'Atlantis'"),
        (TABLE + "Australia,me,3", "line 5: 'Australia' is a continent"),
        (TABLE + "SIAM,Bob,2", "line 5: Siam is listed twice, first on line 2"),
        (TABLE + "Peru;me;3", "line 5: 'Peru;me;3' is all in one cell"),
        (TABLE + "Peru me 3", "line 5: 'Peru me 3' is all in one cell"),
        (TABLE + ",me,3", "line 5: The row has no territory"),
        (TABLE + ",,7", "line 5: The row has no territory"),
        (HEADER + "Siam,me,nine", "line 2: .*whole number such as 12"),
        (HEADER + "Siam,me,2.5", "line 2: .*fraction"),
        (HEADER + "Siam,me,2,5", "line 2: The cell '5' is in no named column"),
        (HEADER + "Siam,me,1.200", "line 2: .*write 1200"),
        (HEADER + "Siam,me,-2", "line 2: .*negative"),
        (HEADER + "Siam,me,0", "line 2: Siam has an owner but 0 armies"),
        (HEADER + "Siam,me", "line 2: Siam has no number of armies"),
        (HEADER + "Siam,,3", "line 2: Siam has armies but no owner"),
        (HEADER + "Siam,me,3:bunkr", "line 2: .*Did you mean 'bunker'"),
        (HEADER + "Siam,me,3,bunkr", "line 2: .*Did you mean 'bunker'"),
        (HEADER + "Siam,me,3:dice=1,dice=3", "line 2: .*contradict"),
        ('territory,owner,armies,notes\nSiam,me,9,"big\nIndia,Bob,2', "line 2: .*never closes"),
        ("territory,armies\nSiam,9", "line 1: The header has no column owner"),
        ("territory,onwer,armies\nSiam,me,9", "rename 'onwer'"),
        ("territory,owner,armies,Armies\nSiam,me,9,8", "Columns 3 and 4 are each headed"),
        (HEADER, "has no armies"),
        (" \n", "It is empty"),
        ("Dear Ann,\nhello", "neither a saved game nor a table"),
        ('{"format": "warroom-game"}', "line 1"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        parse_position(text)


def test_limits():
    names = PLAIN.map.territories
    for text, message in [
        ("".join(f"{name},P{n},1\n" for n, name in enumerate(names)), "line 11: .*limit of 10"),
        (HEADER + "Siam,me,1e16", "past the limit"),
        (TABLE + "\n" * 2_000_000, "2,000,000 characters"),
        (TABLE + "# note\n" * 1001, "limit of 1,000"),
    ]:
        with pytest.raises(LimitError, match=message):
            parse_position(text)


def test_a_workbook_is_named_as_one(tmp_path):
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as book:
        book.writestr("xl/workbook.xml", "<workbook/>")
    for data in (zipped.getvalue(), b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)):
        (tmp_path / "board.xlsx").write_bytes(data)
        with pytest.raises(InputError, match=r"board\.xlsx: It is a workbook.*Save As"):
            load_position(tmp_path / "board.xlsx")


def test_text_from_a_page_names_no_file(tmp_path):
    (tmp_path / "house.toml").write_text("")
    (tmp_path / "board.csv").write_text(TABLE)
    assert parse_position(TABLE, rules="dutch").rules.name == "dutch"
    with pytest.raises(InputError, match="Unknown preset"):
        parse_position(TABLE, rules=str(tmp_path / "house.toml"))
    with pytest.raises(InputError, match="neither a saved game"):
        parse_position(str(tmp_path / "board.csv"))
    with pytest.raises(InputError, match="as a Map"):
        parse_position(TABLE, map="isles.map")


PIECES = [*TABLE.replace("\n", ",").split(","), *',,,;\t\n\n\n":#| \0', "wall", "sep=", "Total"]


@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(["", HEADER, TABLE]))
def test_a_jumble_is_read_or_refused(pieces, start):
    with contextlib.suppress(InputError):
        position = parse_position(start + "".join(pieces))
        assert parse_position(position.to_csv()) == position
