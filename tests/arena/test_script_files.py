"""A .trp file wherever a bot goes, its slips, and checking bots."""

import gc
import pickle
from functools import partial
from pathlib import Path

import pytest
from seating import with_bots
from trp import FIRST_FRONT, script

import warroom
from warroom import Game, InputError, LimitError
from warroom.arena.isolation import isolated
from warroom.match.match import Match
from warroom.web.own_files import offer_files

ISLES = str(Path(__file__).parent.parent / "maps" / "isles.map")
SLOPPY = script(fortification="FromT := 99;", occupation="if URandom(2) = 0 then G := List[G];")
ENDLESS = script(attack="\nwhile true do G := 1;")


@pytest.fixture(autouse=True)
def scripts(write):
    write("good.trp", script())
    write("sloppy.trp", SLOPPY)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["My Bot+.TRP", "era$or.py.trp"])
def test_names_and_encodings(name, encoding):
    knows = f"if (PProgram(PMe) = '{name.lower()}') and (PName(1) = 'Zoë') then {FIRST_FRONT}"
    Path(name).write_bytes(script(placement=knows).replace("\n", "\r\n").encode(encoding))
    game = Game(["Zoë", "Bob", "Cy"], seed=1).run([name, "greedy", "greedy"], 3)
    assert game.turns == 4 and not game.slips and not game.faults


def test_a_file_is_translated_once_until_it_changes(write):
    first = warroom.load_bot("good.trp")
    assert warroom.load_bot(Path("good.trp").absolute()) is first
    assert warroom.load_bot(write("good.trp", SLOPPY)) is not first


def test_refusals(write):
    for spec, message in [
        (write("bad.trp", script(attack="G := nothing;")), r"bad\.trp, line 4: "),
        (write("empty.trp", ""), r"empty\.trp, line 1: "),
        ("god.trp", r"Did you mean 'good\.trp'"),
        ("good", r"Did you mean 'good\.trp'"),
        ("good.trp:Good", r"Did you mean 'good\.trp'"),
    ]:
        with pytest.raises(InputError, match=message):
            warroom.load_bot(spec)
    with pytest.raises(LimitError, match="1,000,000 bytes"):
        warroom.load_bot(write("long.trp", script() + "x" * 1_000_000))


def test_a_game_is_the_same_in_a_worker_and_behind_a_stand_in():
    bots, table = ["sloppy.trp", "good.trp", "greedy"], {"rules": "turborisk", "seed": 4}
    here, there = Game(bots, **table).run(bots), warroom.play_game(bots, **table)
    assert here.record() == there.record()
    assert here.slips == there.slips == pickle.loads(pickle.dumps(here)).slips != ()
    game = Game(bots, **table)
    game.run([isolated("sloppy.trp", game, 0), *bots[1:]], 7)
    assert here.record().startswith(game.record())
    del game
    gc.collect()  # which ends the worker


def test_a_tournament_adds_up_the_slips_of_its_games():
    bots, table = ["greedy", "sloppy.trp", "good.trp"], {"games": 6, "seed": 1}
    result = warroom.tournament(bots, jobs=2, **table)
    counts = {}
    for played in result.each_game():
        seated = [bots[place] for place in played["seating"]]
        for slip in Game(3, seed=played["seed"]).run(seated).slips:
            counts[slip.line] = counts.get(slip.line, 0) + slip.times
    assert {slip.line: slip.times for slip in result.slips} == counts and len(counts) == 2
    assert {slip[:2] for slip in result.slips} == {(1, "sloppy.trp")}
    bots[1] = warroom.load_bot("sloppy.trp")
    assert warroom.tournament(bots, **table).slips == result.slips
    bots[1] = partial(bots[1])
    assert warroom.tournament(bots, hang_limit=None, **table).slips == result.slips


def test_a_comparison_counts_only_the_games_that_it_keeps():
    table = {"seed": 1, "rules": "turborisk", "hang_limit": None}
    result = warroom.compare("greedy", "sloppy.trp", margin=0.4, error=0.3, **table)
    same = warroom.tournament(["greedy", "sloppy.trp"], games=result.games, **table)
    assert result.tournament.slips == same.slips != ()


@pytest.mark.parametrize("command", ["game", "tournament --games 2", "compare --games 2"])
def test_commands_report_slips(cli, command):
    line = f"{command} greedy sloppy.trp --seed 1 --hang-limit off"
    [slip] = [slip for slip in cli.json(line)["slips"] if slip["line"] == 6]
    assert (slip["player"], slip["file"]) == (1, "sloppy.trp")
    assert f"6 {slip['times']:,} Fortification starts from no" in " ".join(cli(line).out.split())


@pytest.mark.parametrize("command", ["game --save g.jsonl", "tournament", "compare", "league"])
def test_commands_refuse_another_map(cli, command):
    ran = cli(f"{command} greedy good.trp --map", ISLES)
    assert (ran.status, ran.out) == (2, "")
    assert ran.err.startswith("warroom: --map: 'good.trp' cannot play on the map")
    assert not Path("g.jsonl").exists()


def test_a_hang_forfeits_and_names_its_line(write):
    game = warroom.play_game([write("endless.trp", ENDLESS), "greedy"], seed=1, hang_limit=0.3)
    [fault] = game.faults
    assert "hang limit" in fault.reason and 'endless.trp", line 5' in fault.traceback


def test_a_saved_game_chooses_no_script():
    with_bots(Game(["good.trp", "greedy"], seed=1)).save("g.jsonl")
    with pytest.raises(InputError, match="not a built-in bot"):
        warroom.play_game(resume="g.jsonl")
    match = Match("id", Game.load("g.jsonl"), offer_files())
    assert match.bots == ["greedy", "greedy"] and "is not here" in match.notices[0]


def test_a_page_offers_a_script_only_on_its_boards():
    offer = offer_files(["good.trp"])
    assert list(offer.maps) == ["classic", "turborisk", "conquer-club"]
    assert Match("id", with_bots(Game(["good.trp", "Ann"])), offer).bots == ["good.trp", None]
    with pytest.raises(InputError, match="cannot play on the map"):
        offer.expect_map("good.trp", warroom.load_map(ISLES))
    match = Match("id", with_bots(Game(["good.trp", "Ann"], map=ISLES)), offer)
    assert match.bots == ["greedy", None] and "cannot play" in match.notices[0]


def test_checking_a_folder(cli, write):
    write("all/a.trp", SLOPPY)
    write("all/b.trp", script(attack="G := 1 / 2;"))
    write("all/c.TRP", ENDLESS)
    write("all/d.py", "from warroom import Bot\nclass D(Bot): pass")
    write("all/notes.txt", "no bot")
    result = warroom.check_bots(["all", "misfits.py:Raises", "gone.py"], hang_limit=0.5)
    a, b, c, d, raises, gone = result.bots
    assert [bot.ok for bot in result.bots] == [True, False, False, True, False, False]
    assert {slip.line for slip in a.slips} == {5, 6} and a.problem is d.problem is None
    assert "b.trp, line 4" in b.problem
    assert "hang limit" in c.problem and "line 5" in c.traceback
    assert "ZeroDivisionError" in raises.problem and "no bot file" in gone.problem
    assert not result.ok and str(result).startswith("2 of 6 bots can play")


def test_the_status_of_a_check(cli):
    [row] = cli.json("bots check sloppy.trp")["bots"]
    assert (row["bot"], row["ok"], row["problem"]) == ("sloppy.trp", True, None) and row["slips"]
    assert cli("bots check greedy gone.trp --csv").status == 1
    for line in ("bots check", "bots chekc good.trp", "bots check good.trp --rules nope"):
        assert cli(line).status == 2
