"""A map's balance: its experiment, its estimates, and its command."""

from collections import Counter
from random import Random
from statistics import fmean

import pytest

import warroom
from warroom.arena.balance.continents import renumbered, twins_of, with_bonuses
from warroom.arena.balance.design import Design
from warroom.arena.balance.playing import Tally, count_trial
from warroom.bots.catalogue import built_in
from warroom.game.head_starts import HeadStartGame, WatchedGame
from warroom.odds.build import COMPILED

CLASSIC, RULES = warroom.load_map("classic"), warroom.load_rules("classic")
ASIA, AUSTRALIA = 4, 5
LOPSIDED = with_bonuses(CLASSIC, [5, 2, 3, 5, 2, 8])
GREEDY = built_in("greedy")
compiled_only = pytest.mark.skipif(not COMPILED, reason="its games take minutes when interpreted")


def ring(*bonuses, more_borders=()):
    lands = {f"C{c}": (bonus, [f"{c}{t}" for t in "abc"]) for c, bonus in enumerate(bonuses)}
    borders = [(f"{c}{a}", f"{c}{b}") for c in range(len(bonuses)) for a, b in ("ab", "bc")]
    borders += [(f"{c}c", f"{(c + 1) % len(bonuses)}a") for c in range(len(bonuses))]
    return warroom.Map.build("Ring", lands, [*borders, *more_borders])


def quickly(map=None, **given):
    return warroom.balance(map, **{"games": 60, "seed": 1, "bots": ["greedy"], "jobs": 1} | given)


def test_a_head_start_is_a_fair_deal_around_the_homes():
    game = HeadStartGame([[AUSTRALIA], [ASIA], [], []], 1, rules=RULES, map=CLASSIC)
    game.set_up_anew(3, [GREEDY] * 4)
    view = game.public_view()
    assert [c.owner for c in view.continents] == [None] * 4 + [1, 0]
    assert [len(player.territories) for player in view.players] == [10, 12, 10, 10]
    game._referee.run(0)
    assert [player.armies for player in game.public_view().players] == [26, 18, 30, 30]


def test_two_players_keep_their_neutral():
    game = HeadStartGame([[AUSTRALIA], []], 0, rules=RULES, map=CLASSIC)
    game.set_up_anew(3, [GREEDY] * 2)
    neutral = [t.armies for t in game.public_view().territories if t.owner is None]
    assert (len(neutral), sum(neutral)) == (14, 40)


@pytest.mark.parametrize("seed", range(4))
def test_first_holders_have_held_through_every_turn_of_a_round(seed):
    game, since, first = warroom.Game(3, seed=seed), {}, {}
    while not game.run("greedy", turns=1).over:
        view = game.public_view()
        for number, continent in enumerate(view.continents):
            holder = continent.owner
            if since.get(number, [None])[0] != holder:
                since.pop(number, None)
            if holder == game.player and number in since and view.round > 1:
                first.setdefault(number, (holder, view.round))
            if holder is not None:
                since.setdefault(number, [holder])
    assert first and WatchedGame(3).first_holders(seed, [GREEDY] * 3) == first


def test_doors_are_the_territories_open_to_attack():
    assert [c.doors for c in quickly(games=1).continents] == [3, 2, 3, 4, 5, 1]
    lands = {"Hill": (1, ["a", "b"]), "Dale": (1, ["c", "d"])}
    cliff = warroom.Map.build(
        "Cliff", lands, [*map(tuple, ["ab", "bc", "cd"])], one_way={"a": ["d"]}
    )
    assert [c.doors for c in quickly(cliff, games=1).continents] == [1, 2]


def test_only_continents_that_the_map_cannot_tell_apart_are_twins():
    assert twins_of(ring(1, 2, 3, 4), RULES) == [[0, 1, 2, 3]]
    assert twins_of(ring(1, 2, 3, 4, more_borders=[("0b", "2b")]), RULES) == [[0, 2], [1, 3]]
    assert len(twins_of(CLASSIC, RULES)) == 6


def test_a_renumbered_map_is_the_same_board():
    def by_name(map):
        data = map.to_dict()
        lands = {t["name"]: (t["continent"], sorted(t["borders"])) for t in data["territories"]}
        return lands, {c.name: c.bonus for c in map.continents}, data["blizzards"], data["cards"]

    wintry = LOPSIDED.with_weather(["Ural"], [["Peru", "Japan"]])
    shuffled, numbers = renumbered(wintry, [5, 2, 3, 5, 2, 8], Random(1))
    assert by_name(shuffled) == by_name(wintry) and shuffled.territories != wintry.territories
    assert [shuffled.continents[n].name for n in numbers] == [c.name for c in wintry.continents]


@compiled_only
def test_a_continents_place_in_the_list_does_not_matter():
    data = warroom.generate_map(30, seed=1).to_dict()
    backwards = data | {key: data[key][::-1] for key in ("continents", "territories")}
    one, other = (quickly(warroom.Map.from_dict(d), games=3000) for d in (data, backwards))
    for a, b in zip(one.continents, reversed(other.continents), strict=True):
        assert a.fair_bonus.low <= b.fair_bonus.high and b.fair_bonus.low <= a.fair_bonus.high


def test_a_symmetric_map_gets_equal_bonuses():
    assert [c.suggested_bonus for c in quickly(ring(1, 2, 2, 9, 2)).continents] == [3] * 5
    even = quickly(ring(2, 2, 2, 2, 2)).continents
    assert {(c.suggested_bonus, c.verdict) for c in even} == {(2, "about right")}


FAIR, GAINS = [4, 2, 4, 6, 7, 2], [0.008, 0.018, 0.007, 0.01, 0.005, 0.03]
GIFT = 0.04


def made_up(seed, games):
    """The real design, with winners drawn from known chances in place of games."""
    design, tally, chance = Design(LOPSIDED, games=games, seed=seed), Tally(), Random(seed)
    for table in map(design.table, range(design.tables)):
        if table.kind != "ordinary":
            gift = GIFT * (table.kind == "worth")
            edges = [
                sum(gift + GAINS[c] * (table.bonuses[c] - FAIR[c]) for c in homes) * 4 / 3
                for homes in table.homes
            ]
            chances = [0.25 + edge - fmean(edges) for edge in edges]
            tally.update(count_trial(design, table, chance.choices(range(4), chances, k=4)))
    return warroom.Balance(design, tally).continents


def true_worths():
    return [
        GIFT + g * (c.bonus - f) for c, f, g in zip(LOPSIDED.continents, FAIR, GAINS, strict=True)
    ]


def test_many_games_find_known_bonuses_and_worths():
    rows = made_up(1, 100_000)
    assert [row.fair_bonus.value for row in rows] == pytest.approx(FAIR, abs=0.6)
    assert [row.worth.value for row in rows] == pytest.approx(true_worths(), abs=0.02)
    assert [row.verdict for row in rows[ASIA:]] == ["too low", "too high"]
    assert sum(row.suggested_bonus for row in rows) == 25


def test_intervals_hold_known_values():
    held = Counter()
    for seed in range(12):
        for row, fair, worth in zip(made_up(seed, 2000), FAIR, true_worths(), strict=True):
            held["fair"] += row.fair_bonus.low <= fair <= row.fair_bonus.high
            held["worth"] += row.worth.low <= worth <= row.worth.high
    assert min(held["fair"], held["worth"]) >= 64  # of 72, where 68 are expected


def test_a_handful_of_games_change_nothing():
    for seed in range(3):
        result = quickly(games=20, seed=seed)
        assert result.suggested_map == CLASSIC
        assert "cannot tell" in str(result)


@compiled_only
def test_the_suggestions_even_out_a_lopsided_map():
    def australias_share(map):
        bots = ["australia", "south-america", "greedy", "greedy"]
        return warroom.tournament(bots, games=200, seed=5, map=map).players[0]

    result = quickly(LOPSIDED, games=800, bots=["builder", "blob", "greedy"])
    assert result.continents[AUSTRALIA].verdict == "too high"
    assert result.continents[ASIA].suggested_bonus > 2
    assert australias_share(result.suggested_map).high < australias_share(LOPSIDED).low


def test_the_seed_fixes_the_result_whatever_the_jobs():
    assert quickly(games=203).to_dict() == quickly(games=203, jobs=2).to_dict()
    assert quickly(games=203).games == 203


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_the_games_so_far(jobs):
    def progress(done, games):
        told.append(done)
        if done >= 40:
            raise KeyboardInterrupt

    told = []
    result = quickly(games=100_000, jobs=jobs, progress=progress)
    assert result.interrupted and result.games == told[-1] and "Stopped early" in str(result)
    assert result.continents == quickly(games=result.games).continents


@pytest.mark.parametrize(
    "rules",
    ["turborisk-game", "missions", "capitals", "conquer-club", "blizzards,portals", "fog,doubles"],
)
def test_other_rules_are_played_too(rules):
    result = quickly(rules=rules, games=100, bots=["greedy"] * 9 + ["builder"])
    won = sum(seat.wins for seat in result.seats[: 2 if "doubles" in rules else 4])
    assert (result.games, won + result.unfinished) == (100, 20)
    assert all(row.fair_bonus for row in result.continents)


def test_games_that_do_not_end_are_counted(tmp_path):
    (rules := tmp_path / "short.toml").write_text("[game]\nround_limit = 1\n")
    result = quickly(rules=rules, games=100)
    assert result.unfinished == result.ordinary_games == 20
    assert {row.verdict for row in result.continents} == {"cannot tell"}
    assert "20 of 20 had no winner" in str(result)


@pytest.mark.parametrize("bonuses", [(3,), (0, 0), (-2, 1000, 0), (1,) * 20])
@pytest.mark.parametrize("players", [2, 3])
def test_odd_maps_get_an_answer(bonuses, players):
    result = quickly(ring(*bonuses), players=players, games=60)
    assert result.games == 60 and len({c.suggested_bonus for c in result.continents}) == 1


def test_the_command(cli):
    found = cli.json("map balance classic --players 3 --games 120 --seed 2 --jobs 1")
    assert sum(seat["win"] for seat in found["seats"]) == pytest.approx(1)
    australia = found["continents"][AUSTRALIA]
    assert (australia["name"], australia["bonus"], australia["doors"]) == ("Australia", 2, 1)
    assert australia["win_low"] <= australia["win"] <= australia["win_high"]
    assert australia["fair_bonus_low"] <= australia["suggested_bonus"] + 0.5
    assert "--players" in cli.refusal("map balance classic --players 11")
    assert "marshal" in cli.refusal("map balance classic --bots greedy,marshall")
