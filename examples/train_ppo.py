"""Train a policy with MaskablePPO, and watch it against `random` and `greedy`.

pip install ".[rl]" sb3-contrib
python examples/train_ppo.py [MINUTES]
"""

import sys
import time

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.env_util import make_vec_env
from torch import nn

WARROOM, RULES, WIDTH = "warroom.rl:Warroom-v0", {"game": {"round_limit": 60}}, 24
LAYOUT = gymnasium.make(WARROOM).unwrapped.layout


class Shaped(gymnasium.Wrapper):
    """Wins are rare at first, so it also rewards each change in the share of land and armies."""

    def __init__(self, env):
        super().__init__(env)
        self.observation_space = env.observation_space["observation"]

    def standing(self, seen):
        players = LAYOUT.split(seen["observation"])["players"]
        land, armies = (
            players[:, LAYOUT.player_fields.index(f)] for f in ("territories", "armies")
        )
        return float(land[0] + armies[0] / (armies.sum() + 0.1))

    def reset(self, **how):
        seen, info = self.env.reset(**how)
        self.before = self.standing(seen)
        return seen["observation"], info

    def step(self, action):
        seen, reward, *rest = self.env.step(action)
        before, self.before = self.before, self.standing(seen)
        return seen["observation"], reward + 3 * (self.before - before), *rest


class GraphNet(nn.Module):
    """All territories share its weights, and each hears from its neighbours."""

    latent_dim_pi, latent_dim_vf = len(LAYOUT.actions), 2 * WIDTH

    def __init__(self):
        super().__init__()
        borders = torch.zeros(42, 42).index_put_(tuple(torch.tensor(LAYOUT.edges)), torch.ones(1))
        self.register_buffer("borders", borders / 2)
        rest = len(LAYOUT.table_fields) + 4 * len(LAYOUT.player_fields)
        self.land, self.rest = (
            nn.Linear(len(LAYOUT.territory_fields), WIDTH),
            nn.Linear(rest, WIDTH),
        )
        self.own, self.near = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.pick, self.word = nn.Linear(WIDTH, 1), nn.Linear(2 * WIDTH, len(LAYOUT.actions) - 42)

    def forward(self, observation):
        parts = LAYOUT.split(observation)
        rest = self.rest(torch.cat([parts["table"], parts["players"].flatten(1)], 1))
        land = (self.land(3 * parts["territories"]) + rest[:, None]).relu()
        land = (self.own(land) + self.near(self.borders @ land)).relu()
        whole = torch.cat([land.mean(1), rest.relu()], 1)
        return torch.cat([self.pick(land)[..., 0], self.word(whole)], 1), whole

    def forward_actor(self, observation):
        return self(observation)[0]

    def forward_critic(self, observation):
        return self(observation)[1]


class Policy(MaskableActorCriticPolicy):
    def _build_mlp_extractor(self):
        self.mlp_extractor = GraphNet()

    def _build(self, schedule):
        super()._build(schedule)
        self.action_net = nn.Identity()


def wins(model, rival, games=100):
    """The share of games won against three of that bot, on seeds that training never sees."""
    envs = gymnasium.make_vec(WARROOM, games, opponents=[rival] * 3, seat="random", rules=RULES)
    seen, results = envs.reset(seed=2**32)[0], {}
    while len(results) < games:
        playing = [n for n in range(games) if n not in results]
        actions, masks = seen["action_mask"].argmax(1), seen["action_mask"][playing]
        actions[playing] = model.predict(seen["observation"][playing], action_masks=masks)[0]
        seen, rewards, terminated, truncated, _ = envs.step(actions)
        results |= {n: rewards[n] == 1 for n in playing if terminated[n] or truncated[n]}
    return sum(results.values()) / games


def main(minutes=5):
    def make():
        return Shaped(gymnasium.make(WARROOM, opponents=["greedy"] * 3, seat="random", rules=RULES))

    envs = make_vec_env(make, 32, seed=0)
    settings = {"n_steps": 128, "batch_size": 512, "n_epochs": 2, "learning_rate": 0.003}
    model = MaskablePPO(Policy, envs, **settings, policy_kwargs={"ortho_init": False}, seed=0)
    seconds, steps = 0, 65_536
    while seconds < 60 * float(minutes):
        start = time.monotonic()
        model.learn(steps, reset_num_timesteps=False)
        seconds, steps = seconds + time.monotonic() - start, min(model.num_timesteps, 262_144)
        shares = f"{wins(model, 'random'):.0%} against random, {wins(model, 'greedy'):.0%} greedy"
        print(f"{seconds:.0f} s, {model.num_timesteps:,} steps: {shares}", flush=True)
    model.save("policy.zip")


if __name__ == "__main__":
    main(*sys.argv[1:])
