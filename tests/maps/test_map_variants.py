"""Map files that leave things out, and what a game then says."""

import json

import pytest

from warroom import Game, InputError, load_map
from warroom.cli.main import run
from warroom.maps.loading import parse_map

DOMINATION = """[files]\ncrd hills.cards\n[continents]\nUpland 2 {}\nLowland 1 red
[countries]\n1 Crag 1\n2 Tarn 1\n3 Fen 2\n4 Mire 2\n[borders]\n1 2\n2 1 3\n3 2 4\n4 3\n"""
CONQUEST = """[Continents]\n{0}=2\nLowland=1\n[Territories]
Crag,{1}{0},Tarn\nTarn,{1}{0},Crag,Fen\nFen,{1}Lowland,Tarn\n"""


@pytest.mark.parametrize("colour", ["0", "000", "000000", "00255", "001122", "255", "0,0,0"])
def test_a_colour_of_digits(colour):
    assert parse_map(DOMINATION.format(colour), "hills").continents[0][:2] == ("Upland", 2)


@pytest.mark.parametrize("place", ["", ",,", "0,0,", "1,1,"])
@pytest.mark.parametrize("continent", ["Upland", "1"])
def test_a_conquest_map_needs_no_coordinates(continent, place):
    board = parse_map(CONQUEST.format(continent, place), "hills")
    assert board.borders == ((1,), (0, 2), (1,))
    assert board.continents == ((continent, 2, (0, 1)), ("Lowland", 1, (2,)))
    assert len(set(board.points)) == 3


def test_a_misspelt_continent_is_not_taken_for_a_coordinate():
    with pytest.raises(InputError, match=r"line 5: .*Did you mean 'Upland'"):
        parse_map(CONQUEST.format("Upland", "").replace("Crag,Upland", "Crag,Uplant"), "hills")


def test_games_say_that_the_cards_file_is_missing(tmp_path, capsys):
    path, said = tmp_path / "hills.map", "The cards file 'hills.cards' is not beside the map."
    path.write_text(DOMINATION.format("blue"))
    assert said in str(Game(2, map=path)).split("\n\n")[1]
    words = ["greedy", "random", "--map", str(path), "--seed", "1"]
    for command in (["game"], *([name, "--games", "4"] for name in ("tournament", "compare"))):
        assert run([*command, *words]) == 0
        assert said in capsys.readouterr().out.split("\n\n")[1]
        assert run([*command, *words, "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["caveats"][0].startswith(said)
    for table in ("--csv", "--each"):
        assert run(["tournament", "--games", "4", *words, table]) == 0
        printed = capsys.readouterr()
        assert said in printed.err
        assert said not in printed.out
    (tmp_path / "hills.cards").write_text("[cards]\nInfantry 1\nCavalry 2\nCannon 3\nwildcard")
    assert load_map(path).caveats == ()
