"""The command in a bot's name: its words, its program, and what may be shown of it."""

import os
import re
import shlex
import sys
from typing import NamedTuple

from warroom.errors import InputError, LimitError
from warroom.reading import quote

PREFIX = "exec:"
LONGEST_COMMAND = 8000
_WINDOWS = os.name == "nt"
_SHORTEST_SECRET = 8
_LEFT_OUT = "..."
_FILE_NAME = r"\w[\w./-]*\.[a-z]{1,4}"


def names_command(text: str) -> bool:
    return text.lstrip()[: len(PREFIX)].lower() == PREFIX


class Command(NamedTuple):
    """Any of its words may be a key, so messages show only its program, files and short flags."""

    words: tuple[str, ...]
    folder: str
    """The current folder when it was named, in which it runs."""
    name: str
    """For reports: `exec:node bot.js ...`."""
    label: str
    """For saved games and pages: `bot.js [exec]`. No way of loading a bot takes it."""

    def __repr__(self) -> str:
        return f"<Command {self.name}>"

    def here(self) -> "Command":
        """The command with its program found on this machine, which may be one of a cluster."""
        folder = self.folder if os.path.isdir(self.folder) else os.getcwd()
        program = _find_program(self.words[0], folder)
        return self._replace(words=(program, *self.words[1:]), folder=folder)

    def masked(self, text: str) -> str:
        """The text without the command's arguments, which a failing program may repeat."""
        for word in self.words[1:]:
            if not _is_file(word, self.folder):
                for secret in (word, word.partition("=")[2]):
                    if len(secret) >= _SHORTEST_SECRET:
                        text = text.replace(secret, _LEFT_OUT)
        return text


def read_command(text: str) -> Command:
    """The command of `exec:COMMAND`. Its program must exist, but is not started."""
    if sys.platform == "emscripten":
        raise InputError("A browser cannot run a command. Seat that bot with `warroom play`.")
    if len(text) > LONGEST_COMMAND:
        raise LimitError(f"The command is past the limit of {LONGEST_COMMAND:,} characters.")
    words = split_words(text.strip()[len(PREFIX) :], windows=_WINDOWS)
    if not words or not words[0]:
        raise InputError('Give a command after exec:, and quote it all, as in "exec:node bot.js".')
    if _LEFT_OUT in words[1:]:
        raise InputError(f"Put the command's arguments where a report had {_LEFT_OUT} for them.")
    folder = os.getcwd()
    _find_program(words[0], folder)
    files = [word for word in words[1:] if _is_file(word, folder)]
    # A script that is misspelt, or that only a cluster's workers have, is still worth showing.
    files = files or [word for word in words[1:2] if re.fullmatch(_FILE_NAME, word)]
    shown = [words[0]]
    for word in words[1:]:
        if word in files or re.fullmatch(r"-[A-Za-z]{1,3}", word):
            shown.append(word)
        elif shown[-1] != _LEFT_OUT:
            shown.append(_LEFT_OUT)
    name = PREFIX + " ".join(map(_quoted, shown))
    return Command(tuple(words), folder, name, f"{os.path.basename([*files, words[0]][0])} [exec]")


def split_words(line: str, *, windows: bool) -> list[str]:
    """Quotes group words, and `~/` is the home folder. On Windows a backslash is only itself."""
    if "\0" in line:
        raise InputError("A command cannot hold a null character.")
    reader = shlex.shlex(line, posix=True)
    reader.whitespace_split, reader.commenters = True, ""
    if windows:
        reader.escape = ""
    try:
        words = list(reader)
    except ValueError:
        raise InputError("The command ends inside quotes, or with a backslash.") from None
    return [os.path.expanduser(word) if word[:2] in ("~/", "~\\") else word for word in words]


def _quoted(word: str) -> str:
    if _WINDOWS:
        return f'"{word}"' if re.search(r"[\s']", word) else word
    return shlex.quote(word)


def _is_file(word: str, folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, word))


def _find_program(word: str, folder: str) -> str:
    from shutil import which

    path = os.path.join(folder, word)
    if found := which(path if os.path.dirname(word) else word):
        if _WINDOWS and found.lower().endswith((".bat", ".cmd")):
            raise InputError(
                f"{quote(word)} is a batch file, which only a shell can read. Name the program "
                "that it starts."
            )
        return os.path.abspath(found)
    if re.match(r"\w+=", word):
        raise InputError(
            f"No shell reads the command, so it cannot set {word.partition('=')[0]}. Set that "
            "before you start Warroom."
        )
    if os.path.isfile(path):
        raise InputError(
            f"{word!r} is a file here, but no program to start. Put what runs it first, as in "
            '"exec:node bot.js", or make it executable and give its path, as in exec:./bot'
        )
    raise InputError(
        f"There is no program {quote(word)}. Install it, or give its path, in quotes if that has "
        "a space."
    )
