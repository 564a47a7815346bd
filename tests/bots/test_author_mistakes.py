"""What a bot's author is told, and what the text tells a model."""

import shlex
import sys
from dataclasses import replace

import pytest

import warroom
from warroom.bots.protocol.rule_book import rule_book
from warroom.bots.strategies.searcher import Searcher

WRITER = """
import json, os, sys
writes = iter({writes!r})
for line in sys.stdin:
    if json.loads(line)["ask"] == "move":
        os.write(1, next(writes))
"""


@pytest.mark.parametrize(
    ("writes", "blamed"),
    [
        ([b"thinking\nnull\n"], "thinking"),
        ([b"null\ndone\n"], "done"),
        ([b"thinking\n", b"null\nnull\n"], "thinking"),
        ([b'{\n"move": "pass"\n}\n'], "{"),
        ([b'null\n"pass"\n'], '"pass"'),
    ],
)
def test_the_stray_line_is_quoted_and_not_the_answer(tmp_path, writes, blamed):
    (path := tmp_path / "bot.py").write_text(WRITER.format(writes=writes))
    bot = "exec:" + shlex.join([sys.executable, str(path)])
    [fault] = warroom.Game(2, seed=1).run([bot, "greedy"]).faults
    assert fault.reason.endswith(f"print all else to stderr): {blamed}")


@pytest.mark.parametrize(
    ("changes", "later"),
    [({}, "5 more than"), ({"set_step": 0}, "the same as"), ({"set_values": (4,) * 9}, None)],
)
def test_the_text_says_what_later_sets_bring(changes, later):
    rules = warroom.load_rules("classic")
    text = " ".join(rule_book(replace(rules, game=replace(rules.game, **changes))))
    assert f"later set brings {later} the" in text if later else "later set" not in text


@pytest.mark.parametrize("value", [0, 101, 1.5, True, "many", [], float("nan")])
def test_searcher_refuses_what_is_no_count(value):
    with pytest.raises(warroom.InputError, match="rounds must be a whole number from 1 to 100"):
        Searcher(rounds=value)


def test_searcher_takes_the_ends_of_its_range():
    bot = Searcher(samples=1, battles=100)
    assert (bot.samples, bot.rounds, bot.battles) == (1, Searcher.rounds, 100)
