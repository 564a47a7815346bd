"""In fog, no route's answer depends on what is hidden."""

import json
from dataclasses import replace

import pytest

import warroom
from warroom.game import moves
from warroom.match import fog, limits
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.screens.game.state import game_screen
from warroom.screens.review.look_back import look_back_over
from warroom.web import browser
from warroom.web.request import Request
from warroom.web.respond import respond
from warroom.web.routes import ROUTES
from warroom.web.store import Store

MAP = warroom.load_map("classic")
ID = "0123456789ab"
ANN = ["Indonesia", "New Guinea", "Western Australia", "Eastern Australia"]
CY = ["Alaska", "Alberta", "Ontario", "Peru"]
SIAM, INDONESIA, PERU = map(MAP.find, ("Siam", "Indonesia", "Peru"))


def table(rules, bots, other_world=False):
    """Ann holds Australia. The two worlds differ far from her, in land, armies and moves."""
    far_away = ["Iceland", "Egypt"] * (other_world and "light" not in rules)
    owners = [0 if t in ANN else 2 if t in CY + far_away else 1 for t in MAP.territories]
    armies = [3 + 5 * (other_world and t not in [*ANN, "Siam"]) for t in MAP.territories]
    armies[MAP.find("Brazil")] = 40
    loaded = warroom.load_rules(rules)
    position = warroom.Position(MAP, loaded, ("Ann", "Bob", "Cy"), tuple(owners), tuple(armies))
    game = position.game("Bob", 3 + other_world, seed=1 + other_world)
    game.notes["bots"] = bots
    for _ in range(other_world):
        game.play("place 1 on Ural")
    game.play("place all on Brazil")
    if other_world and loaded.defender_picks == "never":
        game.play("attack Peru from Brazil once")
    game.play("fortify Ural from Ukraine with 2" if other_world else "end turn")
    game.play("place all on Alberta" if other_world else "place all on Alaska")
    game.play("end turn")
    return game


def asker(folder, game):
    store = Store(folder)
    store.add(game, ID)

    def ask(name, **values):
        request = Request({"id": ID, **values})
        request.store = store
        status, said = respond(name, request=request)
        return status, said if isinstance(said, bytes) else json.loads(said)

    return ask


def every_answer(ask, show):
    """Each route about a game is asked, and those that may change it come last."""
    moment = ask("play/games/{id}/review")[1]["moves"]
    about_a_game = [name for name in ROUTES if "{id}" in name and "DELETE" not in name]
    changing = ["move", "undo", "follow", "auto", "bots"]
    last = [f"POST play/games/{{id}}/{what}" for what in changing if what != "follow"]
    asked = {"show": show, "page": "0", "start": "0", "turn": "2", "what": "trade", "record": ""}
    asked |= {"source": INDONESIA, "target": SIAM, "armies": 2, "take": [SIAM]}
    answers = [[game | {"updated": 0} for game in ask("play/options")[1]["games"]]]

    def put(name, **more):
        version = ask("play/games/{id}")[1]["version"]
        given = asked | more | {"version": version}
        for key in ("moves", "turn", "eyes"):
            given = {k: v for k, v in given.items() if k != key or f"{{{key}}}" in name}
        answers.append((name, ask(name, **given)))

    for name in about_a_game:
        if name.rpartition("/")[2] not in changing:
            for moves_asked in (moment, "4", "7")[: 3 if "{moves}" in name else 1]:
                put(name, moves=moves_asked, eyes="1")
    for territory in (PERU, MAP.find("Iceland"), INDONESIA):
        put(last[0], move={"move": "place", "territory": territory, "armies": 1})
    for name in last[1:]:
        put(name)
    put(last[0], move={"move": "place", "territory": INDONESIA})
    put("POST play/games/{id}/blitz")
    put(last[0], move={"move": "attack", "source": INDONESIA, "target": PERU})
    answers.append(ask("POST play/games/{id}/look", version=-1))
    return answers


@pytest.mark.parametrize(
    ("rules", "bots", "show"),
    [
        ("fog", [None, "greedy", "greedy"], None),
        ("light-fog", [None, "greedy", "greedy"], None),
        ("dutch,fog,five-rounds", [None, None, "greedy"], 0),
        ("fog", [None, None, "greedy"], None),
    ],
)
def test_no_answer_changes_with_what_is_hidden(tmp_path, monkeypatch, rules, bots, show):
    monkeypatch.setattr(limits, "JUDGING_EFFORT", 0.2 * limits.JUDGING_EFFORT)
    games = [table(rules, bots, other_world) for other_world in (False, True)]
    assert len(games[0].history) != len(games[1].history)
    assert games[0].position().armies != games[1].position().armies
    one, other = (every_answer(asker(tmp_path / str(n), g), show) for n, g in enumerate(games))
    for answer, same in zip(one, other, strict=True):
        assert answer == same


def test_the_board_has_sightings_and_no_guesses():
    game = table("fog", [None, "greedy", "greedy"])
    for move in ("place all on Indonesia", "end turn", "place all on Siam"):
        game.play(move)
    game.play(moves.Attack("Siam", "Indonesia"))
    game.play(moves.Occupy(game.view().choices[-1]))
    state = game_screen(Match(ID, game, Offer()))
    seen = {"owner": 1, "armies": game.position().armies[SIAM], "turn": game.turns}
    assert state["fog"][SIAM]["last_seen"] | {"armies": seen["armies"]} == seen
    assert state["fog"][PERU] == {"owner_shows": False, "last_seen": None}
    assert {(state["owners"][t], state["armies"][t]) for t in state["fog"]} == {(None, 0)}
    assert [player["armies"] is None for player in state["players"]] == [False, True, True]
    assert [player["territories"] for player in state["players"]] == [3, None, None]
    assert "took Indonesia from you" in state["news"]["lines"][0]["text"]


def test_an_attack_on_an_unseen_stack_has_no_chance():
    game = table("fog", [None, "greedy", "greedy"])
    rules = replace(game.rules, game=replace(game.rules.game, fog_armies="none"))
    game = replace(game.position(), rules=rules).game(seed=1)
    game.notes["bots"] = [None, "greedy", "greedy"]
    game.play("place all on Indonesia")
    [attack] = game_screen(Match(ID, game, Offer()))["attacks"]
    assert (attack["win"], attack["chance"], attack["most_lost"]) == (None, "?", 2)


def test_the_record_waits_for_the_end(tmp_path):
    game = table("fog", [None, "greedy", "greedy"])
    for over in (False, True):
        ask = asker(tmp_path / str(over), game.run("greedy") if over else game)
        statuses = {ask(f"play/games/{{id}}/{what}")[0] for what in ("download", "record")}
        assert statuses == {200 if over else 400}
        assert ask("play/options")[1]["games"][0]["fogged"] is not over


@pytest.mark.parametrize("rules", ["fog", "light-fog", "capitals,fog", "dutch,fog"])
def test_nothing_that_showed_land_can_be_undone_and_no_version_comes_twice(rules):
    game = warroom.Game(3, rules=rules, seed=3)
    game.notes["bots"] = [None, "greedy", "greedy"]
    match, versions, undone = Match(ID, game, Offer()), set(), 0
    while game.turns < 8 and not game.over:
        match.run_bots(lambda: False, float("inf"))
        assert match.version not in versions
        versions.add(match.version)
        before = game_screen(match)
        game.run("greedy", until=lambda event: True)
        if match.moves_to_undo():
            undone += 1
            assert match.moves_to_undo() == 1
            assert before.get("fog", {}).keys() <= game_screen(match).get("fog", {}).keys()
    assert undone


def test_a_bots_answer_in_set_up_cannot_be_peeked_at():
    for rules, can_undo in (("turborisk", True), ("turborisk,fog", False)):
        game = warroom.Game(3, rules=rules, seed=3)
        game.notes["bots"] = [None, "greedy", "greedy"]
        match = Match(ID, game, Offer())
        match.run_bots(lambda: False, float("inf"))
        match.play(game.view().legal_moves()[0])
        match.run_bots(lambda: False, float("inf"))
        assert (match.moves_to_undo() > 0) is can_undo


def test_rivals_see_the_board_in_turn_and_teammates_together():
    game = warroom.Game(4, rules="doubles,fog", seed=1).run("greedy", 4)
    game.notes["bots"] = [None, None, "greedy", "greedy"]
    match = Match(ID, game, Offer())
    assert game.player == 0
    for show in (None, 1):
        covered = game_screen(match, show)
        assert len(covered["fog"]) == 42 and not covered["places"] and covered["covered"]
        assert not any(
            entry["last_seen"] and entry["last_seen"]["turn"] for entry in covered["fog"].values()
        )
    assert game_screen(match, 0)["places"]
    game.notes["bots"] = [None, "greedy", None, "greedy"]
    assert fog.eyes(Match(ID, game, Offer())) == 0


def test_the_review_of_a_finished_game_has_any_players_eyes_or_none():
    game = table("fog", [None, "greedy", "greedy"]).run("greedy")
    match = Match(ID, game, Offer())
    assert "fog" not in game_screen(match)
    clear, ann, bob = (look_back_over(match, len(game.history), eyes) for eyes in (None, 0, 1))
    assert "fog" not in clear.pages[0]
    assert clear.pages[0]["armies"] == list(game.at(0).position().armies)
    assert PERU in ann.pages[0]["fog"] and PERU not in bob.pages[0]["fog"]
    told = [[turn["text"] for turn in each.pages[0]["turns"]] for each in (clear, ann, bob)]
    assert (told[0][1], told[1][1], told[2][1]) == ("placed 3 armies", "", "placed 3 armies")
    for each in (ann, bob):
        for page in each.pages:
            for turn in page["turns"]:
                assert "  " not in turn["text"] and " ," not in turn["text"]
                assert not turn["text"].endswith(" ") and " ;" not in turn["text"]


def test_the_static_site_keeps_the_record_and_answers_as_the_server_does(tmp_path):
    game = table("fog", [None, "greedy", "greedy"])
    served, store = asker(tmp_path / "server", game), browser.BrowserStore(tmp_path / "site")
    kept = {"is_file": False, "games": [], "scripts": {}, "record": game.record()}
    for ending in ("", "/review", "/position", "/record"):
        question = json.dumps(kept | {"method": "GET", "path": f"play/games/{ID}{ending}"})
        reply = json.loads(browser.answer(store, question, b""))
        assert (reply["status"], json.loads(reply["body"])) == served("play/games/{id}" + ending)
    move = {"move": {"move": "place", "territory": INDONESIA}}
    move["version"] = served("play/games/{id}")[1]["version"]
    question = json.dumps(kept | {"method": "POST", "path": f"play/games/{ID}/move"})
    changed = json.loads(browser.answer(store, question, json.dumps(move).encode()))["changed"]
    assert changed["record"].startswith(game.record()) and changed["summary"]["fogged"]
