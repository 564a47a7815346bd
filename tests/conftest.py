import json
import signal
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from warroom.cli.main import run

# A shell starts a background job with Ctrl-C ignored, which the commands tested would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Command:
    """Runs `warroom` in this process. Text is split at spaces; further arguments are not."""

    def __init__(self, capsys):
        self.capsys = capsys

    def __call__(self, line, *more):
        status = run([*line.split(), *map(str, more)])
        return Ran(status, *self.capsys.readouterr())

    def text(self, line, *more):
        ran = self(line, *more)
        assert ran.status == 0, ran.err
        return ran.out

    def json(self, line, *more):
        return json.loads(self.text(line, *more, "--json"))

    def refusal(self, line, *more):
        ran = self(line, *more)
        assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1), ran
        return ran.err


@pytest.fixture
def cli(capsys):
    return Command(capsys)
