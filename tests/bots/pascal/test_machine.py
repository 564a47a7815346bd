"""The generator and the machine, against a walk of the tree."""

import random
import re
from pathlib import Path

import pytest
from listening import Listener, ran, script
from random_pascal import random_script
from tree_walker import Walker

from warroom import pace
from warroom.bots.pascal.machine import opcodes
from warroom.bots.pascal.program import Program
from warroom.errors import TooMuchWorkError


def test_random_scripts_say_what_a_walk_of_their_tree_says():
    said = 0
    for seed in range(50):
        text, listener = random_script(random.Random(seed)), Listener()
        error = Walker(listener.host).run(text)
        assert ran(text) == listener.said + error, seed
        said += len(listener.said)
    assert said > 10_000


def test_compiled_code_has_the_same_opcodes_as_the_generator():
    declared = Path(opcodes.__file__).with_name("core.pxd").read_text("utf-8")
    names, sizes = re.findall(r"cdef enum:\n(.*?)\n\n", declared, re.DOTALL)
    numbers = {name: number for number, name in enumerate(re.findall(r"\w+", names))}
    numbers |= {name: int(size) for name, size in re.findall(r"(\w+) = (\d+)", sizes)}
    assert numbers == {name: getattr(opcodes, name) for name in numbers}
    assert "LOST" in numbers


DOUBLING = "procedure P0; begin Inc(i) end;" + "".join(
    f"procedure P{n}; begin P{n - 1}; P{n - 1} end;" for n in range(1, 60)
)


@pytest.mark.parametrize(
    ("body", "declarations"),
    [
        ("while true do", ""),
        ("repeat until false", ""),
        ("for i := 1 to 2 do i := 1", ""),
        ("for i := 2 downto 1 do i := 2", ""),
        ("for i := 1 to 2 do begin j := TBorder(n, i); i := 1 end", ""),
        ("for y := 0 to 255 do", "var y: byte;"),
        ("L: goto L", "label L;"),
        ("L: try Say(a[i]) finally goto L end", "label L;"),
        ("P59", DOUBLING),
    ],
    ids=lambda text: text[:20],
)
def test_whatever_never_ends_passes_through_the_interpreter(body, declarations):
    run = Program(script(body, declarations), "t.trp").start(Listener().host)
    with pytest.raises(TooMuchWorkError), pace.allowing(1, "Stopped."):
        run.main()
