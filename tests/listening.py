"""Running a few lines of Pascal, and hearing what they say."""

from functools import cache

from warroom import Game
from warroom.bots.pascal.host import Host
from warroom.bots.pascal.program import Program

REST = """
procedure Assignment(var T: integer); begin end;
procedure Placement(var T: integer); begin end;
procedure Attack(var A, B: integer); begin end;
procedure Occupation(A, B: integer; var N: integer); begin end;
procedure Fortification(var A, B, N: integer); begin end;
"""
USUAL = """
var i, j, n: integer; x: double; b: boolean; s: string; a: array [1..3] of integer;
    d, e: array of integer;
procedure Say(v: double); begin UBufferSet(1, v); UBufferSet(2, 1); URandom(0); end;
procedure Tell(v: boolean); begin if v then Say(1) else Say(0); end;
function Noted(v: integer): integer; begin Say(v); Result := v; end;
"""


@cache
def third_seat():
    return Game(3, rules="turborisk", map="turborisk", seed=1).view(2)


class Listener:
    """`Say` draws a random number to be heard. Other random numbers count up from 1."""

    def __init__(self):
        self.said, self.drawn = [], 0
        self.host = Host(_ViewWith(self))

    def random(self):
        if self.host.UBufferGet(2):
            self.host.UBufferSet(2, 0)
            self.said.append(self.host.UBufferGet(1))
            return 0.0
        self.drawn += 1
        return float(self.drawn)


class _ViewWith:
    def __init__(self, random):
        self.random = random

    def __getattr__(self, name):
        return getattr(third_seat(), name)


def script(body, declarations=""):
    """The body is on line 1, however long the declarations are."""
    return " ".join(f"{USUAL} {declarations} {REST}".split()) + f" begin {body} end."


def ran(text):
    """What the main block says, then the cause of any error."""
    results = []
    for plain in (False, True):
        listener = Listener()
        error = Program(text, "t.trp", plain).start(listener.host).main()
        results.append(listener.said + ([error.cause] if error else []))
    assert results[0] == results[1], text
    return results[0]
