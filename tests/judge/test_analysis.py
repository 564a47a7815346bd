import json

import pytest
from endgames import EFFORT, last_stand, stand_off

import warroom
from warroom import Attack, Game, InputError, LimitError, Place, analyse, load_position
from warroom.odds.build import COMPILED

CORNER = {"Ural": ("me", 9), "China": ("Bob", 2), "Siam": ("Bob", 9), "India": ("Cy", 8)}
compiled_only = pytest.mark.skipif(not COMPILED, reason="it needs many trials")


def test_a_sure_win_comes_first():
    found = analyse(last_stand(), effort=EFFORT)
    best = found.turns[0]
    assert best.win == found.players[found.player].win == best.success == 1
    assert "eliminate Bob" in best.summary and best.summary.endswith("win the game.")
    assert [(s.source, s.target) for s in best.steps if s.kind == "attack"] == [("China", "Siam")]


def gamble(**stacks):
    """Bob's cards will sweep the board unless Ann takes Siam now."""
    board = dict.fromkeys(warroom.load_map("classic").territories, ("Ann", 1))
    board |= {"China": ("Ann", 11), "Siam": ("Bob", 9)} | stacks
    return load_position(board, cards={"Bob": 8}, next_set=2000).game("Ann", 0)


@compiled_only
def test_a_gamble_for_the_game_is_priced_at_its_exact_odds():
    best = analyse(gamble()).turns[0]
    exact = warroom.battle(11, 9).win
    assert abs(best.success - exact) < 0.1
    assert best.win >= best.success and 0.01 < best.noise < 0.08


@compiled_only
def test_two_stacks_join_in_a_kill_that_neither_could_make():
    game = gamble(China=("Ann", 18), India=("Ann", 18), Siam=("Bob", 24))
    best = analyse(game, effort=EFFORT).turns[0]
    assert warroom.battle(18, 24).win < 0.3 and best.success > 0.8
    assert {step.source for step in best.steps} == {"China", "India"}


@compiled_only
def test_turns_differ_and_their_steps_add_up_and_can_be_played():
    game = Game(4, seed=8).run("greedy", turns=5)
    found = analyse(game, effort=EFFORT)
    wins = [turn.win for turn in found.turns]
    assert wins == sorted(wins, reverse=True) and found.turns[0].close
    assert 1 < len({turn.summary for turn in found.turns}) == len(found.turns) <= 4
    assert sum(player.win for player in found.players) == pytest.approx(1)
    starts = [turn.win - sum(step.gain for step in turn.steps) for turn in found.turns]
    assert starts == pytest.approx([starts[0]] * len(starts))
    for turn in found.turns:
        copy = game.at()
        for step in turn.steps:
            if step.kind == "attack":
                copy.play(Attack(step.source, step.target))
            if step.kind != "place":
                break
            copy.play(Place(step.target, step.armies))
        assert copy.view(game.mover).reserve == 0
    assert json.loads(json.dumps(found.to_dict()))["turns"][0]["steps"][0]["kind"] == "place"


@compiled_only
def test_more_effort_has_less_noise():
    rough, fine = (analyse(gamble(), effort=effort) for effort in (0.1, 1))
    assert fine.turns[0].noise < rough.turns[0].noise and fine.trials > rough.trials


@compiled_only
@pytest.mark.parametrize(
    "rules", ["dutch", "missions", "capitals", "turborisk", "global-domination,blitz,five-rounds"]
)
def test_every_phase_has_a_turn_that_no_secret_changes(rules):
    game = Game(3, rules=rules, seed=4).run("greedy", turns=8)
    phases = {game.at(n).view().phase: n for n in range(len(game.history) * 9 // 10)}
    for phase, moves in phases.items():
        view = game.at(moves).view(game.at(moves).mover)
        found = analyse(view, effort=0)
        assert found.turns, phase
        assert found.to_dict() == analyse(view.sample(9).view(view.me), effort=0).to_dict()


def test_a_part_of_a_board_is_played_alone_and_with_a_warning():
    found = analyse(CORNER, "me", effort=EFFORT)
    assert {step.target for turn in found.turns for step in turn.steps} <= set(CORNER)
    assert "leaves out 38 territories" in str(found)


def test_without_a_mover_or_after_the_end_there_are_only_chances():
    found = analyse(CORNER)
    assert not found.turns and "whose turn" in found.warnings[0]
    assert tuple(player.win for player in found.players) == warroom.win_chances(CORNER)
    over = analyse(Game(3, seed=1).run("greedy"))
    assert not over.turns and "has won" in str(over)


def test_unknown_secrets_are_not_made_up():
    position = load_position(CORNER, rules="missions", cards={"me": 4})
    found = analyse(position, "me", effort=0)
    assert not any(step.kind == "trade" for turn in found.turns for step in turn.steps[:1])
    assert "mission of me is not known" in found.warnings[-2] and "no set" in found.warnings[-1]


def test_refusals():
    with pytest.raises(LimitError, match="100,000"):
        analyse(stand_off(60_000))
    with pytest.raises(InputError, match="effort") as caught:
        analyse(last_stand(), effort="lots")
    assert caught.value.argument == "effort"


def test_the_command(cli, tmp_path):
    (path := tmp_path / "board.csv").write_text(load_position(CORNER).to_csv())
    assert cli.json("analyze", path) == analyse(CORNER).to_dict()
    lines = cli.text("analyse --player me --effort 0 --csv", path).splitlines()
    assert lines[0] == "summary,win,noise,close,success" and lines[1:]
    assert "Zed" in cli.refusal("analyse --player Zed", path)
