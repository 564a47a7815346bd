"""Small TurboRisk scripts for tests."""

import warroom
from warroom.bots.pascal.board import numbering

FIRST_FREE = "for T := 42 downto 1 do if TOwner(T) = 0 then ToT := T;"
FIRST_FRONT = "for T := 42 downto 1 do if TIsFront(T) then ToT := T;"
ANY_WEAKER = (
    "for T := 1 to 42 do if TIsFront(T) then if TWeakestFront(T, E, A) then "
    "if TArmies(T) > A + 1 then begin FromT := T; ToT := E; end;"
)
ALL_IN = "Armies := TArmies(FromT) - 1;"
LINES = {"assignment": 2, "placement": 3, "attack": 4, "occupation": 5, "fortification": 6}


def script(
    assignment=FIRST_FREE,
    placement=FIRST_FRONT,
    attack=ANY_WEAKER,
    occupation=ALL_IN,
    fortification="",
    main="",
):
    """Each procedure has one line, as in `LINES`."""
    own = "var T, E, A: integer; begin"
    return f"""var G, X, Y, Z, W: integer; S: string; List: array [1..3] of integer;
procedure Assignment(var ToT: integer); {own} {assignment} end;
procedure Placement(var ToT: integer); {own} {placement} end;
procedure Attack(var FromT, ToT: integer); {own} {attack} end;
procedure Occupation(FromT, ToT: integer; var Armies: integer); {own} {occupation} end;
procedure Fortification(var FromT, ToT, Armies: integer); {own} {fortification} end;
begin {main} end.
"""


def lands(view):
    """The territories by TurboRisk's numbers."""
    places = numbering(view.map).places
    return {t: view.territories[places[t]] for t in range(1, 43)}


def game_on(holdings, rest=("Bob", 1), rules="turborisk", map="turborisk", **more):
    """The start of the turn of "me", in seat 0. `holdings` are by the territories' names."""
    board = dict(holdings)
    board |= {name: rest for name in warroom.load_map(map).territories if name not in board}
    position = warroom.load_position(board, rules=rules, map=map, to_move="me", **more)
    return position.game(seed=1)
