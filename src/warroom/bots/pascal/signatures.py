"""The routines that a script may call without declaring them."""

import re

HOST = """
function TName(T: integer): string; function PName(P: integer): string;
function PProgram(P: integer): string;
function TOwner(T: integer): integer; function TArmies(T: integer): integer;
function TContinent(T: integer): integer; function TBordersCount(T: integer): integer;
function TBorder(T, N: integer): integer; function TIsBordering(A, B: integer): boolean;
function TIsMine(T: integer): boolean; function TIsFront(T: integer): boolean;
function TIsEntry(T: integer): boolean; function TFrontsCount(T: integer): integer;
function TFront(T, N: integer): integer; function TPressure(T: integer): integer;
function TStrongestFront(T: integer; var Enemy, Armies: integer): boolean;
function TWeakestFront(T: integer; var Enemy, Armies: integer): boolean;
function TDistance(A, B: integer): integer; function TPathToFront(T: integer): integer;
function TShortestPath(A, B: integer; var Next, Steps: integer): boolean;
function TWeakestPath(A, B: integer; var Next, Steps, Armies: integer): boolean;
function PMe: integer; function PHuman(P: integer): boolean;
function PActive(P: integer): boolean; function PAlive(P: integer): boolean;
function PArmiesCount(P: integer): integer; function PTerritoriesCount(P: integer): integer;
function PCardCount(P: integer): integer; function PNewArmies(P: integer): integer;
function PCardTurnInValue(P: integer): integer;
function COwner(C: integer): integer; function CBonus(C: integer): integer;
function CTerritoriesCount(C: integer): integer; function CTerritory(C, N: integer): integer;
function CEntriesCount(C: integer): integer; function CEntry(C, N: integer): integer;
function CBordersCount(C: integer): integer; function CBorder(C, N: integer): integer;
function CAnalysis(C: integer; var Lands, Armies, TheirLands, TheirArmies: integer): boolean;
function CLeader(C: integer; var P, Lands, Armies: integer): boolean;
function SConquest: boolean; function SCardsBasedOnCombo: boolean;
function SPlayersCount: integer; function SAlivePlayersCount: integer;
procedure UBufferSet(N: integer; Value: double); function UBufferGet(N: integer): double;
function URandom(Range: integer): double; procedure UAbortGame;
function HCount: integer; function HGet(Index, Field: integer): integer;
"""

DEBUGGING = """
procedure UMessage(M: string); procedure UMessageOn; procedure UMessageOff;
procedure ULog(M: string); procedure ULogOn; procedure ULogOff;
procedure UTakeSnapshot(M: string); procedure USnapShotOn; procedure USnapShotOff;
function UDialog(M, Buttons: string): integer; procedure UDialogOn; procedure UDialogOff;
"""
"""These do nothing, as in TurboRisk when they are switched off."""

LANGUAGE = """
function Trunc(X: double): integer; function Round(X: double): integer;
function Abs(X: double): double; function Int(X: double): double; function Sqrt(X: double): double;
function Sin(X: double): double; function Cos(X: double): double; function Pi: double;
function IntToStr(N: int64): string; function FloatToStr(X: double): string;
function StrToInt(S: string): integer; function Chr(N: byte): char;
function Pos(Part, Whole: string): integer; function Copy(S: string; From, Count: integer): string;
function LowerCase(S: string): string; function UpperCase(S: string): string;
function Trim(S: string): string;
"""
"""`operations` has them under the same names."""

HOST_NAMES, DEBUGGING_NAMES = (
    frozenset(re.findall(r"(?:function|procedure) (\w+)", text)) for text in (HOST, DEBUGGING)
)
CHANGEABLE = frozenset({"UBufferGet", "URandom"})
"""Only these can answer the same question differently during one call into the script."""
WITH_EFFECTS = frozenset({"UBufferSet", "URandom", "UAbortGame"})
FALLIBLE = frozenset({"Sqrt", "StrToInt", "HGet"})

SMALL_RESULTS = frozenset(
    {
        *("TOwner", "TContinent", "TBordersCount", "TBorder", "TFrontsCount", "TFront", "PMe"),
        *("TDistance", "TPathToFront", "PTerritoriesCount", "COwner", "CTerritoriesCount"),
        *("CTerritory", "CEntriesCount", "CEntry", "CBordersCount", "CBorder", "SPlayersCount"),
        "SAlivePlayersCount",
    }
)
"""These give -1 to 42, so a loop that counts up to one stays within an array by territory."""

PROCEDURES = {
    "assignment": "Assignment(var ToTerritory: integer)",
    "placement": "Placement(var ToTerritory: integer)",
    "attack": "Attack(var FromTerritory, ToTerritory: integer)",
    "occupation": "Occupation(FromTerritory, ToTerritory: integer; var Armies: integer)",
    "fortification": "Fortification(var FromTerritory, ToTerritory, Armies: integer)",
}
"""Those that every script must have."""
