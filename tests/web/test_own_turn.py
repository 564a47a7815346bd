"""The owner's own turn in a game that is followed at a real table, on a phone."""

from dataclasses import replace

import pytest
from pages import Page, assert_accessible
from player import Player
from playwright.sync_api import expect

import warroom

PHONE = 390, 844
SMALL_PHONE = 390, 664
WORLD = warroom.load_map("classic")
SIAM, INDIA, CHINA = map(WORLD.find, ("Siam", "India", "China"))


def table(rules="classic", dice="real", reserve=0, cards=(0, 0, 0), siam=10, india=4):
    """Ann is to move and holds Siam and Indonesia. Bob has only India, and Cy has the rest."""
    held = {"Siam": (0, siam), "Indonesia": (0, 3), "India": (1, india)}
    owners, armies = zip(*(held.get(name, (2, 2)) for name in WORLD.territories), strict=True)
    players = "Ann", "Bob", "Cy"
    position = warroom.Position(WORLD, warroom.load_rules(rules), players, owners, armies)
    game = replace(position, cards=cards).game("Ann", reserve=reserve, dice=dice, seed=1)
    game.notes["bots"] = [None, "turtle", "turtle"]
    return game


def opened(server, game):
    return Page(server, {"record": game.record()}, "games/open")


@pytest.fixture
def sit(visit, server):
    def at_table(game, size=PHONE):
        address = f"{server.url}/play?game={opened(server, game)['id']}"
        me = Player(visit(address, size, has_touch=True), server)
        me.turn.wait_for()
        return me

    return at_table


def aim(me, target=INDIA):
    me.territory(target).focus()
    me.page.keyboard.press("Enter")


def count(me, side, number):
    return me.page.get_by_role("group", name=side).get_by_role(
        "button", name=str(number), exact=True
    )


def sides(state):
    return state["armies"][SIAM], state["armies"][INDIA]


def commits_at(me, button):
    """Taps a button, and lists the buttons that commit and then lie under the finger."""
    box = button.bounding_box()
    spot = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    shown = me.page.locator(".side").inner_text()
    me.page.touchscreen.tap(*spot)
    expect(me.page.locator(".side")).not_to_have_text(shown, use_inner_text=True)
    return me.page.evaluate(
        """([x, y]) => document.elementsFromPoint(x, y)
            .filter((node) => node.matches("button:enabled"))
            .map((node) => node.textContent)
            .filter((text) => /^(Move|End turn|Trade|Skip|To the end|Roll)/.test(text))""",
        spot,
    )


def test_a_conquest_takes_one_tap_and_the_cards_that_it_brings_are_named(sit):
    me = sit(table(cards=(0, 2, 0)))
    aim(me)
    assert_accessible(me.page)
    me.doing(count(me, "You have", 7).tap)
    assert (sum(sides(me.state)), me.state["owners"][INDIA]) == (7, 0)
    me.press("Move in")
    me.doing(me.button("wild").tap)
    expect(me.turn).to_contain_text("One of your cards is not named")
    me.button("End turn").tap()
    expect(me.turn).to_contain_text("Which card did you draw?")
    expect(me.page.locator(".kinds")).to_have_count(1)
    assert_accessible(me.page)
    me.turn.get_by_label("The territory that it pictures").select_option("Siam")
    usual = next(card.kind for card in WORLD.cards if card.territory == "Siam")
    kind = "cavalry" if usual == "infantry" else "infantry"  # as another edition's deck may have it
    me.doing(me.turn.get_by_role("button", name=kind).tap)
    state = me.state
    assert [(card["kind"], card["territory"]) for card in state["hand"]] == [
        ("wild", None),
        (kind, SIAM),
    ]
    assert (state["players"][0]["cards"], state["mover"]) == (3, 2)


def test_each_roll_lasts_and_undoes_with_its_chance_and_advice(sit):
    me = sit(table(siam=6, india=6))
    aim(me)
    me.button("Each roll").tap()
    advice = me.page.locator(".stop-advice")
    expect(advice).to_contain_text("Roll on")
    me.page.evaluate(  # the second tap comes before the first one's answer
        """() => ["2-0", "1-0"].forEach((key) =>
            document.querySelector(`[data-key="${key}"]`).click())"""
    )
    expect(me.page.locator(".odds")).to_contain_text("Siam 3")
    expect(me.page.locator(".odds")).to_contain_text(f"{warroom.battle(3, 6).win:.1%}")
    expect(advice).to_contain_text("Stop here")
    expect(me.page.locator(".latest .die")).to_have_count(0)
    me.page.reload()
    me.press("Undo")
    assert sides(me.state) == (4, 6)


def test_the_likely_results_are_in_sight_on_a_small_phone(sit):
    me = sit(table(siam=25, india=1), SMALL_PHONE)
    aim(me)
    expect(count(me, "You have", 15)).to_be_in_viewport(ratio=0.9)
    me.button("Each roll").tap()
    expect(me.page.locator(".rolls button")).to_have_count(2)
    expect(me.page.locator(".stop-advice")).to_contain_text("Roll on")
    expect(me.page.locator(".stop-advice")).to_be_in_viewport(ratio=1)


def test_the_news_is_of_the_turn_being_noted_and_gives_way_to_advice(sit):
    game = table()
    game.play("end turn")
    me = sit(game, SMALL_PHONE)
    news = me.page.locator(".latest")
    me.doing(lambda: aim(me, SIAM))
    me.press("Done")
    me.doing(lambda: aim(me, INDIA))
    expect(news).to_have_text("Cy took India from Bob.")
    me.press("Done")
    expect(news).to_contain_text("took Siam from you")
    me.button("Guard").tap()
    expect(news).to_be_hidden()


@pytest.mark.parametrize(("winner", "title"), [(0, "Victory"), (2, "Game over")])
def test_only_the_owner_has_a_victory(sit, winner, title):
    game = table(cards=(1, 1, 1))
    game.play(warroom.Correct(land=[(name, winner, 1) for name in WORLD.territories]))
    me = sit(game)
    expect(me.turn.get_by_role("heading")).to_have_text(title)
    expect(me.page.locator(".kinds")).to_have_count(0)


def test_an_impossible_stop_is_refused_and_can_be_put_right(sit):
    me = sit(table())
    aim(me)
    me.button("Stopped").tap()
    count(me, "You have", 9).tap()
    count(me, "They have", 4).tap()
    expect(me.page.locator(".note")).to_contain_text("No rolls of 10 against 4 end with 1 lost")
    assert sides(me.state) == (10, 4)
    me.page.faults.clear()  # the browser logs the refusal
    me.doing(count(me, "They have", 3).tap)
    assert sides(me.state) == (9, 3)
    aim(me)
    me.button("Lost").tap()
    me.doing(count(me, "They have", 2).tap)
    assert sides(me.state) == (1, 2)
    me.press("End turn")  # no conquest, so no card is asked for
    assert me.state["mover"] == 1


def test_a_partly_unknown_hand_is_traded_by_a_button_and_never_unasked(sit):
    game = table(reserve=3)
    game.play({"move": "correct", "cards": [[0, ["infantry", "infantry", "cavalry"]], [0, 5]]})
    me = sit(game)
    me.page.evaluate("localStorage.setItem('warroom-auto-trade', 'true')")
    me.page.reload()
    me.doing(me.page.locator(".kinds").get_by_role("button", name="cavalry").tap)
    expect(me.page.get_by_label("Trade sets automatically")).to_have_count(0)
    assert me.state["players"][0]["cards"] == 5
    me.press("Trade a set for 4")
    assert [me.state["players"][0][key] for key in ("cards", "reserve")] == [2, 7]


def test_a_fortifying_move_that_ends_the_turn_asks_for_the_card_too(sit):
    game = table()
    game.play("attack India from Siam", lost=0, killed=4)
    game.play("move in 3")
    me = sit(game)
    me.button("Fortify").tap()
    for territory in (SIAM, INDIA):
        aim(me, territory)
    assert commits_at(me, me.button("Move 6")) == []
    me.press("Skip")
    assert (sides(me.state), me.state["players"][0]["cards"], me.state["hand"]) == ((1, 9), 1, [])


@pytest.mark.parametrize("rules", ["classic", "global-domination"])
def test_nothing_that_commits_appears_under_the_last_tap(sit, rules):
    game = table(rules, dice="seed", siam=40)
    me = sit(game)
    aim(me)
    assert commits_at(me, me.button("(To the end|Blitz)")) == []
    assert commits_at(me, me.button("Move in")) == []
    assert commits_at(me, me.button("Fortify")) == []


def test_a_blitz_made_before_the_slider_rests_asks_for_no_stale_odds(sit):
    me = sit(table("global-domination", dice="seed", siam=40))
    aim(me)
    asked = []
    me.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    me.page.evaluate(
        """() => {
            const slider = document.querySelector(".turn input[type=range]");
            slider.value = "30";
            slider.dispatchEvent(new Event("input"));
            document.querySelector("[data-key=blitz]").click();
        }"""
    )
    expect(me.button("Move in")).to_be_visible()
    me.page.wait_for_timeout(500)
    assert "blitz" not in asked[asked.index("move") :]


def test_a_second_trade_moves_from_under_the_finger(sit):
    me = sit(table(dice="seed", reserve=3, cards=(9, 0, 0)))
    assert commits_at(me, me.button("Trade for")) == []
    expect(me.button("Trade for")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("rules", "attack", "left"),
    [
        ("classic", {"stop_at": 10, "lost": 0, "killed": 2}, (10, 2)),
        ("classic", {"rolls": [[1, 1], [2, 0]], "stop_at": 7}, (7, 3)),
        ("dutch", {"once": True, "lost": 0, "killed": 1}, (10, 3)),
        ("dutch", {"stop_at": 9, "lost": 1, "killed": 0}, (9, 4)),
        ("dutch", {"stop_at": 10, "lost": 0, "killed": 1}, (10, 3)),
        ("risiko", {"once": True, "lost": 2, "killed": 1}, (8, 3)),
        # A blitz by one army, and then a stop that only rolls by hand can give.
        ("global-domination", {"stop_at": 9, "lost": 1, "killed": 0}, (9, 4)),
        ("global-domination", {"stop_at": 10, "lost": 0, "killed": 2}, (10, 2)),
        ("global-domination,blitz", {"lost": 9, "killed": 3}, (1, 1)),
        ("global-domination,blitz", {"stop_at": 8, "lost": 2, "killed": 2}, (8, 2)),
        ("global-domination,blitz", {"once": True, "lost": 1, "killed": 1}, (9, 3)),
    ],
)
def test_results_under_other_dice(server, rules, attack, left):
    page = opened(server, table(rules))
    assert "Roll on" in page.ask("blitz", source=SIAM, target=INDIA, armies=9)["stop"]
    assert sides(page.move("attack", source=SIAM, target=INDIA, **attack)) == left
    assert sides(page.ask("undo")) == (10, 4)


@pytest.mark.parametrize(
    ("dice", "attack", "message"),
    [
        ("real", {}, "throws no dice"),
        ("real", {"stop_at": 10, "lost": 0, "killed": 3}, "No rolls end with 0 lost and 3 killed"),
        ("real", {"lost": 0, "killed": 5}, "only 4 defend"),
        ("real", {"lost": "many"}, "armies lost"),
        ("real", {"stop_at": "x", "killed": 2}, "stop"),
        ("seed", {"lost": 0, "killed": 4}, "throws its own dice"),
    ],
)
def test_a_refused_result_changes_nothing(server, dice, attack, message):
    page = opened(server, table(dice=dice))
    move = {"move": "attack", "source": SIAM, "target": INDIA} | attack
    status, answer = page.tried("move", move=move)
    assert status == 400 and message in answer["detail"]
    assert (page.get()["version"], sides(page.get())) == (page["version"], (10, 4))


def test_a_stop_with_no_loss_is_several_rolls_and_one_undo(server):
    page = opened(server, table(india=7))
    page.move("attack", source=SIAM, target=INDIA, stop_at=10, lost=0, killed=6)
    assert (sides(page.state), sides(page.ask("undo"))) == ((10, 1), (10, 7))
