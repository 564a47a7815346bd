"""The games in the user's data folder, which several servers can share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from warroom.errors import InputError
from warroom.match.offer import Offer
from warroom.reading import FilePath
from warroom.web import workers
from warroom.web.refusal import RefusedError
from warroom.web.store import Store

_LOCK_SECONDS = 30


class DataFolder(Store):
    most_in_memory = 200_000_000

    def __init__(self, folder: FilePath | None = None, offer: Offer | None = None) -> None:
        folder = folder or os.environ.get("WARROOM_DATA") or user_data_path("warroom", False)
        super().__init__(Path(folder).expanduser().resolve(), offer)
        self.offer.think_elsewhere = workers.turn_of_bot

    @contextmanager
    def _locked(self, name: str) -> Iterator[None]:
        try:
            self._index("").mkdir(0o700, parents=True, exist_ok=True)
            with FileLock(self._index(f"{name}.lock")).acquire(_LOCK_SECONDS, poll_interval=0.005):
                yield
        except Timeout:
            raise RefusedError(423, "The game is busy. Try again shortly.") from None
        except OSError as error:
            message = f"Cannot keep games in {str(self.folder)!r}: {error.strerror}."
            raise InputError(f"{message} Name another folder.", argument="data") from None
