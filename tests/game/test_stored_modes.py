"""Every mode and phase goes through files, copies and positions, and keeps its secrets."""

import copy
import json
import pickle
from dataclasses import replace

import pytest

import warroom
from warroom import Game, InputError, load_position, load_rules
from warroom.game.game import replayed
from warroom.game.positions import stored
from warroom.maps.map import Map
from warroom.maps.missions import Mission

HOUSE = {
    "missions": True,
    "capitals": "in-turn",
    "fortify_moves": "unlimited",
    "fortify_twice": False,
    "forced_trade": "never",
    "fixed_values": {"infantry": 5, "wild_and_pair": 12},
    "portals": 4,
    "portal_links": "pairs",
}
MODES = {
    "missions": "missions",
    "capitals": "capitals,dutch",
    "risiko": "risiko-game",
    "online": "global-domination,capital-conquest,blitz,blizzards,portals",
    "percent": "global-domination,seventy-percent,five-rounds",
    "house": {"game": HOUSE, "territories": {"Asia": ["fortification=2"]}},
}


def with_own_missions():
    classic = warroom.load_map()
    cards = [Mission(f"Beat PLAYER{n + 1}", n, 20) for n in range(3)]
    parts = classic.territories, classic.continents, classic.borders, classic.points
    return Map("own", *parts, missions=[*cards, Mission("Two", continents_in_all=2)])


@pytest.fixture(scope="module", params=MODES)
def game(request):
    rules = load_rules(MODES[request.param])
    rules = replace(rules, game=replace(rules.game, round_limit=4, territories="dealt"))
    map = with_own_missions() if request.param == "house" else None
    return Game(["Ann", "Bob", "Cy"], rules=rules, map=map, seed=5).run("greedy")


def moments(game):
    """The game at the last moment of each phase."""
    found = {}
    replayed(game.record(), lambda then: found.update({then.view().phase: len(then.history)}))
    return [game.at(moves) for moves in found.values()]


def test_a_game_is_the_same_after_a_file_or_a_copy(game):
    for again in (replayed(game.record()), pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
        assert (again.record(), again.position()) == (game.record(), game.position())
        assert (again.rules, again.map, again.outcome) == (game.rules, game.map, game.outcome)


def test_each_phase_comes_back_from_a_position(game):
    for then in moments(game):
        position = then.position()
        assert warroom.Position(**stored.fields_in_text(stored.as_text(position))) == position
        assert pickle.loads(pickle.dumps(position)) == copy.deepcopy(position) == position
        started = position.game(seed=1)
        assert started.position() == position
        assert replayed(started.run("greedy", turns=1).record()).position() == started.position()
        if then.history:
            then.undo()
            assert then.position() == game.at(len(then.history)).position()


def test_a_player_is_given_no_other_secret(game):
    for then in moments(game):
        whole, seen = then.position(), load_position(then.view(1))
        assert seen == replace(seen)  # it is what the checks would have made of it
        assert seen.missions == (whole.missions and (None, whole.missions[1], None))
        assert not any(seen.hands[seat] for seat in (0, 2))
        if whole.phase == "capital" and game.rules.game.capitals == "secret":
            assert seen.capitals[::2] in ((), (None, None))
            assert "Capitals:" not in str(then)
        told = str(then) + json.dumps(then.to_dict())
        assert all((own.text in told) == then.over for own in whole.missions)
        assert seen.game(seed=1).position().seen_by(1).missions == seen.missions


def test_other_rules_take_away_what_they_have_no_place_for(game):
    for then in moments(game):
        if then.view().phase == "fortify":
            with pytest.raises(InputError, match="all the moves to fortify"):
                load_position(then, rules="classic")
            continue
        plain = load_position(then, rules="classic")
        assert (plain.missions, plain.capitals, plain.map) == ((), (), game.map)
        assert plain.game(seed=1).run("greedy", turns=1).rules.name == "classic"
        assert load_position(plain, rules=game.rules).game(seed=1).rules == game.rules


def test_a_report_tells_the_mode():
    game = Game(3, rules="capitals,seventy-percent,blizzards,portals", seed=1)
    text, data = " ".join(str(game.run("greedy", turns=1)).split()), game.to_dict()
    assert "Goal: hold every capital, or hold 28 territories (70%)." in text
    assert data["capitals"] == [player.capital.name for player in game.view().players]
    named = [*data["capitals"], *data["blizzards"], *data["portals"][0]]
    assert len(named) == 3 + 3 + 4
    assert all(name in text for name in named)


def test_each_game_of_a_tournament_has_its_own_weather():
    result = warroom.tournament(["greedy"] * 2, games=4, rules="blizzards,five-rounds", seed=1)
    games = [result.replay(number) for number in (1, 3)]
    assert games[0].map != games[1].map
    assert all(game.map == Game(2, rules="blizzards", seed=game.seed).map for game in games)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("fixed_values = {infantri = 4}", "Did you mean 'infantry'"),
        ("fixed_values = [4, 6, 8, 10]", "or a table such as"),
        ('fortify_moves = "many"', '"unlimited"'),
        ("elimination_trade = 4", "elimination_trade.*5"),
        ("mission_deck = 13", "12, 14"),
        ("capitals = true", '"none", "secret", "in-turn"'),
        ("portals = 1", "lead nowhere"),
    ],
)
def test_a_rule_file_says_what_is_wrong_with_a_mode(line, message, tmp_path):
    (tmp_path / "house.toml").write_text(f"[game]\n{line}\n")
    with pytest.raises(InputError, match=message):
        load_rules(tmp_path / "house.toml")
