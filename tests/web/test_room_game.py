"""The game page in a room: others' moves, a poor line, alerts, the clock, and those who watch."""

import json
from contextlib import ExitStack, closing

import pytest
from pages import assert_accessible
from phones import Phone, ask_room, atoll
from playwright.sync_api import expect

COUNT_ALERTS = """
window.alerts = { notes: 0, buzzes: 0 };
navigator.vibrate = () => ++alerts.buzzes;
OscillatorNode.prototype.start = () => ++alerts.notes;
OscillatorNode.prototype.stop = () => {};
"""
SLEEP = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


class Table:
    """A game of Ann, Bob and Cy. Whoever has no phone is played through the public routes."""

    def __init__(self, browser, server, stack, **settings):
        self.browser, self.server, self.stack = browser, server, stack
        map_file = {"name": "atoll.json", "text": json.dumps(atoll().to_dict())}
        usual = {"seats": [None] * 3, "rules": "missions", "map": map_file}
        made = ask_room(server, "", **usual | {"options": {"starting_armies": [6] * 5}} | settings)
        self.id, self.host_key, self.invite = made["id"], made["key"], made["invite"]
        stack.callback(self.ask, "", self.host_key, method="DELETE")
        self.keys = [
            self.ask("/join", invite=self.invite, name=name)["key"] for name in ("Ann", "Bob", "Cy")
        ]

    def ask(self, tail, key=None, **body):
        return ask_room(self.server, f"/{self.id}{tail}", key, **body)

    def phone(self, seat, prepare=lambda page: None):
        key = self.ask("/watch", invite=self.invite)["key"] if seat is None else self.keys[seat]
        phone = self.stack.enter_context(closing(Phone(self.browser, self.server, f"seat {seat}")))
        prepare(phone.page)
        phone.open(f"/play?room={self.id}#seat={key}")
        phone.turn.wait_for()
        return phone

    def seen(self, seat):
        return self.ask("", self.keys[seat], method="GET")

    def move(self, seat, move):
        return self.ask("/moves", self.keys[seat], version=self.seen(seat)["version"], move=move)

    def play_turn(self, seat, prefer=("place", "end-turn")):
        """Makes the first move that is legal of the first kind that has one."""
        state = self.seen(seat)
        while state["to_move"] == seat:
            wanted = [move for kind in prefer for move in state["legal"] if move["move"] == kind]
            state = self.move(seat, [*wanted, *state["legal"]][0])


@pytest.fixture
def table(browser, server):
    with ExitStack() as stack:
        yield lambda **settings: Table(browser, server, stack, **settings)


def finish_turn(phone):
    turn = phone.state["turn"]
    while phone.state["turn"] == turn:
        phone.step()


def test_chat_and_comings_and_goings_leave_a_players_controls_alone(table):
    room = table()
    ann = room.phone(0)
    ann.step()
    ann.tap(ann.state["attacks"][0]["target"])
    blitz = ann.button("To the end").element_handle()
    room.ask("/chat", room.keys[1], text="Hurry up", to="table")
    ann.shows("Hurry up", ann.page.locator(".chat-preview"))
    assert blitz.evaluate("(button) => button.isConnected && !button.disabled")
    for absent in ("Undo", "Hint", "Plan"):
        expect(ann.button(absent)).to_have_count(0)
    ann.page.keyboard.press("h")
    expect(ann.page.get_by_label("Who is winning")).to_be_hidden()
    asked = [reply.path for reply in ann.line.replies if reply.path.startswith("/api/")]
    assert asked and not any("chances" in path or "hint" in path for path in asked)
    assert_accessible(ann.page)


def test_others_moves_show_and_leave_the_panel_and_a_handled_map_where_they_are(table):
    room = table(rules="classic", options={"territories": "dealt", "starting_armies": [6] * 5})
    cy = room.phone(2)
    cy.shows("Waiting for Ann")
    # A handled map is left alone for some seconds, which a slow machine could use up.
    cy.page.evaluate("{ const now = performance.now(); performance.now = () => now; } null")
    for _ in range(3):
        cy.button("Zoom in").tap()
    field = cy.page.get_by_label("Sound at my turn")
    field.scroll_into_view_if_needed()
    scale = cy.isle(0).bounding_box()["x"] - cy.isle(1).bounding_box()["x"]
    place, across = field.bounding_box()["y"], cy.isle(0).bounding_box()["x"]
    room.play_turn(0, ("place", "attack", "occupy", "end-turn"))
    cy.shows("Waiting for Bob")
    assert cy.state["version"] == room.seen(2)["version"]
    expect(cy.page.locator(".log li")).to_have_count(1)
    assert field.bounding_box()["y"] == pytest.approx(place, abs=1.5)
    now = [cy.isle(t).bounding_box()["x"] for t in (0, 1)]
    assert (now[0], now[0] - now[1]) == pytest.approx((across, scale), abs=10)


def test_a_move_shows_once_whether_its_answer_or_the_stream_comes_first(table):
    room = table()
    ann = room.phone(0)
    ann.page.evaluate("""() => {
      window.versions = [];
      const note = () => versions.push(Number(document.querySelector(".turn").dataset.version));
      const panel = document.querySelector(".side > div");
      new MutationObserver(note).observe(panel, { childList: true });
    }""")
    ann.line.answer_lag = 0.3
    ann.step()
    ann.line.answer_lag = 0
    ann.line.stream_flows.clear()
    finish_turn(ann)
    room.play_turn(1)
    ann.line.stream_flows.set()
    ann.shows("Waiting for Cy")
    versions = ann.page.evaluate("versions")
    assert versions == sorted(versions) and versions[-1] == room.seen(0)["version"]


def test_a_move_on_a_dead_line_is_said_to_be_in_doubt_and_can_be_made_later(table):
    room = table()
    ann = room.phone(0)
    version = ann.version
    ann.line.cut()
    ann.tap(ann.state["places"][0])
    ann.shows("may not have been made", ann.page.locator(".note"))
    ann.line.mend()
    ann.shows("Your turn")
    expect(ann.page.locator(".note")).to_be_empty()
    assert room.seen(0)["version"] == version
    ann.step()


def test_a_line_that_falls_silent_is_given_up(table):
    room = table()
    bob = room.phone(1, lambda page: page.clock.install())
    # The silence is counted from a last word on a stopped clock, however slow the machine is.
    bob.page.clock.pause_at(bob.page.evaluate("Date.now()") / 1000 + 10)
    room.ask("/chat", room.keys[0], text="A last word")
    bob.shows("A last word", bob.page.locator(".chat-preview"))
    bob.line.is_silent = True
    room.play_turn(0)
    bob.page.clock.fast_forward(30_000)
    bob.shows("Waiting for Ann")
    bob.page.clock.fast_forward(6_000)
    bob.shows("No connection")
    bob.line.is_silent = False
    bob.page.clock.fast_forward(10_000)
    bob.page.clock.resume()
    bob.shows("Your turn")


def test_a_phone_that_wakes_or_is_opened_again_lists_what_it_missed(table):
    room = table()
    cy = room.phone(2)
    missed = cy.page.get_by_label("What you missed")
    cy.page.evaluate(SLEEP, True)
    cy.line.is_silent = True
    room.play_turn(0, ("place", "attack", "occupy", "end-turn"))
    cy.line.is_silent = False
    cy.page.evaluate(SLEEP, False)
    cy.shows("Waiting for Bob")
    cy.shows(f"Ann {cy.state['log'][-1]['text']}", missed)
    assert_accessible(cy.page)
    cy.button("OK").tap()
    cy.page.reload()
    cy.shows("Waiting for Bob")
    expect(missed).to_be_hidden()
    address = cy.page.url
    cy.page.goto("about:blank")
    room.play_turn(1)  # with a second player's attacks, the dice could put Cy out
    cy.page.goto(address)
    cy.shows("Your turn")
    expect(missed.locator("li b")).to_have_text(["Bob"])


def test_a_turn_is_announced_in_three_ways_which_are_switched_off_one_by_one(table):
    room = table()
    bob = room.phone(1, lambda page: page.add_init_script(COUNT_ALERTS))

    def alerts_at_the_next_turn():
        bob.page.reload()
        bob.turn.locator("h2").tap()
        assert "Your turn" not in bob.page.title()
        room.play_turn(0)
        bob.shows("Your turn")
        room.move(1, room.seen(1)["legal"][0])
        expect(bob.turn).to_have_attribute("data-version", str(room.seen(1)["version"]))
        found = bob.page.evaluate("alerts")
        return "Your turn" in bob.page.title(), found["notes"] // 2, found["buzzes"]

    found = [alerts_at_the_next_turn()]
    for label in ("Sound at my turn", "Show my turn in the title", "Buzz at my turn"):
        bob.page.get_by_label(label).uncheck()
        room.play_turn(1)
        room.play_turn(2)
        found.append(alerts_at_the_next_turn())
    assert found == [(True, 1, 1), (True, 0, 1), (False, 0, 1), (False, 0, 0)]


def test_the_clock_counts_down(table):
    room = table(turn_seconds=2 * 86_400 + 3 * 3600 + 60)
    ann = room.phone(0, lambda page: page.clock.install())
    clock = ann.page.get_by_role("timer")
    expect(clock).to_have_text("2 d 3 h")
    ann.line.cut()
    ann.page.clock.fast_forward(2 * 86_400_000 + 2 * 3_600_000 - 58_000)
    expect(clock).to_have_text("1 h 1 min")
    ann.page.clock.fast_forward(2 * 3_600_000)
    expect(clock).to_have_text("0:00")
    found = ann.page.evaluate(
        "import('/static/room/clock.js').then(({ timeLeft }) => [9, 60, 3599, 3600].map(timeLeft))"
    )
    assert found == ["0:09", "1:00", "59:59", "1 h 0 min"]


def test_a_room_that_allows_advice_gives_hints_and_chances(table):
    ann = table(advice=True).phone(0)
    expect(ann.page.get_by_label("Chance to win").locator("li")).to_have_count(3)
    ann.button("Hint").tap()
    ann.doing(ann.button("Do it").tap)


def test_a_watcher_in_fog_sees_no_land_and_has_no_controls(table):
    room = table(rules="missions,fog")
    watcher = room.phone(None)
    room.play_turn(0)
    watcher.shows("Watching · Waiting for Bob")
    assert set(watcher.state["owners"]) == {None}
    expect(watcher.turn.get_by_role("button")).to_have_count(0)
    expect(watcher.page.get_by_label("What wins")).to_be_hidden()
    expect(watcher.page.get_by_label("Sound at my turn")).to_have_count(0)
    expect(watcher.page.get_by_role("link", name="Download")).to_have_count(0)
    assert_accessible(watcher.page)


def test_one_who_is_out_watches_to_the_end_reviews_and_plays_the_rematch(table):
    room = table(rules="classic", options={"territories": "dealt", "starting_armies": [6] * 5})
    ann = room.phone(0)
    room.move(0, {"move": "forfeit"})
    ann.shows("You are out", ann.turn)
    room.move(1, {"move": "forfeit"})
    ann.shows("Game over", ann.turn)
    ann.page.get_by_role("link", name="Review the game").tap()
    ann.shows("Cy won", ann.page.locator(".review-outcome"))
    expect(ann.page.get_by_role("link", name="Study")).to_have_count(0)
    ann.page.get_by_role("link", name="Back to the").first.tap()
    ann.shows("The game is over")
    room.ask("/rematch", room.host_key)
    expect(ann.bar).not_to_contain_text("The game is over")
    while (seat := room.seen(0)["to_move"]) != room.seen(0)["room"]["you"]:
        room.play_turn(next(s for s in range(3) if room.seen(s)["room"]["you"] == seat))
    ann.shows("Your turn")
    ann.step()
