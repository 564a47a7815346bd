"""What every built-in bot must do. A new one joins by being in the catalogue.

A bot gets only a few turns of each game, so that a slow one costs little.
"""

import ast
import inspect
import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

import warroom
from warroom import Bot, Game, Map

NAMES = [entry.name for entry in warroom.list_bots().bots]
ENGINE_SIDE = {
    "chase",
    "teamwork",
    "__init__",
    "base",
    "catalogue",
    "greedy",
    "levels",
    "loading",
    "random",
    "starter",
}
FOLDER = Path(inspect.getfile(Bot)).parent
FILES = {".".join(p.relative_to(FOLDER).with_suffix("").parts): p for p in FOLDER.rglob("*.py")}
ENGINE_SIDE |= {"classes", "hang_limit", "importing", "interrupting", "naming", "parameters"}
ENGINE_SIDE |= {name for name in FILES if name.startswith(("pascal.", "marshal.", "protocol."))}
STRATEGIES = {f"warroom.bots.{name}": FILES[name] for name in sorted(FILES.keys() - ENGINE_SIDE)}

every_bot = pytest.mark.parametrize("name", NAMES)


def board(borders, continents):
    """Territories T0, T1, ..., cut into continents of about equal size."""
    size = len(borders)
    cuts = [size * n // len(continents) for n in range(len(continents) + 1)]
    homes = [(name, n, list(range(cuts[n], cuts[n + 1]))) for n, name in enumerate(continents)]
    points = [(n % 40, n // 40) for n in range(size)]
    return Map("test", [f"T{n}" for n in range(size)], homes, [sorted(b) for b in borders], points)


@cache
def generated(size):
    return warroom.generate_map(size, seed=1)


def tangle(seed):
    """A map on which many borders go one way, and some territories have no way out or in."""
    rng = Random(seed)
    size = rng.randint(6, 14)
    borders = [set() for _ in range(size)]
    for t in range(1, size):
        for other in rng.sample(range(t), min(t, rng.randint(1, 2))):
            for source, target in rng.sample([(t, other), (other, t)], rng.randint(1, 2)):
                borders[source].add(target)
    if seed % 2:  # every border of the last continent leads out of it
        last = set(range(size * 2 // 3, size))
        for source in set(range(size)) - last:
            for target in borders[source] & last:
                borders[source].remove(target)
                borders[target].add(source)
    return board(borders, "ABC")


MAPS = {
    "one way round": board([[(n + 1) % 15] for n in range(15)], "ABC"),
    "no way out": board(
        [[] if n in (0, 7) else b for n, b in enumerate(generated(20).borders)], "ABCD"
    ),
    "no way in": board([[t for t in b if t not in (0, 7)] for b in generated(20).borders], "ABCD"),
    "one continent": board(generated(16).borders, "A"),
    "familiar names": board(
        generated(20).borders, ["South America", "Asia", "North America", "Australia"]
    ),
    "a territory each": board([[1], [0, 2], [1]], "ABC"),
}
RULE_FILES = {
    "no cards": '[game]\ncards = "none"',
    "fixed values": '[game]\nfixed_values = true\nconquest = "one"',
    "connected": '[game]\nfortify = "connected"',
    "no fortifying": 'based_on = ["turborisk"]\n[game]\nfortify = "none"',
    "modifiers": '[territories]\nAustralia = ["ammo-shortage"]\n"South America" = ["bunker"]',
}


def try_out(name, game):
    """The bot plays the set-up and two rounds, then takes over again in the middle game."""
    players = len(game.players)
    table = [Bot] * players
    table[game.seed % players] = warroom.load_bot(name)
    game.run(table, turns=2 * players).run(Bot, turns=2 * players).run(table, turns=players)
    assert game.faults == ()
    assert game.turns > 0


@every_bot
def test_any_number_of_players(name):
    for players in range(2, 11):
        try_out(name, Game(players, rules=("classic", "turborisk")[players % 2], seed=players))


@every_bot
@pytest.mark.parametrize("rules", ["classic", "turborisk", "dutch", "risiko-tournament"])
def test_presets(name, rules):
    try_out(name, Game(3 if rules == "classic" else 2, rules=rules, seed=1))


@every_bot
@pytest.mark.parametrize("options", RULE_FILES)
def test_rule_files(name, options, tmp_path):
    (tmp_path / "rules.toml").write_text(RULE_FILES[options])
    try_out(name, Game(3, rules=tmp_path / "rules.toml", seed=2))


@every_bot
@pytest.mark.parametrize("shape", MAPS)
def test_odd_maps(name, shape):
    for seed, rules in enumerate(["classic", "turborisk"]):
        try_out(name, Game(3, map=MAPS[shape], rules=rules, seed=seed))


@every_bot
def test_generated_maps_with_one_way_borders_and_dead_ends(name):
    for seed in range(int(os.environ.get("WARROOM_MAPS", 8))):
        rules = ("classic", "turborisk", "dutch")[seed % 3]
        game = Game(2 + seed // 2 % 3, map=tangle(seed), rules=rules, seed=seed)
        game.run(warroom.load_bot(name), turns=12)
        assert game.faults == (), seed


@every_bot
def test_a_thousand_territories(name):
    # Few starting armies, because the odds of large stacks are slow on the interpreted build.
    rules = warroom.load_rules("turborisk")
    rules = replace(rules, game=replace(rules.game, starting_armies=(5,)))
    game = Game(10, map=generated(1000), rules=rules, seed=1)
    game.run([warroom.load_bot(name), *[Bot] * 9], turns=1)
    assert (game.faults, game.turns) == ((), 2)


RECORDS = """
import sys, warroom
warroom.load_bot("field-marshal").effort = float(sys.argv[2])
for entry in warroom.list_bots().bots:
    game = warroom.Game(3, seed=5).run([warroom.load_bot(entry.name), *[warroom.Bot] * 2], turns=9)
    game.save(f"{sys.argv[1]}/{entry.name}.jsonl")
"""


@pytest.fixture(scope="module")
def records(tmp_path_factory, small_effort):
    folders = [tmp_path_factory.mktemp("records") for _ in range(2)]
    for number, folder in enumerate(folders, 1):
        env = os.environ | {"PYTHONHASHSEED": str(number)}
        command = [sys.executable, "-c", RECORDS, folder, str(small_effort)]
        subprocess.run(command, env=env, check=True, timeout=600)
    return folders


@every_bot
def test_a_seed_fixes_the_game_in_any_process(name, records, tmp_path):
    Game(3, seed=5).run([warroom.load_bot(name), Bot, Bot], turns=9).save(tmp_path / "here.jsonl")
    here = (tmp_path / "here.jsonl").read_text("utf-8")
    assert [(folder / f"{name}.jsonl").read_text("utf-8") for folder in records] == [here, here]


@pytest.fixture(scope="module")
def cut_short(tmp_path_factory):
    """For each kind of move, a saved game that ends just before one."""
    folder = tmp_path_factory.mktemp("cut")
    Game(4, rules="dutch", seed=1).run(Bot, turns=20).save(folder / "whole")
    lines = (folder / "whole").read_text("utf-8").splitlines(keepends=True)
    cuts = {json.loads(line)["move"]: kept for kept, line in enumerate(lines) if kept}
    assert set(cuts) >= {"claim", "trade", "place", "attack", "defend", "occupy", "fortify"}
    for move, kept in cuts.items():
        (folder / move).write_text("".join(lines[:kept]), "utf-8")
    return [folder / move for move in cuts]


@every_bot
def test_takes_up_a_saved_game_at_any_point_of_a_turn(name, cut_short):
    for path in cut_short:
        game = Game.load(path)
        before, table = game.turns, [Bot] * 4
        table[game.player] = warroom.load_bot(name)
        game.run(table, turns=1)
        assert game.faults == ()
        assert game.over or game.turns > before


@every_bot
def test_a_subclass_need_not_call_its_init(name, cut_short):
    class Mine(warroom.load_bot(name)):
        def __init__(self):
            self.notes = []

    for path in cut_short:
        if path.name in ("place", "attack"):
            mine, plain = (Game.load(path).run(bot, turns=1) for bot in (Mine, name))
            assert (mine.faults, mine.history) == ((), plain.history)


@every_bot
def test_an_unknown_parameter_is_refused(name):
    with pytest.raises(warroom.InputError, match="no parameter 'speed'"):
        warroom.load_bot(f"{name}(speed=1)")


def is_private(name):
    return re.match("_[^_]", name) and name not in ("_replace", "_asdict", "_fields", "_make")


@pytest.mark.parametrize("module", STRATEGIES)
def test_only_public_names(module):
    """Whatever a built-in bot does, anyone's bot must be able to do."""
    for node in ast.walk(ast.parse(STRATEGIES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            assert {alias.name.split(".")[0] for alias in node.names} <= sys.stdlib_module_names
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("warroom."):
            if node.module not in (*STRATEGIES, "warroom.game.scoring"):
                assert {alias.name for alias in node.names} <= {
                    *warroom.__all__,
                    "scoring",
                    "goals",
                }
        elif isinstance(node, ast.ImportFrom):
            assert node.module.split(".")[0] in sys.stdlib_module_names
        elif isinstance(node, ast.Attribute) and is_private(node.attr):
            assert ast.unparse(node.value) == "self"
            assert not hasattr(Bot, node.attr)


def test_the_list(cli):
    bots = cli.json("bots")["bots"]
    assert [bot["name"] for bot in bots] == NAMES
    assert len({bot["summary"] for bot in bots}) == len(NAMES) >= 12
    assert all(bot["summary"].endswith(".") for bot in bots)
    assert cli.text("bots --csv").count("\n") == len(NAMES) + 1
    manual = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")
    assert [name for name in NAMES if f"| `{name}` |" not in manual] == []


def test_the_manual_has_every_public_name():
    manual = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")
    for kind in (Bot, warroom.View, warroom.Territory, warroom.Continent, warroom.Player):
        public = [name for name in dir(kind) if not name.startswith("_")]
        assert [n for n in public if f"`{n}`" not in manual and f"`{n}(" not in manual] == []


def test_help_loads_no_bot():
    code = "import sys, warroom.cli.main as m; m.run(['--help']); print(*sys.modules)"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "new-bot" in said.stdout
    assert STRATEGIES.keys().isdisjoint(said.stdout.split())
