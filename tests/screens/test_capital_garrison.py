"""The moves that the game page offers leave a capital defended."""

import warroom
from warroom.screens.game import choices


def test_no_offered_move_leaves_a_capital_with_fewer_than_three_if_it_need_not():
    checked = {"occupy": 0, "attack": 0}

    def check(view):
        capital = view.players[view.me].capital
        if view.phase == "occupy" and view.battle[0] == capital:
            offer = choices.occupation(view)
            stay = offer["most"] + 1 - offer["advised"]
            assert stay >= 3 or offer["advised"] == offer["least"]
            checked["occupy"] += 1
        elif view.phase == "attack":
            offer = choices.fortify_advice(view)
            if offer and offer["source"] == capital.number:
                assert offer["armies"] > 0 and capital.armies - offer["armies"] >= 3
                checked["attack"] += 1

    for seed in range(12):
        game = warroom.Game(3, rules="capitals", seed=seed)
        game.run("greedy", turns=25, until=lambda _, game=game: game.over or check(game.view()))
    assert min(checked.values()) > 0
