"""Sheets with blank rows, further columns, or a column for each player."""

import random
import re

import pytest

from warroom import InputError, load_map, load_position, load_rules
from warroom.formats.loading import parse_position

BOARD = {"Siam": ("Ann", 9), "Indonesia": ("Bob", 3), "India": ("Cy", 4)}
PLAYERS = "Territory,Ann,Bob,Cy\nSiam,9,0,0\nIndia,0,0,4\nIndonesia,0,3,0\n"


def with_column(heading, *cells, rules=None):
    rows = zip(("Brazil,me,12", "Peru,Bob,2", "Argentina,Bob,9"), cells, strict=True)
    text = f"territory,owner,armies,{heading}\n" + "".join(f"{a},{b}\n" for a, b in rows)
    return parse_position(text, rules=rules)


@pytest.mark.parametrize("row", ["Peru,,", "Peru", "Peru, , ", "Peru,,,bunker"])
def test_a_territory_with_blank_cells_is_refused_by_its_line(row):
    with pytest.raises(InputError, match="line 3: Peru has no owner and no armies"):
        parse_position(f"territory,owner,armies\nSiam,me,9\n{row}\nIndia,Bob,2")


@pytest.mark.parametrize(
    "column",
    [
        ("capital", "yes", "yes", ""),
        ("Is capital?", "TRUE", "TRUE", "FALSE"),
        ("Capitals", "1", "x", "0"),
        ("capital of", "me", "bob", "-"),
        ("HQ", "capital", "capital of Bob", "no"),
    ],
)
def test_a_column_of_capitals(column):
    position = with_column(*column, rules="capitals")
    assert [position.map.territories[t] for t in position.capitals] == ["Brazil", "Peru"]


def test_columns_of_modifiers_and_weather():
    position = with_column("bunker,wall,portal", "x,,1", "yes,yes,", "no,,1")
    find = position.map.find
    assert [position.modifiers[find(t)] for t in ("Brazil", "Peru", "Argentina")] == [
        ("bunker",),
        ("bunker", "wall"),
        (),
    ]
    assert position.map.portals == (tuple(sorted((find("Brazil"), find("Argentina")))),)
    frozen = parse_position("territory,owner,armies,frozen\nSiam,me,9,\nJapan,,,yes")
    assert frozen.map.blizzards == (find("Japan"),)


def test_columns_of_cards_and_missions():
    position = with_column(
        "cards,mission", "2 horses,Asia and Africa", "4,", "4,", rules="missions"
    )
    assert position.cards == (2, 4)
    assert [card.kind for card in position.hands[0]] == ["cavalry", "cavalry"]
    assert position.missions[0].continents == ("Asia", "Africa")


@pytest.mark.parametrize(
    ("column", "rules", "said"),
    [
        (("capital", "yes", "", ""), None, "capitals do not count.*--rules capitals"),
        (("capital", "Brasilia", "", ""), None, "capitals do not count"),
        (("mission", "24 territories", "", ""), None, "missions do not count.*--rules missions"),
        (("blizzard", "yes", "", ""), None, "has a blizzard, so it can have no armies"),
        (("portal", "yes", "", ""), None, "leads nowhere"),
        (("capital", "", "yes", "yes"), "capitals", "Bob has one on Peru"),
        (("capital", "Brasilia", "", ""), "capitals", "Unknown player 'Brasilia'"),
        (("bunker", "", "maybe", ""), None, "line 3: under 'bunker': 'maybe' must be yes or no"),
        (("cards", "1", "2", "3"), None, "line 4: .*'Bob' has both '2' and '3'"),
    ],
)
def test_a_further_column_that_cannot_be_used_is_left_out_with_a_caveat(column, rules, said):
    position = with_column(*column, rules=rules)
    assert position == with_column("note", "", "", "", rules=rules)
    (caveat,) = position.seen_by("Bob").caveats
    assert re.search(said, caveat)


def test_cards_do_not_count_under_rules_without_them(tmp_path):
    (tmp_path / "bare.toml").write_text('[game]\ncards = "none"')
    position = with_column("hand", "wild", "", "", rules=load_rules(tmp_path / "bare.toml"))
    assert not position.cards
    assert "cards do not count" in position.caveats[0]


def test_a_heading_that_starts_with_a_hash_is_passed_over():
    assert with_column("# capital", "Brasilia", "Lima", "") == with_column("note", "", "", "")


@pytest.mark.parametrize(
    "text",
    [
        PLAYERS,
        PLAYERS.replace(",0", ",").replace(",", ";"),
        PLAYERS.replace("Territory", ""),
        PLAYERS.replace("Ann", "Ann's armies").replace("Bob", "Bob troops"),
        PLAYERS.replace("Cy\n", "Cy\n-,-,-,-\n"),
        "Friday, late\n" + PLAYERS + "Total,9,3,4\n",
        "Territory,Ann,Bob,Cy,Turn\nSiam,9,0,0,7\nIndia,0,0,4,7\nIndonesia,0,3,0,7",
        "Id,Continent,Land,Ann,Dee,Bob,Cy,Total armies,Remark\n"
        "1,Asia,Siam,9,0,-,-,9,big\n2,Asia,India,-,0,-,4,4,\n3,Australia,Indonesia,-,0,3,-,3,",
    ],
)
def test_a_column_for_each_player(text):
    assert parse_position(text) == load_position(BOARD)


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("Peru,1,2,0", "line 5: Peru has armies under 'Ann' and 'Bob'"),
        ("Peru,0,0,0", "line 5: Peru has no owner"),
        ("Peru,0,two,0", "line 5: The number of armies on Peru"),
        ("Peru,0,0,1,200", "line 5: The row has more cells"),
        ("Perru,0,2,0", "line 5: .*Did you mean 'Peru'"),
        ("Atlantis,,2,", "line 5: Unknown territory 'Atlantis'"),
    ],
)
def test_a_wrong_row_among_players_columns(row, said):
    with pytest.raises(InputError, match=said):
        parse_position(PLAYERS + row)


@pytest.mark.parametrize("heading", ["Territory", ""])
def test_a_misspelt_first_row_is_not_taken_for_the_header(heading):
    with pytest.raises(InputError, match=r"line 2: .*Did you mean 'Siam'"):
        parse_position(PLAYERS.replace("Siam", "Siamm").replace("Territory", heading))


@pytest.mark.parametrize("seed", range(10))
def test_both_layouts_give_the_same_board(seed):
    chance, names = random.Random(seed), ["Red", "Player 2", "Zoë", "neutral"]
    land = [(t, chance.choice(names), chance.randint(1, 2000)) for t in load_map().territories]
    rows = [[t, *(str(n) if name == owner else "" for name in names)] for t, owner, n in land]
    wide = parse_position("\n".join(map("\t".join, [["Country", *names], *rows])))
    owners = ["neutral" if seat is None else wide.players[seat] for seat in wide.owners]
    assert list(zip(wide.map.territories, owners, wide.armies, strict=True)) == land
