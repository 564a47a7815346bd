"""A game with scripts goes on alike, wherever it is broken off."""

import json
from math import inf

import pytest
from trp import ALL_IN, FIRST_FREE, game_on, script

import warroom
from warroom import Game, InputError
from warroom.arena.isolation import isolated
from warroom.bots.pascal.bot import script_bot
from warroom.game.game import replayed
from warroom.match.match import Match
from warroom.web.browser import BrowserStore
from warroom.web.own_files import offer_files

# Every choice depends on the globals, the buffers, the main block's draw and each call's own.
STIR = (
    "G := (G * 7 + Trunc(UBufferGet(1) + UBufferGet(2) + URandom(5))) mod 1009;"
    "UBufferSet(1, G + 0.25); UBufferSet(3 + G mod 3, G mod 2);"
)
EACH = "for A := 1 to 42 do begin T := (A + G) mod 42 + 1;"
MOODY = script(
    assignment=STIR + EACH + "if TOwner(T) = 0 then ToT := T; end;",
    placement=STIR + EACH + "if TIsFront(T) then ToT := T; end;",
    attack=STIR
    + EACH
    + "if TIsFront(T) and (TArmies(T) > 2) then begin FromT := T; ToT := TFront(T, 1); end; end;"
    + "if G mod 9 = 0 then FromT := -1; if G mod 23 = 0 then FromT := 99;",
    occupation=STIR + "Armies := G mod TArmies(FromT);",
    fortification=STIR + "FromT := G mod 42 + 1; ToT := TBorder(FromT, 1); Armies := 1;",
    main="UBufferSet(2, UBufferGet(2) + 1 + URandom(900));",
)
Moody = script_bot(MOODY, "moody.trp")
BOTS = [Moody, "random", Moody]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "moody.trp").write_text(MOODY)
    return str(tmp_path / "moody.trp")


def started(start):
    if start == "position":
        return Game(3, seed=2).run("random", 7).position().game(seed=5)
    return Game(3, rules=start, seed=4)


def one_move(game, bots=BOTS):
    return game.run(bots, until=lambda _: True)


def up_to(game, moves, bots=BOTS):
    game.run(bots, until=lambda _: len(game.history) >= moves)
    assert len(game.history) == moves
    return game


@pytest.mark.parametrize("start", ["classic", "dutch", "position"])
def test_a_copy_taken_at_every_move_ends_as_the_unbroken_game(start):
    whole, game = up_to(started(start), 450), started(start)
    assert any(isinstance(event.move, warroom.Trade) for event in whole.history)
    slips = 0
    while len(game.history) < len(whole.history):
        game = one_move(game.at())
        slips += sum(slip.times for slip in game.slips)
    assert game.record() == whole.record()
    assert slips == sum(slip.times for slip in whole.slips) > 0


@pytest.mark.parametrize("start", ["turborisk-game", "position"])
def test_the_file_that_a_crash_leaves_goes_on_alike(start, tmp_path):
    whole, path = started(start), tmp_path / "game.jsonl"
    whole.save(path)
    lines = up_to(whole, 300).record().splitlines(keepends=True)
    assert path.read_text() == "".join(lines)
    for kept in range(1, 300, 13):
        path.write_text("".join(lines[:kept]) + lines[kept][:20])
        assert up_to(Game.load(path), 300).record() == whole.record()


def test_an_undo_gives_the_buffers_of_that_moment(tmp_path):
    whole, game = up_to(started("classic"), 300), started("classic")
    game.save(tmp_path / "game.jsonl")
    for moves in range(20, 301, 20):
        up_to(game, moves)
        for _ in range(17):
            game.undo()
        assert game.view(0).memory == whole.at(moves - 17).view(0).memory != {}
    assert up_to(game, 300).record() == whole.record() == (tmp_path / "game.jsonl").read_text()


def test_a_script_in_a_worker_goes_on_alike(file):
    whole = up_to(started("classic"), 260)
    game = started("classic")
    for moves in (200, 260):
        game = replayed(game.record())
        bots = [isolated(file, game, 0), "random", Moody]
        up_to(game, moves, bots)
        for _ in range(9):
            game.undo()
        up_to(game, moves, bots)
    assert game.record() == whole.record()


def test_the_command_resumes_with_the_buffers(file, tmp_path):
    bots = [file, "random", file]
    up_to(started("classic"), 215).save(tmp_path / "game.jsonl")
    resumed = warroom.play_game(bots, resume=tmp_path / "game.jsonl")
    assert resumed.record() == started("classic").run(BOTS).record()


@pytest.mark.parametrize("host", ["server", "static site"])
def test_a_page_that_is_restarted_goes_on_alike(host, file, tmp_path):
    offer = offer_files([file])
    if host == "static site":
        store = BrowserStore(tmp_path / "games")
        store.offer_scripts({"moody.trp": MOODY})
        offer = store.offer
    game = started("classic")
    game.notes["bots"] = ["moody.trp", "random", "random"]
    whole = up_to(game.at(), 215, [Moody, "random", "random"])
    for moves in (150, 190, 215):
        game = replayed(game.record())
        Match("id", game, offer).run_bots(lambda g=game, n=moves: len(g.history) == n, inf)
    assert game.record() == whole.record()


def test_neutral_armies_that_are_gone_keep_their_number():
    counter = script_bot(script(fortification="UBufferSet(1, SPlayersCount);"), "counter.trp")
    game = game_on({"Alaska": ("me", 40), "Alberta": ("neutral", 1)}, rest=("Bob", 99))
    assert game.run([counter, None]).view(0)["Alberta"].owner == 0
    game.play(f"place {game.view().reserve} on Siam")
    game.play(warroom.EndTurn())
    assert game.at().run([counter, None]).view(0).memory["1"] == 3


@pytest.mark.parametrize("start", ["classic", "dutch", "position"])
def test_events_that_are_worked_out_later_are_the_same(start, monkeypatch):
    watched, late = started(start), started(start)
    for game, until in ((watched, lambda _: False), (late, None)):
        game.run(BOTS, 5, until=until).run(BOTS, 4, until=until)
        game.view(0).remember("unsaved", 1)
    assert late._unnoted
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("warroom.game.game.event_of", lambda *_: 1 / 0)
        late.record()
    assert late.position() == watched.position()
    assert late.record() == watched.record()
    assert late.run(BOTS, 4).record() == watched.run(BOTS, 4).record()


def test_another_script_starts_with_empty_buffers():
    other = script_bot(script(FIRST_FREE, occupation=ALL_IN, main="UBufferSet(9, 4);"), "new.trp")
    game = up_to(started("classic"), 200).run([other, "random", Moody], 4)
    assert game.view(0).memory == {"script": "new.trp", "9": 4}


def test_a_record_holds_only_changes_and_at_most_one_line_of_them_a_turn():
    game = started("position").run(BOTS, 12)
    lines = [json.loads(line) for line in game.record().splitlines()[1:]]
    kept = [(event.turn, line) for event, line in zip(game.history, lines, strict=True)]
    kept = [(turn, line["memory"]) for turn, line in kept if "memory" in line]
    assert len({turn for turn, _ in kept}) == len(kept) == 8
    assert sum("2" in memory for _, memory in kept) == 2


def with_memory(memory):
    text = up_to(started("classic"), 4).record()
    return text[: text.rindex('"memory"')] + f'"memory":{memory}}}\n'


@pytest.mark.parametrize("memory", ["[]", '{"1":NaN}', '{"2":1e400}'])
def test_a_damaged_memory_is_refused_with_its_line(memory):
    with pytest.raises(InputError, match=r"line 5: .*[Mm]emory"):
        replayed(with_memory(memory))


def test_a_buffer_that_is_no_number_is_zero():
    damaged = replayed(with_memory('{"1":[],"2":' + "9" * 400 + "}"))
    zeroed = replayed(with_memory('{"1":null,"2":null}'))
    assert up_to(damaged, 40).history == up_to(zeroed, 40).history
