"""Who is in which team on a position sheet."""

import pytest

import warroom
from warroom.formats.loading import parse_position

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
# Of three pairs, Bob and Cy have fallen. The order of the rest would pair Ann with Ed.
FOUR_LEFT = "Siam,Ann,9,red\nIndia,Di,3,Red\nChina,Ed,2,blue\nIndonesia,Flo,2,green\n"


def sheet(rows, header="territory,owner,armies,team", rules="doubles"):
    return parse_position(f"{header}\n{rows}", rules=rules)


def teams(position):
    count = len(position.players) // position.rules.game.team_size
    return [position.players[first::count] for first in range(count)]


def test_a_column_names_the_teams_and_their_fallen_get_seats():
    position = sheet(FOUR_LEFT + "Peru,neutral,3,neutral\n")
    assert teams(position) == [("Ann", "Di"), ("Ed", "Fallen"), ("Flo", "Fallen")]
    assert position.players[position.owners[position.map.find("India")]] == "Di"
    with pytest.raises(warroom.InputError, match="teammate"):
        warroom.plan_attack(position, "Ann", take="India")
    assert parse_position(position.to_csv(), rules="doubles").owners == position.owners


@pytest.mark.parametrize("rules", ["doubles", "doubles,fog", "doubles,capitals"])
@pytest.mark.parametrize(
    ("header", "told"),
    [
        ("territory,owner,armies,note", "The teams are taken to be Ann and Ed against Di and Flo,"),
        ("territory,owner,armies,team", "The teams are Ann and Di against Ed and Fallen"),
    ],
)
def test_every_answer_states_the_teams(rules, header, told):
    position = sheet(FOUR_LEFT + "Peru,?,?\n" * ("fog" in rules), header, rules)
    for answer in (
        position,
        warroom.plan_attack(position, "Ann", take="Indonesia", effort=0.01),
        warroom.guard(position, "Ann", "Siam", 1, effort=0.01),
        warroom.analyse(position, player="Ann", effort=0),
        position.game(seed=1),
    ):
        assert any(caveat.startswith(told) for caveat in answer.caveats), type(answer)


@pytest.mark.parametrize("rules", ["doubles", "triples", "doubles,fog", "doubles,capitals"])
def test_the_fallen_keep_their_seats_through_a_sheet(rules):
    tried = 0
    for seed in range(6):
        game = warroom.Game(NAMES, rules=rules, seed=seed).run("greedy", turns=1)
        while not game.over and len(set(game.position().owners)) > 4:
            game.run("greedy", turns=1)
        if game.over:
            continue
        seen = game.view(game.mover).position()
        back = parse_position(seen.to_csv(), rules=rules)
        assert (back.players, back.capitals) == (seen.players, seen.capitals)
        assert back.to_csv() == seen.to_csv()
        assert set(back.game(seed=1).position().owners) == set(game.position().owners)
        tried += 1
    assert tried


def test_without_teams_the_column_and_the_fallen_do_not_count():
    position = sheet("out,Bob,0,blue\n" + FOUR_LEFT, rules="classic")
    assert (position.players, position.caveats) == (("Ann", "Di", "Ed", "Flo"), ())


def test_a_player_wholly_in_fog_has_a_team_and_cards():
    rows = "Siam,Ann,9,a\nIndia,Cy,2,a\nChina,Bob,1,b\n?,Di,?,b,4\nPeru,?,?,?\n"
    position = sheet(rows, "territory,owner,armies,team,cards", "doubles,fog")
    assert (teams(position), position.cards) == ([("Ann", "Cy"), ("Bob", "Di")], (0, 0, 0, 4))


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        (FOUR_LEFT.replace("blue", "red"), "The team 'red' has more than the 2 players"),
        (FOUR_LEFT.replace("blue", ""), "'Ed' has no team"),
    ],
)
def test_teams_that_cannot_be_are_not_passed_over_in_silence(rows, why):
    assumed, unused = sheet(rows).caveats
    assert "taken to be Ann and Ed" in assumed
    assert why in unused


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ("Siam,Ann,9\nIndia,Bob,3\nChina,Di,2\n", "a row such as out,Bob,0"),
        (FOUR_LEFT + "out,Ed,0\n", "'Ed' is given as out, but holds land"),
    ],
)
def test_refusals(rows, why):
    with pytest.raises(warroom.InputError, match=why):
        sheet(rows)


def test_a_sheet_of_conquer_clubs_cities_is_pointed_to_its_map_once():
    with pytest.raises(warroom.InputError, match="Choose the map conquer-club") as refusal:
        sheet("Tokyo,Ann,3\nLima,Bob,2\nSiam,Bob,x\nPerth,Bob,2\n", rules="classic")
    assert str(refusal.value).count("conquer-club") == 1
    assert "armies on Siam" in str(refusal.value)
