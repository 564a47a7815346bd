"""The evaluator's features by territory, as columns of an observation."""

from dataclasses import replace

import gymnasium
import numpy as np
import pytest

import warroom
from warroom import Capital, InputError
from warroom.evaluate.territories import OF_A_TERRITORY
from warroom.odds.build import COMPILED
from warroom.rl import PolicyBot, env

WARROOM = "warroom.rl:Warroom-v0"
MODES = [
    "classic",
    "doubles,fog",
    "missions,dutch,trench",
    "global-domination,capital-conquest,blizzards,portals",
]
STEPS = 400 if COMPILED else 150
WIDTH = len(OF_A_TERRITORY)


def varied(seen):
    """An allowed action that depends only on the observation."""
    noise = np.random.default_rng(int(seen["observation"].sum() * 1000))
    return (seen["action_mask"] * (1 + noise.random(len(seen["action_mask"])))).argmax()


def columns(layout, seen):
    land = layout.split(seen["observation"])["territories"]
    return dict(zip(layout.territory_fields, land.T, strict=True))


def seen_in(position, seat):
    table = env(position=position, evaluator_features=True)
    table.reset(seed=1)
    return columns(table.layout, table.observe(f"player_{seat}"))


def stated_plainly(view, t):
    """The manual's words for some of a player's territory's features."""
    team = view.players[t.owner].team

    def is_rivals(other):
        return other.owner is not None and view.players[other.owner].team != team

    enemies = [n for n in t.neighbours if n.owner is None or is_rivals(n)]
    rivals = [n for n in t.neighbours if is_rivals(n)]
    continent = [other for other in t.continent.territories if other.neighbours]  # not frozen
    share = sum(other.owner == t.owner for other in continent) / len(continent)
    armies, bonus = t.armies or 1e-9, t.continent.bonus
    return {
        "few_armies": armies / (armies + 3),
        "faces_enemy": float(bool(enemies)),
        "hostile": len(enemies) / len(t.neighbours),
        "rivals": min(len({n.owner for n in rivals}) / 3, 1),
        "over_strongest": armies / (armies + max((n.armies for n in rivals), default=0)),
        "over_all": armies / (armies + sum(n.armies for n in rivals)),
        "door": float(any(n.continent is not t.continent for n in t.neighbours)),
        "continent_share": share,
        "held_bonus": bonus / (bonus + len(continent) / 2) if share == 1 else 0,
    }


@pytest.mark.parametrize(
    ("players", "rules"), [*((4, rules) for rules in MODES), (2, "classic"), (4, "doubles")]
)
def test_the_columns_say_what_the_manual_does_of_each_seats_view(players, rules):
    table = env(players, rules, evaluator_features=True)
    table.reset(seed=3)
    layout = table.layout
    for step in range(STEPS):
        if step % 13 == 0:
            seat = step % players
            seen, view = table.observe(f"player_{seat}"), table.game.view(seat)
            assert seen in table.observation_space(f"player_{seat}")
            found = columns(layout, seen)
            for t in view.territories:
                if t.owner is None:
                    wanted = dict.fromkeys(layout.territory_fields[-WIDTH:], 0)
                else:
                    wanted = stated_plainly(view, t)
                own = {name: found[name][t.number] for name in wanted}
                assert own == pytest.approx(wanted, abs=1e-6), (step, t.name)
        table.step(varied(table.last()[0]))
    assert table.game.turns


def test_a_march_loses_force_on_its_way_and_counts_the_movers_reserve():
    def danger(between, reserve):
        board = {"Brazil": ("me", 12), "Venezuela": ("Bob", between), "Central America": ("Bob", 2)}
        position = warroom.load_position(board).game(seed=1).position()
        found = seen_in(replace(position, reserves=(reserve, 0)), 0)
        return found["marched_on"][position.map.territories.index("Central America")]

    assert danger(3, 9) > danger(3, 3) > danger(9, 3) > 0


@pytest.mark.parametrize("rules", ["classic", "fog"])
def test_the_option_only_adds_columns(rules):
    plain, full = env(rules=rules), env(rules=rules, evaluator_features=True)
    fields = full.layout.territory_fields
    assert fields[:-WIDTH] == plain.layout.territory_fields
    assert len(set(fields)) == len(fields)
    plain.reset(seed=2)
    full.reset(seed=2)
    for _ in range(STEPS):
        seen = plain.last()[0]
        parts = full.layout.split(full.last()[0]["observation"])
        parts["territories"] = parts["territories"][:, :-WIDTH]
        without = np.concatenate([part.ravel() for part in parts.values()])
        assert np.array_equal(without, seen["observation"])
        plain.step(varied(seen))
        full.step(varied(seen))


@pytest.mark.parametrize("rules", MODES)
def test_a_batch_a_single_game_and_a_bot_see_the_same(rules):
    """The bot works out each move's features afresh, where the environments update theirs."""
    shown = []

    class Policy(PolicyBot):
        evaluator_features = True

        def act(self, observation):
            shown.append(observation)
            return varied(observation)

    game = warroom.Game(4, rules=rules, seed=6).run([Policy, *["greedy"] * 3], turns=21)
    assert not game.faults
    single = gymnasium.make(WARROOM, rules=rules, evaluator_features=True)
    batch = gymnasium.make_vec(WARROOM, 2, rules=rules, evaluator_features=True)
    seen, both = single.reset(seed=6)[0], batch.reset(seed=5)[0]
    for wanted in shown:
        assert np.array_equal(seen["observation"], wanted["observation"])
        assert np.array_equal(both["observation"][1], wanted["observation"])
        seen = single.step(varied(wanted))[0]
        both = batch.step([both["action_mask"][0].argmax(), varied(wanted)])[0]
    assert columns(batch.layout, shown[-1])["marched_on"].any()


def same(first, second):
    return all(np.array_equal(first[name], second[name]) for name in first)


def test_rivals_cards_and_missions_change_nothing():
    game = warroom.Game(4, rules="missions", seed=5).run("greedy", turns=12)
    me, rival = game.player, (game.player + 1) % 4
    others = [game.view(me).sample(seed).position() for seed in range(6)]
    assert all(same(seen_in(other, me), seen_in(game.position(), me)) for other in others)
    # The rival knows whether its own cards make a set, and the threats that it sees follow that.
    assert len({seen_in(other, rival)["marched_on"].tobytes() for other in others}) > 1


def test_secret_capitals_change_nothing_though_they_will_pay():
    rules = {"game": {"capitals": "secret", "capital_bonus": 9}}
    game = warroom.Game(4, rules=rules, seed=5)
    game.run("greedy", until=lambda event: event.player == 2 and type(event.move) is Capital)
    position = game.position()
    moved = [player.territories[-1].number for player in game.view().players[:3]]
    other = replace(position, capitals=(*moved, None))
    assert same(seen_in(other, 3), seen_in(position, 3))
    assert not same(seen_in(other, 0), seen_in(position, 0))


def test_a_stack_in_the_fog_threatens_only_in_its_owners_eyes():
    game = warroom.Game(4, rules="fog", seed=5).run("greedy", turns=12)
    position, me = game.position(), game.player
    hidden = next(
        t
        for t in game.view(me).territories
        if not t.visible and game.view(position.owners[t.number])[t.name].enemies
    ).number
    armies = [*position.armies]
    armies[hidden] += 500
    other, owner = replace(position, armies=tuple(armies)), position.owners[hidden]
    assert same(seen_in(other, me), seen_in(position, me))
    assert seen_in(other, owner)["marched_on"].sum() > seen_in(position, owner)["marched_on"].sum()


def test_the_option_is_true_or_false():
    with pytest.raises(InputError, match="True or False, not 'no'"):
        env(evaluator_features="no")
