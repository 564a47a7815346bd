"""Corrections to a game with real dice, against seeded games as the table."""

import random

import pytest

import warroom
from warroom import Card, Correct, Game, IllegalMoveError, InputError
from warroom.game.game import replayed
from warroom.maps.missions import Mission

EAST = {"Siam": ("me", 9), "China": ("me", 4), "India": ("Bob", 3), "Ural": ("Cy", 2)}


def real(**given):
    return warroom.load_position(EAST, **given).game("me", dice="real")


def standing(game):
    now = game.position()
    players = [(p.alive, p.income, p.armies, p.cards, p.set_value) for p in game.view().players]
    attacks = sorted((a.name, b.name) for a, b in game.view().attacks)
    return now.owners, now.armies, now.to_move, now.reserves, players, attacks


@pytest.mark.parametrize("rules", ["classic", "capitals", "global-domination"])
@pytest.mark.parametrize("seed", range(3))
def test_catching_up_gives_the_table_and_all_of_it_undoes(rules, seed):
    table = Game(4, rules=rules, seed=seed).run("greedy", turns=1)
    game, chance = table.public_view().position().game(dice="real"), random.Random(seed)
    steps = [game.position()]
    while not table.run("greedy", turns=chance.randint(1, 6)).over and table.turns < 80:
        now = table.position()
        rising = not table.rules.game.fixed_values
        game.play(
            Correct(
                land=list(zip(now.map.territories, now.owners, now.armies, strict=True)),
                cards=list(enumerate(now.cards)),
                next_set=now.set_values[now.to_move] if rising else None,
                to_move=now.to_move,
            )
        )
        assert standing(game) == standing(table)
        steps.append(game.position())
    assert steps[1:]
    again = replayed(game.record())
    assert (again.history, again.position()) == (game.history, game.position())
    for before in reversed(steps[:-1]):
        game.undo()
        assert game.position() == before


def test_a_player_who_loses_the_last_territory_is_out_and_hands_over_the_cards():
    game = real()
    game.play(Correct(cards=[("me", ["cavalry"]), ("Bob", 2)]))
    game.play({"move": "correct", "land": [["india", "me", 2]]})
    assert [player.cards for player in game.view().players] == [3, 0, 0]
    assert game.view().hand == [Card("cavalry")]
    assert (game.history[-1].eliminated, game.history[-1].replaced) == (1, (("India", 1, 3),))
    game.play("end turn")
    assert game.player == 2


def test_a_game_that_ended_by_a_slip_goes_on():
    game = real()
    game.play(Correct(land=[("India", 0, 1), ("Ural", 0, 1)]))
    assert game.winner == 0
    game.play(Correct(land=[("Ural", 2, 1)]))
    assert (game.over, game.winner, game.view().phase) == (False, None, "attack")


def test_the_turn_passes_on_from_a_mover_who_is_put_out():
    game = real()
    game.play(Correct(land=[("Siam", 2, 1), ("China", 2, 1)]))
    assert (game.player, game.view().reserve, game.turns) == (1, 3, 2)


def test_a_move_in_ends_if_its_land_is_given_away():
    game = real()
    game.play("attack India from Siam", killed=3)
    game.play(Correct(land=[("China", 0, 5)]))
    assert game.view().phase == "occupy"
    game.play(Correct(land=[("India", 1, 1)]))
    assert game.view().phase == "attack"


def test_a_rivals_turn_without_its_moves():
    game = real()
    game.play(Correct(cards=[(1, 3)], to_move=1))
    game.play("trade")
    assert game.view().reserve == 3 + 4
    game.play(Correct(land=[("China", 1, 6)], to_place=0, card_earned=True))
    game.play("end turn")
    assert (game.player, game.view().players[1].cards, game.view().players[1].set_value) == (
        2,
        1,
        6,
    )


def test_a_corrected_capital_or_mission_can_win_and_stays_secret():
    game = real(rules="missions")
    game.play(Correct(missions=[(0, Mission("Hold three.", territories=3))], cards=[(0, ["wild"])]))
    assert game.view(1).history[-1].move == Correct(cards=((0, 1),))
    game.play(Correct(land=[("Japan", 0, 1)]))
    assert game.outcome == (0, "mission")
    assert replayed(game.record()).history == game.history

    game = real(rules="capitals")
    game.play(Correct(capitals=[(0, "China")]))
    assert game.position().capitals[0] == game.map.find("China")
    with pytest.raises(IllegalMoveError, match="another player's capital"):
        game.play(Correct(capitals=[(1, "China")]))


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"land": [("Siam", 0, 0)]}, "armies on Siam"),
        ({"land": [("Sian", 0, 1)]}, "Siam"),
        ({"land": [("Siam", 7, 1)]}, "7"),
        ({"land": ("Siam", 0, 1)}, "territory, owner, armies"),
        ({"land": [(name, None, 1) for name in EAST]}, "no player"),
        ({"land": [("India", 0, 1)], "to_move": 1}, "Bob holds no territory"),
        ({"land": [("India", 0, 1)], "cards": [(1, 2)]}, "Bob is out"),
        ({"cards": [(0, 10**6)]}, "number of cards"),
        ({"cards": [(0, ["wild"] * 3)]}, "no wild card"),
        ({"cards": [(0, ["horse and cart"])]}, "horse"),
        ({"capitals": [(0, "Siam")]}, "no capitals"),
        ({"to_place": -1}, "armies to place"),
        ({"card_earned": "no"}, "true or false"),
    ],
)
def test_a_bad_correction_changes_nothing(fields, told):
    game = real()
    before = game.position()
    with pytest.raises(InputError, match=told):
        game.play(Correct(**fields))
    assert (game.position(), len(game.history)) == (before, 0)


def test_a_seeded_game_cannot_be_corrected():
    with pytest.raises(IllegalMoveError, match="real dice"):
        Game(3, seed=1).play(Correct(to_place=50))
