import json

import pytest
from boards import boards_in, boards_of

import warroom
from warroom.game import story
from warroom.screens.review import look_back
from warroom.screens.review.look_back import LookBack


@pytest.mark.parametrize(("players", "rules"), [(2, "classic"), (4, "turborisk,dutch")])
def test_every_turn_is_as_the_engine_played_it(monkeypatch, players, rules):
    monkeypatch.setattr(look_back, "_CHANGES_A_PAGE", 100)
    monkeypatch.setattr(look_back, "MOST_POINTS", 5)
    game = warroom.Game(players, rules=rules, seed=2).run(warroom.Bot, 30)
    review, boards = LookBack(game), boards_of(game)
    assert len(review.pages) > 2
    assert dict(enumerate(boards_in(review.pages))) == boards
    turns = [turn for page in review.pages for turn in page["turns"]]
    told = [(turn.player, turn.told(game.players)) for turn in story.turns_in(game.history)]
    assert [(turn["player"], turn["text"]) for turn in turns[1:]] == told
    charted = review.summary()["charted"]
    assert (charted[0], charted[-1]) == (0, max(boards))
    assert len(charted) <= 6
    for seat, player in enumerate(review.summary()["players"]):
        held = [[n for owner, n in boards[turn] if owner == seat] for turn in charted]
        assert player["armies"] == list(map(sum, held))
        assert player["territories"] == list(map(len, held))


def test_losses_account_for_every_army_that_left_the_board():
    game = warroom.Game(4, rules="turborisk,dutch", seed=4).run(warroom.Bot)
    players = LookBack(game).summary()["players"]
    for seat, player in enumerate(players):
        own = [e.move for e in game.history if e.player == seat and e.turn]
        placed = sum(move.armies for move in own if isinstance(move, warroom.Place))
        assert player["armies"][0] + placed - player["luck"]["all"]["lost"] == player["armies"][-1]
        assert (player["left"] is None) == (seat == game.winner)


def test_a_game_with_no_turn_yet_and_a_forfeit():
    game = warroom.Game(["Ann", "Bob", "Cy"], rules="turborisk", seed=1)
    assert LookBack(game).summary()["charted"] == [0]
    game.play(warroom.Forfeit(2, "too slow"))
    review = LookBack(game)
    assert review.summary()["players"][2]["left"] == {"turn": 0, "by": None}
    assert review.summary()["players"][0]["luck"] == dict.fromkeys(
        ["all", "attacking", "defending"]
    )
    assert review.pages[0]["turns"][0]["text"] == "Cy forfeited (too slow)"


def test_a_long_game_is_small_on_the_wire():
    class Idle(warroom.Bot):
        def attack(self, view):
            return None

    game = warroom.Game(10, rules="turborisk", seed=1).run(Idle)
    review = LookBack(game)
    assert (review.summary()["last"], review.summary()["winner"]) == (3000, None)
    assert max(len(json.dumps(part)) for part in (review.summary(), *review.pages)) < 50_000


def test_a_failing_bots_cards_are_left_out():
    game = warroom.Game(3, seed=1)
    game.play(warroom.Forfeit(2, f"attack() raised: ValueError: {warroom.Card('wild')!r}"))
    assert LookBack(game).pages[0]["turns"][0]["text"].endswith("(attack() raised)")
