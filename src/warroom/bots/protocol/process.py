"""A bot's process: lines to it and from it, within limits, and the ways in which it fails."""

import json
import os
import selectors
import subprocess
import sys
from contextlib import suppress
from time import monotonic
from typing import Any

from warroom.bots.hang_limit import too_slow
from warroom.bots.protocol.command import Command
from warroom.bots.protocol.pipes import CHUNK, unblocked, unread
from warroom.pace import ShuttingDown
from warroom.show.words import printable

LONGEST_ANSWER = 100_000
MOST_STDERR = 16_000_000
"""The bytes that a bot may write to stderr over one answer."""
STDERR_KEPT = 2000
STARTING_SECONDS = 5.0
"""The time that a new process has to begin reading, on top of the hang limit."""
_ENDING_SECONDS = 0.5
_TICK = 0.05
_AWAKE_SECONDS = 0.0002
_KEEPER = os.path.join(os.path.dirname(__file__), "keeper.py")


class ProcessError(Exception):
    """What the bot did wrong, and any words of its own that show it."""

    def __init__(self, cause: str, said: str = "") -> None:
        self.cause, self.said = cause, said


class EndedError(ProcessError):
    """The process has ended, or has closed its output."""


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _start(command: Command, lifeline: int) -> "subprocess.Popen[bytes]":
    """The keeper has a session of its own, because Ctrl-C is for Warroom."""
    options: dict[str, Any]
    if sys.platform == "win32":
        import msvcrt

        lifeline = msvcrt.get_osfhandle(lifeline)
        os.set_handle_inheritable(lifeline, True)
        options = {
            "startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": [lifeline]}),
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP,
        }
    else:
        options = {"pass_fds": [lifeline], "start_new_session": True}
    words = [sys.executable, "-P", _KEEPER, str(lifeline), *command.words]
    pipe = subprocess.PIPE
    return subprocess.Popen(
        words, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, cwd=command.folder, **options
    )


class BotProcess:
    """One thread at a time uses it. After a `ProcessError` it is good only for `stop`."""

    def __init__(self, command: Command) -> None:
        theirs, ours = os.pipe()
        self._lifeline = os.fdopen(ours, "wb", buffering=0)
        try:
            self._keeper = _start(command, theirs)
        except OSError as error:
            self._lifeline.close()
            raise ProcessError("could not be started", error.strerror or "") from None
        finally:
            os.close(theirs)
        pipes = self._keeper.stdin, self._keeper.stdout, self._keeper.stderr
        self._stdin, self._stdout, self._stderr = map(unblocked, pipes)
        # Unlike epoll, poll holds no descriptor that a fork would share.
        self._selector = getattr(selectors, "PollSelector", selectors.SelectSelector)()
        self._selector.register(self._stdout, selectors.EVENT_READ)
        self._selector.register(self._stderr, selectors.EVENT_READ)
        self._unsent = self._heard = self._answer = self._complaints = b""
        self._sent = self._complained = 0
        self._starting = STARTING_SECONDS
        self.answers = 0
        self.interrupted = False
        """Any thread may set this, to have a question end as it would with Ctrl-C."""

    def tell(self, lines: bytes) -> None:
        """Send what needs no answer. Whatever does not fit now goes with the next question."""
        self._unsent += lines
        if not self._stdin.closed:
            self._send()

    def ask(self, lines: bytes, limit: float | None) -> bytes:
        """Send lines that end in a question, and return the one line of its answer."""
        if self.answers:
            self._listen()
            self._expect_silence()
        self._complained, waited, looked = 0, 0.0, monotonic()
        self.tell(lines)
        while True:
            self._wait(_TICK)
            if b"\n" in self._heard and (answer := self._take_answer()):
                return answer
            if self.interrupted:
                raise ShuttingDown
            now = monotonic()
            # Time in which this process did not run either, as after Ctrl-Z, is not the bot's.
            passed, looked = min(now - looked, 3 * _TICK), now
            if self._starting > 0 and unread(self._stdin) in (None, self._sent):
                self._starting -= passed
            elif limit is not None and (waited := waited + passed) > limit:
                raise self._late(limit)

    def _late(self, limit: float) -> ProcessError:
        if self._unsent or unread(self._stdin):
            hint = "It had not read the question."
        elif self._heard:
            hint = "Its answer had no end of line."
        else:
            hint = "Flush each answer, or raise the hang limit."
        return ProcessError(too_slow(limit), hint)

    def _take_answer(self) -> bytes:
        """Blank lines are passed over. A line that came before the question was read is stray."""
        line, ended, rest = self._heard.lstrip().partition(b"\n")
        if not ended:
            return b""
        if not self._unsent and (unread(self._stdin) or 0) <= len(b"\n"):
            self._heard = rest
        self._expect_silence(line)
        self._answer, self._starting = line, 0
        self.answers += 1
        return line

    def _expect_silence(self, answer: bytes = b"") -> None:
        if stray := self._heard.strip():
            # A debug print may have been taken for an answer, which leaves the true answer over.
            extra = stray.partition(b"\n")[0]
            suspects = filter(None, (answer, extra, self._answer))
            line = next((line for line in suspects if not _is_json(line)), extra)
            raise ProcessError(
                "wrote a line to stdout that was not asked for (answer on one line, and print "
                "all else to stderr)",
                line[:200].decode(errors="replace"),
            )
        self._heard = b""

    def _wait(self, seconds: float) -> None:
        if blocked := bool(self._unsent):
            self._selector.register(self._stdin, selectors.EVENT_WRITE)
        ready = self._ready_within(seconds)
        if blocked:
            self._selector.unregister(self._stdin)
            self._send()
        for key, _ in ready:
            if key.fileobj is self._stdout:
                self._listen()
            elif key.fileobj is self._stderr:
                self._take_complaints()

    def _ready_within(self, seconds: float) -> list[tuple[selectors.SelectorKey, int]]:
        """A quick bot answers sooner than a sleeping core wakes, so at first this stays awake."""
        awake_until = monotonic() + _AWAKE_SECONDS
        while seconds and monotonic() < awake_until:
            if ready := self._selector.select(0):
                return ready
        return self._selector.select(seconds)

    def _send(self) -> None:
        try:
            sent = self._stdin.write(self._unsent) or 0
        except OSError:  # it has closed its input, and its output will show whether it has ended
            sent = len(self._unsent)
        self._sent += sent
        self._unsent = self._unsent[sent:]

    def _listen(self) -> None:
        data = self._stdout.read(CHUNK)
        if data == b"":
            raise self._ended()
        self._heard += data or b""
        if len(self._heard) > LONGEST_ANSWER:
            raise ProcessError(f"flooded stdout, past {LONGEST_ANSWER:,} bytes for one answer")

    def _take_complaints(self) -> bool:
        data = self._stderr.read(CHUNK)
        if data == b"":
            with suppress(KeyError):
                self._selector.unregister(self._stderr)
        if not data:
            return False
        self._complaints = (self._complaints + data)[-STDERR_KEPT:]
        self._complained += len(data)
        if self._complained > MOST_STDERR:
            raise ProcessError(f"flooded stderr, past {MOST_STDERR:,} bytes for one answer")
        return True

    def _ended(self) -> ProcessError:
        status = self.await_end(monotonic() + 4 * _ENDING_SECONDS)
        if status is None:
            return EndedError("closed its stdout")
        return EndedError(f"ended its process with status {status}")

    def hang_up(self) -> None:
        """Close its input, which asks it to end."""
        self._stdin.close()

    def await_end(self, deadline: float) -> int | None:
        """Its status, if it ends in time. Its last words are read, so that it need not wait."""
        while not self._stderr.closed:
            status = self._keeper.poll()
            with suppress(ProcessError):
                while self._take_complaints():
                    pass
            if status is not None or monotonic() > deadline:
                break
            with suppress(subprocess.TimeoutExpired):
                self._keeper.wait(0.002)
        return self._keeper.returncode

    def stop(self) -> str:
        """End it and all that it started, and return the end of its stderr as plain text."""
        if not self._lifeline.closed:
            # A byte as well, since a fork of this process may hold the lifeline open.
            with suppress(OSError), self._lifeline:
                self._lifeline.write(b"\n")
            self._complained = 0
            self.await_end(monotonic() + 10 * _ENDING_SECONDS)
            self._selector.close()
            for stream in (self._stdin, self._stdout, self._stderr):
                stream.close()
        lines = self._complaints.decode(errors="replace").expandtabs(4).splitlines()
        return printable("\n".join(lines)).strip()


def retire(processes: list[BotProcess]) -> None:
    """Give idle processes a moment to end by themselves, and so to close their files."""
    deadline = monotonic() + _ENDING_SECONDS
    try:
        for process in processes:
            process.hang_up()
        for process in processes:
            process.await_end(deadline)
    finally:
        for process in processes:
            process.stop()
