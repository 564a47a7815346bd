"""The game page at a real table: hidden cards, plans, news, and small screens."""

import re

import pytest
from pages import DESKTOP, Page, assert_accessible
from player import Player
from playwright.sync_api import expect
from seating import with_bots

import warroom

SMALL = 320, 568


def played(players, until, rules="turborisk", seed=1, bot=warroom.Bot):
    """A game that bots have played until `until(game)` holds."""
    game = warroom.Game(players, rules=rules, seed=seed)
    game.run(bot, until=lambda event: until(game))
    assert not game.over
    return game


@pytest.fixture
def resume(visit, server):
    def at_table(game, size=DESKTOP):
        saved = Page(server, {"record": with_bots(game).record()}, "games/open")
        me = Player(visit(f"{server.url}/play?game={saved['id']}", size), server)
        me.turn.wait_for()
        return me

    return at_table


class Hoarder(warroom.Bot):
    """Takes one territory a turn, and trades only when it must."""

    def trade(self, view):
        return view.best_set if view.must_trade else None

    def attack(self, view):
        return None if view.conquered else super().attack(view)


def before_a_forced_trade():
    def ready(game):
        return game.mover == 0 and game.view().phase == "attack" and len(game.view(1).hand) == 5

    return played(["Ann", "Bob", "turtle"], ready, "classic", 7, Hoarder)


def in_sight(locator):
    expect(locator).to_be_in_viewport(ratio=0.98, timeout=20_000)


def show_anns_cards(me):
    """The page takes no move until the server has sent them."""
    me.button("Show the cards of Ann").click()
    me.button("Cover the cards").wait_for()


def test_a_forced_trade_stays_covered_and_is_not_made_for_another_person(resume):
    me = resume(before_a_forced_trade())
    cards = me.page.locator(".playing-card")
    show_anns_cards(me)
    me.page.get_by_label("Trade sets automatically for Ann").check()
    me.press("End turn")
    expect(me.page.get_by_label("Trade sets automatically for Bob")).not_to_be_checked()
    expect(me.button("Show the cards of Bob")).not_to_contain_text("set")
    me.button("Hint").click()
    expect(me.page.locator(".note")).to_contain_text("Show them first")
    assert (cards.count(), me.state["hand"], me.state["players"][1]["cards"]) == (0, [], 5)
    me.button("Show the cards").click()
    expect(cards).to_have_count(5)
    me.button("Cover the cards").click()
    expect(cards).to_have_count(0)


def test_cards_start_unpicked_and_space_trades_with_a_word_on_the_bonus(resume):
    def ready(game):
        view = game.view(0)
        return view.may_trade and any(c.territory in map(str, view.mine) for c in view.best_set)

    me = resume(played(["Ann", "turtle", "turtle"], ready, "classic", 7, Hoarder), SMALL)
    before = me.state
    in_sight(me.button("Trade for"))
    expect(me.page.get_by_label("Your cards")).to_contain_text("+2: you hold that land")
    expect(me.page.locator(".playing-card[aria-pressed=true]")).to_have_count(0)
    me.page.locator(".playing-card").first.click()
    expect(me.page.locator(".playing-card[aria-pressed=true]")).to_have_count(1)
    me.page.locator(".playing-card").first.click()
    me.key(" ")
    [grown] = [t for t, n in enumerate(me.state["armies"]) if n == before["armies"][t] + 2]
    in_sight(me.territory(grown))
    expect(me.page.locator(".note")).to_contain_text(f"+2 on {me.names[grown]}")


def test_a_plan_that_pauses_is_asked_for_again(resume):
    me = resume(played(["Ann", *["greedy"] * 3], lambda game: game.turns, seed=18), SMALL)
    me.button("Plan").click()
    with me.page.expect_response("**/plan") as shown:
        me.page.get_by_label("Goal").select_option(label="North America (+5)")
    for arrow in shown.value.json()["arrows"]:
        in_sight(me.territory(arrow["target"]))
    in_sight(me.button("Play it out"))
    move = {"move": "place", "territory": me.state["places"][0], "armies": 1}

    def pause_after_one_move(route):
        body = route.request.post_data_json | {"move": move}
        made = route.fetch(url=route.request.url.replace("/follow", "/move"), post_data=body)
        route.fulfill(json=made.json() | {"followed": "It was not shown.", "unfinished": True})

    me.page.route("**/follow", pause_after_one_move)
    with me.page.expect_response("**/plan") as again:
        me.press("Play it out")
        expect(me.page.locator(".note")).to_contain_text("was not shown")
    assert again.value.request.post_data_json["version"] == me.state["version"]
    expect(me.turn).to_contain_text((again.value.json()["steps"] or ["No attack"])[0])


def test_losses_are_told_and_marked_and_a_beaten_person_gets_a_pause(resume):
    game = warroom.Game(["Ann", *["greedy"] * 3], rules="turborisk", seed=5)
    game.run(["random", *["greedy"] * 3], until=lambda event: event.eliminated == 0)
    me = resume(game.at(turn=game.turns), SMALL)
    expect(me.turn).to_contain_text("You are out")
    expect(me.button("Go on")).to_be_visible()
    in_sight(me.page.locator(".news li").last)
    expect(me.page.locator(".news")).to_contain_text("from you")
    expect(me.page.locator(".news")).to_contain_text("eliminated you")
    expect(me.page.locator(".board-tag", has_text="lost").first).to_be_visible()
    assert not me.state["over"]


def test_skipping_switches_off(resume):
    me = resume(warroom.Game(["turtle"] * 4, rules="turborisk", seed=1).run(warroom.Bot, turns=1))
    me.page.route("**/bots", lambda route: None)
    me.page.keyboard.press("e")
    expect(me.button("Stop skipping")).to_be_visible()
    me.page.keyboard.press("s")
    me.page.keyboard.press("s")
    expect(me.button("Skip to the end")).to_be_visible()


def test_a_defender_reads_their_own_losses_and_can_tell_the_picks_apart(resume):
    def hopeless(game):
        view = game.view(0)
        return view.to_move and view.roll and view.battle[0].armies > 8 * view.battle[1].armies

    me = resume(played(["Ann", "greedy", "greedy"], hopeless, "turborisk,dutch"), SMALL)
    assert me.page.locator(".turn button", has_text=">99.9%").count() < 2
    expect(me.button("2 dice")).to_contain_text("on average")
    in_sight(me.button("2 dice"))
    me.page.route("**/bots", lambda route: None)
    with me.page.expect_response("**/move") as answer:
        me.button("1 die").click()
    battle = answer.value.json()["battle"]
    words = f"You killed {battle['lost']} and lost {battle['killed']}"
    expect(me.page.locator(".roll")).to_contain_text(words)


def attacking(game):
    view = game.view(0)
    return view.phase == "attack" and view.to_move and any(t.armies > 2 for _, t in view.attacks)


def with_a_plain_attack():
    """Ann wins by taking the last two territories, so the hint can only be to attack."""
    board = dict.fromkeys(warroom.load_map().territories, ("Ann", 1))
    board |= {"China": ("Ann", 25), "Siam": ("greedy", 2), "Indonesia": ("greedy", 2)}
    game = warroom.load_position(board).game(0, 1, 1)
    game.play("place 1 on China")
    return game


@pytest.mark.parametrize("size", [SMALL, (390, 664)])
def test_a_phone_shows_the_dice_and_the_hint_and_space_does_the_hint(resume, size):
    me = resume(with_a_plain_attack(), size)
    me.page.keyboard.press("n")
    in_sight(me.button("End turn"))
    in_sight(me.button("Hint"))
    with me.page.expect_response("**/hint") as hint:
        me.button("Hint").click()
    in_sight(me.button("Do it"))
    with me.page.expect_request("**/move") as asked:
        me.key(" ")
    assert asked.value.post_data_json["move"] == hint.value.json()["move"]
    in_sight(me.page.locator(".roll"))
    in_sight(me.territory(me.state["battle"]["target"]))
    assert_accessible(me.page)


def test_a_new_turn_shows_whose_it_is_and_covered_cards_are_not_in_the_page(resume):
    me = resume(before_a_forced_trade(), SMALL)
    show_anns_cards(me)
    me.page.locator(".settings").scroll_into_view_if_needed()
    me.key("e")
    in_sight(me.turn.get_by_text("Bob · round"))
    assert (me.state["hand"], me.state["players"][me.state["player"]]["cards"]) == ([], 5)
    assert not re.search("infantry|cavalry|artillery|wild|Trade for", me.page.content())


def test_set_up_undo_never_takes_back_the_other_persons_armies(resume):
    me = resume(warroom.Game(["Ann", "Bob"], rules="turborisk", seed=7))
    me.pick(me.state["places"][0])
    placed = me.state["armies"]
    expect(me.turn).to_contain_text("Bob · set-up")
    expect(me.button("Undo")).to_be_disabled()
    me.page.keyboard.press("z")
    me.pick(spot := me.state["places"][0])
    placed[spot] += 5
    assert me.state["armies"] == placed


def test_a_resumed_game_shows_the_faces_of_its_last_roll(resume, tmp_path):
    me = resume(played(["Ann", "greedy", "greedy"], attacking, seed=3))
    me.page.keyboard.press("n")
    me.key("r")
    expect(me.page.locator(".roll .die").first).to_be_visible()
    rolled = me.page.locator(".roll").inner_html()
    (tmp_path / "game.jsonl").write_text(me.server.ask(f"/api/play/games/{me.id}/download")[1])
    copy = resume(warroom.Game.load(tmp_path / "game.jsonl"))
    me.page.reload()
    assert [each.page.locator(".roll").inner_html() for each in (me, copy)] == [rolled, rolled]


def test_a_lost_game_opens_paused_with_its_losses_clear_of_the_zoom_buttons(resume):
    game = warroom.Game(["Ann", *["greedy"] * 3], rules="turborisk", seed=5)
    game.run(["random", *["greedy"] * 3], until=lambda event: event.eliminated == 0)
    me = resume(game, SMALL)
    expect(me.button("Go on")).to_be_visible()
    assert me.state["version"] == len(game.history)
    for lost in me.state["news"]["labels"]:
        me.territory(int(lost)).click(trial=True)
    expect(me.page.locator(".board-credit")).to_be_hidden()


def test_the_marks_of_what_was_lost_outlast_an_automatic_trade(resume):
    board = {"Siam": ("Ann", 1), "Peru": ("Ann", 9), "India": ("greedy", 30)}
    board |= {"Brazil": ("greedy", 1)}
    game = warroom.load_position(board, hands={"Ann": "3 cavalry"}).game(1, 0, 1)
    game.play("attack Siam from India")
    game.play("move in 3")
    me = resume(game)
    me.page.get_by_label("Trade sets automatically").check()
    expect(me.turn).to_have_attribute("data-phase", "reinforce", timeout=30_000)
    expect(me.page.locator(".playing-card")).to_have_count(0)
    assert me.state["can_undo"]
    expect(me.page.locator(".board-tag", has_text="lost").first).to_be_visible()
