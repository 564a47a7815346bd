"""Every mode as the page meets it: set up, played, undone, saved and resumed, and kept secret."""

import base64
import json
from dataclasses import replace

import pytest
from sent_back import read_back

import warroom
from warroom.errors import IllegalMoveError, InputError
from warroom.match import starting
from warroom.match.cover import position_to_study
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.rules.values import GameRules
from warroom.screens.game import automatic, choices, hints, plans
from warroom.screens.game.setup_form import setup_form, with_options
from warroom.screens.game.state import game_screen
from warroom.screens.goal_words import mission_of
from warroom.screens.maps import map_data
from warroom.screens.notation import read_move
from warroom.screens.plan_goals import PlanGoals
from warroom.screens.real_board import position as real_board
from warroom.screens.review.look_back import look_back_over

OFFER = Offer()
MODES = {
    "missions": ("missions", {}),
    "capitals": ("turborisk,capitals", {"capitals": "in-turn", "capitals_needed": "shorter"}),
    "conquest": ("global-domination,capital-conquest,blitz", {}),
    "percent": ("global-domination,seventy-percent,portals", {"portal_links": "pairs"}),
    "rounds": ("five-rounds,blizzards", {"fortify_moves": "unlimited", "fortify_twice": False}),
    "risiko": ("risiko-game", {"territories_per_army": "100", "fortify_moves": "3"}),
}


@pytest.fixture(autouse=True)
def plain_set_up(monkeypatch):
    """The games that these tests play must not change whenever marshal does."""
    monkeypatch.setattr(automatic, "adviser", lambda: warroom.Bot)


def begun(rules, options=None, people=1, seed=3, map=None):
    seats = [(None, None if seat < people else "greedy") for seat in range(4)]
    game = starting.new_game(seats, with_options(OFFER.rules(rules), options), OFFER.map(map), seed)
    return Match("id", game, OFFER)


def move(match, kind, **keys):
    match.play(read_move({"move": kind, **keys}, match.game.view()))


def step(match):
    """One move, from nothing but what the state offers."""
    state = game_screen(match, match.game.player)
    best = max(state["attacks"], key=lambda attack: attack["win"], default={"win": 0})
    if state["waiting"] == "bot":
        automatic.play_bots(match, all_turns=True)
    elif not state["turn"]:
        automatic.do_chore(match, "set-up")
    elif state["may_trade"]:
        move(match, "trade", cards=state["sets"][0]["cards"])
    elif state["places"]:
        move(match, "place", territory=max(state["places"], key=state["armies"].__getitem__))
    elif state["occupy"]:
        move(match, "occupy", armies=state["occupy"]["advised"])
    elif best["win"] > 0.8:
        move(match, "attack", source=best["source"], target=best["target"])
    elif state["fortify_advice"]:
        move(match, "fortify", **state["fortify_advice"])
    else:
        move(match, "end-turn")


def until(match, wanted):
    while not wanted(match.game):
        assert not match.game.over
        step(match)
    return match


def at(match, phase):
    return until(match, lambda game: game.view().phase == phase and match.waiting == "person")


def resumed(game):
    return Match("id", starting.uploaded(game.record().encode())[0], OFFER)


@pytest.mark.parametrize("mode", MODES)
def test_marshal_finishes_the_set_up_of_a_mode(mode, monkeypatch):
    monkeypatch.setattr(automatic, "adviser", hints.adviser)
    match = until(begun(*MODES[mode]), lambda game: game.turns)
    assert not match.forfeits


@pytest.mark.parametrize("mode", MODES)
def test_a_mode_is_played_undone_resumed_and_started_from_a_position(mode):
    match = begun(*MODES[mode])
    state, undone = game_screen(match), 0
    assert state["mission"] or state["goal"]["parts"]
    while match.game.turns < 9 and not match.game.over:
        before, count = match.game.position(), len(match.game.history)
        step(match)
        if match.moves_to_undo() == len(match.game.history) - count:
            match.undo(lambda: None)
            assert match.game.position() == before
            undone += 1
            step(match)
    state = game_screen(match)
    assert undone
    assert game_screen(resumed(match.game)) == state
    assert look_back_over(match, len(match.game.history)).pages[0]["capitals"] == state["capitals"]
    assert map_data(match.game.map)["drawing"] == map_data(warroom.load_map("classic"))["drawing"]
    position = match.game.position()
    again = position.game(seed=1)
    again.notes["bots"] = match.bots
    other = resumed(again)
    for key in ("goal", "mission", "capitals", "owners", "hand"):
        assert game_screen(other)[key] == state[key]
    until(other, lambda game: game.over or game.player == 0)
    if not other.game.over:
        other.play(read_move(hints.hint(other, other.game.player)["move"], other.game.view()))


@pytest.mark.parametrize("mode", MODES)
def test_the_real_board_keeps_a_mode_whole_even_with_a_player_added(mode):
    position = position_to_study(at(begun(*MODES[mode]), "attack"))
    data = json.loads(json.dumps(real_board.position_data(position, OFFER.maps)))
    assert read_back(data) == position
    grown = read_back(data | {"players": [*data["players"], "New"]})
    assert (grown.missions[:4], grown.capitals[:4]) == (position.missions, position.capitals)


def everything_sent(match, show):
    review = look_back_over(match, len(match.game.history))
    sent = [game_screen(match, show), review.summary(), review.pages]
    sent += [real_board.position_data(position_to_study(match, n), OFFER.maps) for n in (None, 0)]
    if match.game.turns:
        goals = PlanGoals([match.game.view().fronts[0].enemies[0].number])
        sent.append(plans.show(match, goals, show))
    return json.dumps([*sent, hints.hint(match, show)])


def twin(match, **secrets):
    game = replace(match.game.position(), **secrets).game(seed=1)
    game.notes["bots"] = match.bots
    return Match("id", game, OFFER)


@pytest.mark.parametrize("people", [1, 2])
def test_nothing_sent_depends_on_the_missions_of_others(people):
    match = at(begun("missions", people=people), "reinforce")
    own, *others = match.game.position().missions
    hard = warroom.Mission("Hold it all.", territories=41)
    first, second = twin(match), twin(match, missions=(own, hard, hard, hard))
    sent = everything_sent(first, 0)
    assert sent == everything_sent(second, 0)
    assert match.game.view(0).mission.text in sent
    assert hard not in others


def test_nothing_sent_depends_on_a_secret_capital():
    match = at(begun("turborisk,capitals", people=2), "capital")
    seats = [match.game.player]
    games = []
    for choice in game_screen(match)["places"][:2]:
        copy = Match("id", match.game.at(), OFFER)
        move(copy, "capital", territory=choice)
        games.append(at(copy, "capital"))
    seats.append(games[0].game.player)
    assert seats == [0, 1]
    assert everything_sent(games[0], 1) == everything_sent(games[1], 1)
    assert game_screen(games[0], 0)["capitals"] == {}
    until(games[0], lambda game: game.turns)
    assert sorted(game_screen(games[0])["capitals"].values()) == [0, 1, 2, 3]
    assert games[0].moves_to_undo() == 0


def test_at_a_shared_screen_secrets_come_only_to_the_mover_who_asks():
    match = until(begun("missions", people=2), lambda g: g.view(0).hand and g.player == 0)
    for show in (None, 1, 2):
        state = game_screen(match, show)
        assert (state["covered"], state["hand"], state["mission"]) == (True, [], None)
    state = game_screen(match, 0)
    assert state["hand"]
    assert state["mission"]["text"] == match.game.view(0).mission.text
    assert position_to_study(match).missions == ()


@pytest.mark.parametrize("quoting", [repr, lambda mission: mission.text.upper()])
def test_a_failing_bot_does_not_tell_its_mission_until_the_end(quoting):
    class Careless(warroom.Bot):
        def attack(self, view):
            raise ValueError(quoting(view.mission))

    match = at(begun("missions"), "reinforce")
    game, secret = match.game, quoting(match.game.view(1).mission)
    game.run([warroom.Bot, Careless, warroom.Bot, warroom.Bot], turns=4)
    assert secret in game.faults[0].reason
    sent = game_screen(match), look_back_over(match, len(game.history)).pages
    assert sent[0]["players"][1]["forfeited"] == "attack() raised"
    assert secret not in json.dumps(sent)
    game.run(warroom.Bot)
    assert secret in game_screen(match)["players"][1]["forfeited"]


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ("missions", "met their mission."),
        ("turborisk,capitals", "holds 4 of the 4 capitals."),
        ("turborisk,seventy-percent", "holds 30 territories, at least 70% of the board."),
        ("turborisk,five-rounds", "had most territories after round 5"),
    ],
)
def test_the_ending_says_why_and_shows_every_mission(rules, why):
    ended = (until(begun(rules, people=0, seed=n), lambda game: game.over) for n in range(9))
    match = next(match for match in ended if match.game.outcome.reason != "conquest")
    game, ending = match.game, game_screen(match)["ending"]
    assert ending["why"].startswith(f"The winner {why}")
    missions = [game.view(seat).mission for seat in range(4)]
    assert [told["text"] for told in ending["missions"]] == [m.text for m in missions if m]


def test_progress_is_counted_from_the_board():
    match = at(begun("missions,capitals,seventy-percent,five-rounds,blizzards"), "reinforce")
    state, map = game_screen(match), match.game.map
    owners, land = state["owners"], state["owners"].count(0)
    best = max(owners.count(seat) for seat in (1, 2, 3))
    assert [part["progress"] for part in state["goal"]["parts"]] == [
        "1 of 4",
        f"{land} of 28 territories",
        f"{land} against {best}, round 1 of 5",
    ]
    asia = [owners[t] for t in map.region("Asia")]
    doubled = sum(o == 0 and n > 1 for o, n in zip(owners, state["armies"], strict=True))
    for parts, progress in [
        ({"territories": 18, "armies": 2}, f"{doubled} of 18 territories"),
        ({"target": 1, "territories": 24}, f"greedy 2 has {owners.count(1)} territories"),
        (
            {"continents": ("Asia",), "continents_in_all": 2},
            f"Asia {asia.count(0)} of {len(asia)}, 0 of 2 continents",
        ),
    ]:
        missions = (warroom.Mission("x", **parts), None, None, None)
        assert game_screen(twin(match, missions=missions))["mission"]["progress"] == progress


def test_the_slider_has_the_calculators_odds_and_a_balanced_blitz_shows_no_dice():
    match = at(begun("global-domination,blitz"), "attack")
    view = match.game.view()
    source, target = max(view.attacks, key=lambda way: way[0].armies)
    way = source.number, target.number
    for sent in range(1, source.armies):
        odds = choices.blitz_odds(view, match.game.position(), way, sent)
        assert odds["win"] == pytest.approx(warroom.battle(sent + 1, target.armies, blitz=True).win)
        if 0.01 < (fair := warroom.battle(sent + 1, target.armies).win) < 0.99:
            assert odds["by_hand"] == f"{fair:.1%}"
    for how, blitz in (({"once": True}, False), ({"stop_at": 2}, True)):
        copy = Match("id", match.game.at(), OFFER)
        move(copy, "attack", source=way[0], target=way[1], **how)
        battle = game_screen(copy)["battle"]
        assert (battle["blitz"], bool(battle["attack"])) == (blitz, not blitz)


def test_several_moves_to_fortify_are_counted_and_can_be_taken_back():
    match = at(begun("global-domination", {"fortify_moves": "2", "fortify_twice": False}), "attack")
    state = game_screen(match)
    source, (target, *_) = next(iter(state["fortify"].items()))
    move(match, "fortify", source=source, target=target, armies=1)
    after = game_screen(match)
    assert (state["fortify_left"], after["fortify_left"], after["attacks"]) == (2, 1, [])
    assert after["movable"][target] == state["armies"][target]
    assert match.moves_to_undo() == 1
    with pytest.raises(IllegalMoveError, match="No attack may follow"):
        plans.show(match, PlanGoals([0]))
    move(match, "end-turn")
    assert match.moves_to_undo() == 0


def test_a_set_can_be_kept_in_a_turn_with_no_reinforcements():
    position = at(begun(*MODES["risiko"]), "attack").game.position()
    hand = tuple([card for card in position.map.cards if card.kind == "infantry"][:3])
    game = replace(position, hands=(hand, (), (), ()), phase="reinforce").game(seed=1)
    match = Match("id", game, OFFER)
    state = game_screen(match, 0)
    assert (state["phase"], state["places"], state["may_trade"]) == ("reinforce", [], True)
    assert state["fixed_sets"][0] == ("Three infantry", 6)
    assert plans.show(match, PlanGoals([game.view().fronts[0].enemies[0].number]), 0)["chance"]
    move(match, "pass")
    assert game_screen(match)["phase"] == "attack"


def test_the_form_has_every_option_and_edits_the_table_of_sets():
    keys = {option["key"].partition(".")[0] for option in setup_form(OFFER)["options"]}
    assert keys == set(GameRules.__dataclass_fields__)
    typed = {"fixed_values.mixed": "11", "fixed_values.wild_and_pair": " ", "forced_trade": "6"}
    assert with_options(OFFER.rules("risiko-game"), typed).game.fixed_values == (
        6,
        8,
        4,
        11,
        None,
        0,
        0,
    )
    assert (
        with_options(OFFER.rules("global-domination"), {"fixed_values": True}).name
        == "global-domination"
    )
    assert with_options(OFFER.rules("classic"), typed).game.fixed_values is False
    assert (
        with_options(OFFER.rules("classic"), typed | {"fixed_values": True}).game.fixed_values.mixed
        == 11
    )
    assert with_options(OFFER.rules("classic"), {"forced_trade": "Never"}).game.forced_trade > 100
    with pytest.raises(InputError, match="Balanced Blitz") as refusal:
        begun("dutch,blitz")
    assert refusal.value.argument == "rules"


def test_an_uploaded_map_brings_its_missions():
    countries = "".join(f"{n} L{n} 1 {n}0 5\n" for n in range(1, 9))
    borders = "".join(f"{n} {n % 8 + 1} {(n - 2) % 8 + 1}\n" for n in range(1, 9))
    text = f"[continents]\nAll 1 red\n[countries]\n{countries}[borders]\n{borders}"
    cards = "[cards]\n" + "".join(f"Infantry {n}\n" for n in range(1, 9)) + "[missions]\n"
    cards += "0 7 1 0 0 0 Take seven.\n" * 4
    upload = {"name": "ring", "text": text, "cards": base64.b64encode(cards.encode()).decode()}
    assert game_screen(begun("missions", map=upload))["mission"]["text"] == "Take seven."
    for wrong in (b"a letter", b"", b"\xef\xbb\xbf\r\n"):
        with pytest.raises(InputError, match="cards file") as refusal:
            OFFER.map(upload | {"cards": base64.b64encode(wrong).decode()})
        assert refusal.value.argument == "map"


def test_a_fortification_shows_the_uses_that_it_has_left():
    game = at(begun("turborisk"), "attack").game
    source, target = max(game.view().attacks, key=lambda way: way[0].armies)
    rules = replace(game.rules, territories=[(target.name, ["fortification"])])
    match = Match("id", replace(game.position(), rules=rules, modifiers=()).game(seed=1), OFFER)
    assert game_screen(match)["modifiers"] == {target.number: "fort ×10"}
    move(match, "attack", source=source.number, target=target.number, once=True)
    assert game_screen(match)["modifiers"] == {target.number: "fort ×9"}
    replay = look_back_over(match, len(match.game.history)).pages[0]["turns"]
    assert [turn["modifiers"][target.number] for turn in replay] == ["fort ×10", "fort ×9"]


def test_the_news_says_that_a_capital_fell():
    board = {"Siam": ("Ann", 1), "Japan": ("Ann", 1), "India": ("Bob", 30), "Peru": ("Cy", 9)}
    capitals = {"Ann": "Siam", "Bob": "India", "Cy": "Peru"}
    game = warroom.load_position(board, rules="capitals", capitals=capitals).game(1, 0, 1)
    game.notes["bots"] = [None, "greedy", "greedy"]
    game.play("attack Siam from India")
    [line] = game_screen(Match("id", game, OFFER))["news"]["lines"]
    assert line["text"].endswith("; Siam was your capital")


def test_a_mission_against_the_person_called_you_is_good_english():
    board = {"Siam": ("You", 1), "India": ("Bob", 30), "Peru": ("Cy", 9)}
    missions = {"You": "Destroy Cy", "Bob": "Destroy You", "Cy": "Destroy You"}
    game = warroom.load_position(board, rules="missions", missions=missions).game(1, 0, 1)
    before = mission_of(game.view(1))
    assert before["text"].startswith("Destroy you.")
    assert before["progress"] == "you have 1 territory"
    game.play("attack Siam from India")
    assert mission_of(game.view(1))["progress"] == "you are out"
