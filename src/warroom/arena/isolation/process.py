"""Starting and ending the process behind a worker.

multiprocessing does not fit: it runs the user's script again in each child, and refuses to start
one from inside a Dask worker.
"""

import os
import re
import signal
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from traceback import FrameSummary
from typing import IO, Any

from warroom.arena.isolation import child
from warroom.arena.isolation.memory import SIZE, STOP, WorkerMemory

_START = (
    "import sys; _, memory, parent, *sys.path[:] = sys.argv; del sys.argv[1:]; "
    "from warroom.arena.isolation.child import main; main(memory, int(parent))"
)
GRACE_SECONDS = 1.0


class Process:
    memory: WorkerMemory
    requests: IO[bytes]
    answers: IO[bytes]
    pid: int
    hung = False
    blamed: tuple[int, int] | None = None
    """The seat and the move of the user's bot that was deciding when it hung or ended."""

    def blame(self) -> None:
        if not self.blamed and self.memory.timed_call() is not None:
            self.blamed = self.memory.pulse[1], self.memory.pulse[2]

    def stop(self) -> None:
        """End it because a bot is past the limit."""
        self.blame()
        if self.blamed and not self.hung:
            self.hung = True
            self.ask_where()
            self.kill()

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
        self.memory = WorkerMemory()
        requests, answers, parent = os.pipe(), os.pipe(), os.getpid()
        child.flush_stderr()
        self.pid = os.fork()
        if not self.pid:
            try:
                os.setpgid(0, 0)  # Ctrl-C is for the parent
                child.serve(self.memory, open(requests[0], "rb"), open(answers[1], "wb"), parent)  # noqa: SIM115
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
        self.memory = WorkerMemory(handle)
        memory = str(handle if handed else self._file.name)
        # The current folder goes last, where a bot called random.py hides no standard module.
        folders = sorted(map(str, sys.path), key=lambda folder: folder in ("", os.getcwd()))
        start = partial(
            subprocess.Popen,
            [sys.executable, "-P", "-c", _START, memory, str(os.getpid()), *folders],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONHASHSEED": "0"},
            pass_fds=[handle] if handed else [],
            # Ctrl-C is for the parent. A session of its own would do that too, but Linux gives each
            # session an equal share of the processor, whatever the priority of its processes.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        # Linux ends a child with the thread that started it, and a server's threads come and go.
        self._finished = threading.Event()
        started: SimpleQueue[subprocess.Popen[Any] | Exception] = SimpleQueue()

        def keep() -> None:
            try:
                started.put(start())
                self._finished.wait()
            except Exception as error:
                started.put(error)

        self._keeper = threading.Thread(target=keep, daemon=True)
        self._keeper.start()
        if isinstance(process := started.get(), Exception):
            self._file.close()
            raise process
        self._process = process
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
            self.memory.marks[STOP] = 1
        deadline = time.monotonic() + GRACE_SECONDS
        while time.monotonic() < deadline and os.fstat(self._file.fileno()).st_size == size:
            time.sleep(0.005)
        time.sleep(0.02)

    def finish(self) -> tuple[int, str]:
        self.kill()
        self._close_pipes()
        status = self._process.wait()
        self._finished.set()
        self._keeper.join()
        with self._file:
            self._file.seek(SIZE)
            words = self._file.read(1_000_000).decode("ascii", "replace")
        return status, _read_dump(words)


def _read_dump(dump: str) -> str:
    """The bot's part of what faulthandler wrote, in the usual order and with its source."""
    # Python 3.14 adds the C stack after the threads, and Windows ends lines with \r\n.
    threads = dump.replace("\r", "").partition("Current thread's C stack trace")[0]
    main_thread = threads.rpartition("(most recent call first)")[2]
    frames = []
    for file, line, name in re.findall(r'File "(.*)", line (\d+) in (.*)', main_thread):
        if not os.path.exists(file):
            file = re.sub(r"\\(x[\da-f]{2}|u[\da-f]{4}|U000[\da-f]{5})", _unescaped, file)
        if not child.is_ours(file):
            frames.append(FrameSummary(file, int(line), name))
    return child.as_traceback(frames[::-1])


def _unescaped(match: re.Match[str]) -> str:
    return chr(int(match[0][2:], 16))
