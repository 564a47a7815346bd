"""The bots play every mode, and `greedy` and `marshal` take a win that is within reach."""

import pytest
from trp import FIRST_FREE, FIRST_FRONT, script

import warroom
from warroom import Bot, Game, Position, load_bot, load_map, load_rules
from warroom.bots.catalogue import NAMES
from warroom.bots.pascal.bot import script_bot
from warroom.bots.pascal.host import Host
from warroom.maps.missions import Mission

MAP = load_map()
SHORT = {"round_limit": 2, "at_round_limit": "most-territories"}
MIXTURES = [
    {"based_on": ["risiko-game", "blizzards", "portals"], "game": SHORT},
    {
        "based_on": ["global-domination", "capital-conquest", "blizzards"],
        "game": SHORT | {"fortify_moves": "unlimited", "fortify_twice": False},
    },
]
both = pytest.mark.parametrize("name", ["greedy", "marshal"])


def table(rules, lands, rest=(1, 3), **more):
    """`lands` has the owner and armies by territory or continent. It is seat 0's turn."""
    held = [rest] * 42
    for region, holding in lands.items():
        for t in MAP.region(region):
            held[t] = holding
    owners, armies = zip(*held, strict=True)
    return Position(MAP, load_rules(rules), ("A", "B", "C"), owners, armies, **more)


def wins(start, name, reserve):
    games = [start.game(0, reserve, seed).run(load_bot(name), turns=1) for seed in range(3)]
    return {game.outcome for game in games}


def on_mission(mission, lands):
    hopeless = Mission("", territories=42)
    return table("missions", lands, missions=(mission, hopeless, hopeless))


@both
def test_it_marches_to_its_target(name):
    lands = {"Alaska": (0, 25), "Brazil": (0, 9), "Irkutsk": (2, 5)}
    assert wins(on_mission(Mission("", 2), lands), name, 3) == {(0, "mission")}


@both
def test_it_completes_its_continents(name):
    lands = {"Australia": (0, 1), "Africa": (0, 1), "Madagascar": (2, 6), "Siam": (0, 9)}
    mission = Mission("", continents=("Australia",), continents_in_all=2)
    assert wins(on_mission(mission, lands), name, 22) == {(0, "mission")}


@both
def test_it_puts_two_armies_on_each(name):
    lands = {"Asia": (0, 2), "Africa": (0, 1), "Peru": (2, 3)}
    mission = Mission("", territories=18, armies=2)
    assert wins(on_mission(mission, lands), name, 6) == {(0, "mission")}


@both
def test_it_takes_the_last_capital(name):
    lands = {"Alaska": (0, 20), "Peru": (0, 9), "Irkutsk": (2, 6)}
    start = table("capitals", lands, capitals=tuple(map(MAP.find, ("Alaska", "Peru", "Irkutsk"))))
    assert wins(start, name, 8) == {(0, "capitals")}


@both
def test_it_takes_the_thirtieth_territory(name):
    lands = dict.fromkeys(["Asia", "Europe", "Africa", "Australia"], (0, 3)) | {"Peru": (2, 1)}
    assert wins(table("seventy-percent", lands, (1, 1)), name, 0) == {(0, "percent")}


@both
def test_it_does_not_read_the_missions_of_others(name):
    lands = {"Asia": (0, 3), "Africa": (2, 1), "Egypt": (1, 1)}
    turns = []
    for theirs in Mission("", continents=("Africa",)), Mission("", territories=41):
        start = table("missions", lands, missions=(Mission("", 1), theirs, theirs))
        turns.append(start.game(0, 5, 1).run(load_bot(name), turns=1).history)
    assert turns[0] == turns[1]


def test_greedy_brings_every_idle_stack_to_a_front():
    lands = {"Australia": (0, 5), "Siam": (0, 1), "Peru": (2, 9)}
    start = table({"game": {"fortify_moves": "unlimited"}}, lands, (1, 50))
    assert start.game(0, 0, 1).run(Bot, turns=1).view()["Siam"].armies == 17


@pytest.mark.parametrize("rules", MIXTURES)
@pytest.mark.parametrize("name", sorted(set(NAMES) - {"searcher"}))
def test_no_bot_slips_in_a_mixture_of_modes(name, rules):
    game = Game(3, rules=rules, seed=1).run([name, Bot, Bot])
    assert (game.over, game.faults, game.slips) == (True, (), ())


def test_a_script_plays_among_blizzards_and_portals():
    bot = script_bot(script(assignment=FIRST_FREE, placement=FIRST_FRONT), "Mine.trp")
    rules = {"game": SHORT | {"blizzards": 9, "portals": 7}}
    game = Game(3, rules=rules, seed=1).run(bot)
    assert (game.over, game.faults, game.slips) == (True, (), ())


def test_a_script_sees_the_weather():
    board = MAP.with_weather(["New Guinea"], [["Eastern Australia", "Alaska"]])
    owners = [
        None if t in board.blizzards else int(t not in MAP.region("Australia")) for t in range(42)
    ]
    armies = tuple(int(owner is not None) for owner in owners)
    start = Position(board, load_rules(), ("A", "B"), tuple(owners), armies)
    host = Host(start.game(0, 0, 1).view())
    host.refresh()
    assert (host.COwner(6), host.CTerritoriesCount(6), host.CEntriesCount(6)) == (1, 3, 2)
    assert (host.TIsBordering(41, 1), host.TIsBordering(41, 42)) == (True, False)
    assert (host.TOwner(42), host.SAlivePlayersCount()) == (3, 2)


class Idle(Bot):
    def attack(self, view):
        return None


def test_a_tournament_counts_winners_and_draws_at_the_round_limit():
    rules = {"based_on": ["global-domination"], "game": SHORT | {"round_limit": 1}}
    result = warroom.tournament([Idle] * 3, games=12, seed=1, rules=rules, hang_limit=None)
    replayed = [result.replay(n + 1) for n in range(12)]
    assert 0 < result.unfinished == sum(game.winner is None for game in replayed)
    assert sum(player.wins for player in result.players) == 12 - result.unfinished
    assert "Drawn at the limit" in str(result)
