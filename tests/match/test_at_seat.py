"""A match on a screen for each seat: versions, turns, hand-overs and late players."""

import json
from random import Random

import pytest

import warroom
from warroom.bots.protocol.messages import Conversation
from warroom.errors import IllegalMoveError, InputError
from warroom.game import moves
from warroom.game.game import replayed
from warroom.game.move_data import event_data
from warroom.match import fog
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.screens.game.state import game_screen
from warroom.screens.seat_state import seat_state

FOREVER = float("inf")
VIEWERS = (None, 0, 1, 2)


def table(rules, seed=1, turns=0, bots=(None, None, None, "greedy")):
    game = warroom.Game(["Ann", "Bob", "Cy", "Di"], rules=rules, seed=seed)
    game.notes["bots"] = list(bots)
    return Match("room", game.run("greedy", turns) if turns else game, Offer())


def reopened(match):
    return Match(match.id, replayed(match.game.record()), Offer())


def wander(game, random):
    """Mostly a sound move, and sometimes any legal one, a pass or a resignation."""
    luck = random.random()
    if luck < 0.004:
        game.play(moves.Forfeit(game.player, "resigned"))
    elif (
        luck < 0.04 and game.view().phase in ("set-up", "reinforce") and not game.view().must_trade
    ):
        game.play(moves.Pass())
    elif luck < 0.3:
        game.play(random.choice(game.view().legal_moves()))
    else:
        game.run("greedy", until=lambda event: True)


def without_capitals(events):
    """A secret capital is named only once all have been chosen."""
    return [event | {"territory": ""} if event["move"] == "capital" else event for event in events]


def told(match, viewer):
    state = seat_state(match, viewer) | {"events": None}
    return json.dumps([game_screen(match.at_seat(viewer)), state])


@pytest.mark.parametrize(
    ("rules", "seed"),
    [
        ("missions", 1),
        ("dutch,fog,five-rounds", 2),
        ("turborisk,light-fog,five-rounds", 3),
        ("doubles,fog,trench,five-rounds", 4),
        ("capitals,fog,five-rounds", 5),
    ],
)
def test_a_version_rises_exactly_with_what_a_viewer_is_told(rules, seed):
    match, random = table(rules, seed), Random(seed)
    game = match.game
    last = {viewer: (0, told(match, viewer)) for viewer in VIEWERS}
    heard = {viewer: [] for viewer in VIEWERS}
    while not game.over and len(game.history) < 450:
        wander(game, random)
        for viewer, (version, before) in last.items():
            last[viewer] = now, after = match.at_seat(viewer).version, told(match, viewer)
            assert now in (version, version + 1)
            assert now > version or after == before
            assert now > version or game.history[-1].player != viewer
            heard[viewer] += seat_state(match, viewer, version)["events"]
        if not game.over and len(game.history) % 50 == 0:
            for viewer in VIEWERS:
                seen = map(event_data, match.at_seat(viewer).view.history)
                assert without_capitals(heard[viewer]) == without_capitals(seen)
    again = reopened(match)
    for viewer in VIEWERS:
        assert told(again, viewer) == told(match.copy(), viewer) == last[viewer][1]
        seen = seat_state(again, viewer, 0)["events"]
        assert without_capitals(seen) == without_capitals(heard[viewer])


@pytest.mark.parametrize("rules", ["classic", "dutch,fog,missions"])
def test_a_seat_is_told_what_a_bot_in_another_process_would_be(rules):
    match = table(rules, seed=2)
    game, conversation, asked = match.game, Conversation(), 0
    while not game.over and game.turns < 10:
        state = json.loads(json.dumps(seat_state(match, 1)))
        if game.player == 1:
            message, asked = json.loads(conversation.move(game.view(1))), asked + 1
            assert state["to_move"] == 1
            for key in ("position", "events", "legal"):
                assert state[key] == message[key]
        else:
            assert not state["legal"]
        game.run("greedy", until=lambda event: True)
    assert asked > 20


def test_only_the_seat_that_decides_has_choices_or_may_move():
    match = table("missions", turns=4, bots=(None,) * 4)
    mover = match.game.mover
    for viewer in (None, 0, 1, 2, 3):
        screen = match.at_seat(viewer)
        state = game_screen(screen)
        assert state["waiting"] == ("person" if viewer == mover else "other")
        assert bool(state["places"]) is (viewer == mover)
        assert (state["seat"], state["covered"], state["shared"]) == (viewer, False, False)
        own = viewer is not None and match.game.view(viewer).mission.text
        assert (state["mission"] or {}).get("text", False) == own
        if viewer != mover:
            with pytest.raises(IllegalMoveError, match=f"for {match.game.players[mover]} to move"):
                screen.play(moves.Place(match.game.view().mine[0]))
    with pytest.raises(IllegalMoveError, match="only your own"):
        match.at_seat(mover).play(moves.Forfeit((mover + 1) % 4))
    with pytest.raises(InputError, match="seat"):
        match.at_seat(4)


def test_nothing_is_taken_back_and_the_file_waits_for_the_end():
    match = table("classic", turns=4, bots=(None,) * 4)
    screen = match.at_seat(match.game.mover)
    screen.play(moves.Place(screen.view.mine[0], 1))
    assert match.moves_to_undo() and not game_screen(screen)["can_undo"]
    with pytest.raises(IllegalMoveError, match="none can be taken back"):
        screen.undo(lambda: None)
    with pytest.raises(InputError, match="once the game is over"):
        fog.expect_lifted(screen)
    match.game.run("greedy")
    fog.expect_lifted(screen)
    assert seat_state(match, None)["outcome"]["winners"] == [match.game.winner]
    assert seat_state(match, 0)["to_move"] is None


def waiting_for_a_defender(rules):
    match = table(rules, turns=1, bots=(None,) * 4)
    view = match.game.view()
    source, target = next((s, t) for s in view.fronts for t in s.enemies if t.armies > 1)
    match.game.play(moves.Place(source))
    match.game.play(moves.Attack(source, target))
    assert view.phase == "defend"
    return match


@pytest.mark.parametrize("rules", ["dutch", "dutch,fog"])
def test_a_defender_picks_dice_out_of_turn_and_both_sides_see_the_same_roll(rules):
    match = waiting_for_a_defender(rules)
    attacker, defender = match.at_seat(match.game.mover), match.at_seat(match.game.player)
    asked = game_screen(defender)
    assert (asked["waiting"], asked["player"]) == ("person", defender.seat)
    assert (game_screen(attacker)["waiting"], game_screen(attacker)["defend"]) == ("other", None)
    shown_to_others = attacker.seat if "fog" in rules else defender.seat
    assert seat_state(match, None)["to_move"] == shown_to_others
    defender.play(moves.Defend(1))
    battle = game_screen(attacker)["battle"]
    assert battle == game_screen(defender)["battle"]
    assert battle["attack"] == asked["defend"]["roll"]


def test_a_bot_finishes_a_late_defence_and_no_more():
    match = waiting_for_a_defender("dutch")
    game, made, mover = match.game, len(match.game.history), match.game.mover
    assert match.finish_turn(FOREVER)
    assert {type(event.move) for event in game.history[made:]} == {moves.Defend}
    assert game.player == mover


@pytest.mark.parametrize("rules", ["classic", "turborisk,fog", "dutch"])
def test_a_bot_finishes_one_late_turn_and_the_seat_stays_the_persons(rules):
    match = table(rules, bots=(None,) * 4)
    game = match.game
    while game.turns < 6:
        late, mover, turn, made = game.player, game.mover, game.turns, len(game.history)
        is_done = match.finish_turn(FOREVER)
        assert {event.player for event in game.history[made:]} == {late}
        if late == mover:
            assert is_done is ((game.mover, game.turns) != (mover, turn))
            assert is_done or game.view().phase == "defend"
        assert game.turns <= turn + 1
    assert match.bots == game.notes["bots"] == [None] * 4


def test_a_seat_goes_to_a_bot_and_then_to_a_newcomer():
    match = table("assassin,fog", turns=4, bots=(None,) * 4)
    game, seat = match.game, match.game.mover
    hunter = next(n for n in range(4) if game.view(n).mission.target == seat)
    game_screen(match.at_seat(hunter))
    match.seat_bot(seat, "greedy")
    assert match.at_seat(hunter).waiting == reopened(match).waiting == "bot"
    match.run_bots(lambda: False, FOREVER)
    assert game.mover != seat
    match.seat_bot(seat, None)
    old = game.players[seat]
    match.rename(seat, "Eve")
    for each in (match, reopened(match)):
        state = game_screen(each.at_seat(hunter))
        assert (state["players"][seat]["name"], state["players"][seat]["bot"]) == ("Eve", None)
        assert "Eve" in state["mission"]["text"] and old not in told(each, hunter)


def test_a_returning_seat_is_told_what_was_done_to_it_since_its_own_turn():
    match = table("classic", turns=5, bots=(None,) * 4)
    game, seat = match.game, match.game.mover
    game.run("greedy", 1)
    made = len(game.history)
    game.run("greedy", 3)
    missed = [event for event in game.history[made:] if event.took]
    lost = {game.map.find(event.took) for event in missed if event.defender == seat}
    state = game_screen(match.at_seat(seat))
    assert lost and {t for t, label in state["news"]["labels"].items() if label == "lost"} == lost
    assert len(state["arrows"]) == len({event.battle for event in missed})


def test_the_log_that_is_kept_is_the_one_that_a_fresh_match_tells():
    match = table("fog", seed=3, bots=(None,) * 4)
    for turn in range(50):
        match.game.run("random", 1 + (turn == 7))
        screens = match.at_seat(0), match.copy().at_seat(0)
        assert game_screen(screens[0])["log"] == game_screen(screens[1])["log"]
    assert game_screen(screens[0])["log"][0]["turn"] > 10


def test_a_watcher_in_fog_is_told_what_wins_but_not_who_is_near():
    match = table("capitals,fog", turns=1)
    [own], [watched] = (game_screen(match.at_seat(n))["goal"]["parts"] for n in (0, None))
    assert own["progress"] and watched == own | {"progress": ""}
