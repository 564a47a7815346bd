"""The slips that a newcomer makes are forgiven, or named for what they are."""

import pytest

import warroom
from warroom.errors import IllegalMoveError, InputError
from warroom.formats.loading import parse_position
from warroom.game.story import told

BOARD = "territory,owner,armies\nBrazil,Zoë,9\nArgentina,Zoë,1\nPeru,{},2\nVenezuela,José,1\n"


def board(owner="José"):
    return parse_position(BOARD.format(owner))


@pytest.mark.parametrize("slip", ["Zoe", "Zoee", "Zeo"])
def test_a_misspelt_owner_is_queried_at_the_top_of_the_answer(slip):
    position = board(slip)
    assert position.players == ("Zoë", slip, "José")
    (query,) = position.caveats
    assert query.startswith(f"Are '{slip}' and 'Zoë' the same player?")
    assert warroom.plan_attack(position, "Zoë", take="Peru").caveats[0] == query
    assert position.game(seed=1).to_dict()["caveats"] == [query]
    assert "same player?" in str(position)


@pytest.mark.parametrize(
    "names", [("Player 1", "Player 2"), ("p12", "p21"), ("Team A", "Team B"), ("Green", "Grey")]
)
def test_names_that_are_alike_on_purpose_are_not_queried(names):
    assert not warroom.load_position({"Peru": (names[0], 1), "Siam": (names[1], 1)}).caveats


def test_owners_of_several_territories_are_queried_only_over_accents():
    rows = "Brazil,Zoë,9\nArgentina,Zoë,1\nPeru,{0},2\nVenezuela,{0},1"
    assert parse_position(rows.format("Zoe")).caveats
    assert not parse_position(rows.format("Zoey")).caveats


def test_a_player_is_found_without_accents_unless_they_tell_two_apart():
    assert warroom.plan_attack(board(), "zoe", eliminate="jose").win > 0.5
    assert [board("Zoe").find_player(name) for name in ("zoë", "zoe")] == [0, 1]
    with pytest.raises(InputError, match="Unknown player 'zoe'"):
        board("Zoé").find_player("zoe")


def test_a_column_that_cannot_be_used_leaves_the_others_in_force():
    position = parse_position(
        "territory,owner,armies,cards,bunker,capital\n"
        "Peru,Ann,2,infantry,yes,yes\nBrazil,Ann,2,cavalry,,\nSiam,Bob,2,,,"
    )
    assert position.modifiers[position.map.find("Peru")] == ("bunker",)
    capitals, cards = position.caveats
    assert "capitals do not count" in capitals
    assert "'cards' does not count" in cards


def test_a_fault_in_the_usual_columns_is_still_refused():
    with pytest.raises(InputError, match="Perru"):
        parse_position("territory,owner,armies,capital\nPerru,Ann,2,yes\nSiam,Bob,2,")


def test_placing_with_no_armies_says_that_none_are_left():
    with pytest.raises(IllegalMoveError, match="no armies left to place"):
        board().game("Zoë", dice="real").play("place 5 on Brazil")


def test_a_view_is_found_by_name():
    game = warroom.Game(["Ann", "Zoë"], seed=1)
    assert [game.view(name).me for name in ("Ann", "Zoë", "zoe", "1")] == [0, 1, 1, 1]
    with pytest.raises(InputError, match="name of seats 0 and 1"):
        warroom.Game(["Ann", "Ann"]).view("Ann")


def test_faces_given_as_rolls_are_told_to_be_losses():
    with pytest.raises(InputError, match="losses, and not the faces"):
        board().game("Zoë", dice="real").play(
            "attack Peru from Brazil", rolls=[((6, 5, 2), (4, 4))]
        )


@pytest.mark.parametrize("joined", ["3,5,2", "3, 5", "3;5", "3+5", "3,"])
def test_defenders_joined_by_commas_are_told_to_use_spaces(joined):
    with pytest.raises(InputError, match="spaces between them"):
        warroom.campaign(12, [joined])


def test_the_log_tells_apart_seats_that_share_a_name():
    log = "\n".join(told(warroom.Game(["greedy"] * 3, seed=1).run("greedy", turns=9)))
    assert "from greedy (seat " in log
    assert log.count("greedy") == log.count("greedy (seat ")
