"""Boards that were written down in fog."""

import pytest

import warroom
from warroom.errors import InputError
from warroom.formats.loading import parse_position

SHEET = """territory,owner,armies
Indonesia,Bob,2
Siam,Ann,9
New Guinea,?,?
Western Australia,?,
India,Bob,?
?,Cy,?
"""


def names(position, numbers):
    return {position.map.territories[t] for t in numbers}


def test_question_marks_are_hidden_land():
    board = parse_position(SHEET, rules="fog")
    assert board.players == ("Bob", "Ann", "Cy")
    assert board.viewer == 1
    assert names(board, board.hidden_owners) == {"New Guinea", "Western Australia"}
    assert names(board, board.hidden_armies) == {"New Guinea", "Western Australia", "India"}
    assert set(board.owners) == {0, 1, 2, None}


@pytest.mark.parametrize("rules", ["fog", "light-fog", "fog,doubles", "fog,capitals"])
def test_a_seat_s_board_reads_back_with_no_guess_written_down(rules):
    for seed in range(4):
        game = warroom.Game(4, rules=rules, seed=seed).run("greedy", turns=4)
        seen, true = game.view().position(), game.position()
        back = parse_position(seen.to_csv(), rules=rules)
        assert (back.hidden_armies, back.hidden_owners) == (seen.hidden_armies, seen.hidden_owners)
        assert back.players == seen.labels
        for t in set(range(42)) - set(seen.hidden_armies):
            assert (back.owners[t], back.armies[t]) == (true.owners[t], true.armies[t])
        assert back.to_csv() == seen.to_csv()


@pytest.mark.parametrize(
    ("rows", "rules", "reason"),
    [
        ("India,Bob,?", "classic", "armies on India is given as ., but the rules classic have no"),
        ("India,?,?", "light-fog", "owner of India is given as"),
        ("India,?,4", "fog", "no known owner"),
        ("India,?,?", "fog", "names no rival"),
        ("China,Ann,?\nIndia,Bob,?", "fog", "nobody could see the board like this"),
        ("India,Bob,1\nAtlantis,?,?", "fog", "Atlantis"),
    ],
)
def test_a_question_mark_that_cannot_be_is_refused(rows, rules, reason):
    with pytest.raises(InputError, match=reason):
        parse_position(f"territory,owner,armies\nSiam,Ann,9\n{rows}\n", rules=rules)


def test_a_player_named_with_a_question_mark_reads_back():
    board = warroom.Game(["?", "Bob", "Cy"], seed=1).run("greedy", turns=1).position()
    assert parse_position(board.to_csv()).owners == board.owners
