"""Two games that differ only in what the fog hides give a seat the same, by every door."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from tables import FOGS, fog_rules
from test_secrets import properties
from trp import script

from warroom import Attack, EndTurn, Fortify, Game, InputError, Place
from warroom.arena.isolation.stand_in import isolated
from warroom.bots.pascal.actions import Actions
from warroom.bots.pascal.board import numbering
from warroom.bots.protocol.messages import Conversation
from warroom.game.bulk import referee_of
from warroom.game.pilot import sampled_state
from warroom.game.story import turns_in
from warroom.rl.choices import Choices
from warroom.rl.feature_columns import FeatureColumns
from warroom.rl.layout import Layout
from warroom.rl.observer import Observer

MODES = ["classic", "doubles", "turborisk,portals", "capitals", "missions", "dutch,trench"]
CASES = [(fog, MODES[(n + step) % 6], n + step) for n, fog in enumerate(FOGS) for step in (0, 1, 3)]


def view_of(game, seat):
    return game.public_view() if seat is None else game.view(seat)


def doors(game, seat):
    view = view_of(game, seat)
    things = [view, *view.players, *view.territories, *view.continents]
    pairs = [(t, other) for t in view.territories for other in t.neighbours]
    sample = view.sample(1)
    found = {
        "pieces": [repr(properties(thing)) for thing in things],
        "odds": [(view.odds(*pair), view.losses(*pair)) for pair in pairs],
        "position": (view.position(), view.position().to_dict(), str(view.position())),
        "seen_by": game.position().seen_by(seat),
        "history": tuple(view.history),
        "story": [turn.told(game.players) for turn in turns_in(view.history)],
        "sample": sample.position(),
        "rollout": tuple(sample.run("random", turns=2).history),
        "random": (view.random.random(), view.sample().position()),
        "search": sampled_state(view).snapshot()[2:],
        "legal": view.legal_moves(),
    }
    if seat is not None:
        found |= doors_to_programs(game, view)
    if view.to_move:
        found["message"] = Conversation().move(view)
        found["errors"] = [refusal(game, Fortify(t, t)) for t in view.territories]
        for bot in ("greedy", "random", "spoiler"):
            found[bot] = game.at().run(bot, until=lambda _: True).history[-1].move
    return found


def doors_to_programs(game, view):
    layout = Layout(game.map, len(game.players), has_fog=True, evaluator_features=True)
    state = referee_of(game).state
    seen = layout._seen(Observer(Choices(state), FeatureColumns(state.board)), view.me)
    return {
        "observation": {key: numbers.tolist() for key, numbers in seen.items()},
        "HGet": Actions(view, numbering(game.map).places).rows().tolist(),
    }


def refusal(game, move):
    with pytest.raises(InputError) as caught:
        game.play(move)
    return str(caught.value)


def assert_alike(one, other, seat):
    assert one.position() != other.position()
    first, second = doors(one, seat), doors(other, seat)
    for door in first:
        assert first[door] == second[door], door


def scrambled(position, seat, chance):
    """With other armies, owners and rivals' memories wherever the seat cannot see."""
    known = position.seen_by(seat)
    owners, armies = list(position.owners), list(position.armies)
    free = [t for t in known.hidden_owners if t not in (position.battle or ())]
    for t, other in zip(free, chance.sample(free, len(free)), strict=True):
        owners[t] = position.owners[other]
    for t in known.hidden_armies:
        armies[t] = chance.randint(4, 30)
    teams = len(position.sightings) - 1
    own = teams if seat is None else seat % teams
    sightings = [row if team == own else () for team, row in enumerate(position.sightings)]
    return replace(position, owners=owners, armies=armies, sightings=sightings)


@pytest.mark.parametrize(("fog", "mode", "seed"), CASES)
def test_other_hidden_land_changes_nothing(fog, mode, seed):
    position = Game(4, rules=fog_rules(fog, mode), seed=seed).run("greedy", turns=7).position()
    for seat in (position.to_move, (position.to_move + 1) % 4, None):
        other = scrambled(position, seat, Random(seed))
        assert_alike(position.game(seed=1), other.game(seed=1), seat)


@pytest.mark.parametrize("fog", FOGS)
@pytest.mark.parametrize("phase", ["set-up", "capital", "defend", "occupy"])
def test_nor_does_it_in_the_other_phases(fog, phase):
    game = Game(4, rules=fog_rules(fog, "capitals,dutch"), seed=1)
    game.run("greedy", until=lambda _: game.view().phase == phase)
    position = game.position()
    assert position.phase == phase
    for seat in {game.player, game.mover, (game.mover + 2) % 4}:
        other = scrambled(position, seat, Random(seat))
        assert_alike(position.game(seed=1), other.game(seed=1), seat)


def two_hidden_turns(fog, mode, seed):
    """A game twice over, in mid-turn, and a seat that cannot see how the mover's turns differ."""
    game = Game(4, rules=fog_rules(fog, mode), seed=seed).run("greedy", turns=4)
    while not game.over:
        mover = game.view()
        watcher = game.view((mover.me + 1) % 4)
        unseen = [t for t in mover.mine if not watcher[t].visible]
        true = game.position()
        battles = [
            Attack(t.name, enemy.name, dice=1, once=True)
            for t in unseen
            for enemy in t.enemies
            if true.armies[enemy.number] > 1 and not watcher[enemy].visible
        ]
        marches = [(a, b) for a, b in product(unseen, unseen) if b in a.friends]
        battles = battles[:1] if game.rules.game.team_size == 1 else [None]  # two sides see all
        if battles and marches and not mover.must_trade and watcher.players[watcher.me].alive:
            quiet, busy = game.at(), game.at()
            quiet.play(Place(marches[0][0].name))
            busy.play(Place(marches[0][0].name, 1))
            busy.play(Place(marches[0][0].name, 1))
            busy.play(Place(battles[0].source if battles[0] else marches[0][1].name))
            if battles[0]:
                busy.play(battles[0])
            return quiet, busy, watcher.me, Fortify(*[t.name for t in marches[0]], 1)
        game.run("greedy", turns=1)
    raise AssertionError("No turn of this game could be hidden.")


@pytest.mark.parametrize(("fog", "mode", "seed"), CASES)
def test_other_hidden_moves_change_nothing(fog, mode, seed):
    quiet, busy, seat, march = two_hidden_turns(fog, mode, seed)
    for viewer in (seat, None):
        assert_alike(quiet, busy, viewer)
    if busy.view().phase == "defend":
        busy.play("defend with 1")
    quiet.play(EndTurn())
    busy.play(march)
    assert len(busy.history) > len(quiet.history)
    assert quiet.player == seat
    assert_alike(quiet, busy, seat)
    assert doors(quiet, seat - 1 if seat else 3) != doors(busy, seat - 1 if seat else 3)


BOT = """
import warroom

class Teller(warroom.Bot):
    def place(self, view):
        told = [t.armies for t in view.territories], len(view.history), view.random.random()
        view.remember("told", told)
        return view.mine[0]

    def attack(self, view):
        return None
"""


SCRIPT = script(
    placement="X := HCount + Trunc(URandom(1000)); "
    "for T := 1 to 42 do X := X + T * (TArmies(T) + 50 * TOwner(T)); "
    "for T := 1 to 4 do X := X + PNewArmies(T) + PArmiesCount(T); "
    "UBufferSet(1, X); for T := 42 downto 1 do if TIsMine(T) then ToT := T;",
    attack="",
)


@pytest.mark.parametrize(("name", "source"), [("teller.py", BOT), ("teller.trp", SCRIPT)])
def test_a_bot_or_script_in_another_process_is_told_no_more(name, source, tmp_path):
    (path := tmp_path / name).write_text(source)
    quiet, busy, seat, march = two_hidden_turns(FOGS[0], "classic", 0)
    quiet.play(EndTurn())
    busy.play(march)
    told = []
    for game in (quiet, busy):
        bots = [isolated(path, game, seat) if other == seat else None for other in range(4)]
        told.append(game.run(bots, turns=1).view(seat).memory)
    assert told[0] == told[1]
    assert told[0].get("told") or told[0]["1"]
