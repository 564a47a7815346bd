"""Runs the examples in the README and the manual.

A `pycon` block is a doctest. In a `console` block each `$ warroom` line must print what follows
it, where `...` stands for anything, and must exit with 0, or with 2 if what follows it starts
with `warroom: `. A block with `title="name"` is saved under that name first.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from warroom.odds.build import COMPILED

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SEARCHING = ("README.md", "guarding.md", "judging.md", "league.md", "planning.md", "positions.md")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def has_examples(page):
    return any(kind in ("pycon", "console") for kind, *_ in BLOCK.findall(page.read_text("utf-8")))


@pytest.mark.parametrize("page", [*filter(has_examples, PAGES)], ids=lambda page: page.name)
def test_examples(page, cli, tmp_path, monkeypatch):
    if page.name in SEARCHING and not COMPILED:
        pytest.skip("its searches take minutes on the interpreted build")
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, title, text in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).write_text(text, "utf-8")
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            said = []
            result = doctest.DocTestRunner(optionflags=FLAGS).run(
                test, out=said.append, clear_globs=False
            )
            assert not result.failed, "".join(said)
            names = test.globs
        elif kind == "console":
            for example in text.split("$ warroom ")[1:]:
                line, _, wanted = example.partition("\n")
                ran = cli("", *shlex.split(line))
                got = ran.out + ran.err
                assert doctest.OutputChecker().check_output(wanted, got, FLAGS), f"{line}\n{got}"
                assert ran.status == (2 if wanted.startswith("warroom: ") else 0), f"{line}\n{got}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
