"""Marshal's judgement, on boards set up by hand. The contract test has what all bots must do."""

from dataclasses import replace

import pytest

import warroom
from warroom import Bot, Card, Fortify, Game, Occupy, Place, Trade
from warroom.bots.marshal import Marshal

BOARD = warroom.load_map("classic")
NEUTRAL = None
PRESETS = pytest.mark.parametrize("preset", ["classic", "turborisk"])


class Quick(Marshal):
    effort = 0.3


def rules_with(preset="classic", **game):
    rules = warroom.load_rules(preset)
    return replace(rules, game=replace(rules.game, **game))


def cards(kind, count):
    return [card for card in BOARD.cards if card.kind == kind][:count]


def arranged(land, *, rest=(NEUTRAL, 4), reserve=3, hands=(), rules="classic", seed=1):
    """Seat 0 of 4 is to move. `land` has (owner, armies) by continent or territory; later ones win.

    Each rival has a stack in Europe, so that the game goes on whatever else happens.
    """
    land = {"Iceland": (1, 25), "Scandinavia": (2, 25), "Great Britain": (3, 25)} | land
    holdings = {t: held for region, held in land.items() for t in BOARD.region(region)}
    owners, armies = zip(*[holdings.get(t, rest) for t in range(42)], strict=True)
    rules = warroom.load_rules(rules)
    if rules.game.cards != "deck":
        hands = [[Card(card.kind) for card in hand] for hand in hands]
    hands = (*hands, *[()] * (4 - len(hands)))
    position = warroom.Position(BOARD, rules, tuple("ABCD"), owners, armies, hands=hands)
    return position.game(0, reserve, seed)


def after_a_turn(land, **more):
    game = arranged(land, **more).run([Quick, None, None, None], turns=1)
    assert game.faults == ()
    return game.view(0)


CROWDED = {
    region: (seat, 2)
    for seat, regions in (
        (1, ("North America", "Australia", "South America")),
        (2, ("Europe", "Asia")),
        (3, ("Africa", "Alaska", "China", "India", "Indonesia")),
    )
    for region in regions
}
"""The rivals share the board, as in the games that marshal learned from."""
PREY = {
    "Ural": (0, 22),
    "Siberia": (0, 1),
    "Irkutsk": (3, 5),
    "Japan": (3, 4),
    "Great Britain": (2, 4),
}


@pytest.mark.parametrize("held", [0, 5])
def test_wipes_out_a_player_only_if_the_cards_repay_it(held):
    hands = [[], [], [], cards("infantry", held)]
    view = after_a_turn(
        PREY | {"Ural": (0, 3), "Siberia": (0, 26)}, hands=hands, rules=rules_with(set_values=(20,))
    )
    assert view.players[3].alive == (not held)


def test_hunts_with_stacks_that_are_far_apart():
    land = {"Siam": (0, 9), "India": (3, 2), "Peru": (0, 9), "Argentina": (3, 2), "Alaska": (0, 9)}
    land |= {"Alberta": (3, 2), "Great Britain": (2, 4)}
    hands = [[], [], [], cards("infantry", 4)]
    view = after_a_turn(land, hands=hands, rules=rules_with(set_values=(20,)))
    assert not view.players[3].alive


def test_spends_captured_cards_on_the_next_elimination():
    """Seat 2 is out of reach until seat 3's cards have been traded."""
    land = {"Siam": (0, 8), "India": (3, 1), "Great Britain": (1, 4), "Scandinavia": (1, 4)}
    land |= {"China": (2, 18)}
    hands = [cards("cavalry", 2), [], cards("artillery", 4), cards("infantry", 4)]
    view = after_a_turn(land, hands=hands, rules=rules_with(set_values=(40,)))
    assert not view.players[2].alive


@PRESETS
def test_breaks_a_bonus_though_a_card_is_cheaper_elsewhere(preset):
    land = {"Asia": (2, 1), "India": (3, 1), "North America": (1, 1), "Kamchatka": (0, 9)}
    view = after_a_turn(land | {"Alaska": (1, 2)}, rules=preset)
    assert view["Alaska"].owner == 0


@PRESETS
def test_completes_a_continent(preset):
    land = {"South America": (0, 2), "Peru": (1, 2), "Venezuela": (0, 9), "Central America": (2, 1)}
    assert after_a_turn(CROWDED | land, rules=preset).continent("South America").owner == 0


def test_guards_the_door_that_is_threatened():
    land = {"South America": (0, 1), "Peru": (0, 9), "North Africa": (2, 12)}
    view = after_a_turn(CROWDED | land, reserve=8)
    assert max(view.continent("South America"), key=lambda t: t.armies).name == "Brazil"


@PRESETS
def test_takes_a_cheap_card_and_no_hopeless_fight(preset):
    view = after_a_turn({"Ural": (0, 8), "Siberia": (2, 1)}, rest=(NEUTRAL, 30), rules=preset)
    assert {t.name for t in view.mine} == {"Ural", "Siberia"}
    assert len(view.hand) == 1
    assert [view[name].armies for name in ("China", "Afghanistan", "Ukraine")] == [30, 30, 30]


def test_marches_a_stranded_stack_to_the_front():
    land = {"Australia": (0, 1), "Siam": (0, 1), "Eastern Australia": (0, 20)}
    view = arranged(land, rest=(1, 30), reserve=0).view()
    move = Marshal().fortify(view)
    assert (move.source.name, move.armies) == ("Eastern Australia", 19)


def test_keeps_a_set_that_a_rival_is_about_to_make_dearer():
    land = CROWDED | dict.fromkeys(["Australia", "Indonesia"], (0, 1)) | {"Siam": (0, 12)}
    hands = [cards("infantry", 3), cards("cavalry", 4)]
    assert Quick().trade(arranged(land, hands=hands).view()) is None


def test_trades_early_to_stay_alive():
    land = {"Siam": (0, 2), "China": (2, 14)}
    game = arranged(land, hands=[cards("infantry", 4)], rules=rules_with(set_values=(20,)))
    assert Quick().trade(game.view()) is not None


def hint(view):
    bot = Quick()
    if view.phase == "claim":
        return warroom.Claim(bot.claim(view))
    if view.phase == "occupy":
        return Occupy(bot.occupy(view))
    if view.phase == "attack":
        return bot.attack(view) or bot.fortify(view) or warroom.EndTurn()
    traded = bot.trade(view) if view.sets and view.turn else None
    return Trade(traded) if traded else bot.place(view)


def test_a_new_one_for_every_decision_plays_legal_turns():
    game = Game(4, seed=3).run(Bot, turns=12)
    kinds, wanted = set(), {Place, warroom.Attack, Occupy, Fortify, Trade}
    while not game.over and (game.turns < 17 or not kinds >= wanted):
        game.play(move := hint(game.view()))
        kinds.add(type(move))
    assert kinds >= wanted


def test_copes_when_its_advice_is_not_taken():
    land = {"Siam": (0, 9), "India": (3, 2), "Peru": (0, 9), "Great Britain": (2, 4)}
    game, bot = arranged(land, reserve=6, hands=[[], [], [], cards("infantry", 4)]), Quick()
    bot.place(game.view())
    game.play(Place("Peru", 1))
    game.run([bot, None, None, None], turns=1)
    assert (game.faults, game.player) == ((), 1)


def test_finishes_a_won_game():
    land = {"Asia": (1, 1), "Middle East": (0, 60), "Europe": (0, 1)}
    game = arranged(land, rest=(0, 1)).run([Quick, Bot, Bot, Bot], turns=3)
    assert game.winner == 0


def test_a_long_turn_stops_thinking(monkeypatch):
    """Past its work for a turn, it finishes as `greedy` would."""
    thoughts = []

    class Counted(Quick):
        def _think(self, view):
            thoughts.append(view.turn)
            return super()._think(view)

    monkeypatch.setattr("warroom.bots.marshal.bot.TURN_WORK", 1)
    game = arranged({"Ural": (0, 90), "Australia": (NEUTRAL, 99)}, rest=(1, 1)).run(
        [Counted, None, None, None], turns=1
    )
    assert (game.faults, thoughts) == ((), [1])
    assert len(game.view(0).mine) > 15


def test_it_does_not_let_a_rival_claim_all_of_a_rich_continent():
    names = [f"T{n}" for n in range(12)]
    ring = [sorted({(n - 1) % 12, (n + 1) % 12}) for n in range(12)]
    continents = [("Rich", 3, [0, 1, 2]), ("Home", 9, [3, 4, 5]), ("Rest", 4, [*range(6, 12)])]
    board = warroom.Map("ring", names, continents, ring, [(n, 0) for n in range(12)])
    game = warroom.Game(3, map=board, seed=1)
    for name in ("T3", "T0", "T8", "T4", "T1", "T9"):
        game.play(warroom.Claim(name))
    game.play(warroom.Claim("T5"))
    game.play(warroom.Claim("T6"))
    assert warroom.load_bot("marshal")().claim(game.view()).name == "T2"


def test_moves_in_legally_with_more_armies_than_a_c_int_holds():
    position = Game(3, rules="turborisk", seed=2).run(Bot, turns=1).at(turn=1).position()
    rich = warroom.load_position(position, cards={0: 250, 1: 250}, next_set=10**9)
    game = rich.game(seed=0).run(Marshal, turns=1)
    assert max(t.armies for t in game.view(0).territories) > 2**31
    assert game.faults == ()
