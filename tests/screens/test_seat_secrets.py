"""Two games that differ only in what a viewer may not see give that viewer the same bytes."""

from dataclasses import replace
from random import Random

import pytest
from two_worlds import (
    advice,
    hidden_moves,
    in_sight,
    page_routes,
    played,
    replies,
    table,
    team_of,
    with_other_secrets,
)

import warroom
from warroom.game import moves

MODES = [
    "classic",
    "missions",
    "assassin",
    "doubles",
    "fog,missions",
    "light-fog,assassin",
    "doubles,fog",
    "capitals,fog",
]


def expect_same(matches, viewer, told=replies):
    for one, other in zip(*[told(match, viewer) for match in matches], strict=True):
        assert one == other


def quiet_move(game):
    """A move without dice that is the same in both worlds, or None if there is none."""
    view = game.view()
    if view.must_trade:
        return None
    return "end turn" if view.phase == "attack" else f"place all on {view.mine[0]}"


def twins(rules, seed, viewer, same_dice):
    """Both begin at a turn of one game, and neither is won as it stands."""
    random = Random(seed)
    game = played(rules, seed, turns=6 + seed % 4)
    for _ in range(20):
        other = with_other_secrets(game, viewer, random, from_the_deck=not same_dice)
        pair = game.position().game(seed=1), other.game(seed=1 if same_dice else 2)
        if other != game.position() and not any(each.over for each in pair):
            return [table(each) for each in pair]
    raise AssertionError("No other world was found.")


@pytest.mark.parametrize("viewer", [0, 1, None])
@pytest.mark.parametrize("rules", MODES)
def test_nothing_tells_of_cards_missions_hidden_land_or_the_seed(rules, viewer):
    matches = twins(rules, 4 + (viewer or 0), viewer, same_dice=False)
    games, compared = [match.game for match in matches], 0
    expect_same(matches, viewer, page_routes)
    while games[0].mover != viewer and compared < 8:
        expect_same(matches, viewer)
        compared += 1
        for game in games:
            seen, view = in_sight(game, viewer), game.view()
            if view.phase == "reinforce" and game.rules.game.has_fog:
                unseen = [t for t in view.mine if t.number not in seen]
                is_ours = game.mover in team_of(game, viewer)
                game.play(f"place all on {view.mine[0] if is_ours else unseen[-1]}")
            else:
                game.play(quiet_move(game))
    expect_same(matches, viewer)
    expect_same(matches, viewer, page_routes)
    if viewer != 1:
        expect_same(matches, viewer, advice)


@pytest.mark.parametrize("rules", ["missions", "dutch,assassin", "doubles"])
def test_nor_does_a_round_of_battles_or_its_review(rules):
    matches = twins(rules, 4, 0, same_dice=True)
    game, other = (match.game for match in matches)
    last, fought = game.turns + 5, 0
    while game.turns < last:
        view = game.view()
        move = quiet_move(game)
        if view.phase in ("defend", "occupy"):
            move = view.legal_moves()[-1]
        elif view.phase == "attack" and not view.conquered and view.attacks:
            source, target = max(view.attacks, key=lambda way: way[0].armies - way[1].armies)
            move, fought = f"attack {target} from {source}", fought + 1
        for each in (game, other):
            each.play(move)
        expect_same(matches, 0)
    assert fought > 3
    expect_same(matches, 0, advice)


@pytest.mark.parametrize("viewer", [0, None])
@pytest.mark.parametrize("rules", ["fog", "dutch,light-fog", "dutch,doubles,fog", "dutch,fog"])
def test_hidden_moves_change_nothing_and_cannot_be_counted(rules, viewer):
    random, made, waits = Random(1), 0, 0
    for seed in range(6):
        game = played(rules, seed, turns=1 + seed)
        while game.mover in team_of(game, viewer) or not hidden_moves(game, viewer):
            game.run("greedy", 1)
        bots = (None, None, "greedy", None) if seed else (None,) * 4
        matches = table(game, bots), table(game.at(), bots)
        before = replies(matches[0], viewer)
        for _ in range(random.randint(8, 14)):
            if found := hidden_moves(game, viewer):
                game.play(random.choice(found))
                made, waits = made + 1, waits + (game.player != game.mover)
                assert replies(matches[0], viewer) == before
        while game.player != game.mover:
            game.play(moves.Defend(1))
        for match in matches:
            while match.game.view().reserve and (found := hidden_moves(match.game, viewer)):
                match.game.play(found[0])
            match.game.play("end turn")
        expect_same(matches, viewer)
    assert made > 10
    # One of two teams is in every battle, so no defence is hidden from it.
    assert bool(waits) is ("dutch" in rules and not ("doubles" in rules and viewer == 0))


@pytest.mark.parametrize("viewer", [0, None])
def test_a_trade_is_shown_no_differently_once_a_hidden_move_follows(viewer):
    game = played("fog", 2, turns=1)
    while game.mover == 0:
        game.run("greedy", 1)
    own = next(t for t in game.view().mine if t.number in in_sight(game, 0))
    pictured = next(card for card in game.map.cards if card.territory == own.name)
    alike = [card for card in game.map.cards if card.kind == pictured.kind and card != pictured]
    hand = [pictured, *alike[:2]]
    position = game.position()
    hands = [hand if seat == game.mover else [] for seat in range(4)]
    cards = tuple(map(len, hands))
    game = replace(position, hands=tuple(hands), cards=cards, discards=()).game(seed=1)
    match = table(game)
    game.play("trade")
    before = replies(match, viewer)
    assert ('"card_bonus": null' in before[0]) is (viewer is None)
    game.play(hidden_moves(game, viewer)[0])
    assert replies(match, viewer) == before


@pytest.mark.parametrize("viewer", [0, 2, None])
@pytest.mark.parametrize("more", ["", ",fog", ",light-fog", ",doubles"])
def test_secret_capitals_wait_for_the_last_choice(more, viewer):
    game = played(f"capitals{more}", 1)
    secret = replace(game.rules, game=replace(game.rules.game, capitals="secret"))
    game = played(secret, 1)
    while game.view().phase != "capital":
        game.run("greedy", until=lambda event: True)
    matches = table(game), table(game.at())
    for _ in range(3):
        for place, match in enumerate(matches):
            view = match.game.view()
            match.game.play(moves.Capital(view.mine[0 if view.me == viewer else place]))
        expect_same(matches, viewer)
    assert matches[0].game.position().capitals != matches[1].game.position().capitals


@pytest.mark.parametrize("viewer", [0, None])
@pytest.mark.parametrize("rules", ["turborisk,fog", "classic,fog,missions"])
def test_set_up_in_fog_tells_only_who_is_to_move(rules, viewer):
    game = played(rules, 1)
    while game.view().phase == "claim":
        unclaimed = game.view().unclaimed
        game.play(moves.Claim(unclaimed[len(unclaimed) * game.player // 4]))
    matches, differed = (table(game), table(game.at())), 0
    for _ in range(12):
        version = matches[0].at_seat(viewer).version
        mover, hidden = game.mover, hidden_moves(game, viewer)
        lands = [move.territory.name for move in hidden] or [game.view().mine[0].name]
        for match, land in zip(matches, (lands[0], lands[-1]), strict=True):
            match.game.play(moves.Place(land, 1))
        differed += len(lands) > 1
        expect_same(matches, viewer)
        assert (matches[0].at_seat(viewer).version > version) is (game.mover != mover or not hidden)
    assert differed


@pytest.mark.parametrize("rules", ["fog,missions", "light-fog", "missions"])
def test_a_player_who_is_out_sees_no_more_than_before(rules):
    game = played(rules, 3, turns=8)
    game.play(moves.Forfeit(0, "resigned"))
    other = with_other_secrets(game, 0, Random(1), from_the_deck=True)
    bots = (None, "greedy", "greedy", "greedy")
    matches = [table(each.game(seed=n), bots) for n, each in enumerate((game.position(), other))]
    assert not matches[0].game.over and other != game.position()
    expect_same(matches, 0)
    expect_same(matches, 0, advice)


@pytest.mark.parametrize("modifier", ["leader", "bunker", "fortification", "fortification=2"])
@pytest.mark.parametrize("rules", ["fog", "capitals,light-fog"])
def test_a_starting_modifier_is_hidden_with_its_land(rules, modifier):
    game = played(rules, 1, turns=2)
    position, seen = game.position(), in_sight(game, 0)
    hidden = next(t for t in range(42) if t not in seen)
    modifiers = tuple((modifier,) * (t == hidden) for t in range(42))
    other = replace(position, modifiers=modifiers, stacks=())
    assert other.seen_by(0) == position.seen_by(0)
    games = [each.game(seed=1) for each in (position, other)]
    expect_same([table(each) for each in games], 0)

    def known(game, seat):
        view = game.view(seat)
        odds = view.odds(view.mine[0], view.territories[hidden], 9, 6)
        return view.territories[hidden].modifiers, odds, view.sample(1).position()

    assert known(games[0], 0) == known(games[1], 0)
    owner = position.owners[hidden]
    assert known(games[0], owner)[1] > known(games[1], owner)[1]
    assert games[1].position().modifiers == modifiers
    told = replace(position.seen_by(0), modifiers=modifiers, stacks=())
    assert told.game(seed=1).view(0).position().modifiers == modifiers


def test_the_review_of_a_game_still_in_fog_does_not_count_the_hidden_moves():
    game = played("fog", 1, turns=1)
    while game.mover == 0:
        game.run("greedy", 1)
    reviews = []
    for each, count in ((game, 1), (game.at(), 3)):
        land = hidden_moves(each, 0)[0].territory
        for _ in range(count - 1):
            each.play(moves.Place(land, 1))
        each.play(moves.Place(land))
        each.play("end turn")
        while each.mover != 0:
            each.play(quiet_move(each))
        each.play(moves.Pass())
        each.play("end turn")
        reviews.append(warroom.review(each, player=0, effort=0.1))
    assert reviews[0].inaccuracies and reviews[0].to_dict() == reviews[1].to_dict()
