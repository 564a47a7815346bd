"""Running users' bots in worker processes.

The watchdog of `bots.hang_limit` follows the referee's calls, and kills a worker whose bot hangs.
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
