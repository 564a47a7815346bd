"""Teams, fog, trench, assassin, Conquer Club's rules and other dice against the plain checker."""

from collections import Counter, defaultdict
from random import Random

import pytest
import reference
from following import assert_shares, follow_any_moves, follow_bots
from mode_games import CLASSIC, COMPILED, any_move, any_online_game
from tables import rules_with

import warroom
from warroom import Game, InputError


@pytest.mark.parametrize("seed", range(60 if COMPILED else 10))
def test_bots_games_follow_the_rules(seed):
    game, map = any_online_game(seed)
    follow_bots(game, map, (["greedy", "greedy", "random"] * 2)[: len(game.players)])


@pytest.mark.parametrize("seed", range(1000, 1060 if COMPILED else 1010))
def test_just_the_legal_moves_are_allowed(seed):
    follow_any_moves(*any_online_game(seed), Random(seed))


def losses_under(rules):
    """The checker's count of the attacker's losses over some games of greedy bots."""
    losses = defaultdict(Counter)
    for seed in range(8):
        game = Game(4, rules=rules_with(rules, round_limit=12), seed=seed)
        for kind, counts in follow_bots(game, CLASSIC, "greedy").losses.items():
            losses[kind] += counts
    return losses


def by_attackers_losses(chances):
    return {lost: chance for (lost, _), chance in chances.items()}


def test_dominating12s_dice_change_only_three_against_two():
    losses = losses_under("dominating12-balanced,conquer-club")
    assert losses[3, 2, ()].total() > 200
    assert_shares(losses.pop((3, 2, ())), {0: 0.203051, 1: 0.674232, 2: 0.122716})
    for (attack, defence, _), counts in losses.items():
        assert_shares(counts, by_attackers_losses(reference.roll((), attack, (), defence)))


def test_a_dutch_defender_rolls_fair_dice_against_the_faces_shown():
    losses = losses_under("dutch,conquer-club")
    shown = {kind: counts for kind, counts in losses.items() if kind[2] and counts.total() > 15}
    assert {defence for _, defence, _ in shown} == {1, 2}
    for (_, defence, faces), counts in shown.items():
        assert_shares(counts, by_attackers_losses(reference.against(faces, (), (), defence)))


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("assassin,missions", "secret mission already"),
        ("risiko-game,assassin", "secret mission already"),
        ("doubles,missions", "Teams win together"),
        ("assassin,triples", "Teams win together"),
    ],
)
def test_presets_that_clash_are_refused_with_the_reason(rules, message):
    with pytest.raises(InputError, match=message):
        warroom.load_rules(rules)


@pytest.mark.parametrize(
    ("owners", "armies"), [("adjacent", "all"), ("none", "all"), ("none", "adjacent")]
)
def test_armies_cannot_show_further_than_their_owners(owners, armies):
    with pytest.raises(InputError, match="armies would show where their owner does not"):
        rules_with(fog_owners=owners, fog_armies=armies)


@pytest.mark.parametrize(
    ("rules", "players"), [("doubles", 2), ("doubles", 5), ("triples", 3), ("triples", 4)]
)
def test_a_table_that_does_not_divide_into_teams_is_refused(rules, players):
    with pytest.raises(InputError, match=f"Teams of . need .* has {players} players"):
        Game(players, rules=rules)


@pytest.mark.parametrize("seed", range(2000, 2020 if COMPILED else 2004))
def test_every_variant_saves_and_starts_from_a_position(seed, tmp_path):
    (game, _), rng = any_online_game(seed), Random(seed)
    for _ in range(150):
        if not game.over:
            game.play(any_move(game.view(), rng))
        assert (position := game.position()).game(seed=1).position() == position
    game.save(tmp_path / "game.jsonl")
    assert Game.load(tmp_path / "game.jsonl").position() == position
