"""Random scripts that compile and end, and that use most of the language."""

from listening import script

DECLARED = """
type R = record u, v: integer; w: array [0..1] of integer; t: string; q: array of integer end;
var r1, r2: R; rs: array [1..3] of R; m: array [1..2] of array [0..2] of integer; y: byte;
    big: int64; dr: array of R; ticks, calls: integer; some: set of byte;
procedure Tick; begin Inc(ticks); if (ticks mod 6 = 0) or (ticks > 99) then Say(1 div 0) end;
procedure Calm; begin Say(i + 3 * j + 9 * n + a[1] + r1.u + rs[1].v); i := 1; j := 1 end;
function Bump: integer; begin Inc(j); SetLength(d, 2 + j and 1); Result := 2 end;
function Sum(k: integer): integer; var c: integer;
begin for c := 1 to k and 7 do Result := Result + TBorder(k, c) end;
"""
OWN = "var own, c: integer; mine: R; list: array of integer; label L;"
HEADINGS = [
    "function F(k: integer; var shared: integer; copied: R): integer;",
    "function G(k: integer; var shared: integer; copied: R): R;",
    "procedure H(k: integer; var shared: integer; var copied: R);",
]
START = """i := 1; j := 2; n := 3; x := 1.5; s := 'ab'; ticks := 0; calls := 0;
d := [1, 2, 0]; e := d;
SetLength(dr, 3); r1.q := [2, 1]; rs[1] := r1; rs[2].q := d;"""
REPORT = """Say(i); Say(j); Say(n); Say(x); Say(Length(s)); Say(r1.u); Say(rs[2].v); Say(a[2]);
Say(m[1][1]); Say(Length(e)); Say(dr[1].w[1]); Say(y);"""
BEFORE = """Inc(shared); Inc(calls); if calls > 5 then exit;
own := 1; list := [1, 2]; mine.q := list;"""
AFTER = "Calm; Say(own + 3 * shared + 9 * mine.u); own := 1;"
# For each kind of hole, what fills it at the deepest level, and what fills it above.
PATTERNS = {
    "whole": (
        "0|1|1|2|2|3|-1|2147483647|i|j|n|own|k|shared|y|PMe|Bump",
        "{cell}|{cell}|({whole} + {whole})|({whole} + {whole})|({whole} - {whole})|(-{whole})"
        "|({whole} * {whole})|({whole} div {whole})|({whole} mod 3)|({whole} and {whole})"
        "|({whole} shl {index})|(not {whole})|Sum({whole})|Noted({whole})|Trunc({real})"
        "|Round({real})|Length({items})|Length({text})|Pos({text}, {text})|Ord({test})"
        "|TContinent({whole})|TBorder({whole}, {index})|F({arguments})|integer(big * {whole})"
        "|Ord(s[{index}])|TDistance({whole}, {whole})|(j + Bump)|(d[j] - Bump)|F(1, own, mine)",
    ),
    "index": ("1|1|1|2|i|j|own|0", "1|2|({whole} and 1)|{whole}|Noted(1)"),
    "cell": (
        "i|j|n|own|shared|k",
        "a[{index}]|{items}[{index}]|m[{index}][{index}]|{record}.u|{record}.v|{record}.w[{index}]",
    ),
    "items": ("d|d|e|list", "d|e|{record}.q"),
    "record": ("r1|r2|mine|copied", "r1|mine|rs[{index}]|dr[{index}]"),
    "any_record": ("r1|copied", "{record}|{record}|G({arguments})"),
    "arguments": ("1, own, mine", "{whole}, {cell}, {record}"),
    "real": (
        "x|0.5|2.5|1e9",
        "({real} + {whole})|({whole} / {real})|({real} - {real})|Abs({real})",
    ),
    "text": (
        "s|'ab'|''|r1.t",
        "({text} + {text})|IntToStr({whole})|UpperCase({text})|Copy({text}, {index}, 2)|{record}.t",
    ),
    "test": (
        "b|true|(i < j)|(a[i] > 0)|(d[j] = 0)|(a[i] < 3)"
        "|((a[i] > 0) and (a[n] = 0))|((d[j] > 1) or (d[n] = d[j]))",
        "({test} and {test})|({test} or {test})|({test} and {test})|({test} xor {test})|not {test}"
        "|({whole} {order} {whole})|({cell} {order} {whole})|({whole} {order} {cell})"
        "|({real} {order} {whole})|({text} {order} {text})|({whole} in [1, 3])|(y in some)"
        "|TIsBordering({whole}, {whole})|TShortestPath({index}, 9, {cell}, {cell})",
    ),
    "order": ("=|<>|<|<=|>|>=",) * 2,
    "counter": ("i|j|own|c|c|shared",) * 2,
    "step": (
        "Say(own)|Inc(own)|Inc(shared)|Inc(y)|Say(mine.u)|Say(copied.v)|Say(c)",
        "Say({whole})|Say({real})|Tell({test})|{cell} := {whole}|{cell} := {whole}|Inc({cell})"
        "|{record} := {any_record}|{items} := {items}|{items} := [{whole}, {whole}]|e := a"
        "|SetLength({items}, {whole} and 3)|s := Copy({text}, 1, 9)|{record}.t := 'x'|b := {test}"
        "|x := {real}|y := {whole}|big := {whole}|s[{index}] := 'z'|some := some + [y]|m[1] := m[2]"
        "|H({arguments})|Sum({whole})|begin {step}; {step} end|begin {step}; {step}; {step} end"
        "|if {test} then begin {step} end else {step}|if {test} then {step}|if {test} then exit"
        "|case {whole} of 0, 2: begin {step} end; 3..9: begin {step} end; else {step} end"
        "|for {counter} := {index} to {whole} do {pass}|for {counter} := 3 downto {index} do {pass}"
        "|for c := 1 to TBordersCount(j) do begin own := TBorder(j, c); {pass} end"
        "|while {test} do {pass}|repeat {pass} until {test}"
        "|with {record} do begin {step}; Inc(u) end"
        "|with {any_record} do begin {step}; Say(v) end|try {step} except {step} end"
        "|try {step} finally Say(own) end|if {test} then begin Tick; goto L end",
    ),
    "pass": (
        "begin Tick; Say(c) end",
        "begin Tick; {step} end|begin Tick; try if {test} then break finally Say(7) end; {step} end"
        "|begin Tick; if {test} then continue; {step} end",
    ),
}


def filled(rng, name, depth):
    first, *holes = rng.choice(PATTERNS[name][depth > 0].split("|")).split("{")
    for hole in holes:
        inner, rest = hole.split("}")
        first += filled(rng, inner, depth - rng.choice([1, 1, 2])) + rest
    return first


def random_script(rng):
    routines = "".join(f"{heading} forward;" for heading in HEADINGS)
    for heading, result in zip(HEADINGS, ["Result := own", "Result := mine", ""], strict=True):
        steps = [f"try {filled(rng, 'step', 4)} except Say(0.5) end; {AFTER}" for _ in range(6)]
        steps.insert(rng.randrange(6), f"L: if {filled(rng, 'test', 1)} then Say(8);")
        body = f"{BEFORE} {' '.join(steps)} {result}"
        routines += f"{heading} {OWN} begin {body} end;"
    calls = ["Say(F(1, i, r1))", "r2 := G(2, a[1], rs[2])", "H(3, j, rs[1])"]
    main = "".join(f"{START} try {call} except Say(0.25) end; {REPORT}" for call in calls)
    return script(f"{main} {START} {rng.choice(calls)}", DECLARED + routines)
