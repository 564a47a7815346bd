"""Each row of the rules, on positions set up by hand."""

from collections import Counter
from itertools import combinations_with_replacement

import pytest
from tables import ring, rules_with, snapshot, table

import warroom
from warroom import (
    Attack,
    Bot,
    Card,
    Claim,
    Defend,
    EndTurn,
    Forfeit,
    Fortify,
    Game,
    IllegalMoveError,
    InputError,
    Occupy,
    Place,
    Trade,
)

FOOT, HORSE, GUN, WILD = map(Card, ("infantry", "cavalry", "artillery", "wild"))
DECK = {card.territory: card for card in warroom.load_map().cards}
AUSTRALIA = ("Indonesia", "New Guinea", "Western Australia", "Eastern Australia")


def endless(**more):
    return rules_with(cards="endless", **more)


def conquer(game, source, target):
    game.play(Attack(source, target))
    assert game.view()[target].owner == 0


@pytest.mark.parametrize("rules", ["classic", "turborisk"])
@pytest.mark.parametrize(
    ("players", "armies"), [(2, 40), (3, 35), (4, 30), (5, 25), (6, 20), (10, 20)]
)
def test_starting_armies_include_those_that_claim(rules, players, armies):
    game = Game(players, rules=rules, seed=players)
    while not game.turns:
        game.play(game.view().legal_moves()[0])
    view = game.view()
    assert [player.armies for player in view.players] == [armies] * players
    assert (view.me, view.phase) == (0, "reinforce")
    held = [len(player.territories) for player in view.players]
    assert max(held) - min(held) <= 1
    assert sum(held) == (28 if (rules, players) == ("classic", 2) else 42)


def test_the_neutral_has_14_territories_and_40_armies_and_need_not_be_beaten():
    view = Game(2, seed=1).view()
    neutral = [t.armies for t in view.territories if t.owner is None]
    assert (len(neutral), sum(neutral), view.phase) == (14, 40, "set-up")
    game = table({"Siam": (0, 90), "India": (1, 1)}, players=2, rest=2)
    conquer(game, "Siam", "India")
    assert (game.over, game.winner) == (True, 0)


@pytest.mark.parametrize(("size", "players"), [(3, 3), (5, 2), (10, 10), (300, 10), (1000, 2)])
def test_any_map_can_be_claimed(size, players):
    game = Game(players, map=ring(size), rules=rules_with(starting_armies=(1,)), seed=1)
    game.run(Bot, turns=1)
    assert all(t.armies for t in game.view().territories)


@pytest.mark.parametrize(("held", "income"), [(1, 3), (11, 3), (12, 4), (14, 4), (15, 5)])
def test_reinforcements_by_territories(held, income):
    names = warroom.load_map().territories[::2][:held]
    assert table(dict.fromkeys(names, (0, 1))).view().players[0].income == income


def test_a_continent_pays_while_it_is_whole():
    game = table({"Siam": (0, 99), **dict.fromkeys(AUSTRALIA, (2, 1))})
    view = game.view()
    assert (view.players[2].income, view.continent("australia").owner) == (5, 2)
    assert view.players[2].continents == [view.continent("australia")]
    conquer(game, "Siam", "Indonesia")
    assert (view.players[2].income, view.continent("australia").owner) == (3, None)


@pytest.mark.parametrize("hand", [*combinations_with_replacement((FOOT, HORSE, GUN, WILD), 3)])
def test_sets_and_their_fixed_values(hand):
    def worth(kinds):
        if len(set(kinds)) == 1:
            return {GUN: 4, FOOT: 6, HORSE: 8}[kinds[0]]
        return 10 if len(set(kinds)) == 3 else 0

    plain = [card for card in hand if card != WILD]
    stand_ins = combinations_with_replacement((FOOT, HORSE, GUN), 3 - len(plain))
    value = max(worth([*plain, *more]) for more in stand_ins)
    game = table({"Siam": (0, 1)}, [hand], rules=endless(fixed_values=True), reserve=3)
    assert bool(game.view().sets) == bool(value)
    if value:
        game.play(Trade(hand))
        assert (game.view().reserve, game.view().hand) == (3 + value, [])
    else:
        with pytest.raises(IllegalMoveError, match="three alike"):
            game.play(Trade(hand))


@pytest.mark.parametrize(("count", "other"), [("shared", 30), ("per-player", 4)])
def test_set_values_rise(count, other):
    rules = endless(set_count=count, forced_trade=30)
    game = table({"Siam": (0, 1)}, [[FOOT] * 24], rules=rules, reserve=1)
    values = []
    for _ in range(8):
        before = game.view().reserve
        game.play(Trade([FOOT] * 3))
        values.append(game.view().reserve - before)
    assert values == [4, 6, 8, 10, 12, 15, 20, 25]
    assert game.view().players[1].set_value == other


@pytest.mark.parametrize(
    ("rules", "cards", "forced"),
    [(endless(), 4, False), (endless(), 5, True), ("turborisk", 5, False), ("turborisk", 6, True)],
)
def test_forced_trade(rules, cards, forced):
    view = table({"Siam": (0, 1)}, [[FOOT] * cards], rules=rules, reserve=3).view()
    assert view.must_trade == forced
    assert any(isinstance(move, Place) for move in view.legal_moves()) != forced


def test_the_pictured_bonus_comes_once_a_turn_to_the_first_card_of_yours():
    foot = [card for card in DECK.values() if card.kind == "infantry"][:6]
    game = table({card.territory: (0, 1) for card in foot[1:]}, [foot], reserve=3)
    game.play(Trade([foot[0], foot[2], foot[1]]))
    game.play(Trade(foot[3:]))
    assert [game.view()[card.territory].armies for card in foot] == [1, 1, 3, 1, 1, 1]


@pytest.mark.parametrize(
    ("rules", "mine", "theirs", "trades"),
    [
        (endless(), 2, 3, 0),
        (endless(), 3, 3, 1),
        (endless(), 4, 3, 1),
        (endless(), 4, 4, 2),
        ("turborisk", 1, 1, 0),
        ("turborisk", 1, 2, 1),
        ("turborisk", 3, 3, 2),
    ],
)
def test_eliminating_takes_the_cards(rules, mine, theirs, trades):
    hands = [[FOOT] * mine, [], [FOOT] * theirs]
    game = table({"Siam": (0, 99), "India": (2, 1)}, hands, rules=rules)
    conquer(game, "Siam", "India")
    game.play(Occupy(3))
    view = game.view()
    for _ in range(trades):
        assert view.legal_moves() == [Trade((FOOT,) * 3)]
        game.play(Trade([FOOT] * 3))
    assert not any(isinstance(move, Trade) for move in view.legal_moves())
    assert len(view.hand) == mine + theirs - 3 * trades
    assert (view.players[2].alive, view.phase) == (False, "reinforce" if trades else "attack")


@pytest.mark.parametrize(
    ("conquest", "dice", "least"), [("dice", 3, 3), ("dice", 2, 2), ("one", 3, 1)]
)
def test_moving_in(conquest, dice, least):
    game = table({"Siam": (0, 50)}, rules=rules_with(conquest=conquest))
    game.play(Attack("Siam", "India", dice=dice))
    view = game.view()
    most = view["Siam"].armies + view["India"].armies - 1
    assert view.choices == range(least, most + 1)
    game.play(Occupy(most))
    assert (view["Siam"].armies, view["India"].armies) == (1, most)


@pytest.mark.parametrize(
    ("cards", "conquests", "drawn"), [("deck", 0, 0), ("deck", 2, 1), ("none", 1, 0)]
)
def test_one_card_for_a_turn_with_a_conquest(cards, conquests, drawn):
    game = table({"Siam": (0, 99)}, rules=rules_with(cards=cards))
    for target in ("India", "China")[:conquests]:
        conquer(game, "Siam", target)
        game.play(Occupy(3))
    game.play(EndTurn())
    assert (len(game.view(0).hand), game.player) == (drawn, 1)


def test_the_endless_deck_keeps_the_proportions():
    state = table({"Siam": (0, 1)}, rules="turborisk")._state
    kinds = Counter()
    for seed in range(4400):
        state.reset(seed)
        kinds[state.cards.draw(0)] += 1
    assert [kinds[kind] for kind in range(4)] == pytest.approx([1400, 1400, 1400, 200], rel=0.15)


@pytest.mark.parametrize(
    ("fortify", "reach"),
    [("neighbour", {"India"}), ("connected", {"India", "Middle East"}), ("none", set())],
)
def test_fortify(fortify, reach):
    land = {"Siam": (0, 5), "India": (0, 7), "Middle East": (0, 1), "Peru": (0, 1)}
    for target in land:
        game = table(land, rules=rules_with(fortify=fortify))
        assert {t.name for t in game.view().reach("Siam")} == reach
        if target in reach:
            game.play(Fortify("Siam", target, 4))
            assert (game.view()[target].armies, game.player) == (land[target][1] + 4, 1)
        else:
            with pytest.raises(IllegalMoveError):
                game.play(Fortify("Siam", target, 4))


def test_a_border_can_lead_one_way():
    game = table({"T1": (0, 9)}, map=ring(6, one_way=True))
    assert [(s.name, t.name) for s, t in game.view().attacks] == [("T1", "T2")]
    assert [t.name for t in game.view().far_side(["T1"])] == ["T0"]
    assert game.view()["T1"].attackers == [game.view()["T0"]]
    with pytest.raises(IllegalMoveError, match="No border leads from T1 to T0"):
        game.play(Attack("T1", "T0"))


def test_attacks_stop_where_they_are_told():
    for seed in range(20):
        game = table({"Siam": (0, 20), "India": (1, 99)}, seed=seed)
        view = game.view()
        game.play(Attack("Siam", "India", once=True))
        assert view["Siam"].armies + view["India"].armies == 117
        game.play(Attack("Siam", "India", stop_at=10))
        assert view["Siam"].armies in (9, 10)


def test_a_forfeit_leaves_neutrals_and_returns_the_cards():
    game = table({"Siam": (0, 5), "Peru": (2, 1)}, [[DECK["Peru"], DECK["Ural"]]])
    game.play(Forfeit(0, "bored"))
    view = game.view()
    assert (view["Siam"].owner, view["Siam"].armies, view["India"].pressure) == (None, 5, 0)
    assert (game.player, game._state.cards.fresh) == (1, 44)
    game.play(Forfeit(2))
    assert game.winner == 1


def test_a_stalemate_is_reported():
    class Pacifist(Bot):
        def attack(self, view):
            return None

    game = Game(3, rules=rules_with(round_limit=7), seed=1).run(Pacifist)
    assert (game.over, game.winner, game.turns) == (True, None, 21)
    assert "Unfinished" in str(game)


@pytest.mark.parametrize(
    ("move", "error", "reason"),
    [
        (Attack("Siam", "Peru"), IllegalMoveError, "No border leads from Siam to Peru"),
        (Attack("Siam", "China"), IllegalMoveError, "China is your own"),
        (Attack("India", "Siam"), IllegalMoveError, "India is not yours"),
        (Attack("China", "India"), IllegalMoveError, "only the army that must stay"),
        (Attack("Siam", "India", dice=3), IllegalMoveError, "from 1 to 2, not 3"),
        (Attack("Siam", "India", stop_at=3), IllegalMoveError, "from 1 to 2, not 3"),
        (Attack("Siam", "India", stop_at=0), IllegalMoveError, "not 0"),
        (Attack("Siam", "India", dice=0), InputError, "at least one die"),
        (Attack("Siam", "India", dice=2**32 + 1), IllegalMoveError, "attack dice"),
        (Attack("Sian", "India"), InputError, "Did you mean 'Siam'"),
        (Attack(7, "India"), InputError, "not int"),
        (Fortify("Siam", "China", 3), IllegalMoveError, "from 1 to 2"),
        (Fortify("Siam", "China", -1), IllegalMoveError, "not -1"),
        (Fortify("Siam", "China", 1.5), InputError, "whole number"),
        (Fortify("Siam", "China", 10**30), InputError, "past the limit"),
        (Fortify("Siam", "Siam", 1), IllegalMoveError, "No border"),
        (Place("Siam", 1), IllegalMoveError, "Cannot place armies now"),
        (Claim("Siam"), IllegalMoveError, "Cannot claim now"),
        (Occupy(1), IllegalMoveError, "Cannot move in now"),
        (Defend(1), IllegalMoveError, "Cannot defend now"),
        (Trade([FOOT] * 3), IllegalMoveError, "Cannot trade now"),
        (Trade(["infantry"] * 3), InputError, "not a card"),
        (Forfeit(2), IllegalMoveError, "no longer in the game"),
        (Forfeit(3), InputError, "no seat 3"),
        (("Siam", "India"), InputError, "not a move"),
    ],
    ids=str,
)
def test_a_bad_move_is_refused_with_its_reason_and_changes_nothing(move, error, reason):
    game, twin = (table({"Siam": (0, 3), "China": (0, 1)}) for _ in range(2))
    with pytest.raises(error, match=reason):
        game.play(move)
    for each in game, twin:
        each.play(Attack("Siam", "India"))
    assert snapshot(game) == snapshot(twin)


def test_an_outnumbered_attack_is_illegal_at_a_risiko_tournament():
    game = table({"Siam": (0, 3), "India": (1, 3)}, rules="risiko-tournament")
    assert "India" not in [target.name for _, target in game.view().attacks]
    with pytest.raises(IllegalMoveError, match="fewer dice"):
        game.play(Attack("Siam", "India"))


@pytest.mark.parametrize(
    ("players", "cause"), [(1, "at least 2"), (11, "limit of 10"), (["a"], "2 to 10")]
)
def test_players_out_of_range(players, cause):
    with pytest.raises(InputError, match=cause):
        Game(players)


def test_modifiers_by_territory_come_from_a_rule_file(tmp_path):
    path = tmp_path / "forts.toml"
    path.write_text(
        '[modifiers]\nmoat = ["wall"]\n[territories]\naustralia = "bunker"\n"NEW GUINEA" = ["moat"]'
    )
    view = Game(3, rules=path).view()
    assert [view[name].modifiers for name in ("Indonesia", "New Guinea", "Siam")] == [
        ("bunker",),
        ("extra-dice=+1",),
        (),
    ]
    path.write_text('[territories]\nSian = ["bunker"]')
    with pytest.raises(InputError, match=r"forts.toml: \[territories\].*'Siam'"):
        Game(3, rules=path)
