"""Playing batches on a Dask cluster.

Each thread of a Dask worker keeps a `Worker` of its own, so that a bot that hangs or crashes
costs the cluster nothing but that process.
"""

import os
import pickle
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from typing import Any

import warroom
from warroom.arena.pool import Pool
from warroom.arena.process import GRACE_SECONDS
from warroom.arena.shipping import Parcel, parcel
from warroom.arena.table import Batch, Setup
from warroom.arena.worker import ClosedError, Worker
from warroom.bots.loading import BotFile
from warroom.errors import InputError, MissingExtraError
from warroom.reading import quote

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
_IDLE_SECONDS = 60
_SAME = f"Install Warroom {warroom.__version__} on the scheduler and on every worker."


class Cluster(Pool):
    seconds = 0.5

    def __init__(self, setup: Setup, address: str, stack: ExitStack) -> None:
        super().__init__()
        parcels = {
            entrant.source.path: parcel(entrant.source.path)
            for entrant in setup.entrants
            if isinstance(entrant.source, BotFile)
        }
        self._client = stack.enter_context(_connect(address))
        self._token = os.urandom(8).hex()
        self._futures: dict[int, Any] = {}
        self._counted = 0.0
        try:
            self._client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise InputError(
                f"The scheduler at {quote(address)} has had no workers for {WORKER_SECONDS} "
                f"seconds. Start some with: dask worker {address}"
            ) from None
        self._check_versions()
        self._count()
        self._luggage = pickle.dumps((setup, parcels))
        if len(self._luggage) > 100_000:  # then send it once, not with every batch
            self._luggage = self._client.scatter(self._luggage, broadcast=True, hash=False)
        stack.callback(self._close)

    def _check_versions(self) -> None:
        # A string of code, because a function of ours could not be unpickled where we are missing.
        code = "__import__('warroom').__version__"
        found = self._client.run(eval, code, on_error="return")
        for worker, version in found.items():
            if version != warroom.__version__:
                has = f"Warroom {version}" if isinstance(version, str) else "no Warroom"
                raise InputError(f"The Dask worker at {worker} has {has}. {_SAME}")

    def _count(self) -> None:
        """Workers come and go. Two batches a thread hide the time that messages take."""
        if time.monotonic() - self._counted > 5:
            self.slots = 2 * sum(self._client.nthreads().values()) or self.slots
            self._counted = time.monotonic()

    def submit(self, first: int, stop: int) -> None:
        future = self._client.submit(
            _play, self._token, self._luggage, first, stop, pure=False, priority=-first
        )
        self._futures[first] = future
        future.add_done_callback(self._collect)

    def _collect(self, future: Any) -> None:
        try:
            self.answers.put(future.result())
        except BaseException as error:
            self.answers.put(error if isinstance(error, InputError) else _failed(error))

    def wait(self) -> Batch:
        batch = super().wait()
        del self._futures[batch.first]
        try:
            self._count()
        except OSError as error:
            raise _failed(error) from None
        return batch

    def _close(self) -> None:
        if self._client.status == "running":
            with suppress(Exception):  # if the cluster has gone, its workers tidy up by themselves
                self._client.cancel(list(self._futures.values()))
                self._client.run(_release, self._token, on_error="ignore")


def _failed(error: BaseException) -> InputError:
    said = " ".join(str(error).split()).rstrip(".")[:300]
    return InputError(f"The Dask cluster failed: {type(error).__name__}: {said}. See its logs.")


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise MissingExtraError("--scheduler needs Dask", "dask") from None
    hint = "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
    if not isinstance(address, str) or not address.strip():
        raise InputError(f"The scheduler's address cannot be {quote(address)}. {hint}")
    try:
        return Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError, OverflowError):
        raise InputError(f"No Dask scheduler answers at {quote(address)}. {hint}") from None


class _Post:
    """One thread's worker, with the bots' files. It closes if the client goes quiet."""

    def __init__(self, key: tuple[str, int], luggage: bytes) -> None:
        setup: Setup
        parcels: dict[str, Parcel]
        setup, parcels = pickle.loads(luggage)
        self.key = key
        self.busy = threading.Lock()
        self.timer: threading.Timer | None = None
        self.folder = tempfile.TemporaryDirectory(prefix="warroom-", ignore_cleanup_errors=True)
        self.homes: dict[str, str] = {}
        paths = {}
        for number, (path, files) in enumerate(parcels.items()):
            into = os.path.join(self.folder.name, f"{number}-")
            paths[path] = files.unpack(into)
            self.homes[into] = files.folder
        entrants = [
            entrant._replace(source=entrant.source._replace(path=paths[entrant.source.path]))
            if isinstance(entrant.source, BotFile)
            else entrant
            for entrant in setup.entrants
        ]
        self.worker = Worker(setup._replace(entrants=entrants))

    def _at_home(self, text: str) -> str:
        for there, home in self.homes.items():
            text = text.replace(there, home)
        return text

    def batch(self, first: int, stop: int) -> Batch:
        with self.busy:
            if self.timer:
                self.timer.cancel()
            try:
                batch = self.worker.batch(first, stop)
            except InputError as error:
                raise InputError(self._at_home(str(error))) from None
            finally:
                self.timer = threading.Timer(_IDLE_SECONDS, self.close)
                self.timer.daemon = True
                self.timer.start()
        kept = [one._replace(traceback=self._at_home(one.traceback)) for one in batch.forfeits]
        return batch._replace(forfeits=kept)

    def close(self) -> None:
        with _lock:
            if _posts.get(self.key) is self:
                del _posts[self.key]
        self.worker.wind_down()
        if self.busy.acquire(timeout=GRACE_SECONDS):
            self.busy.release()
        else:
            self.worker.interrupt()
        with self.busy:
            if self.timer:
                self.timer.cancel()
            self.worker.close()
            self.folder.cleanup()


_lock = threading.Lock()
_posts: dict[tuple[str, int], _Post] = {}
_released: list[str] = []


def _play(token: str, luggage: bytes, first: int, stop: int) -> Batch | None:
    key = token, threading.get_ident()
    while True:
        with _lock:
            if token in _released:
                return None
            post = _posts[key] = _posts.get(key) or _Post(key, luggage)
        with suppress(ClosedError):
            return post.batch(first, stop)


def _release(token: str) -> None:
    with _lock:
        _released[:] = [*_released[-100:], token]
        posts = [post for (owner, _), post in _posts.items() if owner == token]
    for post in posts:
        post.close()
