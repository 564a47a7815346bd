import pytest
from pytest import approx

import warroom
from warroom.odds import _band, _grid


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"leave": 2, "fighting": True},
        {"stop_at": 6},
        {"rules": "risiko-tournament"},
        {"rules": "dutch"},
        {"rules": "dutch-thumb"},
        {"blitz": True},
    ],
)
def test_playing_agrees_with_solving(options):
    sides = "14:leader", [3, "9:bunker", 2]
    played = warroom.simulate(*sides, trials=20_000, seed=5, **options)
    solved = warroom.campaign(*sides, **options)
    for n in range(17):
        assert played.survivors.at_least(n) == approx(solved.survivors.at_least(n), abs=0.014)
    for seen, stage in zip(played.territories, solved.territories, strict=True):
        assert seen.taken == approx(stage.taken, abs=0.014)
    assert played.territories[1].left.mean == approx(solved.territories[1].left.mean, abs=0.25)


def test_it_never_consults_the_exact_answer(monkeypatch):
    monkeypatch.setattr(_band, "fight", None)
    monkeypatch.setattr(_grid, "fight", None)
    assert warroom.simulate(10, [10], trials=4000, seed=1).win == approx(0.48, abs=0.03)


def test_a_seed_repeats_on_both_builds(cli):
    first = cli.json("odds 20 3 5 2 --simulate 500")
    assert cli.json("odds 20 3 5 2 --simulate 500 --seed", first["seed"]) == first
    assert warroom.simulate(20, [3, 5, 2], trials=5000, seed=1).mean == approx(9.2006, abs=1e-9)


def test_the_interval_covers_the_truth_19_times_in_20():
    runs = [warroom.simulate(10, [10], trials=100, seed=seed) for seed in range(400)]
    assert 365 <= sum(run.low <= 0.479935 <= run.high for run in runs) <= 395


def test_a_clean_sweep_is_not_called_certain(cli):
    assert "won 50 of 50 trials\n" in cli.text("odds 90 1 --simulate 50")
    assert cli.json("odds 90 1 --simulate 50")["low"] == approx(0.92865, abs=1e-5)


def test_progress_ends_at_the_total():
    calls = []
    warroom.simulate(5000, [2], trials=1000, progress=lambda *told: calls.append(told))
    assert len(calls) > 1
    assert calls[-1] == (1000, 1000)
