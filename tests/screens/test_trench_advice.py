"""Turns that are advised, guessed or corrected where a conquest cannot attack."""

import pytest

import warroom
from warroom import Attack, InputError, Occupy, Place, load_position
from warroom.game.moves import Correct
from warroom.judge.following import Follower
from warroom.judge.turn_plans import attacks_in, read_plan
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.odds.build import COMPILED
from warroom.screens.game import hints
from warroom.screens.game.course import Course
from warroom.screens.game.state import game_screen
from warroom.screens.notation import read_move
from warroom.screens.table.rival import Telling, rival_turn

compiled_only = pytest.mark.skipif(not COMPILED, reason="it looks ahead")
FORK = {"India": ("me", 20), "Siam": ("foe", 1), "Indonesia": ("foe", 1), "China": ("foe", 1)}
FORK |= {"Mongolia": ("foe", 1), "Afghanistan": (None, 90), "Middle East": (None, 90)}


def play_listed(words, view):
    """A follower passes over an illegal attack, so each source is checked first."""
    plan, taken = read_plan(words, view), view.position().taken
    for order in attacks_in(plan):
        source = view[order.attack.source]
        assert source.owner == view.me and source.number not in taken, words
    follower = Follower(view.sample(1))
    if not follower.follow(plan):
        follower.end_turn()


def with_people(game, **notes):
    game.notes.update(bots=[None] * len(game.players), **notes)
    return Match("id", game, Offer())


@compiled_only
@pytest.mark.parametrize("seed", range(6))
def test_an_analysis_lists_only_legal_turns(seed):
    rules = ["trench", "trench,capitals", "trench,missions"][seed % 3]
    game = warroom.Game(4, rules=rules, seed=seed).run("greedy", turns=9 + seed)
    if seed % 2:
        game.run("greedy", until=lambda event: event.took is not None)
        assert game.position().taken
    turns = warroom.analyse(game.view(), effort=0.05).turns
    assert turns
    for turn in turns:
        play_listed(turn.words, game.view())


@compiled_only
def test_a_review_offers_only_legal_turns():
    game = warroom.Game(2, rules="trench", seed=2).run(["greedy", "horde"], turns=10)
    mistakes = warroom.review(game, effort=0.1).mistakes
    assert mistakes
    for mistake in mistakes:
        before = game.at(mistake.moves)
        starts = {source.name for source in before.view().mine}
        starts -= {game.map.territories[t] for t in before.position().taken}
        assert {step.source for step in mistake.steps if step.kind == "attack"} <= starts
    assert any(step.kind == "attack" for mistake in mistakes for step in mistake.steps)


@compiled_only
def test_hints_can_be_followed_through_a_turn():
    conquests = 0
    for seed in range(10):
        match = with_people(warroom.Game(3, rules="trench", seed=seed).run("greedy", turns=12))
        game, course, turn = match.game, None, match.game.turns
        while game.turns == turn and not game.over:
            hint = hints.hint(match.copy(), game.mover, course)
            course = hint["course"] and Course(**hint["course"])
            match.play(read_move(hint["move"], game.view()))
        conquests += sum(bool(event.took) for event in game.history if event.turn == turn)
    assert conquests > 10


def test_a_tried_turn_may_not_take_a_second_step():
    view = warroom.Game(2, rules="trench", seed=1).run("greedy", turns=2).view()
    source, first, second = next(
        (s, t, far) for s in view.fronts for t in s.enemies for far in t.friends
    )
    words = f"place all on {source}; attack {first} from {source}; attack {second} from {first}"
    with pytest.raises(InputError, match=f"{first} is taken in this turn"):
        warroom.analyse(view, effort=0.05, tries=[words])


def test_the_page_keeps_back_a_stack_that_has_more_to_attack():
    game = load_position(FORK, rules="trench").game(0, 3, 1)
    game.play(Place("India"))
    game.play(Attack("India", "Siam"))
    screen = game_screen(with_people(game))
    assert (screen["taken"], screen["occupy"]["advised"]) == ([game.map.find("Siam")], 3)
    game.play(Occupy(3))
    game.play(Attack("India", "China"))
    occupy = game_screen(with_people(game))["occupy"]
    assert occupy["advised"] == occupy["most"]


def test_a_correction_says_what_was_taken():
    game = load_position(FORK, rules="trench").game(0, 3, dice="real")
    siam = game.map.find("Siam")
    game.play(Correct([("China", 0, 4)]))
    assert game.position().taken == ()
    game.play(Correct([("Siam", 0, 4)], to_place=0, card_earned=True))
    game.play(Correct([("Siam", 0, 5), ("China", 0, 3)]))
    assert game.position().taken == (siam,)
    assert {source.name for source, _ in game.view().attacks} == {"China", "India"}
    game.play(Correct([("Siam", 1, 1)]))
    assert game.position().taken == ()


def test_a_rivals_guessed_turn_takes_no_second_step():
    match = with_people(load_position(FORK, rules="trench").game(0, 3, dice="real"), you=1)
    find = match.game.map.find

    def took(name):
        with match.one_action(lambda: None, False) as told:
            Telling(match, told).attack(find(name), took=True)

    took("Siam")
    with pytest.raises(InputError, match="Under trench, me cannot reach Indonesia"):
        took("Indonesia")
    took("China")
    assert [arrow["source"] for arrow in rival_turn(match)["arrows"]] == [find("India")] * 2
