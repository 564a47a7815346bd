import os
import random
import sys
from pathlib import Path

import pytest

from warroom import Bot, InputError, load_bot
from warroom.bots import hang_limit
from warroom.bots.naming import BotFile, locate

MINE = "from warroom import Bot\nclass Mine(Bot):\n    mark = 'é'\n"


def refusal(spec):
    with pytest.raises(InputError) as caught:
        load_bot(spec)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_built_in_names():
    assert load_bot(" GREEDY ") is load_bot("greedy") is not load_bot("Random")
    assert "Did you mean 'greedy'" in refusal("greddy")


def test_classes():
    class Mine(Bot):
        pass

    class Needy(Bot):
        def __init__(self, depth):
            pass

    assert load_bot(Mine) is Mine
    assert "itself" in refusal(Mine())
    assert "depth" in refusal(Needy)
    assert "not a subclass" in refusal(dict)
    assert "not '7'" in refusal(7)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["mine.py", "my bot (2).py", "v1.2.PY", "a:b/mine.py"])
def test_files_as_people_save_them(write, name, encoding):
    if ":" in name and os.name == "nt":
        pytest.skip("Windows has no such names")
    write(name, MINE.replace("\n", "\r\n"), encoding)
    for spec in (name, Path(name), f"{name}:Mine", f"{name}:mine"):
        assert load_bot(spec).mark == "é"


def test_a_drive_letter_is_no_class(monkeypatch):
    monkeypatch.setattr(os.path, "isfile", lambda path: True)
    assert locate(r"C:\bots\mine.py") == BotFile(r"C:\bots\mine.py", "")
    assert locate(r"C:\bots\mine.py:Two") == BotFile(r"C:\bots\mine.py", "Two")


@pytest.mark.parametrize(
    ("text", "choice", "said"),
    [
        ("x = 1\ndef f(:\n", "", "syntax error at line 2 of bot.py"),
        ("x = 1\ny = 2\0\nz = 3\n", "", "null bytes"),
        ("", "", "no bot class"),
        ("from warroom import Bot", "", "no bot class"),
        ("class Mine: pass", ":Mine", "not a subclass"),
        (MINE + "class Other(Mine): pass", "", "Mine and Other. Name one, as in bot.py:Mine"),
        (MINE, ":Mime", "Did you mean 'Mine'"),
        ("\nimport no_such_thing", "", "line 2 of bot.py: ModuleNotFoundError"),
        ("class Mute(Exception): __str__ = None\nraise Mute", "", "line 2 of bot.py: Mute"),
        ("import sys\nsys.exit(0)", "", "exits while it loads, at line 2"),
    ],
)
def test_faulty_files(write, text, choice, said):
    assert said in refusal(write("bot.py", text) + choice)


def test_missing_files(write):
    assert "Did you mean 'misfits.py'" in refusal("misfit.py")
    assert "Did you mean 'misfits.py:Spins'" in refusal("misfits:Spins")
    assert "must end in .py" in refusal("misfits.txt")


def test_imported_and_private_classes_are_not_candidates(write):
    write("base.py", MINE)
    write("bot.py", "from base import Mine\nclass _Half(Mine): pass\nclass Whole(_Half): pass")
    assert load_bot("bot.py").__name__ == "Whole"


def test_folders_keep_their_own_files(write):
    path = list(sys.path)
    for folder in ("old", "new"):
        write(f"{folder}/helper.py", f"NAME = '{folder}'")
        write(f"{folder}/tools/late.py", "from helper import NAME")
        write(
            f"{folder}/bot.py",
            """
            import helper
            from . import helper as same
            from warroom import Bot
            class Mine(Bot):
                def names(self):
                    import tools.late
                    return helper.NAME, same.NAME, tools.late.NAME
            """,
        )
    old, new = load_bot("old/bot.py"), load_bot("new/bot.py")
    assert (old().names(), new().names()) == (("old",) * 3, ("new",) * 3)
    assert sys.path == path
    assert "helper" not in sys.modules


@pytest.mark.parametrize("name", ["random", "warroom", "psutil"])
def test_a_file_named_like_a_module_hides_nothing(write, name):
    write(f"{name}.py", f"import {name}\n{MINE}    module = {name}")
    assert load_bot(f"{name}.py").module is sys.modules[name]
    assert sys.modules["random"] is random


def test_a_file_runs_again_only_after_a_change(write):
    write("helper.py", "N = 1")
    write("bot.py", f"from helper import N\n{MINE}    n = N")
    assert load_bot("bot.py") is load_bot("bot.py")
    write("helper.py", "N = 2")
    assert load_bot("bot.py").n == 2


def test_a_file_that_never_finishes_loading(write, monkeypatch):
    monkeypatch.setattr(hang_limit, "LOADING_SECONDS", 0.05)
    monkeypatch.setattr(sys, "gettrace", lambda: None)
    write("bot.py", "import time\nwhile True: time.sleep(0.01)")
    with pytest.raises(InputError, match=r"still loading after 0\.1 seconds"):
        load_bot("bot.py", hang_limit=0.05)


@pytest.mark.parametrize(
    ("line", "said"),
    [("sum(range(10**15))", "still loading"), ("os._exit(0)", "exits"), ("1 / 0", "fails")],
)
@pytest.mark.parametrize("command", ["game", "tournament --jobs 2"])
def test_commands_survive_any_import(cli, write, monkeypatch, command, line, said):
    if said == "still loading":
        monkeypatch.setattr(hang_limit, "LOADING_SECONDS", 0.5)
    write("bot.py", f"import os\n{line}")
    message = cli.refusal(f"{command} greedy bot.py --hang-limit 0.1")
    assert said in message
    assert "line 2 of bot.py" in message


def test_entry_points(cli, write, monkeypatch, tmp_path):
    write("site/clever_bots.py", MINE)
    write("site/clever-1.dist-info/METADATA", "Name: clever\nVersion: 1\n")
    write(
        "site/clever-1.dist-info/entry_points.txt",
        "[warroom.bots]\nclever = clever_bots:Mine\nbroken = clever_bots:Gone\n",
    )
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert load_bot("Clever").mark == "é"
    assert "Did you mean 'clever'" in refusal("clevr")
    assert "Gone" in refusal("broken")
    assert cli.json("tournament clever greedy --games 2")["players"][0]["forfeits"] == 0
