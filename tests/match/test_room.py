"""The clock, the chat and the seats of a room, with no server."""

import random

import pytest

from warroom.errors import InputError, LimitError
from warroom.match.chat import LINES_KEPT, Chat, read_words
from warroom.match.clock import GRACE, Clock
from warroom.match.room import MOST_GAMES, MOST_WATCHERS, Room, Seat, TakenError, digest


def room_of(*bots):
    seats = [Seat(number % 2, number, bot) for number, bot in enumerate(bots)]
    return Room("r", digest("host"), seats, "classic", "classic")


@pytest.mark.parametrize("seed", range(20))
def test_the_clock_charges_each_person_only_for_their_own_waits(seed):
    rng, clock, now, turn, used = random.Random(seed), Clock(60), 0, 1, {}
    for _ in range(200):
        if rng.random() < 0.2:
            turn, used = turn + 1, {}
        seat, wait = rng.choice([None, 0, 1, 2]), rng.randrange(40)
        clock.follow(turn, seat, now)
        now += wait
        used[seat] = used.get(seat, 0) + wait
        assert clock.seconds_left(now) == (None if seat is None else max(60 - used[seat], 0))
        assert clock.is_out(now) == (seat is not None and used[seat] >= 60)


def test_set_up_waits_only_once_for_an_absent_player():
    clock = Clock(60)
    clock.follow(0, 0, 0)
    clock.follow(0, 1, 50)
    clock.follow(0, 0, 110)
    assert clock.seconds_left(110) == 60
    clock.follow(0, 1, 115)
    assert clock.is_out(115)
    clock.follow(1, 1, 120)
    assert clock.seconds_left(120) == 60


def test_a_restart_adds_time_only_to_a_clock_that_ran_out():
    clock = Clock(600)
    clock.follow(3, 0, 0)
    clock.resume(100)
    assert clock.seconds_left(100) == 500
    clock.resume(5000)
    assert clock.seconds_left(5000) == clock.seconds_left_of_turn(5000) == GRACE


def test_the_turns_clock_does_not_show_a_wait_for_a_defender():
    clock = Clock(60)
    clock.follow(3, 0, 0)
    clock.follow(3, 1, 10)
    assert (clock.seconds_left(30), clock.seconds_left_of_turn(30)) == (40, 30)


@pytest.mark.parametrize("seed", range(5))
def test_a_teams_chat_changes_nothing_that_others_read(seed):
    rng, whole, without = random.Random(seed), Chat(), Chat()
    for number in range(8 * LINES_KEPT):
        team = rng.choice([None, 0, 1])
        for chat in (whole, without)[: 1 if team == 0 else 2]:
            chat.add(0, "A", str(number), team)
    for reader in (None, 1):
        assert whole.read_by(reader) == without.read_by(reader)
        assert whole.count_for(reader) == without.count_for(reader)
    assert len(whole.read_by(0)) == 2 * LINES_KEPT


def test_chatter_cannot_push_out_a_notice():
    chat = Chat()
    chat.announce("A seat has changed hands.")
    for _ in range(2 * LINES_KEPT):
        chat.add(0, "A", "la")
    assert chat.read_by(None)[0]["notice"]


@pytest.mark.parametrize("text", ["", " \n", "\u200b", "a\x1b[2J", "a\u202eb", "\ud800", "x" * 41])
def test_words_that_would_not_show_as_they_are_refused(text):
    with pytest.raises(InputError, match="name"):
        read_words(text, "name", 40)


@pytest.mark.parametrize("text", ["<b>&", "李", "👩\u200d🚀", "שלום", "=1+1"])
def test_other_words_are_kept(text):
    assert read_words(f" {text}\n", "name", 40) == text


def test_colours_stay_different_and_a_refusal_seats_nobody():
    room = room_of(None, None, "greedy")
    room.join("A", 2, None)
    with pytest.raises(TakenError, match="colour"):
        room.join("B", 2, None)
    with pytest.raises(InputError, match="called"):
        room.join("a", 5, None)
    assert ([seat.colour for seat in room.seats], room.open_seats) == ([2, 1, 0], [1])


def test_only_an_absent_watcher_makes_way():
    room = room_of(None, None)
    first = [digest(room.add_watcher(None, ())) for _ in range(MOST_WATCHERS)]
    with pytest.raises(LimitError):
        room.add_watcher(None, first)
    room.add_watcher(None, first[:1])
    assert room.guest(first[0]).is_watcher
    assert room.guest(first[1]) is None


def test_rematches_have_a_limit():
    room = room_of("greedy", "greedy")
    room.game, room.stage = MOST_GAMES, "over"
    with pytest.raises(LimitError):
        room.rematch()


def test_one_who_has_left_may_watch_by_their_own_name_but_not_by_a_players():
    room = room_of(None, None)
    keys = [room.join(name, None, None)[1] for name in ("Ann", "Bob")]
    room.begin("seal")
    room.leave(room.guest(digest(keys[0])), "greedy")
    assert room.watchers[digest(room.add_watcher("Ann", ()))] == "Ann"
    with pytest.raises(InputError, match="called"):
        room.add_watcher("Bob", ())
