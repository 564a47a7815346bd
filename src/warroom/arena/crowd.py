"""The bots of a league: those that are named, and those in folders that load."""

import os
from collections import Counter
from collections.abc import Iterable
from contextlib import closing

from warroom.arena.entrants import Entrant, as_list, entrant_for, labels
from warroom.bots.loading import ENDINGS, BotFile, BotLike, built_in_name
from warroom.errors import InputError, LimitError
from warroom.pace import Progress
from warroom.reading import quote
from warroom.show.words import counted

MOST_IN_LEAGUE = 1000


class Crowd:
    """Making one runs nobody's code, so that other arguments can be refused before `admit`."""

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
        """Why each file of a folder that does not load does not."""

    def admit(self, limit: float | None, progress: Progress | None) -> list[Entrant]:
        """The bots that will play. Files of folders are tried in a worker, as they may hang."""
        doubtful = [entrant for entrant, in_folder in self._candidates if in_folder]
        if doubtful:
            from warroom.arena.isolation.worker import Worker

            with closing(Worker(doubtful, limit)) as worker:
                for done, entrant in enumerate(doubtful, start=1):
                    if problem := worker.load_problem(entrant):
                        self.left_out[entrant.name] = problem
                    if progress:
                        progress(done, len(doubtful))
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
        entrant.name: os.path.basename(entrant.name)
        for entrant in entrants
        if isinstance(entrant.source, BotFile)
    }
    uses = Counter(name.casefold() for name in short.values())
    short = {whole: name for whole, name in short.items() if uses[name.casefold()] == 1}
    return tuple(labels([short.get(entrant.name, entrant.name) for entrant in entrants]))
