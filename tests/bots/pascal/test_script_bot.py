"""What a script is asked and when, and what becomes of its answers."""

from dataclasses import replace
from itertools import combinations, combinations_with_replacement

import pytest
from trp import FIRST_FREE, FIRST_FRONT, LINES, game_on, script

import warroom
from warroom import Attack, EndTurn, Fortify, Game, InputError, Occupy, Pass, Place, Trade
from warroom.bots.pascal.bot import script_bot

HOME = {"Alaska": ("me", 30), "Alberta": ("me", 1), "Argentina": ("me", 1)}


def bot(**bodies):
    return script_bot(script(**bodies), "Mine.trp")


def one_turn(game, **bodies):
    game.run([bot(**bodies), *[None] * (len(game.players) - 1)], 1)
    assert not game.faults
    return [event.move for event in game.history]


def slips(game):
    return [(slip.line, slip.cause, slip.times) for slip in game.slips]


def buffers(instance, view, *numbers):
    return [instance._coder(view)._host.UBufferGet(n) for n in numbers]


def changed(name="turborisk", **options):
    rules = warroom.load_rules(name)
    return replace(rules, game=replace(rules.game, **options))


def test_one_army_and_one_roll_at_a_time():
    moves = one_turn(
        game_on(HOME),
        placement="ToT := 1; if PNewArmies(PMe) = 1 then ToT := 4;",
        attack="if not SConquest then begin FromT := 1; ToT := 37; end;",
        occupation="if (FromT = 1) and (ToT = 37) and (TArmies(ToT) = 3) then Armies := 5;",
        fortification="FromT := 1; ToT := 4; Armies := 2;",
    )
    assert moves[:3] == [Place("Alaska", 1), Place("Alaska", 1), Place("Alberta", 1)]
    assert set(moves[3:-2]) == {Attack("Alaska", "Kamchatka", once=True)}
    assert moves[-2:] == [Occupy(8), Fortify("Alaska", "Alberta", 2)]


@pytest.mark.parametrize(
    ("procedure", "answer", "cause"),
    [
        ("attack", "FromT := 2; ToT := 3;", "starts from no territory of its own"),
        ("attack", "FromT := 43; ToT := 3;", "starts from no territory of its own"),
        ("attack", "FromT := 13; ToT := 12;", "starts from a territory with one army"),
        ("attack", "FromT := 1; ToT := 4;", "aims at no enemy neighbour"),
        ("attack", "FromT := 1; ToT := 5;", "aims at no enemy neighbour"),
        ("attack", "FromT := 1; ToT := -1;", "aims at no enemy neighbour"),
        ("fortification", "FromT := 2; ToT := 1; Armies := 1;", "starts from no"),
        ("fortification", "FromT := 1; ToT := 2; Armies := 1;", "aims at no"),
        ("fortification", "FromT := 1; ToT := 13; Armies := 1;", "aims at no"),
        ("fortification", "FromT := 1; ToT := 1; Armies := 1;", "aims at no"),
        ("fortification", "FromT := 1; ToT := 99; Armies := 1;", "aims at no"),
        ("fortification", "FromT := 1; ToT := 4;", "moves no army"),
        ("fortification", "FromT := 1; ToT := 4; Armies := TArmies(1);", "leaves no army"),
    ],
)
def test_an_illegal_attack_or_move_is_not_made(procedure, answer, cause):
    game = game_on(HOME)
    assert one_turn(game, **{"attack": "", procedure: answer})[3:] == [EndTurn()]
    [slip] = game.slips
    assert slip[:3] == (0, "Mine.trp", LINES[procedure]) and cause in slip.cause


def test_fortification_follows_an_illegal_attack():
    moves = one_turn(
        game_on(HOME), attack="FromT := 9;", fortification="FromT := 1; ToT := 4; Armies := 9;"
    )
    assert moves[3:] == [Fortify("Alaska", "Alberta", 9)]


@pytest.mark.parametrize(("more", "slipped"), [("TArmies(FromT)", 2), ("-4", 0), ("0", 0)])
def test_attacking_goes_on_after_nothing_more_moves_in(more, slipped):
    game = game_on(HOME)
    attack = "if TIsFront(1) then begin FromT := 1; ToT := TFront(1, 1); end;"
    moves = one_turn(game, attack=attack, occupation=f"Armies := {more};")
    assert [move for move in moves if isinstance(move, Occupy)] == [Occupy(3)] * 2
    assert sum(slip.times for slip in game.slips) == slipped


def test_an_illegal_placement_loses_the_rest():
    game = game_on(HOME)
    moves = one_turn(game, placement="if PNewArmies(PMe) = 3 then ToT := 1;", attack="")
    assert moves == [Place("Alaska", 1), Pass(), EndTurn()]
    assert slips(game) == [(3, "Placement names no territory of its own", 1)]


def test_an_illegal_claim_passes():
    game = Game(3, seed=1)
    game.run([bot(assignment="ToT := 1;"), "greedy", "greedy"], 1)
    assert [t.name for t in game.at(60).view(0).mine] == ["Alaska"]
    assert game.history[3].move == Pass() and not game.faults
    assert game.slips[0].cause == "Assignment names no free territory"


def test_a_negative_source_is_asked_again():
    attack = "G := G + 1; if G < 5 then FromT := -1; if G = 5 then begin FromT := 1; ToT := 2; end;"
    game = game_on(HOME, rest=("Bob", 9))
    assert one_turn(game, attack=attack)[3] == Attack("Alaska", "Northwest Territory", once=True)
    assert not game.slips


def test_after_an_error_the_parameters_are_the_answer():
    game = game_on(HOME)
    moves = one_turn(game, placement="ToT := 4; T := 9;\nList[T] := 1; ToT := 1;", attack="")
    assert moves == [Place("Alberta", 1)] * 3 + [EndTurn()]
    assert slips(game) == [(4, "Run-time error: an index is out of range", 3)]


def test_globals_last_a_turn_and_buffers_a_game():
    count = "G := G + 1; UBufferSet(1, G); UBufferSet(2, UBufferGet(2) + 1);"
    instance = bot(
        assignment=count + FIRST_FREE, placement=count + FIRST_FRONT, attack=count, main="G := 99;"
    )()
    game = Game(3, seed=1)
    view, bots = game.view(0), [instance, "greedy", "greedy"]
    game.run(bots, until=lambda _: len(game.history) == 1)
    assert buffers(instance, view, 1, 2) == [1, 1]
    game.run(bots, until=lambda _: game.turns == 1)
    assert buffers(instance, view, 1, 2) == [1, 35]
    calls = 35
    for _ in range(2):
        this_turn = view.reserve + 1
        game.run(bots, 3)
        calls += this_turn
        assert buffers(instance, view, 1, 2) == [this_turn, calls]


def test_the_main_block_runs_once_on_an_empty_board():
    main = (
        "UBufferSet(1, UBufferGet(1) + 1); UBufferSet(2, TOwner(1) + TArmies(1) + PCardCount(2));"
        "UBufferSet(3, SAlivePlayersCount); if PProgram(PMe) = 'mine.trp' then UBufferSet(4, 1);"
        "\nG := 1 div G;"
    )
    instance, game = bot(main=main)(), game_on(HOME, cards={"Bob": 2})
    game.run([instance, "greedy"], 3)
    assert buffers(instance, game.view(0), 1, 2, 3, 4) == [1, 0, 2, 1]
    assert slips(game) == [(8, "Run-time error: division by zero", 1)]


def test_one_instance_has_buffers_for_each_seat():
    instance = bot(main="UBufferSet(1, UBufferGet(1) + PMe);")()
    game = Game(3, seed=1).run(instance, 3)
    assert [buffers(instance, game.view(seat), 1) for seat in range(3)] == [[1], [2], [3]]


def test_a_script_cannot_stop_the_game():
    game = Game(3, rules="turborisk", seed=1).run([bot(fortification="UAbortGame;")] * 3, 6)
    assert game.turns == 7 and not game.faults
    assert [(slip.times, "UAbortGame" in slip.cause) for slip in game.slips] == [(2, True)] * 3


KINDS = {"i": "infantry", "c": "cavalry", "a": "artillery", "w": "wild"}
ORDER = "ica icw iaw caw iww cww aww www iii ccc aaa iiw ccw aaw"


@pytest.mark.parametrize("fixed", [False, True])
def test_sets_are_traded_in_turborisks_order(fixed):
    order = ORDER.split()
    if fixed:  # the mixed sets bring 10, and then artillery is worth most
        order[8:] = ["aaa", "aaw", "ccc", "ccw", "iii", "iiw"]
    for hand in combinations_with_replacement("icaw", 5):
        held = {"".join(three) for three in combinations(hand, 3)}
        wanted = next(three for three in order if three in held)
        hands = {"me": ",".join(KINDS[letter] for letter in hand)}
        game = game_on(HOME, rules=changed(fixed_values=fixed), hands=hands)
        game.run([bot(), None], until=lambda _: True)
        assert sorted(card.kind[0] for card in game.history[0].move.cards) == sorted(wanted)


def test_the_largest_hand_is_traded_down():
    game = game_on(HOME, rules=changed(fixed_values=True), cards={"me": 250})
    game.run([bot(), None], until=lambda event: isinstance(event.move, Place))
    assert len(game.history) > 80 and not game.view(0).sets and not game.faults


def test_an_elimination_is_followed_by_occupation_trades_and_placing():
    holdings = HOME | {"Kamchatka": ("Cy", 1)}
    game = game_on(holdings, hands={"Cy": "infantry,infantry,infantry"})
    attack = "if not TIsMine(37) then begin FromT := 1; ToT := 37; end;"
    kinds = [type(move) for move in one_turn(game, attack=attack)]
    assert kinds[-7:] == [Occupy, Trade, Place, Place, Place, Place, EndTurn]


def test_the_rules_in_play_decide_what_is_legal():
    far = {"attack": "", "fortification": "FromT := 1; ToT := 7; Armies := 2;"}
    holdings = HOME | {"Western United States": ("me", 1)}
    for fortify, last, slipped in [
        ("connected", Fortify("Alaska", "Western United States", 2), 0),
        ("neighbour", EndTurn(), 1),
        ("none", EndTurn(), 0),
    ]:
        game = game_on(holdings, rules=changed(fortify=fortify))
        assert (one_turn(game, **far)[-1], len(game.slips)) == (last, slipped)


@pytest.mark.parametrize("preset", [rule.name for rule in warroom.list_rules().presets])
def test_wild_answers_never_forfeit(preset):
    t = "Trunc(URandom(46)) - 2"
    wild = bot(
        assignment=f"ToT := {t};",
        placement=f"{FIRST_FRONT} if URandom(30) = 0 then ToT := {t};",
        attack=f"repeat FromT := {t}; until TIsFront(FromT) or (URandom(99) = 0); "
        "ToT := TBorder(FromT, Trunc(URandom(4)));",
        occupation=f"Armies := {t};",
        fortification=f"FromT := {t}; ToT := TBorder(FromT, 1); Armies := Trunc(URandom(4));",
    )
    team_size = warroom.load_rules(preset).game.team_size
    for players in (2, 4) if team_size == 1 else (2 * team_size,):
        game = Game(players, rules=preset, seed=players).run([wild, bot()] * (players // 2), 40)
        assert game.slips and not game.faults
        for moves in range(50, len(game.history), 97):
            if not (position := game.at(moves)).over:
                assert not position.position().game(seed=1).run(wild, 2).faults


def test_other_maps_are_refused_before_any_move():
    classic = warroom.load_map()
    richer = [continent._replace(bonus=9) for continent in classic.continents]
    one_way = (classic.borders[0][1:], *classic.borders[1:])
    for other in (replace(classic, continents=richer), replace(classic, borders=one_way)):
        game = Game(3, map=other)
        with pytest.raises(InputError, match=r"'Mine\.trp' cannot play on the map") as refusal:
            game.run(["greedy", "greedy", bot()])
        assert refusal.value.argument == "map" and not game.history
    assert Game(3, map=replace(classic, name="copy"), seed=1).run(bot(), 3).turns == 4
