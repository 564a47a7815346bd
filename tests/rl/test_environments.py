"""The learning environments, against their libraries' checks and against the game itself."""

import pickle
import subprocess
import sys
from dataclasses import replace
from itertools import product

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, seed_test
from trp import script

import warroom
from warroom import Attack, Capital, Claim, Fortify, IllegalMoveError, InputError, Place
from warroom.odds.build import COMPILED
from warroom.rl import PolicyBot, env
from warroom.rl.one_seat import OneSeatEnv

pytestmark = pytest.mark.filterwarnings("ignore:.*[Oo]bservation.*:UserWarning")
WARROOM = "warroom.rl:Warroom-v0"
MODES = [
    "classic",
    "turborisk",
    "missions,dutch",
    "capitals",
    "risiko-game",
    "global-domination,capital-conquest,blitz,blizzards,portals",
    "global-domination,five-rounds",
]
PICKS = ("source", "target")
STEPS = 1500 if COMPILED else 400
SOUTH = {"Brazil": ("me", 12), "Peru": ("Bob", 1), "Argentina": ("Cy", "30:bunker")}


def one_seat(**given):
    return gymnasium.make(WARROOM, **given).unwrapped


def field(layout, seen, part, name):
    names = {"territories": layout.territory_fields, "players": layout.player_fields}
    found = layout.split(seen["observation"])[part]
    return found[..., names.get(part, layout.table_fields).index(name)]


def stage(layout, seen):
    return layout.table_fields[layout.split(seen["observation"])["table"][:12].argmax()]


def eager(seen, rng):
    """An allowed action, and seldom `done`, so that games move on."""
    weights = seen["action_mask"] * (1 + rng.random(seen["action_mask"].shape))
    weights[..., -1] *= 0.6
    return weights.argmax(-1)


class Forgiving(OneSeatEnv):
    """Gymnasium's check samples an action in one game and plays it in another."""

    def step(self, action):
        mask = self.action_masks()
        return super().step(action if mask[action] else mask.argmax())


def test_gymnasiums_check_of_the_default_environment():
    check_env(one_seat())


@pytest.mark.parametrize("given", [*({"rules": name} for name in MODES), {"position": SOUTH}])
def test_the_libraries_own_checks(given):
    check_env(Forgiving(**given), skip_render_check=True)
    api_test(env(**given), num_cycles=60)
    seed_test(lambda: env(**given), num_cycles=40)


@pytest.mark.parametrize("rules", ["classic", "missions"])
def test_samples_keep_to_the_mask_whenever_the_space_is_seeded(rules):
    single = one_seat(rules=rules)
    seen = single.reset(seed=1)[0]
    for seed in range(150):
        single.action_space.seed(seed)
        action = single.action_space.sample()
        assert seen["action_mask"][action]
        seen, _, terminated, *_ = single.step(action)
        if terminated:
            seen = single.reset()[0]


def test_episodes_begin_their_first_turns_on_different_boards():
    single, boards = one_seat(), set()
    for seed in range(12):
        seen = single.reset(seed=seed)[0]
        while not single.game.turns:
            seen = single.step(seen["action_mask"].argmax())[0]
        boards.add(single.game.position().owners)
    assert len(boards) == 12


def accepted(game, move):
    try:
        game.play(move)
    except IllegalMoveError:
        return False
    game.undo()
    return True


@pytest.mark.parametrize("rules", MODES)
def test_the_mask_has_just_the_territories_that_the_game_accepts(rules):
    table, rng, stages = env(3, rules), np.random.default_rng(1), set()
    table.reset(seed=1)
    names, borders = table.game.map.territories, table.game.map.borders
    sources = [[s for s, row in enumerate(borders) if t in row] for t in range(42)]
    for step in range(STEPS):
        if table.game.over:
            break
        seen = table.last()[0]
        stages.add(now := stage(table.layout, seen))
        source, target = (field(table.layout, seen, "territories", f).argmax() for f in PICKS)
        ways = {
            "claim": lambda t: [Claim(names[t])],
            "capital": lambda t: [Capital(names[t])],
            "place": lambda t: [Place(names[t], 1)],
            "attack": lambda t: [Attack(names[s], names[t], once=True) for s in sources[t]],
            "attack_from": lambda t, to=target: [Attack(names[t], names[to], once=True)],
            "fortify": lambda t: [Fortify(names[t], names[n], 1) for n in borders[t]],
            "fortify_to": lambda t, start=source: [Fortify(names[start], names[t], 1)],
        }
        if now in ways and (step % 7 == 0 or now == "capital"):
            copy = table.game.at()
            legal = [any(accepted(copy, move) for move in ways[now](t)) for t in range(42)]
            assert seen["action_mask"][:42].tolist() == legal, now
        view = table.game.view()
        assert seen["action_mask"][-2] == (now == "place" and view.may_trade)
        table.step(eager(seen, rng))
    assert stages >= {"place", "attack", "attack_amount", "occupy", "fortify"}


def test_the_fields_are_those_of_the_view():
    game = warroom.Game(4, rules="missions", seed=3).run("greedy", turns=9)
    table = env(position=game.position())
    table.reset(seed=1)
    layout = table.layout
    for seat, agent in enumerate(table.agents):
        seen, view = table.observe(agent), table.game.view(seat)

        def counts(part, name, seen=seen):
            value = field(layout, seen, part, name).astype(float)
            return np.round(10 * value / (1 - value), 2).tolist()

        order = [view.players[(seat + n) % 4] for n in range(4)]
        assert counts("territories", "armies") == [t.armies for t in view.territories]
        for n, player in enumerate(order):
            owned = field(layout, seen, "territories", f"owner_{n}").nonzero()[0]
            assert owned.tolist() == [t.number for t in player.territories]
        for name in ("income", "cards", "set_value", "reserve"):
            assert counts("players", name) == [getattr(p, name) * p.alive for p in order]
        for kind in ("infantry", "cavalry", "artillery", "wild"):
            assert counts("table", kind) == [card.kind for card in view.hand].count(kind)
        wanted = [t.continent.name in view.mission.continents for t in view.territories]
        assert field(layout, seen, "territories", "in_mission").tolist() == wanted
        assert seen["action_mask"].any() == (seat == game.player)
    assert [*zip(*layout.edges.tolist(), strict=True)] == [
        (t.number, n.number) for t in view.territories for n in t.neighbours
    ]


@pytest.mark.parametrize("rules", ["missions", "capitals"])
def test_a_seat_sees_the_same_whatever_the_others_secrets(rules):
    game = warroom.Game(4, rules=rules, seed=5)
    if rules == "missions":
        game.run("greedy", turns=10)
    else:
        game.run("greedy", until=lambda event: event.player == 2 and type(event.move) is Capital)

    def seen_by(seat, position):
        table = env(position=position)
        table.reset(seed=1)
        return table.observe(f"player_{seat}")["observation"].tobytes()

    me = game.player
    others = [game.view(me).sample(seed).position() for seed in range(4)]
    if rules == "capitals":
        moved = [p.territories[-1].number for p in game.view().players[:3]]
        others = [replace(game.position(), capitals=(*moved, None))]
    assert {seen_by(me, other) for other in others} == {seen_by(me, game.position())}
    rival = (me + 1) % 4
    assert {seen_by(rival, other) for other in others} != {seen_by(rival, game.position())}


def test_an_action_outside_the_mask_changes_nothing():
    single, table = one_seat(rules="missions"), env(rules="missions")
    seen = single.reset(seed=2)[0]
    table.reset(seed=2)
    for own, mask in ((single, seen["action_mask"]), (table, table.last()[0]["action_mask"])):
        before = own.game.record()
        for action in (*np.flatnonzero(mask == 0), -1, 49, 10**30):
            with pytest.raises(IllegalMoveError, match=r"outside the mask. At the stage 'place'"):
                own.step(action)
        for action in (1.0, "3", None, [1]):
            with pytest.raises(InputError, match="whole number"):
                own.step(action)
        assert own.game.record() == before
    batches = [gymnasium.make_vec(WARROOM, 3, rules="missions") for _ in range(2)]
    good = [batch.reset(seed=2)[0]["action_mask"].argmax(1) for batch in batches][1]
    with pytest.raises(IllegalMoveError, match=r"\(done\) is outside the mask of game 2"):
        batches[0].step([*good[:2], 48])
    with pytest.raises(InputError, match="3 whole numbers"):
        batches[0].step(good[:2])
    first, second = (batch.step(good)[0]["observation"] for batch in batches)
    assert np.array_equal(first, second)


def play_out(single, seed):
    seen, rng, ended = single.reset(seed=seed)[0], np.random.default_rng(seed), False
    while not ended:
        seen, reward, terminated, truncated, _ = single.step(eager(seen, rng))
        ended = terminated or truncated
        assert ended or not reward
    return reward, terminated, truncated


def test_a_win_a_defeat_and_a_round_limit_are_told_apart(tmp_path):
    won = one_seat(position={"Brazil": ("me", 90), "Peru": ("Bob", 1)})
    assert play_out(won, 1) == (1, True, False)
    with pytest.raises(IllegalMoveError, match="reset"):
        won.step(48)
    beaten = one_seat(position=SOUTH | {"Argentina": ("Cy", 900), "Egypt": ("Bob", 900)})
    assert play_out(beaten, 1) == (-0.5, True, False)
    assert not beaten.game.over
    short = one_seat(rules={"game": {"round_limit": 1}})
    assert play_out(short, 1) == (0, False, True)
    short.game.save(tmp_path / "episode.jsonl")
    if COMPILED:  # a review takes most of a minute when interpreted
        assert len(warroom.review(tmp_path / "episode.jsonl", effort=0).turns) == 4


@pytest.mark.parametrize(("rules", "cut"), [("five-rounds", 0), ({"game": {"round_limit": 2}}, 1)])
def test_self_play_ends_with_rewards_that_add_up_to_nothing(rules, cut):
    table, rng, ends = env(3, rules), np.random.default_rng(0), []
    table.reset(seed=4)
    for _ in table.agent_iter():
        seen, reward, terminated, truncated, _ = table.last()
        ends += [(reward, truncated)] * (terminated or truncated)
        table.step(None if terminated or truncated else eager(seen, rng))
    assert sorted(ends) == ([(0, True)] * 3 if cut else [(-0.5, False)] * 2 + [(1, False)])


@pytest.mark.parametrize(("rules", "seat"), [*product(MODES[::2], ["random"]), (MODES[5], 2)])
def test_a_batch_plays_the_games_of_single_environments(rules, seat):
    given = {"opponents": ["greedy", "turtle", "random"], "rules": rules, "seat": seat}
    batch, rng = gymnasium.make_vec(WARROOM, 3, **given), np.random.default_rng(3)
    singles = {n: one_seat(**given) for n in range(3)}
    seen = batch.reset(seed=7)[0]
    for n, single in singles.items():
        assert np.array_equal(single.reset(seed=7 + n)[0]["observation"], seen["observation"][n])
    for _ in range(STEPS):
        actions = eager(seen, rng)
        seen, *results, _ = batch.step(actions)
        assert seen in batch.observation_space and seen["action_mask"].any(1).all()
        for n, single in [*singles.items()]:
            own, *result, _ = single.step(actions[n])
            assert np.array_equal(own["observation"], seen["observation"][n])
            assert result == [column[n] for column in results]
            if any(result[1:]):
                del singles[n]
    assert not COMPILED or len(singles) < 3


class First(PolicyBot):
    def act(self, observation):
        noise = np.random.default_rng(int(observation["observation"].sum() * 1000))
        return eager(observation, noise)


@pytest.mark.parametrize("rules", MODES)
def test_a_policy_plays_the_same_game_as_a_bot(rules):
    single = one_seat(rules=rules)
    seen = single.reset(seed=6)[0]
    ends = [False]
    while single.game.turns < 25 and not any(ends):
        seen, _, *ends, _ = single.step(First().act(seen))
    game = warroom.Game(4, rules=rules, seed=6).run([First, *["greedy"] * 3], turns=26)
    assert game.record().startswith(single.game.record())
    assert (game.faults, game.slips) == ((), ())


def test_a_policy_enters_a_tournament():
    rules = {"game": {"round_limit": 3}}
    played = warroom.tournament([First, "random"], games=2, seed=1, jobs=1, rules=rules)
    assert [player["forfeits"] for player in played.to_dict()["players"]] == [0, 0]


def test_scripts_are_opponents_and_a_broken_bot_is_reported(tmp_path):
    class Broken(warroom.Bot):
        def attack(self, view):
            raise RuntimeError("oops")

    (path := tmp_path / "plain.trp").write_text(script())
    rules = {"game": {"round_limit": 3}}
    single = one_seat(opponents=[path, Broken], rules=rules, map="turborisk")
    with pytest.warns(UserWarning, match="forfeited.*oops"):
        play_out(single, 1)
    assert any(event.player == 1 and event.took for event in single.game.history)
    assert pickle.loads(pickle.dumps(single.action_space)) == gymnasium.spaces.Discrete(49)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"opponents": "greedy"}, "a list of bots"),
        ({"opponents": ["gredy"]}, "Did you mean"),
        ({"opponents": []}, "a list of bots"),
        ({"seat": 4}, "seat"),
        ({"position": SOUTH, "opponents": ["greedy"]}, "has 3 players"),
    ],
)
def test_a_setting_that_cannot_be(given, message):
    with pytest.raises(InputError, match=message):
        one_seat(**given)


def test_a_batch_refuses_what_it_cannot_do_and_goes_on():
    with pytest.raises(InputError, match="class"):
        gymnasium.make_vec(WARROOM, 2, opponents=[warroom.Bot()])
    batch = gymnasium.make_vec(WARROOM, 2, seat="random")
    assert batch.reset(seed=2**64 - 1)[1]["seat"].tolist() == [3, 0]
    for given in ({"seed": [5, -1]}, {"seed": 1.5}, {"options": {"reset_mask": None}}):
        with pytest.raises(InputError):
            batch.reset(**given)
        assert not batch.step(batch.action_space.sample())[2].any()


@pytest.mark.parametrize("most_steps", [None, 9])
@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
def test_a_batch_does_all_that_gymnasiums_own_vector_does(mode, most_steps):
    given = {"position": SOUTH, "rules": "five-rounds", "seat": "random"}
    given["max_episode_steps"] = most_steps
    batch = gymnasium.make_vec(WARROOM, 3, autoreset_mode=mode, **given)
    sync = gymnasium.make_vec(WARROOM, 3, "sync", {"autoreset_mode": mode}, **given)
    assert batch.metadata["autoreset_mode"] == sync.metadata["autoreset_mode"]

    def both(call):
        ours, theirs = call(batch), call(sync)
        assert data_equivalence(ours, theirs, exact=True)
        return ours

    rng, endings = np.random.default_rng(1), 0
    seen = both(lambda envs: envs.reset(seed=[4, 9, 2]))[0]
    for step in range(400):
        actions = eager(seen, rng)
        seen, _, terminated, truncated, _ = both(lambda envs, actions=actions: envs.step(actions))
        endings += (terminated | truncated).sum()
        mask = (terminated | truncated) & (mode == "Disabled")
        mask[1] |= step == 50
        if mask.any():
            seen = both(lambda envs, mask=mask: envs.reset(options={"reset_mask": mask}))[0]
    both(lambda envs: envs.reset(seed=[None, 5, None]))
    assert endings > 6


def test_without_autoreset_an_ended_game_must_be_reset():
    batch = gymnasium.make_vec(WARROOM, 2, autoreset_mode="Disabled", max_episode_steps=1)
    with pytest.raises(gymnasium.error.ResetNeeded, match="all of the games"):
        batch.reset(options={"reset_mask": [True, False]})
    batch.reset(seed=1)
    batch.step(batch.action_space.sample())
    with pytest.raises(gymnasium.error.ResetNeeded, match="Game 0 has ended"):
        batch.step(batch.action_space.sample())


def test_gymnasiums_own_vector_plays_past_an_ending():
    envs = gymnasium.make_vec(WARROOM, 2, "sync", position=SOUTH, rules="five-rounds")
    masks, endings = envs.reset(seed=1)[0]["action_mask"], 0
    while endings < 3:
        seen, _, terminated, _, _ = envs.step([np.flatnonzero(mask)[0] for mask in masks])
        masks, endings = seen["action_mask"], endings + terminated.sum()
    assert masks.any(1).all()


def test_without_the_extra_it_says_what_to_install():
    code = "import sys; sys.modules['pettingzoo'] = None; import warroom; warroom.rl"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert 'pip install "warroom[rl]"' in ran.stderr
