"""Long work in compiled loops ends at a limit on work, at Ctrl-C, and when the asker leaves."""

import signal
import subprocess
import sys
import time
from functools import cache

import pytest
import reference

import warroom
from warroom.errors import TooMuchWorkError
from warroom.game.moves import Attack
from warroom.odds.build import COMPILED
from warroom.pace import AbandonedError, allowing, spend, until

compiled_only = pytest.mark.skipif(not COMPILED, reason="its search takes long when interpreted")
SLIDER_AND_NO_WEAK_ATTACK = "global-domination,risiko-tournament"
AFRICA = {
    "North Africa": ("me", 1),
    "Egypt": ("me", 2),
    "East Africa": ("me", 3),
    "Congo": ("me", 8),
    "Madagascar": ("me", 25),
    "South Africa": ("Bob", 44),
}
ENDLESS_BATTLE = {"Siam": ("me", 10**12), "Indonesia": ("Bob", "1000000000000:fortification=3")}


@cache
def chance_to_take(stacks, defenders):
    """By brute force, where no roll may have fewer dice than the defence."""
    if not defenders:
        return 1.0
    best, defence = 0.0, min(defenders, 3)
    for n, armies in enumerate(stacks):
        for dice in range(defence, min(armies - 1, 3) + 1):
            chance = 0.0
            for (lost, killed), share in one_roll(dice, defence):
                after = tuple(sorted((*stacks[:n], armies - lost, *stacks[n + 1 :])))
                chance += share * chance_to_take(after, defenders - killed)
            best = max(best, chance)
    return best


@cache
def one_roll(dice, defence):
    return [(losses, float(p)) for losses, p in reference.roll((), dice, (), defence).items()]


@compiled_only
def test_an_order_whose_slider_leaves_too_few_dice_is_passed_over():
    with allowing(2e9, "The plan does not end."):
        plan = warroom.plan_attack(
            AFRICA, "me", eliminate="Bob", place=15, rules=SLIDER_AND_NO_WEAK_ATTACK
        )
        assert plan.steps_win == pytest.approx(plan.win, abs=0.004)
    placements = [(3 + a, 8 + b, 40 - a - b) for a in range(16) for b in range(16 - a)]
    assert plan.win == pytest.approx(max(chance_to_take(each, 44) for each in placements))


@compiled_only
def test_a_guard_under_those_rules_ends_too():
    with allowing(2e9, "The guard does not end."):
        guard = warroom.guard(
            AFRICA, "Bob", survive=True, place=0, reinforcements=15, rules=SLIDER_AND_NO_WEAK_ATTACK
        )
        assert guard.rivals[0].plan.steps
    assert guard.hold == pytest.approx(1 - 0.0369007678)


def test_a_limit_on_work_ends_a_plan_and_not_only_its_exact_search():
    with pytest.raises(TooMuchWorkError, match="Enough"), allowing(1e6, "Enough"):
        warroom.plan_attack(AFRICA, "me", eliminate="Bob", place=15)


def test_a_limit_on_work_ends_a_search_over_a_whole_board():
    board = dict.fromkeys(warroom.load_map().territories, ("Bob", 3)) | {"Siam": ("me", 150)}
    with pytest.raises(TooMuchWorkError, match="Enough"), allowing(1e7, "Enough"):
        warroom.plan_attack(board, "me", eliminate="Bob", effort=600)


def test_a_battle_that_is_stopped_halfway_has_not_happened():
    stopped, fresh = (warroom.load_position(ENDLESS_BATTLE).game("me", seed=1) for _ in range(2))
    with pytest.raises(TooMuchWorkError), allowing(3e7, "Enough"):
        stopped.play(Attack("Siam", "Indonesia"))
    assert stopped.position() == fresh.position()
    for game in (stopped, fresh):
        game.play(Attack("Siam", "Indonesia", 10**12 - 20))
    assert stopped.record() == fresh.record()


@pytest.mark.parametrize("bot", ["greedy", "random"])
def test_a_limit_on_work_ends_a_compiled_playout(bot):
    board = {"Siam": ("me", 10**12), "Indonesia": ("Bob", 10**11)}
    playout = warroom.load_position(board).game("me", seed=1).view().sample(1)
    with pytest.raises(TooMuchWorkError), allowing(3e7, "Enough"):
        playout.run(bot)


def test_a_bot_is_not_put_out_because_the_asker_has_left():
    class Thinker(warroom.Bot):
        def claim(self, view):
            spend(1)

    game = warroom.Game(["Ann", "Bob", "Cy"], seed=1)
    with pytest.raises(AbandonedError), until(lambda: True), allowing(1e9, "Enough"):
        game.run(Thinker)
    assert not game.faults


@pytest.mark.skipif(sys.platform == "win32", reason="A child process gets no SIGINT there.")
@pytest.mark.parametrize(
    "work",
    [
        "warroom.plan_attack(whole, 'me', eliminate='Bob', effort=600)",
        "warroom.guard(whole, 'Bob', survive=True, place=40, effort=600)",
        "playout.run('greedy')",
    ],
)
def test_ctrl_c_ends_long_work(work):
    script = f"""
import warroom
whole = dict.fromkeys(warroom.load_map().territories, ("Bob", 3)) | {{"Siam": ("me", 150)}}
huge = {{"Siam": ("me", 10**12), "Indonesia": ("Bob", 10**11)}}
playout = warroom.load_position(huge).game("me", seed=1).view().sample(1)
warroom.plan_attack, warroom.guard
print(flush=True)
{work}
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as process:
        try:
            process.stdout.readline()
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in process.communicate(timeout=30)[1]
        finally:
            process.kill()
