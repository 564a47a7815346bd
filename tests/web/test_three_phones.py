"""Three phones play a game with fog and missions to its end, through all that can go wrong.

The seed is the server's secret, so each run is another game.
"""

import copy
import json
import signal
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from leaks import boards_in_play, leaks, moments
from lines import Reply
from pages import Server
from phones import ISLES, Phone, atoll

import warroom

OWNER_KEY = "the-owner-of-this-test-server"
MOST_STEPS = 600
NAMES = ["Ann", "Bob", "Cy"]


def open_room(host, folder):
    atoll().save(folder / "atoll.json")
    host.open(f"/play#key={OWNER_KEY}")
    page = host.page
    host.button("Each on their own phone").tap()
    while page.locator(".seat").count() > len(NAMES):
        page.get_by_label("Remove seat 1").tap()
    while page.locator(".seat").count() < len(NAMES):
        host.button("Add a seat").tap()
    for menu in page.locator(".seat select").all():
        menu.select_option("")
    for mode in ("Secret missions", "Fog$"):
        host.button(mode).tap()
    page.get_by_label("Load a map…").set_input_files(folder / "atoll.json")
    page.get_by_text("Every option").tap()
    page.fill("#option-starting_armies", "6, 6, 6, 6, 6")
    page.locator(".start").tap()
    return page.get_by_label("The room’s link").input_value()


def play(phones, until, is_bold=False):
    """Each state is played by the phone that says it is its turn. Returns the last one seen."""
    state = phones[0].state
    for _ in range(MOST_STEPS):
        if state["over"] or until(state):
            return state
        phone = phones[state["player"]]
        phone.shows("Your turn")
        phone.step(is_bold)
        state = phone.state
    raise AssertionError("The game does not end.")


def from_turn(turn):
    return lambda state: state["turn"] >= turn


def reload_in_mid_turn(phones):
    state = play(phones, lambda state: state["turn"] == 2 and state["phase"] == "attack")
    phone = phones[state["player"]]
    phone.page.reload()
    phone.shows("Your turn")
    phone.shows(state["mission"]["text"], phone.page.locator(".goal"))
    assert phone.state == state


def drop_a_connection(phones):
    """Cy is cut off for two whole turns, and comes back to their own."""
    play(phones, from_turn(4))
    ann, _, cy = phones
    cy.shows("Waiting for Ann")
    cy.line.cut()
    cy.shows("No connection")
    ann.shows("Your turn")
    play(phones, from_turn(6))
    cy.shows("No connection")
    cy.line.mend()
    cy.shows("Your turn")
    assert cy.state["turn"] == 6
    for line in cy.state["log"]:
        if line["turn"] >= 4 and line["text"]:
            cy.shows(line["text"], cy.page.get_by_label("What you missed"))


def kill_the_server(phones, server, restart):
    """It dies straight after a move that it has accepted."""
    cy = phones[2]
    cy.step()
    accepted = cy.state
    server.process.send_signal(signal.SIGKILL)
    assert server.process.wait() == -signal.SIGKILL
    for phone in phones:
        phone.shows("No connection")
    heard = len(cy.line.replies)
    restart()
    for phone in phones:
        phone.shows("Your turn" if phone is cy else "Waiting for Cy")
    assert boards_in_play(cy.line.replies[heard:])[0] == accepted


def news_to(phone):
    """All but the host's own map file, which is read back with its deck before any game exists."""
    return [reply for reply in phone.line.replies if reply.path != "/api/play/maps/read"]


@pytest.fixture(scope="module")
def played(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("three-phones")
    with ExitStack() as stack:
        stack.enter_context(pytest.MonkeyPatch.context()).setenv("WARROOM_KEY", OWNER_KEY)

        def start(port=0):
            return stack.enter_context(Server(folder / "data", command="play", port=port))

        server = start()
        phones = [stack.enter_context(closing(Phone(browser, server, name))) for name in NAMES]
        link = open_room(phones[0], folder)
        for phone in phones[1:]:
            phone.open(link)
        for colour, phone in enumerate(phones):
            phone.join(colour)
        # Nobody moves until all have the first board, which the checks compare with the deal.
        for phone in phones:
            phone.shows("Your turn" if phone is phones[0] else "Waiting for Ann")
            phone.shows("isles for the", phone.page.locator(".goal"))

        reload_in_mid_turn(phones)
        drop_a_connection(phones)
        kill_the_server(phones, server, lambda: start(server.port))
        play(phones, lambda _: False, is_bold=True)

        for phone in phones:
            phone.shows("The game is over")
        found = SimpleNamespace(
            titles=[phone.turn.locator("h2").inner_text() for phone in phones],
            replies=[copy.deepcopy(news_to(phone)) for phone in phones],
            keys=[phone.keys for phone in phones],
            record=folder / "record.jsonl",
        )
        with phones[1].page.expect_download() as download:
            phones[1].page.get_by_role("link", name="Download the game").tap()
        download.value.save_as(found.record)
    found.game = warroom.Game.load(found.record)
    return found


def found_for(played, seat, replies):
    others = set().union(*played.keys) - played.keys[seat]
    return leaks(replies, played.game, seat, others)


def test_the_game_ends_by_a_mission_and_each_phone_says_how(played):
    game = played.game
    assert game.rules.game.has_fog and list(game.players) == NAMES
    assert game.outcome.reason == "mission"
    assert played.titles == ["Victory" if s == game.winner else "Game over" for s in range(3)]


@pytest.mark.parametrize("seat", range(3))
def test_no_reply_held_anothers_secret(played, seat):
    replies = played.replies[seat]
    assert found_for(played, seat, replies) == set()
    # The record of what was sent is no empty one.
    assert sum(reply.is_stream for reply in replies) >= 2
    boards = boards_in_play(replies)
    assert len(boards) > 10
    first = next(board for board in boards if board["mission"])
    in_sight = {t for t, owner in enumerate(first["owners"]) if owner is not None}
    assert in_sight == set(next(moments(played.game, seat)).board)
    mission = played.game.at(0).position().missions[seat].text
    assert mission in {board["mission"]["text"] for board in boards if board["mission"]}


def test_the_check_finds_the_secrets_in_another_seats_replies(played):
    expected = {"another's key", "a rival's mission", "a board that the seat never saw"}
    assert found_for(played, 0, played.replies[1]) >= expected


def test_the_check_finds_each_kind_of_secret_that_is_slipped_in(played):
    game = played.game
    # The seat that saw least at the start has something left to be told.
    seat = min(range(3), key=lambda seat: len(next(moments(game, seat)).board))
    honest = next(board for board in boards_in_play(played.replies[seat]) if board["mission"])
    true, rival = game.at(0).position(), (seat + 1) % 3
    t = honest["owners"].index(None)
    sighting = {"owner": true.owners[t], "armies": true.armies[t], "turn": 0}
    slips = [
        ("the seed", {"notices": [game.seed]}),
        ("a rival's mission", {"headline": true.missions[rival].text}),
        ("a board that the seat never saw", {"armies": list(true.armies)}),
        ("a sighting that was never made", {"fog": {t: {"last_seen": sighting}}}),
        ("news of land that was never in sight", {"headline": f"{ISLES[t]} fell"}),
        ("news of land that was never in sight", {"arrows": [{"source": t, "target": t}]}),
        ("cards that the seat did not hold", {"top": {"kind": "wild", "territory": None}}),
        ("a rival's totals", {"players": [p | {"armies": 6} for p in honest["players"]]}),
    ]
    for kind, slip in slips:
        event = f"data: {json.dumps({'state': honest | slip})}\n\n".encode()
        reply = Reply("/events", 200, [("content-type", "text/event-stream")], event)
        assert found_for(played, seat, [reply]) == {kind}
