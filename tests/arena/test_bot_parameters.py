"""Parameters in a bot's name."""

import csv
import gc
import io
from functools import partial
from pathlib import Path

import pytest

import warroom
from warroom import Game, InputError, load_bot
from warroom.bots.parameters import split_parameters
from warroom.match.match import STAND_IN, Match
from warroom.web.own_files import offer_files

READY = """
from warroom import Bot

class Ready(Bot):
    def __init__(self, least, note=None):
        self.least, self.note = least, note

    def attack(self, view):
        return next((pair for pair in view.attacks if view.odds(*pair) >= self.least), None)
"""
BOLD, SHY = "tuned.py(least=0.6)", "tuned.py:Ready(least=2, note='a/b')"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tuned.py").write_text(READY)
    Path("script.trp").write_text("")


def moves(game):
    return [event.move for event in game.history]


@pytest.mark.parametrize(
    "file", ["bot (1).py", "greedy (1).py", "a.py(1).py", "old (2)/b.py", "x (1)#/b.py"]
)
@pytest.mark.parametrize("note", ["x.py:Y(z)", "/(", [1, {"a": (None, -2.5)}], "é\n"])
def test_brackets_in_paths_and_in_values(file, note):
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_text(READY.replace("least, note=None", "least=0, note=None"))
    assert load_bot(file)().least == load_bot(f"{file}:Ready()")().least == 0
    for name in (file, f"{file}:Ready "):
        bot = load_bot(f"{name}(.7, note={note!r})")()
        assert (bot.least, bot.note) == (0.7, note)


def test_a_windows_path_stays_whole():
    path = r"C:\Program Files (x86)\bot (1).py:Ready"
    assert split_parameters(path) == (path, "")
    assert split_parameters(path + r"(at='C:\data')") == (path, r"(at='C:\data')")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("tuned.py(lest=1)", "no parameter 'lest'. It takes least and note"),
        ("tuned.py(note=1)", "missing a required argument: 'least'"),
        ("tuned.py", "without arguments.*'least'"),
        ("tuned.py(least=open('ran', 'w'))", "not a literal"),
        ("tuned.py(least=bold)", "'bold', which is not a literal"),
        ("tuned.py(least={[]: 1})", "not a literal"),
        ("tuned.py(*[1])", "not a literal"),
        ("tuned.py(**{'least': 1})", "Cannot read"),
        ("tuned.py(least=1, least=2)", "twice"),
        ("tuned.py:Ready(least=0.7", "Cannot read"),
        ("tuned.py(least=)", "Cannot read"),
        ("marshal(effort=1", "Cannot read"),
        (f"tuned.py(least='{'x' * 200}')", "limit of 200"),
        ("script.trp(least=1)", "takes no parameters"),
        ("greedy(effort=1)", "no parameter 'effort'"),
        ("marshal(effort=1e9)", "effort"),
        ("marshal(effort=-1)", "effort"),
        ("marshal(effort=[])", "effort"),
        ("searcher(samples=0)", "samples"),
        ("marshall(effort=1)", "Did you mean 'marshal'"),
    ],
)
def test_bad_parameters_are_refused_before_any_game(name, message):
    with pytest.raises(InputError, match=message):
        warroom.play_game([name, "greedy"], save="game.jsonl")
    assert not Path("game.jsonl").exists()
    assert not Path("ran").exists()


def test_a_new_that_takes_anything_does_not_hide_the_parameters():
    new = "    def __new__(cls, *args, **more):\n        return super().__new__(cls)\n\n"
    Path("made.py").write_text(READY.replace("    def __init__", f"{new}    def __init__"))
    assert load_bot("made.py(least=1)")().least == 1
    with pytest.raises(InputError, match=r"no parameter 'lest'. It takes least and note"):
        load_bot("made.py(lest=1)")
    with pytest.raises(InputError, match=r"without arguments.*'least'"):
        load_bot("made.py")


def test_the_class_can_be_subclassed_and_shares_no_list():
    class Mine(load_bot("tuned.py(least=1, note=[])")):
        pass

    Mine().note.append(1)
    assert (type(Mine()), Mine().note) == (Mine, [])


def test_a_name_plays_as_a_subclass_with_that_setting_does():
    class Hasty(load_bot("marshal")):
        effort = 0.1

    named, subclass, plain = (
        moves(Game(3, seed=1).run([bot, "greedy", "greedy"], turns=12))
        for bot in ("marshal(effort=0.1)", Hasty, "marshal")
    )
    assert named == subclass != plain


def test_workers_play_each_setting_and_reports_tell_them_apart():
    kind = load_bot(BOLD).__base__
    named = warroom.tournament(["tuned.py( least = .60 )", SHY], games=4, seed=1, jobs=2)
    assert named.names == (BOLD, SHY)
    assert {BOLD, SHY} <= {cell for row in csv.reader(io.StringIO(named.to_csv())) for cell in row}
    direct = warroom.tournament([partial(kind, 0.6), partial(kind, 2)], games=4, seed=1, jobs=1)
    assert moves(named.replay(1)) == moves(direct.replay(1))


def test_a_league_drops_the_folder_but_not_a_slash_in_a_value():
    bots = [f"./{BOLD}", f"./{SHY}"]
    assert set(warroom.league(bots, games=2, seats=2, seed=1, jobs=1).names) == {BOLD, SHY}


def test_a_game_resumes_with_the_built_in_bots_parameters():
    bots = ["marshal(effort=0.1)", "greedy"]
    Game(bots, seed=1).run(bots, turns=2).save("game.jsonl")
    assert moves(warroom.play_game(resume="game.jsonl")) == moves(warroom.play_game(bots, seed=1))
    Game([BOLD, "greedy"], seed=1).save("other.jsonl")
    with pytest.raises(InputError, match="not a built-in bot"):
        warroom.play_game(resume="other.jsonl")


def test_a_page_gets_only_the_parameters_on_offer():
    offer = offer_files([f"./{SHY}", "Marshal(effort=.1)"])
    game = Game(5, seed=1)
    wanted = [f"C:\\bots\\{SHY}", "marshal(effort=0.1)", "marshal(effort=99)", BOLD, "tuned.py"]
    game.notes["bots"] = wanted
    seated = Match("id", game, offer).bots
    assert seated == [SHY, "marshal(effort=0.1)", STAND_IN, STAND_IN, STAND_IN]
    game.run([offer.seat(name, game, seat) for seat, name in enumerate(seated)], turns=5)
    assert not game.faults
    del game
    gc.collect()  # a worker ends with the game that it sits in


def test_a_learner_meets_the_setting_that_was_named():
    gymnasium = pytest.importorskip("gymnasium")

    def last_sight(opponent):
        env = gymnasium.make("warroom.rl:Warroom-v0", opponents=[opponent], seat=1)
        env.reset(seed=1)
        for _ in range(150):
            seen, _, over, _, _ = env.step(int(env.unwrapped.action_masks().argmax()))
            if over:
                break
        return gymnasium.spaces.flatten(env.observation_space, seen).tolist()

    assert last_sight(BOLD) == last_sight(partial(load_bot(BOLD).__base__, 0.6))
    assert last_sight(BOLD) != last_sight(SHY)
