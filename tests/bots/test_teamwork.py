"""Bots in teams: they keep the rules, and they help their teammates."""

from dataclasses import replace

import pytest

import warroom
from warroom import Attack, Fortify, Game, Place
from warroom.bots.catalogue import NAMES
from warroom.bots.chase import ChasingPilot

MODES = (
    ["doubles"],
    ["triples", "conquer-club"],
    ["doubles", "capitals"],
    ["global-domination", "seventy-percent", "doubles"],
)
SCRIPT = """
procedure Assignment(var ToTerritory: integer);
var T: integer;
begin
  for T := 1 to 42 do if TOwner(T) = 0 then ToTerritory := T;
end;
procedure Placement(var ToTerritory: integer);
var T: integer;
begin
  ToTerritory := 0;
  for T := 1 to 42 do
    if TIsFront(T) or (TIsMine(T) and (ToTerritory = 0)) then ToTerritory := T;
end;
procedure Attack(var FromTerritory, ToTerritory: integer);
var T: integer;
begin
  FromTerritory := 0;
  for T := 1 to 42 do
    if TIsFront(T) and (TArmies(T) > 2) then
    begin FromTerritory := T; ToTerritory := TFront(T, 1); end;
end;
procedure Occupation(FromTerritory, ToTerritory: integer; var Armies: integer);
begin
  Armies := TArmies(FromTerritory) - 1;
end;
procedure Fortification(var FromTerritory, ToTerritory, Armies: integer);
var T: integer;
begin
  FromTerritory := 0;
  for T := 1 to 42 do
    if TIsMine(T) and (TArmies(T) > 1) and (TPathToFront(T) > 0) then
    begin FromTerritory := T; ToTerritory := TPathToFront(T); Armies := TArmies(T) - 1; end;
end;
begin
end.
"""


class LoneGreedy(warroom.Bot):
    _pilot = ChasingPilot


def board(land, *, reserve=0, conquered=False, rules="doubles"):
    """Seat 0 is to move. All that `land` leaves out is held by its enemies, seats 1 and 3."""
    start = Game(4, rules=rules, seed=0).run("greedy", turns=1).position()
    held = [land.get(name, (1 + 2 * (t % 2), 3)) for t, name in enumerate(start.map.territories)]
    owners, armies = zip(*held, strict=True)
    phase = "reinforce" if reserve else "attack"
    changes = {"to_move": 0, "phase": phase, "reserves": (reserve, 0, 0, 0)}
    return replace(start, owners=owners, armies=armies, card_earned=conquered, **changes).game(
        seed=0
    )


BEHIND_A_TEAMMATE = {
    "Eastern Australia": (0, 20),
    "Western Australia": (0, 1),
    "New Guinea": (2, 1),
    "Indonesia": (2, 1),
    "Siam": (2, 4),
}


@pytest.mark.parametrize("name", NAMES)
def test_every_bot_plays_in_teams(name):
    for seed, rules in enumerate(MODES):
        players = 6 if "triples" in rules else 4
        bots = [name if seat in (0, 1, 2) else "greedy" for seat in range(players)]
        game = Game(players, rules=rules, seed=seed).run(bots, turns=30)
        assert game.over or game.turns >= 30
        assert not game.faults
        assert not game.slips


@pytest.mark.parametrize("rules", MODES[:2])
def test_a_script_plays_in_teams_without_a_slip(rules, tmp_path):
    (script := tmp_path / "plain.trp").write_text(SCRIPT)
    game = Game(6, rules=rules[:1], seed=1).run(str(script), turns=60)
    assert sum(event.took is not None for event in game.history) > 30
    assert not game.faults
    assert not game.slips


def test_a_team_of_greedy_beats_one_that_plays_as_if_alone():
    wins = 0
    for number in range(800):
        bots = ["greedy" if seat % 2 == number % 2 else LoneGreedy for seat in range(4)]
        wins += Game(4, rules="doubles", seed=number // 2).run(bots).winner == number % 2
    assert wins > 435


@pytest.mark.parametrize("name", ["greedy", "marshal", "blob", "horde", "australia"])
def test_an_idle_stack_is_handed_over(name):
    game = board(BEHIND_A_TEAMMATE)
    game.run(name, turns=1)
    assert game.view(0).players[2].armies == 6 + 19


@pytest.mark.parametrize("name", ["greedy", "marshal"])
def test_a_player_with_no_front_places_on_a_teammate(name):
    move = warroom.load_bot(name)().place(board(BEHIND_A_TEAMMATE, reserve=5).view(0))
    assert isinstance(move, Place)
    assert str(move.territory) == "Siam"


def test_greedy_leaves_a_teammates_continent_alone():
    land = {"North Africa": (0, 9), "Brazil": (1, 1)}
    land |= dict.fromkeys(["Peru", "Argentina", "Venezuela"], (2, 3))
    view = board(land).view(0)
    assert str(LoneGreedy().attack(view).target) == "Brazil"
    move = warroom.Bot().attack(view)
    assert isinstance(move, Attack)
    assert str(move.target) != "Brazil"


def test_ways_stop_at_a_teammate():
    rules = warroom.load_rules("doubles")
    rules = replace(rules, game=replace(rules.game, fortify="connected"))
    game = board(BEHIND_A_TEAMMATE, rules=rules)
    view = game.view(0)
    assert [rival.seat for rival in view.rivals] == [1, 3]
    assert not view["Western Australia"].enemies
    assert view["Indonesia"] in view["Western Australia"].friends
    assert view.path("Western Australia", "India") is None
    step = view.toward("Eastern Australia", "Siam")
    assert step.name in ("New Guinea", "Indonesia")
    game.play(Fortify("Eastern Australia", step))
    assert (step.owner, step.armies) == (2, 20)
