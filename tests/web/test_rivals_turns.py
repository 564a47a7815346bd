"""Rivals' turns, corrections and Undo in a followed game, through the page's routes."""

import json
import random
import re
from dataclasses import replace

import pytest
from pages import Server
from playwright.sync_api import expect

import warroom
from warroom.errors import InputError
from warroom.screens.real_board.playing import to_follow
from warroom.web import games, table, table_advice
from warroom.web.request import Request
from warroom.web.store import Store

NAMES = ("Ann", "Bob", "Cy", "Di")
MAP = warroom.load_map("classic")
BOB = {"Indonesia": 6, "New Guinea": 1, "Western Australia": 1, "Eastern Australia": 1}
OTHERS = {"Siam": (0, 2), "India": (2, 1), "Argentina": (3, 2)}


def board(cards=(0, 0, 0, 0), rules=None):
    """Bob has Australia and 5 to place. Di has Argentina alone. Ann and Cy share the rest."""
    land = {name: (2 * (t % 2), 3) for t, name in enumerate(MAP.territories)}
    land |= {name: (1, armies) for name, armies in BOB.items()} | OTHERS
    owners, armies = zip(*land.values(), strict=True)
    rules = warroom.load_rules(rules)
    return replace(warroom.Position(MAP, rules, NAMES, owners, armies), cards=cards)


class Table:
    def __init__(self, folder, position, player=1):
        self.store = Store(folder)
        self.id = self.store.add(to_follow(position, player, None, 0, None))
        self.reload()

    def _ask(self, route, **values):
        request = Request(json.loads(json.dumps({"id": self.id} | values)))
        request.store = self.store
        return json.loads(json.dumps(route(request)))

    def reload(self):
        self.store = Store(self.store.folder)
        self.state = self._ask(games.state)
        return self.state

    def send(self, route, **values):
        self.state = self._ask(route, version=self.state["version"], **values)

    def tell(self, did, name=None, **values):
        where = {"territory": MAP.find(name)} if name else {}
        self.send(table.rival, did=did, **where, **values)

    def correct(self, name=None, **values):
        self.send(table.correct, **({"territory": MAP.find(name)} if name else {}), **values)

    def undo(self):
        self.send(games.undo)

    def __getitem__(self, name):
        return self.state["owners"][MAP.find(name)], self.state["armies"][MAP.find(name)]

    def player(self, seat):
        return self.state["players"][seat]

    @property
    def seen(self):
        return self.state | {"version": None}


def test_a_conquest_is_guessed_and_earns_a_card(tmp_path):
    game = Table(tmp_path, board())
    assert game.state["rival"]["summary"] == "gets 5 · 0 cards"
    game.tell("took", "India")  # before the land that leads to it
    game.undo()
    game.tell("took", "Siam")
    game.tell("took", "India")
    # Of 11 armies, one stays in each place, and three defenders cost two on average.
    assert [game[name] for name in ("Indonesia", "Siam", "India")] == [(1, 1), (1, 1), (1, 7)]
    assert MAP.find("India") in game.state["guessed"]
    game.tell("count", "Siam", armies=7)
    assert (game["Siam"], game["India"]) == ((1, 7), (1, 1))
    assert MAP.find("Siam") not in game.reload()["guessed"]
    game.tell("done")
    assert (game.state["mover"], game.player(1)["cards"]) == (2, 1)
    assert game.state["log"][0]["text"] == "took Siam from you; took India from Cy"
    assert game.state["news"]["lines"] == [{"player": 1, "text": "took Siam from you"}]


def test_a_guess_is_marked_until_it_is_given_or_fought_over(tmp_path):
    def guessed():
        return {MAP.territories[t] for t in game.reload()["guessed"]}

    def caution(name):
        asked = {"version": game.state["version"], "territories": [MAP.find(name)]}
        return game._ask(table_advice.plan, **asked)["caution"]

    game = Table(tmp_path, board())
    game.tell("took", "Siam")
    game.tell("took", "India")
    game.tell("done")
    assert guessed() == {"Indonesia", "Siam", "India"}
    game.tell("count", "Indonesia", armies=1)
    game.tell("done")
    game.tell("done")
    assert game.state["mover"] == 0
    assert guessed() >= {"Siam", "India", "Argentina"} and "Indonesia" not in guessed()
    assert "rests on 1 guessed count" in caution("India")
    game.correct("India", owner=2)
    assert "India" in guessed()
    game.correct("India", armies=7)
    assert "India" not in guessed() and "guessed" not in caution("India")
    game.undo()
    assert "India" in guessed()
    game.correct(to_place=0)
    way = next(way for way in game.state["attacks"] if way["target"] == MAP.find("India"))
    attack = {"move": "attack", "source": way["source"], "target": way["target"]}
    game.send(games.move, move=attack | {"lost": 2, "killed": 0})
    assert "India" not in guessed() and "Siam" in guessed()


def test_a_turn_with_no_attack_keeps_its_income(tmp_path):
    game = Table(tmp_path, board())
    game.tell("done")
    assert (game["Indonesia"], game.player(1)["cards"]) == ((1, 11), 0)
    assert game.state["log"][0]["text"] == "took nothing"


def test_a_failed_attack_is_news(tmp_path):
    game = Table(tmp_path, board())
    game.tell("failed", "Siam")
    game.tell("count", "Siam", armies=2)
    game.tell("done")
    assert (game["Siam"], game["Indonesia"], game.player(1)["cards"]) == ((0, 2), (1, 9), 0)
    assert game.state["news"]["lines"][0]["text"] == "attacked Siam, which you held"


@pytest.mark.parametrize("held", [3, 5])
def test_a_set_is_traded_late_or_by_force(tmp_path, held):
    game = Table(tmp_path, board(cards=(0, held, 0, 0)))
    game.tell("took", "Siam")
    if held == 3:
        game.tell("trade")
    assert game.state["rival"]["summary"].startswith("gets 5 + 4 ")
    assert (game["Siam"], game.player(1)["cards"]) == ((1, 12), held - 3)  # 15 - 1 - 1.55
    assert game.player(2)["set_value"] == 6


def test_an_elimination_passes_the_cards_on_and_forces_their_trade(tmp_path):
    game = Table(tmp_path, board(cards=(0, 0, 2, 4)), player=2)
    before = game.seen
    game.tell("took", "Argentina")
    assert (game.player(3)["alive"], game.player(2)["cards"]) == (False, 3)
    assert game.state["log"][0]["text"] == "traded 1 set; took Argentina from Di; eliminated Di"
    game.undo()
    assert game.seen == before


def test_a_typed_number_is_undone_whole(tmp_path):
    game = Table(tmp_path, board())
    before = game.seen
    for route in (table.rival, table.correct):
        for armies in (1, 12):
            game.send(route, did="count", territory=0, armies=armies, amends=armies > 1)
        assert (game.state["owners"], game.state["armies"][0]) == (before["owners"], 12)
        game.undo()
        assert game.seen == before


def test_catching_up(tmp_path):
    game = Table(tmp_path, board(cards=(2, 0, 0, 0)))
    game.correct("Siam", owner=2)
    game.correct(seat=2, cards=4)
    game.correct(kind="cavalry", cards=1)
    game.correct(next_set=10)
    game.correct(to_move=0)
    assert (game["Siam"], game.state["rival"]) == ((2, 2), None)
    assert game.player(0)["reserve"] == game.player(0)["income"]
    assert [player["cards"] for player in game.state["players"]] == [2, 0, 4, 0]
    assert [card["kind"] for card in game.state["hand"]] == ["cavalry"]
    assert game.player(0)["set_value"] == 10
    assert game.state["log"][0]["text"] == "had the owner of Siam corrected"


@pytest.mark.parametrize("rules", [None, "capitals", "missions", "risiko-game"])
def test_any_taps_last_and_undo_one_by_one(tmp_path, rules):
    game, chance = Table(tmp_path, board((1, 4, 3, 2), rules)), random.Random(1)
    past = []
    while len(past) < 30:
        before, name = game.seen, chance.choice([*MAP.territories, "Argentina", "Siam"])
        try:
            match chance.choice(
                ["took"] * 4 + ["failed", "count", "trade", "done", "land", "turn"]
            ):
                case "land":
                    game.correct(name, owner=chance.choice([0, 1, 2, 3, None]))
                case "turn":
                    game.correct(to_move=chance.randrange(4))
                case did:
                    game.tell(did, name, armies=chance.randint(1, 20))
            past.append(before)
        except InputError:
            assert game.reload() | {"version": None} == before
        assert min(game.state["armies"]) >= 1
    assert sum(game._ask(games.chances)["win"]) == pytest.approx(1)
    assert game.seen == game.reload() | {"version": None}
    while past:
        game.undo()
        assert game.seen == past.pop()
    assert not game.state["can_undo"]


def test_one_count_mends_both_ends_of_a_fortifying_move(tmp_path):
    game = Table(tmp_path, board())
    game.tell("count", "New Guinea", armies=11)
    assert (game["New Guinea"], game["Indonesia"]) == ((1, 11), (1, 1))


def test_sets_of_fixed_values_are_told_apart(tmp_path):
    game = Table(tmp_path, board((0, 3, 0, 0), "global-domination"))
    offered = {trade["label"]: trade["kind"] for trade in game.state["rival"]["trades"]}
    assert len(offered) == 4
    game.tell("trade", kind=offered["Traded cavalry: +6"])
    assert (game["Indonesia"], game.player(1)["cards"]) == ((1, 17), 0)


def test_an_end_that_a_wrong_capital_brought_is_corrected(tmp_path):
    game = Table(tmp_path, board(rules="capitals"))
    for seat, name in ((0, "Siam"), (2, "India"), (3, "Argentina")):
        game.correct(seat=seat, capital=MAP.find(name))
    for name in ("Siam", "India", "Argentina"):
        if not game.state["over"]:
            game.tell("took", name)
    assert game.state["winner"] == 1
    game.correct(seat=0, capital=MAP.find("Alaska"))
    game.correct(seat=2, capital=MAP.find("Northwest Territory"))
    assert (game.state["over"], game.state["mover"]) == (False, 1)


def test_your_mission_is_corrected(tmp_path):
    game = Table(tmp_path, board(rules="missions"))
    for words in game.state["correctable"]["missions"]:
        game.correct(mission=words)
        assert game.state["mission"]["text"] == words
        game.undo()


def test_a_turn_by_touch_on_a_phone(tmp_path, visit):
    id = Store(tmp_path).add(to_follow(board(cards=(0, 3, 0, 0)), 1, None, 0, None))
    with Server(tmp_path) as server:
        page = visit(f"{server.url}/play/?game={id}", (390, 760), has_touch=True)
        siam, india = (page.locator(f'[data-territory="{name}"]') for name in ("Siam", "India"))

        def tap(*names):
            for name in names:
                page.get_by_role("button", name=name, exact=True).tap()

        def shows(land, text):
            expect(land).to_have_attribute("aria-label", re.compile(text))

        expect(page.locator(".turn header")).to_contain_text("gets 5 · 3 cards")
        place = page.locator('[data-territory="Japan"]').bounding_box()
        siam.tap()
        india.tap()
        tap("1", "2", "Traded: +4")
        expect(page.locator(".turn header")).to_contain_text("gets 5 + 4 · 0 cards")
        shows(india, "Bob, 12 armies")
        assert page.locator('[data-territory="Japan"]').bounding_box() == place
        tap("Done")
        expect(page.locator(".turn h2")).to_have_text("Cy’s turn")

        tap("Count only")
        siam.tap()
        tap("2", "5")
        shows(siam, "Bob, 25 armies")
        tap("Undo")
        shows(siam, "Bob, 1 army")

        tap("Correct", "Give to Di")
        siam.tap()
        shows(siam, "Di, 1 army")
        page.get_by_label("Cards of Cy").fill("2")
        page.keyboard.press("Enter")
        tap("Begin the turn of Ann", "Back to the game")
        expect(page.locator(".turn h2")).to_contain_text("Place")
        state = server.ask(f"/api/play/games/{id}")[1]
        assert [player["cards"] for player in state["players"]] == [0, 1, 2, 0]
