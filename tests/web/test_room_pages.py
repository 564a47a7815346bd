"""What surrounds a room's game: the door, the lobby, the chat, and the way back from a review."""

from contextlib import ExitStack, closing

import pytest
from guests import Room, answer
from pages import assert_accessible
from phones import Phone
from playwright.sync_api import expect

FORFEIT = {"move": "forfeit"}


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def phone(browser, server, stack):
    return stack.enter_context(closing(Phone(browser, server, "Dee")))


@pytest.fixture
def open_room(server, stack):
    def opened(*names, **settings):
        room = Room(server, **settings)
        stack.callback(room.host.call, method="DELETE")
        room.seat(*names)
        return room

    return opened


def sit(phone, guest):
    phone.open(f"/play?room={guest.room.id}#seat={guest.key}")
    phone.turn.wait_for()


def knock(phone, room):
    phone.open(f"/play?room={room.id}#invite={room.invite}")


def test_the_chat_shows_several_lines_at_once_and_never_hides_the_clock(phone, open_room):
    room = open_room("Ann", "Bob", turn_seconds=3600)
    sit(phone, room.guests[0])
    texts = ["<b>one</b>", "two", "three"]
    for text in texts:
        answer(room.guests[1].call("/chat", {"text": text}))
    phone.shows("3 unread", phone.button("Chat"))
    phone.button("Chat").tap()
    for text in texts:
        expect(phone.page.get_by_role("log").get_by_text(text)).to_be_in_viewport(timeout=10_000)
    bar = phone.bar.bounding_box()
    assert phone.page.get_by_role("dialog").bounding_box()["y"] >= bar["y"] + bar["height"]
    assert_accessible(phone.page)


def test_a_notice_stays_unread_for_one_who_was_not_looking(phone, open_room):
    room = open_room("Ann", "Bob")
    answer(room.host.call("/seats/1", {"bot": None}))
    sit(phone, room.guests[0])
    phone.shows("1 unread", phone.button("Chat"))


def test_one_who_waits_at_the_door_is_offered_a_seat_that_comes_free(phone, open_room):
    room = open_room("Ann", "Bob")
    phone.page.clock.install()
    knock(phone, room)
    door = phone.page.locator(".door")
    phone.shows("Every seat is taken", door)
    phone.page.get_by_label("Your name").fill("Bob")
    answer(room.host.call("/seats/1", {"bot": None}))
    phone.page.clock.fast_forward(10_000)
    phone.button("Join the game").tap()
    phone.shows("You play as Bob", phone.turn)


def test_a_guest_is_told_what_the_rules_mean_and_that_they_are_watching(phone, open_room):
    knock(phone, open_room(rules="missions,fog"))
    phone.shows("Fog: you see only your own land", phone.page.locator(".room-settings"))
    phone.button("Just watch").tap()
    phone.shows("You are watching", phone.page.locator(".door"))


def test_adjusted_rules_are_not_told_as_if_they_were_the_presets(open_room):
    room = open_room(rules="missions,fog", options={"starting_armies": [40] * 5})
    assert room.host.state()["room"]["rules_in_words"] == ["adjusted missions, fog"]


def test_a_rematch_calls_back_one_who_is_in_the_review_or_opens_it_later(phone, open_room):
    room = open_room("Ann", "Bob")
    room.guests[0].move(FORFEIT)
    sit(phone, room.guests[1])
    phone.page.get_by_role("link", name="Review the game").tap()
    phone.shows("Bob won", phone.page.locator(".review-outcome"))
    expect(phone.page.get_by_role("link", name="New game")).to_have_count(0)
    review = phone.page.url
    answer(room.host.call("/rematch", {}))
    phone.shows("Waiting for Ann")
    phone.page.goto(review)
    phone.shows("Waiting for Ann")


def test_the_way_back_to_a_room_is_kept_for_a_host_with_no_seat_too(phone, open_room):
    room = open_room()
    knock(phone, room)
    last_room = """async ([id, key]) => {
      const { keepHostKey, lastRoom } = await import("/static/keys.js");
      keepHostKey(id, key);
      return lastRoom();
    }"""
    assert phone.page.evaluate(last_room, [room.id, room.host.key]) == room.id
    assert phone.page.evaluate(last_room, [room.id, None]) is None
