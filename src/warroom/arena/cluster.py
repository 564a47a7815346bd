"""Playing batches on a Dask cluster.

Each thread of a Dask worker keeps a `Worker` of its own, so that a bot that hangs or crashes
costs the cluster nothing but that process.
"""

import logging
import os
import pickle
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

import warroom
from warroom.arena.batches import Batch
from warroom.arena.isolation.batch_worker import BatchWorker
from warroom.arena.isolation.process import GRACE_SECONDS
from warroom.arena.isolation.worker import ClosedError
from warroom.arena.pool import Pool
from warroom.arena.setup import Setup
from warroom.arena.shipping import Parcel, parcel
from warroom.bots.loading import described
from warroom.bots.naming import BotFile
from warroom.errors import InputError, MissingExtraError
from warroom.reading import blaming, quote

CONNECT_SECONDS = 10
WORKER_SECONDS = 60
_IDLE_SECONDS = 60
_SAME = f"Install Warroom {warroom.__version__} on the scheduler and on every worker."


class Cluster(Pool[Batch]):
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
        self._shipment = pickle.dumps((setup, parcels))
        self._address = address
        self._counted, self._staffed, self._warned = 0.0, time.monotonic(), False
        while not self._count_threads():
            time.sleep(0.25)
        self._check_versions()
        stack.callback(self._close)

    def _check_versions(self) -> None:
        # The code is a string, because a worker without Warroom could not unpickle a function.
        code = "__import__('warroom').__version__"
        found = self._client.run(eval, code, on_error="return")
        for worker, version in found.items():
            if version != warroom.__version__:
                has = f"Warroom {version}" if isinstance(version, str) else "no Warroom"
                raise InputError(f"The Dask worker at {worker} has {has}. {_SAME}")

    def _count_threads(self) -> int:
        """Workers come and go. Two batches a thread hide the time that messages take."""
        try:
            threads: int = sum(self._client.nthreads().values())
        except Exception as error:
            raise _failed(error) from None
        self._counted = time.monotonic()
        none = f"The scheduler at {quote(self._address)} has"
        if threads:
            self.slots, self._staffed, self._warned = 2 * threads, self._counted, False
        elif self._counted - self._staffed > WORKER_SECONDS:
            raise InputError(
                f"{none} had no workers for {WORKER_SECONDS} seconds. Start some with "
                f"`dask worker {self._address}`."
            )
        elif not self._warned:
            self._warned = True
            logging.getLogger("warroom").warning("%s no workers. Waiting for one.", none)
        return threads

    def check(self) -> None:
        if time.monotonic() - self._counted > 2:
            self._count_threads()

    def submit(self, first: int, stop: int, shipment: bytes | None = None) -> None:
        future = self._futures[first] = self._client.submit(
            _play, self._token, shipment, first, stop, pure=False, priority=-first
        )
        future.add_done_callback(partial(self._collect, first, stop))

    def _collect(self, first: int, stop: int, future: Any) -> None:
        # The bots go only to a thread that lacks them, so a lost worker takes nothing with it.
        try:
            if batch := future.result():
                del self._futures[first]
                self.answers.put(batch)
            else:
                self.submit(first, stop, self._shipment)
        except BaseException as error:
            self.answers.put(error if isinstance(error, InputError) else _failed(error))

    def _close(self) -> None:
        if self._client.status == "running":
            with suppress(Exception):  # if the cluster has gone, its workers tidy up by themselves
                self._client.cancel(list(self._futures.values()))
                self._client.run(_release, self._token, on_error="ignore")


def _failed(error: BaseException) -> InputError:
    return InputError(f"The Dask cluster failed: {described(error)}. See its logs.")


@blaming(argument="scheduler")
def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise MissingExtraError("Playing on a cluster needs Dask", "dask") from None
    hint = "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
    if not isinstance(address, str) or not address.strip():
        raise InputError(f"The scheduler's address cannot be {quote(address)}. {hint}")
    try:
        return Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError, OverflowError):
        raise InputError(f"No Dask scheduler answers at {quote(address)}. {hint}") from None


class _ThreadWorker:
    """One thread's worker, with the bots' files. It closes if the client goes quiet."""

    def __init__(self, key: tuple[str, int], shipment: bytes) -> None:
        setup: Setup
        parcels: dict[str, Parcel]
        setup, parcels = pickle.loads(shipment)
        self.key = key
        self.busy = threading.Lock()
        self.timer: threading.Timer | None = None
        self.folder = tempfile.TemporaryDirectory(prefix="warroom-", ignore_cleanup_errors=True)
        self.client_folders: dict[str, str] = {}
        paths = {}
        for number, (path, files) in enumerate(parcels.items()):
            into = os.path.join(self.folder.name, f"{number}-")
            paths[path] = files.unpack(into)
            self.client_folders[into] = files.folder
        entrants = [
            entrant._replace(source=entrant.source._replace(path=paths[entrant.source.path]))
            if isinstance(entrant.source, BotFile)
            else entrant
            for entrant in setup.entrants
        ]
        self.worker = BatchWorker(setup._replace(entrants=entrants))

    def _with_client_paths(self, text: str) -> str:
        for there, home in self.client_folders.items():
            text = text.replace(there, home)
        return text

    def batch(self, first: int, stop: int) -> Batch:
        with self.busy:
            if self.timer:
                self.timer.cancel()
            try:
                batch = self.worker.batch(first, stop)
            except InputError as error:
                raise InputError(self._with_client_paths(str(error))) from None
            finally:
                self.timer = threading.Timer(_IDLE_SECONDS, self.close)
                self.timer.daemon = True
                self.timer.start()
        for place, fault in enumerate(batch.faults):
            told = fault._replace(traceback=self._with_client_paths(fault.traceback))
            told.turn, batch.faults[place] = fault.turn, told
        return batch

    def close(self) -> None:
        with _lock:
            if _thread_workers.get(self.key) is self:
                del _thread_workers[self.key]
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
_thread_workers: dict[tuple[str, int], _ThreadWorker] = {}
_released: list[str] = []


def _play(token: str, shipment: bytes | None, first: int, stop: int) -> Batch | None:
    """Runs on the cluster. None means that this thread needs the shipment."""
    key = token, threading.get_ident()
    while True:
        with _lock:
            if token in _released:
                raise ClosedError
            if key not in _thread_workers:
                if shipment is None:
                    return None
                _thread_workers[key] = _ThreadWorker(key, shipment)
            worker = _thread_workers[key]
        with suppress(ClosedError):
            return worker.batch(first, stop)


def _release(token: str) -> None:
    with _lock:
        _released[:] = [*_released[-100:], token]
        workers = [worker for (owner, _), worker in _thread_workers.items() if owner == token]
    for worker in workers:
        worker.close()
