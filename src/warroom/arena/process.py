"""Starting and ending the process behind a worker.

multiprocessing does not fit: it runs the user's script again in each child, and refuses to start
one from inside a Dask worker.
"""

import os
import re
import signal
import sys
import time
from contextlib import suppress
from traceback import FrameSummary
from typing import IO

from warroom.arena import child
from warroom.arena.slate import SIZE, STOP, Slate

_START = (
    "import sys; _, slate, parent, *sys.path[:] = sys.argv; del sys.argv[1:]; "
    "from warroom.arena.child import main; main(slate, int(parent))"
)
GRACE_SECONDS = 1.0


class Process:
    slate: Slate
    requests: IO[bytes]
    answers: IO[bytes]
    pid: int

    def kill(self) -> None:
        """End it, and any process that its bots started. Any thread may call this."""
        with suppress(OSError):
            os.kill(self.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        if hasattr(os, "killpg"):
            with suppress(OSError):
                os.killpg(self.pid, signal.SIGKILL)

    def let_go(self) -> None:
        """Give an idle one a moment to end by itself, so that what its bots wrote is flushed."""

    def ask_where(self) -> None:
        """Have it write down where it is, and end."""

    def finish(self) -> tuple[int, str]:
        """Kill it and free all that it held. Give its exit status and its last traceback."""
        raise NotImplementedError

    def _close_pipes(self) -> None:
        for pipe in (self.requests, self.answers):
            with suppress(OSError):
                pipe.close()


def can_fork() -> bool:
    """A fork is safe only with no other thread, which could be holding a lock."""
    try:
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1
    except OSError:
        return False


class Forked(Process):
    """A copy of this process, for built-in bots: it starts in a millisecond."""

    def __init__(self) -> None:
        self.slate = Slate()
        requests, answers, parent = os.pipe(), os.pipe(), os.getpid()
        child._flush()
        self.pid = os.fork()
        if not self.pid:
            try:
                os.setsid()  # Ctrl-C is for the parent
                child.serve(self.slate, open(requests[0], "rb"), open(answers[1], "wb"), parent)  # noqa: SIM115
            finally:
                os._exit(1)
        os.close(requests[0])
        os.close(answers[1])
        self.requests, self.answers = os.fdopen(requests[1], "wb"), os.fdopen(answers[0], "rb")

    def finish(self) -> tuple[int, str]:
        self.kill()
        self._close_pipes()
        with suppress(ChildProcessError):
            return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1]), ""
        return 1, ""


class Spawned(Process):
    """A new interpreter, in which a bot's sets of strings have the same order every time."""

    def __init__(self) -> None:
        import subprocess
        import tempfile

        # The file has no name where it can be handed down, so a kill leaves nothing behind.
        handed = os.name == "posix"
        self._file = tempfile.TemporaryFile() if handed else tempfile.NamedTemporaryFile()  # noqa: SIM115
        self._file.write(bytes(SIZE))
        self._file.flush()
        handle = self._file.fileno()
        self.slate = Slate(handle)
        slate = str(handle if handed else self._file.name)
        # The current folder goes last, where a bot called random.py hides no standard module.
        folders = sorted(map(str, sys.path), key=lambda folder: folder in ("", os.getcwd()))
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, slate, str(os.getpid()), *folders],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, "PYTHONHASHSEED": "0"},
                pass_fds=[handle] if handed else [],
                start_new_session=True,  # Ctrl-C is for the parent
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except BaseException:
            self._file.close()
            raise
        assert self._process.stdin and self._process.stdout
        self.requests, self.answers = self._process.stdin, self._process.stdout
        self.pid = self._process.pid

    def let_go(self) -> None:
        from subprocess import TimeoutExpired

        with suppress(OSError, TimeoutExpired):
            self.requests.close()
            self._process.wait(GRACE_SECONDS)

    def ask_where(self) -> None:
        size = os.fstat(self._file.fileno()).st_size
        if hasattr(signal, "SIGUSR1"):
            with suppress(OSError):
                os.kill(self.pid, signal.SIGUSR1)
        else:
            self.slate.marks[STOP] = 1
        deadline = time.monotonic() + GRACE_SECONDS
        while time.monotonic() < deadline and os.fstat(self._file.fileno()).st_size == size:
            time.sleep(0.005)
        time.sleep(0.02)

    def finish(self) -> tuple[int, str]:
        self.kill()
        self._close_pipes()
        status = self._process.wait()
        with self._file:
            self._file.seek(SIZE)
            words = self._file.read(1_000_000).decode("ascii", "replace")
        return status, _read_dump(words)


def _read_dump(dump: str) -> str:
    """The bot's part of what faulthandler wrote, in the usual order and with its source."""
    main_thread = dump.rpartition("(most recent call first)")[2]
    frames = []
    for file, line, name in re.findall(r'File "(.*)", line (\d+) in (.*)', main_thread):
        if not os.path.exists(file):
            file = re.sub(r"\\(x[\da-f]{2}|u[\da-f]{4}|U000[\da-f]{5})", _unescaped, file)
        if not file.startswith("<frozen ") and not child.is_ours(file):
            frames.append(FrameSummary(file, int(line), name))
    return child.as_traceback(frames[::-1])


def _unescaped(match: re.Match[str]) -> str:
    return chr(int(match[0][2:], 16))
