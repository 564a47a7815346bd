"""A person at the game page, who only clicks and reads."""

import re

from playwright.sync_api import expect

STEADY = ("south-america", "card-hunter", "australia", "builder", "spoiler")


class Player:
    def __init__(self, page, server):
        self.page, self.server = page, server
        self.turn = page.locator(".turn")

    def start(self, seats=None, rules=None, dice=None, seed="1", modes=(), **options):
        """`seats` has a bot's name, or "" for a person, for each seat.

        Without it the form's bots become `STEADY` ones, since the levels move as the weights say.
        """
        page = self.page
        page.wait_for_selector(".seat")
        if seats is not None:
            while page.locator(".seat").count() > len(seats):
                page.get_by_label("Remove seat 1").click()
            while page.locator(".seat").count() < len(seats):
                page.get_by_role("button", name="Add a seat").click()
            for place, bot in enumerate(seats, 1):
                page.get_by_label(f"Seat {place}", exact=True).select_option(bot)
        else:
            menus = [menu for menu in page.locator(".seat select").all() if menu.input_value()]
            for menu, bot in zip(menus, STEADY, strict=False):
                menu.select_option(bot)
        for field, value in {"#rules": rules, "#dice": dice}.items():
            if value:
                page.select_option(field, value)
        for mode in modes:
            page.get_by_role("button", name=mode, exact=True).click()
        if options:
            page.get_by_text("Every option").click()
        for key, value in options.items():
            page.fill(f"#option-{key}", value)
        page.fill("#seed", seed)
        page.click(".start")
        self.turn.wait_for()
        return self

    def instant(self):
        self.page.get_by_label("Bots’ turns").select_option(label="Instant")
        self.page.evaluate("document.activeElement.blur()")
        self.wait()
        return self

    @property
    def id(self):
        return re.search(r"game=(\w+)", self.page.url)[1]

    @property
    def state(self):
        return self.server.ask(f"/api/play/games/{self.id}")[1]

    @property
    def phase(self):
        return self.turn.get_attribute("data-phase")

    def wait(self):
        expect(self.turn).not_to_have_attribute("data-phase", "bots")

    def doing(self, act):
        """Do something that makes a move, and wait until there is a decision to make again."""
        version = self.turn.get_attribute("data-version")
        act()
        expect(self.turn).not_to_have_attribute("data-version", version)
        self.wait()

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))

    def press(self, name):
        self.doing(self.button(name).click)

    def key(self, key):
        self.doing(lambda: self.page.keyboard.press(key))

    def territory(self, number):
        if not hasattr(self, "names"):
            found = self.server.ask(f"/api/play/games/{self.id}/map")[1]
            self.names = [territory["name"] for territory in found["territories"]]
        return self.page.locator(f'[data-territory="{self.names[number]}"]')

    def pick(self, number):
        self.doing(self.territory(number).click)

    def place(self, state):
        """All on the strongest territory that has an enemy beside it."""
        found = self.server.ask(f"/api/play/games/{self.id}/map")[1]["territories"]
        owners = state["owners"]
        fronts = [
            t for t in state["places"] if any(owners[n] != owners[t] for n in found[t]["borders"])
        ]
        self.button("All").click()
        self.pick(max(fronts, key=state["armies"].__getitem__))

    def step(self):
        """Make one sensible move, as one who goes by the odds would."""
        state = self.state
        good = [attack for attack in state.get("attacks") or [] if attack["win"] > 0.7]
        if state["may_trade"]:
            self.press("Trade for")
        elif state["phase"] == "claim":
            self.pick(state["places"][0])
        elif state["phase"] in ("set-up", "reinforce"):
            self.place(state)
        elif state["phase"] == "occupy":
            self.press("Move in")
        elif state["phase"] == "defend":
            self.press("Follow the advice")
        elif good:
            best = max(good, key=lambda attack: attack["win"])
            self.page.keyboard.press("Escape")
            self.doing(self.territory(best["target"]).dblclick)
        elif state["fortify_advice"]:
            self.button("Fortify").click()
            self.press("Move ")
        else:
            self.press("End turn")

    def until(self, phase):
        while self.phase != phase:
            assert self.phase != "over"
            self.step()
        return self
