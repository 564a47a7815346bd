"""A small program that runs a bot's command, and ends it and all that it started.

It does so when the bot ends, when a byte comes down the lifeline, or when the lifeline closes. The
system closes it however Warroom ends, so even a process that is killed leaves no bot behind.
Its arguments are the lifeline's handle and then the command.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

_PR_SET_CHILD_SUBREAPER = 36
_CANNOT_START = 127


def _adopt_orphans() -> None:
    """On Linux, a process that detaches itself from the bot becomes a child of this one."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _has_children() -> bool:
    if sys.platform != "linux":
        return True  # only psutil can tell, and importing it takes longer than a game
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def _kill_descendants() -> None:
    import psutil

    found = psutil.Process().children(recursive=True)
    for process in found:
        with suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(found, timeout=1)


def _kill(bot: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        _kill_descendants()
    else:
        with suppress(OSError):
            os.killpg(bot.pid, signal.SIGKILL)


def main(handle: int, words: list[str]) -> int:
    """Return the bot's status. As in a shell, that is 128 more than a signal that ended it."""
    if sys.platform == "win32":
        import msvcrt

        handle = msvcrt.open_osfhandle(handle, os.O_RDONLY)
    _adopt_orphans()
    try:
        bot = subprocess.Popen(words, stdin=0, stdout=1, stderr=2, start_new_session=True)
    except OSError as error:
        print(f"It cannot be started: {error.strerror}.", file=sys.stderr, flush=True)
        return _CANNOT_START
    # Warroom must see it when the bot closes these.
    os.close(0)
    os.close(1)

    def watch() -> None:
        os.read(handle, 1)
        _kill(bot)

    threading.Thread(target=watch, daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: _kill(bot))
    status = bot.wait()
    _kill(bot)
    if _has_children():
        _kill_descendants()
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    os._exit(main(int(sys.argv[1]), sys.argv[2:]))
