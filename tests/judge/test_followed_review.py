"""Reviewing a game at a real table, where much is entered as corrections."""

import random
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import warroom
from warroom.game.moves import Attack, Correct, EndTurn, Fortify, Occupy, Pass, Place, Trade
from warroom.game.story import told
from warroom.judge.luck import luck_in
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.match.starting import replay
from warroom.screens.real_board.playing import against_bots
from warroom.screens.review.look_back import LookBack
from warroom.screens.review.verdicts import Verdicts


def followed(rules="classic", seed=1):
    """Seat 0 follows a table whose cards and missions it does not know."""
    table = warroom.Game(4, rules=rules, seed=seed).run("greedy", turns=4)
    game = table.public_view().position().game(dice="real", seed=seed)
    game.notes["you"] = 0
    game.play(Correct(to_move=0))
    return game


def play_own_turn(game, dice):
    """It may stop at any point, for a correction."""
    turn = game.turns
    while game.turns == turn and not game.over and dice.random() > 0.1:
        view = game.view()
        if view.must_trade or (view.may_trade and dice.random() < 0.5):
            game.play(Trade(view.best_set or ()))
        elif view.phase == "reinforce":
            game.play(Place(dice.choice(view.mine).name) if view.reserve else Pass())
        elif view.phase == "occupy":
            game.play(Occupy(view.choices[-1]))
        elif view.phase == "attack" and view.attacks and dice.random() < 0.7:
            source, target = dice.choice(view.attacks)
            throw = view.sample(dice.randrange(1000))
            throw.play(move := Attack(source.name, target.name, once=dice.random() < 0.3))
            rolls = [(r.attacker_loses, r.defender_loses) for r in throw.history[-1].rolls]
            if dice.random() < 0.5:
                game.play(move, rolls=rolls)
            else:
                game.play(move, lost=throw.history[-1].lost, killed=throw.history[-1].killed)
        else:
            game.play(EndTurn())


def correct_at_random(game, dice):
    view = game.public_view()
    living = [player for player in view.players if player.alive]
    some, other = dice.sample(living, 2) if len(living) > 1 else living * 2
    land = dice.sample(view.territories, 3)
    game.play(
        dice.choice(
            [
                Correct(land=[(t.name, game.mover, dice.randint(1, 9)) for t in land]),
                Correct(land=[(t.name, dice.choice([None, 0, 1, 2, 3]), 2) for t in land]),
                Correct(land=[(t.name, other.seat, 1) for t in some.territories]),
                Correct(cards=[(some.seat, dice.randrange(6))]),
                Correct(to_move=some.seat),
            ]
        )
    )


def verdicts_of(game):
    verdicts, start, pieces = Verdicts(LookBack(game), [0]), "0", []
    verdicts._effort = 0
    while start is not None:
        pieces.append(verdicts.piece(start))
        start = pieces[-1]["next"]
    return pieces


RULES = ["classic", "classic,missions", "classic,capitals"]


@pytest.mark.parametrize("seed", range(9))
def test_any_followed_game_is_charted_and_only_its_real_moves_are_judged(seed):
    dice, game = random.Random(seed), followed(RULES[seed % 3], seed)
    for _ in range(14):
        if game.mover == 0:
            play_own_turn(game, dice)
        if game.mover or game.over or dice.random() < 0.5:
            correct_at_random(game, dice)
        if game.mover and not game.over:
            game.play(Correct(to_place=0, card_earned=dice.random() < 0.5))
            if not game.over:
                game.play(EndTurn())
    assert replay(game.record()).position() == game.position()

    review = warroom.review(game, effort=0)
    moved = {e.turn for e in game.history if isinstance(e.move, Place | Attack | Occupy | Fortify)}
    corrected = {e.turn for e in game.history if isinstance(e.move, Correct)} - moved
    assert {turn.turn for turn in review.turns if turn.choice is None} == corrected
    assert {found.turn for found in (*review.mistakes, *review.inaccuracies)}.isdisjoint(corrected)
    assert f"Not judged: {len(corrected)} turn" in str(review)
    assert all(sum(turn.win) == pytest.approx(1) for turn in review.turns)
    assert "was corrected" in str(luck_in(game))
    assert len(list(told(game))) == len(review.turns)

    summary, pieces = LookBack(game).summary(), verdicts_of(game)
    judged = [turn["turn"] for piece in pieces for turn in piece["turns"]]
    assert judged == [turn.turn for turn in review.turns if turn.choice is not None]
    assert len(judged) == pieces[-1]["to_judge"]
    assert sum(len(piece["wins"]) for piece in pieces) == len(summary["charted"])
    assert summary["last"] == review.turns[-1].turn
    for shown, player in zip(summary["players"], game.public_view().players, strict=True):
        assert (shown["left"] is None) == player.alive
        assert shown["territories"][-1] == len(player.territories)

    if not game.over:
        onward = against_bots(Match("", game, Offer()))
        assert onward.position().armies == game.position().armies
        onward.run("greedy", turns=3)


def facing(attackers, defenders, rules="classic"):
    game = followed(rules)
    game.play(Correct(land=[("Siam", 0, attackers), ("India", 1, defenders)], to_place=0))
    return game


@cache
def mean_losses(attackers, defenders, stop_at, most_dice):
    """Every face of every die, in fractions."""
    if attackers <= stop_at or not defenders:
        return 0, 0
    ours, theirs = min(attackers - 1, most_dice), min(defenders, 2)
    lost = killed = Fraction(0)
    for faces in product(range(6), repeat=ours + theirs):
        pairs = zip(sorted(faces[:ours])[::-1], sorted(faces[ours:])[::-1], strict=False)
        wins = [attack > defence for attack, defence in pairs]
        now = wins.count(False), wins.count(True)
        later = mean_losses(attackers - now[0], defenders - now[1], stop_at, most_dice)
        lost, killed = lost + now[0] + later[0], killed + now[1] + later[1]
    return lost / 6 ** (ours + theirs), killed / 6 ** (ours + theirs)


@pytest.mark.parametrize(("stop_at", "most_dice"), [(1, None), (3, None), (1, 2)])
def test_an_attack_given_by_its_losses_is_judged_against_all_its_ends(stop_at, most_dice):
    game = facing(6, 3)
    game.play(Attack("Siam", "India", stop_at, most_dice), lost=0, killed=3)
    ours, theirs = luck_in(game).of(0)["attacking"], luck_in(game).of(1)["defending"]
    lost, killed = map(float, mean_losses(6, 3, stop_at, most_dice or 3))
    assert (ours["expected_lost"], ours["expected_killed"]) == pytest.approx((lost, killed))
    assert (ours["lost"], ours["killed"], theirs["lost"]) == (0, 3, 3)
    # No end is better, so the rank falls short of 1 by half the chance of this one.
    best = (2890 / 7776 * 855 / 1296) if most_dice is None else (295 / 1296 * 125 / 216)
    assert (ours["rank"], theirs["rank"]) == pytest.approx((1 - best / 2, best / 2))


def test_luck_says_that_a_huge_attack_without_its_rolls_is_left_out():
    game = facing(900, 400)
    game.play(Attack("Siam", "India"), lost=300, killed=400)
    assert luck_in(game).of(0)["all"] is None
    assert "leaves out 1 attack" in luck_in(game).to_dict()["luck_leaves_out"][-1]


def test_what_a_correction_takes_away_is_neither_luck_nor_a_mistake():
    game = facing(12, 1)
    game.play(Attack("Siam", "India"), lost=0, killed=1)
    game.play(Occupy(11))
    before = warroom.review(game, effort=0).turns[-1]
    game.play(Correct(land=[(t.name, 1, 9) for t in game.view(0).mine[1:]]))
    after = warroom.review(game, effort=0).turns[-1]
    assert before.luck is not None
    assert after == before
