"""The network of `warroom.evaluate.network` in JAX, and its fit to the examples."""

import jax
import jax.numpy as jnp
import numpy as np
import optax

from training.notes import NOBODY
from warroom.evaluate.features import OF_A_PLAYER, OF_THE_TABLE
from warroom.evaluate.layers import LARGEST
from warroom.evaluate.network import PREFERENCES
from warroom.evaluate.territories import OF_A_TERRITORY

NAMED = {
    "territory": OF_A_TERRITORY,
    "player": OF_THE_TABLE + OF_A_PLAYER,
    "direct": OF_A_PLAYER,
    "preferences": PREFERENCES,
}
BATCH, RATE, LAST_RATE, WEIGHT_DECAY, AVERAGING = 512, 0.002, 0.0001, 0.04, 0.995


def from_data(data):
    """A feature that the data does not have starts with weights of 0."""
    weights = dict(data)
    for key, names in NAMED.items():
        nothing = np.zeros_like(next(iter(data[key].values())))
        weights[key] = [data[key].get(name, nothing) for name in names]
    return {key: np.array(rows, np.float32) for key, rows in weights.items()}


def as_data(weights):
    data = {key: np.round(np.array(rows, float), 4).tolist() for key, rows in weights.items()}
    return data | {key: dict(zip(names, data[key], strict=True)) for key, names in NAMED.items()}


def fire(inputs, rows, bias):
    return jnp.clip(jnp.clip(inputs, -LARGEST, LARGEST) @ rows + bias, 0, LARGEST)


def log_opinions(weights, examples):
    """The logarithm of each team's chance, and then of the chance that nobody wins."""
    players, teams = examples["players"].astype(jnp.float32), examples["teams"]
    land = fire(examples["territories"] / 255, weights["territory"], weights["territory_bias"])
    owned = jax.nn.one_hot(examples["owners"], NOBODY, axis=1)
    by_land = owned @ land * examples["per_land"][:, None, None]
    by_army = (owned * examples["per_army"][:, None]) @ land
    table = jnp.repeat(examples["table"].astype(jnp.float32)[:, None], NOBODY, axis=1)
    units = fire(
        jnp.concatenate([table, players, by_land, by_army], axis=-1),
        jnp.concatenate([weights["player"], weights["land_sums"]]),
        weights["player_bias"],
    )
    living = teams != NOBODY
    enemies = (teams[:, :, None] != teams[:, None]) & living[:, None]
    of_enemies = (enemies / jnp.maximum(enemies.sum(axis=-1, keepdims=True), 1)) @ units
    last = fire(
        jnp.concatenate([units, of_enemies], axis=-1), weights["rivalry"], weights["rivalry_bias"]
    )
    scores = last @ weights["score"] + players @ weights["direct"]
    stalemate = (last @ weights["stalemate"]).mean(axis=1, where=living) + weights["stalemate_bias"]
    shares = jax.nn.softmax(jnp.where(living, scores, -1e9))
    by_team = (jax.nn.one_hot(teams, NOBODY, axis=1) * shares[:, None]).sum(axis=-1)
    somebody = jnp.log(by_team + 1e-6) + jax.nn.log_sigmoid(-stalemate)[:, None]
    return jnp.concatenate([somebody, jax.nn.log_sigmoid(stalemate)[:, None]], axis=1)


def loss(weights, examples):
    """The cross-entropy, in a form that stays true where luck has made a target's sum not 1."""
    logs = log_opinions(weights, examples)
    return (jnp.exp(logs) - examples["targets"] * logs).sum(axis=1).mean() - 1


class Fitter:
    """Keeps the latest examples. `averaged` is the running mean of the weights."""

    def __init__(self, weights, steps, room, seed):
        self.weights = self.averaged = weights
        self.rng, self.room = np.random.default_rng(seed), room
        self.examples, self.stored = {}, 0
        rate = optax.warmup_cosine_decay_schedule(0, RATE, steps // 50, steps, LAST_RATE)
        decays = {key: rows.ndim > 1 for key, rows in weights.items()}
        optimiser = optax.chain(
            optax.clip_by_global_norm(1.0),
            optax.adamw(rate, weight_decay=WEIGHT_DECAY, mask=decays),
        )
        self.state = optimiser.init(weights)

        @jax.jit
        def step(weights, averaged, state, batch):
            updates, state = optimiser.update(jax.grad(loss)(weights, batch), state, weights)
            weights = optax.apply_updates(weights, updates)
            return weights, optax.incremental_update(weights, averaged, 1 - AVERAGING), state

        self._step = step

    def store(self, examples):
        places = (self.stored + np.arange(len(examples["targets"]))) % self.room
        for key, rows in examples.items():
            if key not in self.examples:
                self.examples[key] = np.zeros((self.room, *rows.shape[1:]), rows.dtype)
            self.examples[key][places] = rows
        self.stored += len(places)

    def fit(self, steps):
        for _ in range(steps):
            places = self.rng.integers(min(self.stored, self.room), size=BATCH)
            batch = {key: rows[places] for key, rows in self.examples.items()}
            self.weights, self.averaged, self.state = self._step(
                self.weights, self.averaged, self.state, batch
            )
