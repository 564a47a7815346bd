"""The bots of a league: those that are named, and those in folders that load."""

import os
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack, closing
from queue import SimpleQueue

from warroom.arena.entrants import Entrant, as_list, entrant_for, labels
from warroom.bots.naming import ENDINGS, BotFile, BotLike, built_in_name
from warroom.bots.parameters import without_folder
from warroom.errors import InputError, LimitError
from warroom.pace import Progress
from warroom.reading import quote
from warroom.show.words import counted

MOST_IN_LEAGUE = 1000


class Candidates:
    """The bots that are put up for a league.

    No bot's code runs before `admit`, so the other arguments can be checked first.
    """

    def __init__(self, bots: Iterable[BotLike]) -> None:
        found: list[tuple[BotLike, bool]] = []
        for spec in as_list(bots):
            files = files_in(spec)
            found += [(file, True) for file in files] or [(spec, False)]
        if len(found) > MOST_IN_LEAGUE:
            raise LimitError(
                f"{len(found):,} bots are past the limit of {MOST_IN_LEAGUE:,} in one league."
            )
        self._candidates = [(entrant_for(spec), in_folder) for spec, in_folder in found]
        self.left_out: dict[str, str] = {}
        """The files from folders that failed to load, each with the reason."""

    def admit(self, limit: float | None, jobs: int, progress: Progress | None) -> list[Entrant]:
        """The bots that will play. Files of folders are tried in workers, as they may hang."""
        doubtful = [entrant for entrant, in_folder in self._candidates if in_folder]
        self.left_out = _load_problems(doubtful, limit, jobs, progress) if doubtful else {}
        entrants = [
            entrant
            for entrant, in_folder in self._candidates
            if not (in_folder and entrant.name in self.left_out)
        ]
        if len(entrants) >= 2:
            return entrants
        hint = "Name more, or a folder of them. `warroom bots` lists those built in."
        if self.left_out:
            first = next(iter(self.left_out.values()))
            hint = f"{counted(len(self.left_out), 'file')} did not load. The first: {first}"
        raise InputError(f"A league needs at least 2 bots, not {len(entrants)}. {hint}")


def _load_problems(
    entrants: list[Entrant], limit: float | None, jobs: int, progress: Progress | None
) -> dict[str, str]:
    from concurrent.futures import ThreadPoolExecutor

    from warroom.arena.isolation.worker import Worker

    idle: SimpleQueue[Worker] = SimpleQueue()

    def problem_of(entrant: Entrant) -> str | None:
        worker = idle.get()
        try:
            return worker.load_problem(entrant)
        finally:
            idle.put(worker)

    problems = {}
    with ExitStack() as stack:
        workers = [stack.enter_context(closing(Worker(entrants, limit))) for _ in entrants[:jobs]]
        threads = stack.enter_context(ThreadPoolExecutor(jobs))
        for worker in workers:
            stack.callback(worker.interrupt)  # so that Ctrl-C does not wait for a slow file
            idle.put(worker)
        for place, problem in enumerate(threads.map(problem_of, entrants)):
            if problem:
                problems[entrants[place].name] = problem
            if progress:
                progress(place + 1, len(entrants))
    return problems


def files_in(spec: BotLike) -> list[str]:
    """The bots' files in a folder, in one order on every system. Nothing if it is no folder."""
    if not isinstance(spec, str | os.PathLike):
        return []
    text = os.fsdecode(spec).strip()
    folder = os.path.expanduser(text)
    if not os.path.isdir(folder) or (isinstance(spec, str) and built_in_name(text)):
        return []
    try:
        names = sorted(os.listdir(folder), key=lambda name: (name.casefold(), name))
    except OSError as error:
        raise InputError(f"Cannot read the folder {quote(text)}: {error.strerror}.") from None
    files = [
        os.path.join(folder, name)
        for name in names
        if name.lower().endswith(ENDINGS) and not name.startswith(".")
    ]
    if files := [file for file in files if os.path.isfile(file)]:
        return files
    raise InputError(f"The folder {quote(text)} has no .py or .trp file. Name the one that does.")


def short_names(entrants: list[Entrant]) -> tuple[str, ...]:
    """Distinct names. A file goes without its folder, unless that tells it from another."""
    short = {
        entrant.name: without_folder(entrant.name)
        for entrant in entrants
        if isinstance(entrant.source, BotFile)
    }
    uses = Counter(name.casefold() for name in short.values())
    short = {whole: name for whole, name in short.items() if uses[name.casefold()] == 1}
    return tuple(labels([short.get(entrant.name, entrant.name) for entrant in entrants]))
