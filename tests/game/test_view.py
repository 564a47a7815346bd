import copy
import pickle
from collections import Counter
from itertools import permutations
from random import Random

import pytest
from pytest import approx
from tables import snapshot, table

import warroom
from warroom import Attack, Bot, Game, Place

CARDS = warroom.load_map().cards


def names(territories):
    return {territory.name for territory in territories}


def test_a_view_is_read_only():
    game = Game(3, rules="turborisk", seed=1)
    view, before = game.view(), snapshot(game)
    for thing, name in [
        (view, "reserve"),
        (view, "anything"),
        (view["Siam"], "armies"),
        (view["Siam"], "owner"),
        (view.players[1], "cards"),
        (view.continents[0], "bonus"),
        (view.rules.game, "round_limit"),
    ]:
        with pytest.raises(AttributeError):
            setattr(thing, name, 99)
    for listed in (view.mine, view.fronts, view.hand, view["Siam"].enemies):
        listed.clear()
    assert snapshot(game) == before
    assert view.mine


def test_a_sample_depends_on_nothing_hidden():
    land = {"Siam": (0, 30), "India": (1, 20), "Peru": (2, 1)}
    one = table(land, [CARDS[:2], CARDS[2:5], CARDS[5:6]], seed=1)
    other = table(land, [CARDS[:2], CARDS[20:23], CARDS[30:31]], seed=2)
    before = snapshot(one)
    samples = [game.view(0).sample(7) for game in (one, other)]
    assert [len(samples[0].view(seat).hand) for seat in range(3)] == [2, 3, 1]
    assert samples[0].view(0).hand == list(CARDS[:2])
    assert snapshot(samples[0].run(Bot, turns=5)) == snapshot(samples[1].run(Bot, turns=5))
    assert snapshot(one) == before
    dealt = Counter(card for _ in range(300) for card in one.view(0).sample().view(1).hand)
    assert set(dealt) == set(CARDS[2:])


def test_choke_points_and_their_far_side():
    view = Game(3).view()
    americas = [*view.continent("North America"), *view.continent("South America")]
    assert names(view.choke_points(americas)) == {"Alaska", "Greenland", "Brazil"}
    assert names(view.far_side(americas)) == {"Kamchatka", "Iceland", "North Africa"}


def test_pressure_counts_what_can_attack():
    land = {"Siam": (0, 1), "India": (1, 5), "China": (0, 9), "Indonesia": (3, 7)}
    assert table(land).view()["Siam"].pressure == 4


@pytest.mark.parametrize("seed", range(5))
def test_the_path_is_the_cheapest(seed):
    rng = Random(seed)
    europe = [t.name for t in Game(3).view().continent("Europe")]
    land = {name: (1, rng.randint(1, 9)) for name in europe} | {"Iceland": (0, 5)}
    view = table(land, rest=0).view()

    def cost(way):
        return sum(t.armies + 1 for t in way)

    between = [view[name] for name in europe if name not in ("Iceland", "Southern Europe")]
    ways = [
        [*middle, view["Southern Europe"]] for n in range(6) for middle in permutations(between, n)
    ]
    ways = [
        way
        for way in ways
        if all(b in a.neighbours for a, b in zip([view["Iceland"], *way], way, strict=False))
    ]
    found = view.path("Iceland", "Southern Europe")
    assert found in ways
    assert cost(found) == min(map(cost, ways))
    assert view.path("Peru", europe) is None
    assert view.toward("Peru", "Egypt").name == "Brazil"


@pytest.mark.parametrize("rules", ["classic", "risiko", "dutch"])
def test_odds_at_any_size(rules):
    view = table({"Siam": (0, 2)}, rules=rules).view()
    for armies, defenders in [(2, 1), (64, 63), (65, 64), (200, 130), (5, 3), (1100, 2)]:
        exact = warroom.battle(armies, defenders, rules=rules).win
        assert view.odds("Siam", "India", armies, defenders) == approx(exact, abs=1e-12)
    assert (view.odds("Siam", "India", 1), view.odds("Siam", "India", 5, 0)) == (0, 1)
    if rules != "dutch":
        exact = warroom.battle(1500, 1600, rules=rules).win
        assert view.odds("Siam", "India", 1500, 1600) == approx(exact, abs=1e-12)


@pytest.mark.parametrize(("armies", "defenders"), [(2, 1), (12, 9), (1500, 1600), (5000, 7)])
def test_losses_are_what_the_survivors_leave(armies, defenders):
    lost = armies - 1 - warroom.battle(armies, defenders).mean
    assert table({"Siam": (0, 2)}).view().losses("Siam", "India", armies, defenders) == approx(lost)


def test_the_generator_is_seeded_and_uniform():
    def draws(seed):
        random = Game(3, seed=seed).view().random
        return [random.choice("abc") for _ in range(900)] + [random.random(), random.gauss(0, 1)]

    assert draws(1) == draws(1) != draws(2)
    assert [draws(3).count(letter) for letter in "abc"] == approx([300] * 3, abs=50)


class Raises(Bot):
    def attack(self, view):
        return 1 / 0


class Exits(Bot):
    def __init__(self):
        raise SystemExit(3)

    def place(self, view):
        return view.mine[0]


class Cheats(Bot):
    def place(self, view):
        return Place(view.mine[0], view.reserve + 1)


class Rambles(Bot):
    def attack(self, view):
        return 42


class Hoards(Bot):
    def trade(self, view):
        return None

    def attack(self, view):
        return None if view.conquered else super().attack(view)


class Sabotages(Bot):
    def attack(self, view):
        return warroom.Forfeit(view.rivals[0].seat)


@pytest.mark.parametrize(
    ("bot", "reason", "trace"),
    [
        (Raises, "attack() raised: ZeroDivisionError", "1 / 0"),
        (Exits, "SystemExit", "raise SystemExit"),
        (Cheats, "armies to place must be", "Place("),
        (Rambles, "must return Attack(source, target), or None", "42"),
        (Hoards, "must trade", "None"),
        (Sabotages, "must return Attack", "Forfeit"),
    ],
)
def test_a_faulty_bot_forfeits_and_the_game_goes_on(bot, reason, trace):
    class Meek(Bot):
        def attack(self, view):
            return super().attack(view) if not view.players[0].alive else None

    game = Game(3, seed=1).run([bot, Meek, Meek])
    [fault] = game.faults
    assert (fault.seat, game.over, game.winner in (1, 2)) == (0, True, True)
    assert reason in fault.reason
    assert trace in fault.traceback
    assert "referee" not in fault.traceback


def test_run_stops_for_a_person_and_after_so_many_turns():
    game = Game(3, rules="turborisk", seed=1).run([Bot, None, Bot])
    assert (game.player, game.turns) == (1, 0)
    assert game.run(Bot, turns=2).turns == 3
    assert game.run(Bot, turns=1).turns == 4


def test_a_dutch_defender_sees_the_roll_and_picks():
    game = table({"Siam": (0, 9), "India": (1, 9)}, rules="dutch")
    game.play(Attack("Siam", "India", once=True))
    view = game.view()
    assert (view.me, view.phase, len(view.roll), view.choices) == (1, "defend", 2, range(1, 3))
    advised = warroom.defence_policy(9, 9).pick(view.roll).dice
    assert Bot().defend(view) == advised
    game.play(warroom.Defend(1))
    assert (view["Siam"].armies + view["India"].armies, game.player) == (17, 0)


def test_a_continents_name_is_a_region_and_a_player_is_a_seat():
    view = table({"Peru": (0, 5)}).view()
    assert names(view.far_side("australia")) == {"Siam"}
    assert view.path("Peru", "Africa") == [view["Brazil"], view["North Africa"]]
    assert view.continent("Asia").share(view.rivals[0]) == 1


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: Bot().attack(None),
        lambda: warroom.View(None, 0, {}),
        lambda: warroom.Territory(None, 0),
        lambda: warroom.Continent(None, 0),
        lambda: warroom.Player(None, 0).armies,
        lambda: warroom.View.__new__(warroom.View).mine,
        lambda: copy.deepcopy(Game(2).view()),
    ],
)
def test_misuse_raises_and_never_crashes(misuse):
    with pytest.raises((TypeError, AttributeError)):
        misuse()


def test_a_copy_of_a_game_goes_its_own_way():
    game = Game(3, seed=1).run(Bot, turns=3)
    before = snapshot(game)
    twin = pickle.loads(pickle.dumps(game))
    assert copy.copy(game).run(Bot).over
    assert snapshot(twin) == snapshot(game) == before


def test_a_misspelt_decision_is_pointed_out(caplog):
    class Hasty(Bot):
        def atack(self, view):
            return None

    warroom.load_bot(Hasty)
    assert "Did you mean attack()?" in caplog.text
