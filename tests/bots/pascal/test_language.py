"""Each rule of the language, compiled with and without short cuts."""
# Each rule reads best on one line.
# ruff: noqa: E501

import random
import re
import traceback

import pytest
from listening import REST, Listener, ran, script

from warroom import InputError
from warroom.bots.pascal.program import Program

RANGE, ZERO = "an index is out of range", "division by zero"
POINT = "type P = record x, y: integer; end; var p1, p2: P; ps: array [0..1] of P;"
SWAP = "procedure Two(var u, v: integer); begin u := 1; v := v + 1; Say(u); end;"
WIDE = "type W = array [1..300000] of byte; function F: W; begin end;"
COLOURS = "type C = (red, green, blue); Cs = set of C; var c1: C; some: Cs;"

RULES = {
    "zeros": ("Say(i); Say(x); Tell(b); Say(Length(s)); Say(a[2]); Say(Length(d))", [0] * 6),
    "case of names": ("N := 2; sAy(n)", [2]),
    "comments": ("{ (* } Say(1); (* { *) Say(2); // {\n Say(3)", [1, 2, 3]),
    "directives": (
        "{$DEFINE A} {$IFDEF a} Say(1); {$ELSE} Say(2) ? {$ENDIF} {$IFNDEF A} Say(3) {$ENDIF}",
        [1],
    ),
    "strings": (
        "s := 'it''s' + #13'x'; Say(Length(s)); Say(Ord(s[3])); Say(Ord(s[5])); Say(Ord(s[0]))",
        [6, 39, 13, RANGE],
    ),
    "string functions": (
        "Say(Pos('b', 'abc')); Say(Pos('z', 'abc')); Tell(LowerCase('AÉ') = 'aÉ');"
        "Tell(UpperCase(Trim(' a ')) + Copy('hello', 2, 3) + IntToStr(-4) + Chr(65) = 'Aell-4A');"
        "Tell(FloatToStr(2.5) + FloatToStr(3) = '2.53'); s := 'abc'; s[2] := 'X'; Tell(s = 'aXc')",
        [2, 0, 1, 1, 1, 1],
    ),
    "precedence": (
        "Say(2 + 3 * 4); Say(1 or 2 and 4); Say(-2 shl 1 + 1); Say(not 5); Say(6 xor 3)",
        [14, 1, -3, -6, 5],
    ),
    "shifts": ("Say(1 shl 31); i := -8; Say(i shr 1); Say($FF)", [-(2**31), 2**31 - 4, 255]),
    "division": (
        "Say(7 / 2); Say(-7 div 2); Say(7 div -2); Say(-7 mod 2); Say(7 mod -2); Say(7 div 2)",
        [3.5, -3, -3, -1, 1, 3],
    ),
    "wrapping": (
        "i := 2147483647; Say(i + 1); Say(i * i); Say(-i - 2); Say((i + 1) / 2); Tell(i + 1 < 0);"
        "Say(Trunc(-1e10) + 5)",
        [-(2**31), 1, 2**31 - 1, -(2**30), 1, -1410065403],
    ),
    "rounding": (
        "Say(Round(2.5)); Say(Round(3.5)); Say(Trunc(-2.7)); Say(Int(2.7)); Say(Abs(-3))",
        [2, 4, -2, 2, 3],
    ),
    "functions of reals": (
        "Say(Sqrt(9)); Say(Sin(0)); Say(Cos(Pi)); Say(double(3))",
        [3, 0, -1, 3],
    ),
    "whole zero": ("Say(1 div i)", [ZERO]),
    "real zero": ("Say(1.5 / x)", [ZERO]),
    "real overflow": ("x := 1e200; x := x * x; Say(1)", ["a real number is too large"]),
    "root": ("Say(Sqrt(-1))", ["a function is given a value that it cannot take"]),
    "read below": ("Say(a[0])", [RANGE]),
    "write above": ("for i := 1 to 4 do a[i] := Noted(i)", [1, 2, 3, 4, RANGE]),
    "negative index": ("SetArrayLength(d, 2); d[-1] := 1", [RANGE]),
    "and evaluates both": (
        "b := false and (Noted(1) = 1); b := true or (URandom(0) > 0); Say(URandom(0))",
        [1, 2],
    ),
    "a guarded index fails": ("i := 4; if (i <= 3) and (a[i] > 0) then Say(1)", [RANGE]),
    "operands go left to right": ("i := Noted(1) + Noted(2) * Noted(3)", [1, 2, 3]),
    "host arguments go right to left": ("Say(TBorder(Noted(1), Noted(2)))", [2, 1, 4]),
    "after a for": (
        "for i := 1 to 3 do; Say(i); for i := 5 to 3 do; Say(i); for i := 3 downto 1 do; Say(i);"
        "for i := 1 to 9 do if i = 4 then break; Say(i)",
        [4, 5, 0, 4],
    ),
    "the limit is read again": ("n := 2; for i := 1 to n do begin Say(i); n := 3; end", [1, 2, 3]),
    "the counter may be assigned": ("for i := 1 to 5 do begin Say(i); i := i + 1; end", [1, 3, 5]),
    "continue": (
        "for i := 1 to 3 do begin j := i; i := j; if i = 2 then continue; Say(i); end;"
        "repeat n := n + 1; continue; until n = 2; Say(n); while n < 4 do begin Inc(n); continue end",
        [1, 3, 2],
    ),
    "case": (
        "for i := 1 to 5 do case Noted(i) of 1, 2: Say(10); 3..4: ; else Say(20); end;"
        "case 'b' of 'a': Say(0); 'b': Say(30) end",
        [1, 10, 2, 10, 3, 4, 5, 20, 30],
    ),
    "missing semicolons": ("i := 1 Say(i) begin Say(2) end Say(3)", [1, 2, 3]),
    "exit": ("for i := 1 to 3 do begin Say(i); exit; end; Say(9)", [1]),
    "dynamic arrays are shared": (
        "SetArrayLength(d, 2); e := d; e[0] := 7; Say(d[0]); SetLength(e, 3); e[0] := 8;"
        "Say(d[0]); Say(e[2]); Say(GetArrayLength(e)); Say(Low(e)); Say(High(e)); Say(High(a))",
        [7, 7, 0, 3, 0, 2, 3],
    ),
    "array literals": ("d := [4, 5]; Say(d[1]); a := [1, 2, 3]; Say(a[3]); d := []", [5, 3]),
    "in": ("Tell(2 in [1, 2]); Tell(i in [1, 2]); Tell('a' in ['a'])", [1, 0, 1]),
    "try": (
        "try Say(a[i]) except Say(1) end; try try Say(1 div i) finally Say(2) end except Say(3) end;"
        "try exit finally Say(4) end",
        [1, 2, 3, 4],
    ),
    "walking a list of the host": (
        "for i := 0 to 1 do begin for j := 1 to TBordersCount(i) do begin Say(TBorder(i, j)); Say(TBorder(j, j)) end; Say(j) end; for j := 1 to TBordersCount(i) do begin Say(TBorder(i, j)); i := PMe end",
        [1, 2, 2, 4, 3, 37, 6, 4, 1, 5, 6, 20],
    ),
    "an item read twice": (
        "i := 3; Tell((a[i] = 1) and (a[i] = 1)); Tell((a[i] = 1) and (a[i + 1] = 1))",
        [0, RANGE],
    ),
    "an index is worked out once": (
        "Inc(a[Noted(1)]); Dec(a[Trunc(URandom(0)) + 1]); Say(a[1]); Say(a[2])",
        [1, 1, -1],
    ),
    "finally comes before a loop goes on": (
        "repeat try continue finally Inc(n) end until n = 2; Say(n);"
        "for i := 1 to 2 do try n := i; i := n; continue finally Say(i) end",
        [2, 1, 2],
    ),
    "until lies outside a try in the body": (
        "repeat try continue except Say(1); break end until a[0] = 0",
        [RANGE],
    ),
    "a limit that fails": ("try for i := 5 to 1 div n do; except Say(i) end", [5]),
    "overflow under a sign or in a divisor": (
        "x := 1e200; try Say(-(x * x)) except Say(1) end; try Say(1 / (x * x)) except Say(2) end",
        [1, 2],
    ),
    "an operand keeps its value": (
        "SetLength(d, 1); n := 5; if TStrongestFront(1, n, i) then Say(Ord(n = 0)); n := 5; Say(n + Ord(TStrongestFront(1, n, i)))",
        [1, 6],
    ),
    "rounding large reals": (
        "Say(Round(-2.5)); Say(Round(4503599627370495.5)); Say(Trunc(1e300)); Say(Trunc(-1.2345678e18))",
        [-2, 0, 0, (2**31 - 1234567800000000000) % 2**32 - 2**31],
    ),
    "the history is empty at first": (
        "Say(HCount); Say(AK_ELIMINATION + AF_TO_AFTER); Say(HGet(1, AF_KIND))",
        [0, 24, RANGE],
    ),
    "debugging does nothing": ("ULogOn; ULog(IntToStr(Noted(1))); Say(UDialog('a', 'b'))", [1, 0]),
}
DECLARED = {
    "locals start at zero": ("Say(F); Say(F())", [1, 1], "function F: integer; var k: integer; begin Inc(k); Result := Result + k; end;"),
    "a name hides a built-in one": ("Say(Round(2))", [9], "function Round(v: integer): integer; begin Result := 9; end;"),
    "arguments go right to left": ("G(Noted(1), Noted(2))", [2, 1, 1], "procedure G(u, v: integer); begin Say(u); end;"),
    "recursion": ("Say(F(10))", [3628800], "function F(k: integer): integer; begin if k = 0 then Result := 1 else Result := k * F(k - 1); end;"),
    "a function that loops sees changes": ("Say(F(2)); n := 1; Say(F(2)); Say(G(2)); Say(G(3))", [0, 2, 2, 3], "function F(k: integer): integer; var m: integer; begin for m := 1 to k do Result := Result + n end; function G(k: integer): integer; var m: integer; begin for m := 1 to k do Inc(Result) end;"),
    "recursion and var parameters": ("R(3, i); Say(i)", [1, 2, 3, 4], "procedure R(k: integer; var v: integer); var own: array [1..2] of integer; begin if k > 0 then begin R(k - 1, own[2]); Say(own[2]) end; v := own[2] + 1 end;"),
    "recursion and records": ("with F(3) do begin p1 := F(1); Say(x); Say(y) end", [6, 3], POINT + "function F(k: integer): P; begin Result.y := k; if k > 0 then Result.x := F(k - 1).x + k end;"),
    "an error unwinds recursion": ("R(0)", [1, 0], "procedure R(k: integer); begin if k = 4 then Say(1 div 0); if k = 1 then try R(2) except end else R(k + 1); Say(k) end;"),
    "a routine among its own arguments": ("Say(F(F(1, 2), F(3, 4)))", [154], "function F(u, v: integer): integer; begin Result := 10 * u + v end;"),
    "goto into a with": ("G", ["a goto has jumped into a with"], POINT + "procedure G; label L; begin goto L; with p1 do begin L: x := 1 end end;"),
    "strings outlast a sweep": ("z[2] := 'a' + Chr(98); SetLength(s, 9000); for i := 1 to 300 do z[1] := s + IntToStr(i); Tell(z[2] = 'ab'); Tell(LowerCase('AB') = z[2])", [1, 1], "var z: array [1..2] of string;"),
    "an idle routine's arguments still run": ("Idle(IntToStr(Noted(1)) + IntToStr(Noted(2)), Noted(3)); Idle(s + IntToStr(a[i]), 0)", [3, 1, 2, RANGE], "procedure Idle(t: string; k: integer); begin if b then ULog(t) end;"),
    "forward": ("A1(3)", [3, 2, 1], "procedure B1(k: integer); forward; procedure A1(k: integer); begin if k > 0 then B1(k); end; procedure B1(k: integer); begin Say(k); A1(k - 1); end;"),
    "var parameters are references": ("Two(i, i); Two(a[1], a[2]); Say(a[2])", [2, 1, 1], SWAP),
    "a routine may assign the counter": ("for i := 1 to 3 do begin Say(a[i]); Far; end; Say(i)", [0, 8], "procedure Far; begin i := 7; end;"),
    "so may a reference": ("Loop(i)", [0, 8], "procedure Loop(var r: integer); begin for i := 1 to 3 do begin Say(a[i]); r := 7; end; Say(i); end;"),
    "a local can be passed on": ("L", [1, 1], SWAP + "procedure L; var u, v: integer; begin Two(u, v); Say(v); end;"),
    "a var array can be resized": ("Grow(d); Say(Length(d))", [4], "procedure Grow(var v: array of integer); begin SetArrayLength(v, 4); end;"),
    "a value array is shared": ("d := [1]; Put(d); Say(d[0])", [5], "procedure Put(v: array of integer); begin v[0] := 5; end;"),
    "records are copied": ("p1.x := 1; p2 := p1; ps[0] := p1; Put(p1); p1.x := 2; Say(p2.x); Say(ps[0].x); Say(ps[1].x); Say(p1.y)", [1, 1, 0, 0], POINT + "procedure Put(v: P); begin v.y := 5; end;"),
    "with": ("with ps[i] do begin i := 1; x := 4; ps[0] := ps[0]; y := x; end; Say(ps[0].y); Say(x)", [4, 0], POINT),
    "nested arrays": ("m[1][2] := 3; Say(m[2][2]); SetLength(q, 2); SetLength(q[0], 1); Say(Length(q[1])); Say(m[1][3])", [0, 0, RANGE], "var m: array [1..2] of array [1..2] of integer; q: array of array of integer;"),
    "constants": ("Say(High(z)); Say(Half); Tell(Name = 'ab')", [7, 1.5, 1], "const Size = 2 * 3; Half = Size / 4; Name = 'a' + 'b'; var z: array [-1..Size + 1] of char;"),
    "enumerations and sets": ("some := [red] + some; some := some + [blue] - [red]; for c1 := red to High(C) do Tell(c1 in some); Say(Ord(blue)); Tell(some = [blue])", [0, 0, 1, 2, 1], COLOURS),
    "other numbers": ("y := 255; Inc(y); Say(y); w := 2147483647; Say(w + 1); f := 0.1; Tell(f = 0.1); g := 0.1; Tell(g = 0.1); Dec(y); Say(y)", [0, 2**31, 0, 1, 255], "var y: byte; w: int64; f: single; g: extended;"),
    "an unused var parameter": ("Say(F(i))", [2], "function F(var k: integer): integer; var m: integer; begin for m := 1 to 2 do Inc(Result) end;"),
    "a target is found once": ("SetLength(q[Noted(1)], 1); q[1][0] := 'ab'; q[1][Noted(0)][2] := 'c'; Tell(q[1][0] = 'ac')", [1, 0, 1], "var q: array [1..2] of array of string;"),
    "an index that recurses is worked out once": ("Say(F(1))", [1, 0, 0], "function F(k: integer): integer; begin Say(k); if k = 1 then Inc(a[F(0) + 1]) end;"),
    "a small counter wraps": ("for y := 1 downto 0 do begin Say(y); if y > 1 then break end", [1, 0, 255], "var y: byte;"),
    "a record is copied in its turn": ("G(F, p1)", [0], POINT + "function F: integer; begin p1.x := 1 end; procedure G(k: integer; v: P); begin Say(v.x) end;"),
    "with two records": ("with p1, o do begin x := 1; y := 2 end; Say(p1.x); Say(p1.y); Say(o.y)", [1, 0, 2], POINT + "o: record y: byte end;"),
    "an enumeration as an index": ("for c1 := red to blue do z[c1] := Ord(c1); Say(z[blue]); Tell(green in Warm); Say(z[c1])", [2, 0, RANGE], COLOURS + "z: array [red..blue] of byte; const Warm = Cs([red]);"),
    "goto through a finally": ("G", [1, 3], "procedure G; label L; begin try goto L finally Say(1) end; Say(2); L: Say(3) end;"),
    "goto forward": ("G", [1, 3], "procedure G; label L; begin for i := 1 to 3 do begin Say(i); goto L; end; Say(2); L: Say(3); end;"),
    "goto back into an if": ("G", [1, 2, 3, 2, 3], "procedure G; label L; begin if n > 0 then Say(9) else if Noted(1) = 1 then begin n := 1; L: Say(2); end else Say(8); Say(3); Inc(n); if n < 3 then goto L; end;"),
    "goto inside a loop": ("G", [1, 11, 12, 3, 13], "procedure G; label L; begin for i := 1 to 3 do begin if i = 2 then goto L; Say(i); L: Say(10 + i); end; end;"),
}  # fmt: skip


@pytest.mark.parametrize("rule", [*RULES, *DECLARED])
def test_rule(rule):
    body, said, *declarations = (RULES | DECLARED)[rule]
    assert ran(script(body, *declarations)) == said


def test_a_program_line_and_text_after_the_end():
    assert ran("program Mine; " + script("Say(1)") + " 'anything ? {") == [1]


def test_an_error_leaves_the_answer_and_the_globals_as_they_stand():
    attack = "begin A := n;\n Inc(n); Set2(B);\n A := 1 div 0; A := 9 end"
    text = "procedure Set2(var v: integer); begin v := 2 end; var n: integer;"
    text += REST.replace("B: integer); begin end", f"B: integer); {attack}") + "begin end."
    run = Program(text, "t.trp").start(Listener().host)
    assert run.call("attack", 0, 0) == ([0, 2], (6, ZERO))
    assert run.call("attack", 0, 0)[0] == [1, 2]
    run.zero_globals()
    assert run.call("attack", 0, 0)[0] == [0, 2]


@pytest.mark.parametrize(
    ("body", "declarations", "cause"),
    [
        ("i := 4 / 2", "", "Expected integer, but found double"),
        ("i := Abs(1)", "", "Expected integer, but found double"),
        ("if i then", "", "Expected boolean"),
        ("", "var r: real;", "Use double"),
        ("i := Random(3)", "", "Unknown name 'Random'"),
        ("i := Sqr(3)", "", "Unknown name"),
        ("i := MaxInt", "", "Unknown name"),
        ("{$R+}", "", "directive"),
        ("", "procedure P; const K = 1; begin end;", "cannot have a const"),
        ("", "procedure P; procedure Q; begin end; begin end;", "cannot have a procedure"),
        ("", "function F: integer; begin F := 1; end;", "through Result"),
        ("exit(1)", "", "takes 0 arguments"),
        ("Inc(i, 2)", "", "takes 1 argument"),
        ("i := a[1, 2]", "", r"a\[i\]\[j\]"),
        ("Two(i, x)", SWAP, "exactly the type integer"),
        ("Two(i, 3)", SWAP, "A variable is needed"),
        ("if b then i := 1 i := 2", "", "Expected ';'"),
        ("case i of 1: ; else i := 1; i := 2 end", "", "Expected 'end'"),
        ("b := i in [1..3]", "", r"Expected '\]'"),
        ("break", "", "not inside a loop"),
        ("goto L", "label L;", "marks no statement"),
        ("", "var i: integer;", "declared twice"),
        ("", "procedure P; forward;", "has no body"),
        ("s := 'open", "", "never ends"),
        ("", "const K = 1 div 0;", "division by zero"),
        ("", "const K = i;", "A constant is needed"),
        ("", "var z: array [1..2000] of array [1..2000] of byte;", "limit of 1,000,000"),
        ("i := " + "(" * 500 + "1" + ")" * 500, "", "limit of 80 levels"),
        ("begin " * 500, "", "limit of 80 levels"),
        ("i := 1" + " + i" * 500, "", "limit of 150"),
        ("", "var z: array [5000000000..5000000001] of byte;", "must begin within"),
        ("s := '" + "a" * 100_001 + "'", "", "limit of 100,000 characters"),
        (
            "",
            f"const K = '{'a' * 99_999}';" + "".join(f"K{n} = K + 'b';" for n in range(10)),
            "limit of 1,000,000",
        ),
        ("", "".join(f"procedure P{n}; begin end;" for n in range(2000)), "limit of 2,000"),
        ("{$IFDEF A} (* (*", "", "comment never ends"),
        (";" * 200_000, "", "limit of 200,000"),
        ("try " * 70 + "exit;" * 10_000 + " finally end" * 70, "", "limit of 4,000,000"),
        ("i := F[1]" + " + F[1]" * 50, WIDE, "limit of 10,000,000"),
        ("case a of end", "", "cannot choose by array"),
        ("d := High([1])", "", "High cannot take a list"),
        ("i := " + "9" * 5000, "", "too large"),
    ],
    ids=lambda text: text[:20],
)
def test_what_does_not_compile_gets_its_file_line_and_cause(body, declarations, cause):
    with pytest.raises(InputError, match=rf"^t\.trp, line 3: .*{cause}"):
        Program("\n\n" + script(body, declarations), "t.trp")


def test_the_five_procedures_are_needed():
    with pytest.raises(InputError, match="lacks procedure Placement"):
        Program(script("").replace("Placement", "Place"), "t.trp")
    with pytest.raises(InputError, match=r"must be declared as procedure Attack\(var"):
        Program(script("").replace("Attack(var", "Attack("), "t.trp")


@pytest.mark.parametrize(
    ("body", "declarations", "cause"),
    [
        ("P", "procedure P; begin P; end;", "limit of 500 calls"),
        ("SetArrayLength(d, 2000000)", "", "from 0 to 1,000,000"),
        ("SetArrayLength(d, -1)", "", "from 0 to 1,000,000"),
        (
            "SetLength(d, 100); while true do begin e := d; SetLength(e, 99) end",
            "",
            "10,000,000 values in a turn",
        ),
        (
            "SetLength(s, 99000); SetLength(q, 9000); for i := 0 to 8999 do q[i] := s + IntToStr(i)",
            "var q: array of string;",
            "hold over 100,000,000",
        ),
        ("s := 'ab'; while true do s := s + s", "", "limit of 100,000 characters"),
        ("s := 'ab'; SetLength(s, 2000000000)", "", "limit of 100,000 characters"),
        ("for i := 1 to 999 do SetLength(d, 90000 + i)", "", "10,000,000 values in a turn"),
        (
            "SetLength(s, 99999); for i := 1 to 20000 do if Copy(s, 2, 99999) = '' then",
            "",
            "10,000,000 values in a turn",
        ),
    ],
)
def test_limits_at_run_time(body, declarations, cause):
    assert cause in ran(script(body, declarations))[0]


def test_sizes_within_the_limits_work():
    chain = " else ".join(f"if i = {n} then Say({n})" for n in range(300))
    deep = "for i := 1 to 1 do begin if true then begin " * 17 + "Say(1)" + " end end" * 17
    recursive = "function F(k: integer): integer; begin if k > 0 then Result := F(k - 1) + 1 end;"
    body = f"i := 299; {chain}; {deep}; n := 1; Say(0{' + n' * 140}); Say(F(499))"
    assert ran(script(body, recursive)) == [299, 1, 140, 499]


def test_a_case_may_have_any_number_of_branches():
    branches = "".join(f"{n}: Say({n});" for n in range(1200))
    body = f"for i := 0 to 2 do case i * 600 of {branches} else Say(-1) end"
    assert ran(script(body)) == [0, 600, -1]


def test_a_long_constant_is_not_written_out_at_each_use():
    text = script("s := K;" * 20 + "Say(Length(s))", f"const K = '{'a' * 5000}';")
    assert ran(text) == [5000]
    assert sum(kind == "string" for _, kind, _ in Program(text, "t.trp").image.constants) == 1


def test_a_procedure_that_loops_may_leave_its_answer_alone():
    idle = "var k: integer; begin for k := 1 to 2 do end"
    run = Program(REST.replace("begin end", idle) + "begin end.", "t.trp").start(Listener().host)
    assert run.call("attack", 0, 0) == ([0, 0], None)


@pytest.mark.parametrize("handler", ["except", "finally exit"])
def test_an_interruption_gets_through_with_the_scripts_own_line(handler):
    class Stopping(Listener):
        def random(self):
            raise KeyboardInterrupt

    program = Program(script(f"\n\ntry x := URandom(1) {handler} end"), "t.trp")
    with pytest.raises(KeyboardInterrupt) as caught:
        program.start(Stopping().host).main()
    assert ("t.trp", 3) in [(f.filename, f.lineno) for f in traceback.extract_tb(caught.tb)]


def test_mangled_scripts_compile_or_are_refused():
    rng = random.Random(12)
    sources = [script(body, *more) for body, _, *more in (RULES | DECLARED).values()]
    sources = [re.findall(r"\w+|:=|\.\.|\n|\S", source) for source in sources]
    words = [word for source in sources for word in source[-60:]] + ["\0", "é", "1e999", "#", "$"]
    compiled = 0
    for _ in range(1500):
        source = list(rng.choice(sources))
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(source)) if rng.random() < 0.3 else -rng.randint(3, 40)
            source[at : at + rng.randint(0, 1)] = rng.sample(words, rng.randint(0, 1))
        try:
            Program(" ".join(source), "t.trp")
            compiled += 1
        except InputError as error:
            assert re.match(r"t\.trp, line \d+: ", str(error))
            assert "too deeply" not in str(error), source
    assert 100 < compiled < 1000


def wrapped(number):
    return (number + 2**31) % 2**32 - 2**31


def random_sum(rng, values, depth):
    """An expression and its value, worked out a step at a time. None stands for an error."""
    if not depth:
        name = rng.choice([*values, 0, 1, 3, 46341, 2**31 - 1])
        return str(name), values.get(name, name)
    (left, a), (right, b) = (random_sum(rng, values, rng.randrange(depth)) for _ in range(2))
    op = rng.choice(["+", "-", "*", "div", "mod", "and", "or", "xor", "shl", "shr", "[]"])
    text = f"a[{left}]" if op == "[]" else f"({left} {op} {right})"
    if op == "[]":
        return text, {1: -5, 2: 2, 3: 2**31 - 1}.get(a)
    if a is None or b is None or (op in ("div", "mod") and not b):
        return text, None
    whole = b and abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
    results = {"+": a + b, "-": a - b, "*": a * b, "div": whole, "mod": a - b * whole}
    results |= {"and": a & b, "or": a | b, "xor": a ^ b, "shl": a << b % 32}
    return text, wrapped((results | {"shr": a % 2**32 >> b % 32})[op])


def test_random_sums_agree_with_32_bit_arithmetic():
    rng = random.Random(3)
    for _ in range(25):
        n, body, said = rng.choice([-(2**31), -7, 2, 2**31 - 1]), "", []
        for _ in range(12):
            seed = rng.random()
            sums = [random_sum(random.Random(seed), {"i": i, "n": n}, 4) for i in range(-1, 4)]
            body += f"for i := -1 to 3 do try Say({sums[0][0]}) except Say(0.5) end;"
            said += [0.5 if value is None else value for _, value in sums]
        assert ran(script(f"a := [-5, 2, 2147483647]; n := {n}; {body}")) == said
