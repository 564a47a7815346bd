"""Each bot does what its summary says, on a board set up by hand."""

import pytest

import warroom
from warroom import Bot, Game, load_bot

BOARD = warroom.load_map("classic")
LIGHT = "australia blob builder bully card-hunter horde leveller opportunist spoiler turtle"
SouthAmerica = load_bot("south-america")


class NearSide(SouthAmerica):
    far_side = False


class Statue(Bot):
    """Puts its armies as far east as it can, and never moves them."""

    def place(self, view):
        return view.mine[-1]

    def attack(self, view):
        return None

    def fortify(self, view):
        return None


def names(*regions):
    return {BOARD.territories[number] for region in regions for number in BOARD.region(region)}


def arranged(land, *, rest=(1, 30), reserve=3, hands=(), seed=1):
    """Seat 0 is to place. `land` has (owner, armies) by continent or territory; later ones win."""
    holdings = {name: held for region, held in land.items() for name in names(region)}
    owners, armies = zip(*[holdings.get(name, rest) for name in BOARD.territories], strict=True)
    hands = (*hands, *[()] * (3 - len(hands)))
    players = ("A", "B", "C")
    position = warroom.Position(BOARD, warroom.load_rules(), players, owners, armies, hands=hands)
    return position.game(0, reserve, seed)


def after(bot, land, turns=1, **more):
    bot = load_bot(bot)
    game = arranged(land, **more).run([bot, Statue, Statue], turns=turns)
    assert game.faults == ()
    return game.view(0)


def once_held(bot, land, *regions, **more):
    """The view at the end of the turn in which the bot comes to hold all of `regions`."""
    game, table = arranged(land, **more), [load_bot(bot), Statue, Statue]
    view = game.view(0)
    while not named(view.mine) >= names(*regions):
        game.run(table, turns=1)
        assert (game.faults, game.turns < 12) == ((), True)
    return view


def named(territories):
    return {t.name for t in territories}


def stacks(view):
    return named(t for t in view.mine if t.armies > 3)


AMERICAS = {
    "South America": (0, 1),
    "North America": (0, 1),
    **dict.fromkeys(["Brazil", "Greenland", "Alaska"], (0, 15)),
    **dict.fromkeys(["North Africa", "Iceland", "Kamchatka"], (1, 1)),
}


def test_south_america_starts_at_home():
    game = Game(4, seed=1).run([SouthAmerica, None, None, None])
    assert named(game.view(0).mine) <= names("South America")
    land = {"South America": (1, 1), "Africa": (1, 1), "North Africa": (0, 25)}
    view = after(SouthAmerica, land)
    assert named(view.mine) == names("South America", "North Africa")


def test_south_america_finds_its_way_home():
    land = {"Asia": (1, 1), "Africa": (1, 1), "South America": (1, 1), "India": (0, 40)}
    view = after(SouthAmerica, land)
    assert view.continent("South America").owner == 0
    assert len(view.mine) == 4 + 4  # India, the Middle East, one of two ways, North Africa


def test_south_america_builds_up_beyond_its_two_doors():
    land = {"South America": (0, 1), "Venezuela": (0, 12), "Brazil": (0, 12)}
    land |= dict.fromkeys(["Central America", "North Africa", "Eastern United States"], (1, 1))
    view = after(SouthAmerica, land)
    assert named(view.fronts) == stacks(view) == {"Central America", "North Africa"}
    assert view["Eastern United States"].owner == 1  # easy prey, but the rest is too strong yet


def test_south_america_grows_through_north_america_to_three_choke_points():
    land = {"South America": (0, 1), "Central America": (0, 60), "North Africa": (0, 9)}
    land = {"North America": (1, 1), "Iceland": (1, 1), "Kamchatka": (1, 1), **land}
    view = once_held(SouthAmerica, land, "North America", "Iceland", "Kamchatka")
    home = names("South America", "North America")
    assert named(view.choke_points(home)) == {"Brazil", "Greenland", "Alaska"}
    assert named(view.mine) == home | {"North Africa", "Iceland", "Kamchatka"}
    assert named(view.fronts) == {"North Africa", "Iceland", "Kamchatka"}


def test_the_far_side_denies_three_bonuses():
    before = arranged(AMERICAS).view(0)
    view = after(SouthAmerica, AMERICAS)
    assert named(view.fronts) == stacks(view) == {"North Africa", "Iceland", "Kamchatka"}
    for continent in ("Africa", "Europe", "Asia"):
        assert (before.continent(continent).owner, view.continent(continent).owner) == (1, None)


def test_the_near_side_stays_on_the_choke_points():
    view = after(NearSide, AMERICAS)
    assert stacks(view) == {"Brazil", "Alaska", "Iceland"}  # Iceland was for the turn's card
    assert view.continent("Africa").owner == view.continent("Asia").owner == 1


def test_south_america_takes_europe_and_africa_and_keeps_three():
    land = {"Europe": (1, 1), "Africa": (1, 1), "Middle East": (1, 1)}
    land |= {"South America": (0, 1), "North America": (0, 1)}
    land |= {"North Africa": (0, 30), "Iceland": (0, 30), "Kamchatka": (0, 9)}
    view = once_held(SouthAmerica, land, "Europe", "Africa", "Middle East", rest=(1, 60))
    west = names("South America", "North America", "Europe", "Africa")
    assert named(view.mine) == west | {"Middle East", "Kamchatka"}
    assert named(view.fronts) == {"Kamchatka", "Ukraine", "Middle East"}
    assert min(t.armies for t in view.fronts) >= 3


@pytest.mark.parametrize("seed", range(4))
def test_south_america_keeps_to_its_order_in_a_whole_game(seed):
    held = []

    class Watched(SouthAmerica):
        def attack(self, view):
            held.extend(c.name for c in view.continents if c.owner == 0 and c.name not in held)
            return super().attack(view)

    game = Game(6, rules="turborisk", seed=seed).run([Watched, *[Statue] * 5], turns=300)
    assert game.faults == ()
    assert held[:2] == ["South America", "North America"]
    assert set(held[2:4]) == {"Europe", "Africa"}


def test_australia_waits_in_siam():
    land = {"Australia": (1, 1), "Siam": (1, 1), "Eastern Australia": (0, 25)}
    view = after("australia", land, turns=7, rest=(1, 60))
    assert named(view.mine) == names("Australia", "Siam")
    assert max(view.mine, key=lambda t: t.armies).name == "Siam"


HAND = BOARD.cards[:3]


def test_card_hunter_takes_one_card_unless_it_can_take_a_hand():
    land = {"Africa": (1, 1), "Egypt": (0, 20)}
    assert len(after("card-hunter", land).mine) == 2
    view = after("card-hunter", land | {"Madagascar": (2, 2)}, hands=[[], [], HAND])
    assert (view.players[2].alive, len(view.hand)) == (False, 4)


def test_card_hunter_saves_a_set():
    game = arranged({"Egypt": (0, 60), "Japan": (2, 20)}, rest=(1, 1), hands=[HAND])
    assert load_bot("card-hunter")().trade(game.view()) is not None  # to wipe out Japan
    game = arranged(
        {"Egypt": (0, 9), "Peru": (0, 9), "Siam": (0, 9), "Japan": (0, 9)}, hands=[HAND]
    )
    assert load_bot("card-hunter")().trade(game.view()) is not None  # it is far behind
    land = {"North America": (0, 9), "Asia": (2, 2)}
    game = arranged(land, rest=(1, 2), hands=[HAND])
    assert load_bot("card-hunter")().trade(game.view()) is None


def test_turtle_stays_in_its_shell():
    view = after("turtle", {"Africa": (1, 1), "Egypt": (0, 30)})
    assert (len(view.mine), stacks(view)) == (2, {"Egypt"})


def test_horde_moves_as_one():
    view = after("horde", {"Asia": (1, 1), "Siam": (0, 30)})
    assert len(view.mine) > 5
    assert len(stacks(view)) == 1


def test_spoiler_crosses_weak_land_to_break_a_bonus():
    land = {"Asia": (2, 1), "Australia": (1, 1), "Ural": (0, 15), "Japan": (1, 1)}
    land |= dict.fromkeys(["Alaska", "Peru", "Congo", "Iceland"], (2, 30))
    view = after("spoiler", land)
    assert named(view.mine) == {"Ural", "China", "Siam", "Indonesia"}


def test_builder_finishes_the_cheapest_continent():
    land = {"Africa": (0, 1), "Europe": (1, 1), "North Africa": (0, 15), "Congo": (1, 3)}
    game = arranged(land, reserve=0)
    assert load_bot("builder")().attack(game.view())[1].name == "Congo"


@pytest.mark.parametrize(("bot", "victim"), [("leveller", "Egypt"), ("bully", "Congo")])
def test_choice_of_victim(bot, victim):
    game = arranged({"North Africa": (0, 12), "Egypt": (1, 2), "Congo": (2, 2)}, reserve=0)
    assert load_bot(bot)().attack(game.view())[1].name == victim


def test_blob_closes_a_front_rather_than_take_the_weakest():
    land = {"South America": (0, 1), "Brazil": (0, 20), "Argentina": (1, 4), "North Africa": (1, 1)}
    assert load_bot("blob")().attack(arranged(land, reserve=0).view())[1].name == "Argentina"


def test_opportunist_fights_only_at_a_profit():
    attack = load_bot("opportunist")().attack
    land = {"Brazil": (0, 12), "Peru": (1, 11)}
    assert attack(arranged(land, reserve=0).view()) is None
    assert attack(arranged(land | {"Peru": (1, 4)}, reserve=0).view())[1].name == "Peru"


@pytest.mark.parametrize("seed", range(3))
def test_searcher_finds_where_armies_do_most(seed):
    """The larger stack, which it tries first, is walled in."""
    land = {"South America": (2, 40), "Argentina": (0, 6), "Siam": (0, 1)}
    game = arranged(land, rest=(1, 1), reserve=25, seed=seed)
    assert load_bot("searcher")().place(game.view()).territory.name == "Siam"


@pytest.mark.parametrize("name", ["south-america", *LIGHT.split()])
def test_copies_play_a_game_out_and_beat_chance(name):
    bot = load_bot(name)
    game = Game(3, seed=1).run(bot)
    assert (game.faults, game.winner is None) == ((), False)
    wins = [Game(2, seed=seed).run([load_bot("random"), bot]).winner for seed in range(5)]
    assert wins.count(1) >= 4
