"""The network that training fits is the one that plays."""

import json
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("optax")

SCRIPTS = Path(__file__).parents[2] / "scripts"
WEIGHTS = str(SCRIPTS.parent / "src/warroom/evaluate/weights.json")


@pytest.fixture
def training(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    import training.fitting
    import training.playing

    return training


def examples_of(training, seeds):
    job = training.playing.Job(seeds, WEIGHTS, [WEIGHTS], [])
    games = [game.examples for game in training.playing.play_all(job) if game.examples]
    return {key: np.concatenate([game[key] for game in games]) for key in games[0]}


def test_jax_gives_the_compiled_networks_chances_and_a_fit_moves_them(training, monkeypatch):
    monkeypatch.setattr(training.playing.gc, "set_threshold", lambda _: None)
    monkeypatch.setattr(training.tables, "GENERATED_SHARE", 0)  # large maps are only sampled
    monkeypatch.setattr(training.notes, "AS_STRANGERS", {True: 0, False: 0})
    monkeypatch.setattr(training.notes.Notes, "targets", lambda notes, *_: notes.opinions())
    fitting, examples = training.fitting, examples_of(training, range(16))
    weights = fitting.from_data(json.loads(Path(WEIGHTS).read_bytes()))

    def error(weights):
        opinions = np.exp(fitting.jax.jit(fitting.log_opinions)(weights, examples))
        return abs(opinions - examples["targets"]).max()

    assert len(examples["targets"]) > 100
    assert error(weights) < 0.015

    spoilt = weights | {"direct": 0 * weights["direct"]}
    fitter = fitting.Fitter(spoilt, 100, 1000, 0)
    fitter.store(examples)
    fitter.fit(100)
    assert error(fitter.weights) < error(spoilt) / 2
