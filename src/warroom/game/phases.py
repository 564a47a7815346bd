"""What a game is waiting for."""

from typing import Literal

Phase = Literal["claim", "set-up", "reinforce", "attack", "defend", "occupy", "over"]

CLAIM, SET_UP, REINFORCE, ATTACK, DEFEND, OCCUPY, OVER = range(7)
NAMES: tuple[Phase, ...] = ("claim", "set-up", "reinforce", "attack", "defend", "occupy", "over")
WAITING_FOR = (
    "a territory must be claimed",
    "starting armies must be placed",
    "reinforcements must be placed",
    "the player must attack, fortify or end the turn",
    "the defender must pick dice",
    "armies must be moved into the conquered territory",
    "the game is over",
)
