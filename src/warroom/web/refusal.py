"""The error by which a route answers with a status other than 400."""

from typing import Any


class RefusedError(Exception):
    """A refusal that has a status of its own, and any more keys for its body."""

    def __init__(self, status: int, detail: str, **more: Any) -> None:
        super().__init__(detail)
        self.status, self.more = status, more
