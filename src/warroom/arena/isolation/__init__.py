"""Running users' bots under the hang limit.

One watchdog (`limit`) follows the referee's pulse. It kills the `worker` process in which a bot
hangs, or interrupts a class that has to stay `in_process`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from warroom.arena.isolation.stand_in import check_bot as check_bot
    from warroom.arena.isolation.stand_in import isolated as isolated


def __getattr__(name: str) -> Any:
    """These load on use, so that games among built-in bots start without the workers' code."""
    if name not in ("check_bot", "isolated"):
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.stand_in"), name)
