"""Outcomes, tournaments and leagues go by team."""

import json
import pickle
from collections import Counter

import pytest

import warroom
from warroom import Game, InputError, LimitError, Outcome


def test_an_outcome_names_the_fallen_and_is_still_a_pair():
    game = Game(6, rules="doubles", seed=1)
    for seat in (1, 0, 3, 2, 5):
        game.play({"move": "forfeit", "player": seat})
    outcome = game.outcome
    assert (outcome, outcome.winners) == ((1, "conquest"), (1, 4))
    assert pickle.loads(pickle.dumps(outcome)).winners == (1, 4)
    assert game.to_dict()["winners"] == game.position().to_dict()["outcome"]["winners"] == [1, 4]
    assert "The team of Seat 1 (seat 1) and Seat 4 (seat 4) wins" in str(game)
    assert (Outcome(None, "round-limit").winners, Outcome(2, "mission").winners) == ((), (2,))


def test_a_finished_position_keeps_its_winners_in_a_file(tmp_path):
    game = Game(4, rules="doubles", seed=1).run("greedy")
    game.position().save(path := tmp_path / "end.json")
    assert json.loads(path.read_text())["outcome"]["winners"] == [game.winner, game.winner + 2]
    assert warroom.load_position(path).outcome.winners == game.outcome.winners


def test_a_position_that_does_not_divide_is_refused_as_it_loads():
    land = {"Siam": ("Ann", 3), "India": ("Bob", 3), "China": ("Cy", 3)}
    with pytest.raises(InputError, match="Teams of 2 need 4 players"):
        warroom.load_position(land, rules="doubles")


@pytest.mark.parametrize(("rules", "bots"), [("doubles", 3), ("triples", 2)])
def test_each_bot_fills_a_team_and_has_every_seat_equally(rules, bots):
    names = ["greedy", "random", "greedy"][:bots]
    result = warroom.tournament(names, games=12, seed=2, rules=rules)
    wins, seats = Counter(), Counter()
    for told in result.each_game():
        game = result.replay(told["game"])
        assert len(game.players) == 6
        assert {told["seating"][seat] for seat in game.outcome.winners} == {told["winner"]}
        wins[told["winner"]] += 1
        seats.update(enumerate(told["seating"]))
    assert [player.wins for player in result.players] == [wins[bot] for bot in range(bots)]
    assert set(seats.values()) == {12 // bots}
    assert result.seats[:bots] * (6 // bots) == result.seats
    assert "By team" in str(result)


def test_a_forfeit_in_either_seat_counts_once_for_its_bot():
    class Broken(warroom.Bot):
        def attack(self, view):
            raise ValueError

    result = warroom.tournament(
        [Broken, "greedy"], games=4, seed=1, rules="doubles", hang_limit=None
    )
    assert [(player.wins, player.forfeits) for player in result.players] == [(0, 4), (4, 0)]
    assert [told["forfeits"] for told in result.each_game()] == [[0]] * 4


def test_from_a_position_teammates_share_their_wins():
    start = Game(4, rules="doubles", seed=3).run("greedy").at(turn=5).position()
    result = warroom.tournament(["greedy", "random"], games=10, seed=1, start=start)
    won = Counter(seat for n in range(1, 11) for seat in result.replay(n).outcome.winners)
    assert [player.wins for player in result.players] == [won[seat] for seat in range(4)]
    assert [player.bot for player in result.players] == ["greedy", "random"] * 2
    assert str(result).startswith("The team of Seat 0 and Seat 2 wins most")


def test_comparisons_leagues_and_checks_seat_whole_teams():
    assert warroom.compare("random", "greedy", rules="doubles", seed=1).verdict == "b"
    league = warroom.league(["greedy", "random"] * 2, games=8, seed=1, rules="doubles")
    assert [player.games for player in league.players] == [6] * 4
    assert all(told["seating"][:3] == told["seating"][3:] for told in league.each_game())
    assert sum(player.wins for player in league.players) == 8
    assert warroom.check_bots("greedy", rules="triples").ok


def test_tables_that_cannot_be_are_refused():
    with pytest.raises(LimitError, match="4 bots need 12 seats"):
        warroom.tournament(["greedy"] * 4, rules="triples")
    with pytest.raises(InputError, match="5 seats does not divide"):
        warroom.league(["greedy"] * 4, seats=5, rules="doubles")
