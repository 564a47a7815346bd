"""Environments for reinforcement learning. They need the extra `rl`."""

try:
    import gymnasium
    import pettingzoo as _pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f'{error}. For warroom.rl: pip install "warroom[rl]"') from None

from warroom.rl.layout import Layout
from warroom.rl.policy_bot import PolicyBot
from warroom.rl.self_play import env

__all__ = ["Layout", "PolicyBot", "env"]

gymnasium.register(
    "Warroom-v0",
    entry_point="warroom.rl.one_seat:OneSeatEnv",
    vector_entry_point="warroom.rl.batch:BatchEnv",
)
