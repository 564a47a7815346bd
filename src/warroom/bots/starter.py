"""A first bot, written to a file for its author to change."""

import keyword
import os
import re
import sys
import unicodedata
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from warroom.errors import InputError, LimitError
from warroom.reading import FilePath, quote, suggest

LONGEST_NAME = 100

_SUFFIXES = {"python": ".py", "javascript": ".js"}

_SOURCE = '''\
from warroom import Bot


class {title}(Bot):
    """Each method is one decision. Those left out are made as `greedy` makes them."""

    def place(self, view):
        # All new armies join the largest stack that faces an enemy.
        return max(view.fronts or view.mine, key=lambda t: t.armies)

    def attack(self, view):
        # Asked again after every battle. None ends the attacks.
        for source, target in view.attacks:
            if view.odds(source, target) > 0.8:
                return source, target
        return None

    def fortify(self, view):
        # The turn's last move: bring idle armies toward a front.
        for source in view.mine:
            if source.movable and not source.enemies:
                step = view.toward(source, view.fronts)
                return (source, step) if step else None
        return None
'''


def starter_source(title: str = "Starter") -> str:
    """The starter's code, with a class of that name."""
    return _SOURCE.format(title=title)


def _file_stem(stem: str, suffix: str) -> str:
    """As typed, if a shell takes it without quotes and it would hide no module or device."""
    from importlib.metadata import packages_distributions

    parts = re.findall(r"\w+(?:-\w+)*", re.sub("['’]", "", stem))
    stem = parts[0] if len(parts) == 1 else "_".join(parts).lower()
    # A random.py breaks `import random` for every script in its folder.
    modules = {name.lower() for name in (*sys.stdlib_module_names, *packages_distributions())}
    device = re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem.lower())
    hides = suffix == ".py" and stem.lower() in modules | {"warroom"}
    return f"{stem}_bot" if device or hides else stem


def _class_name(stem: str) -> str:
    title = "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", stem))
    title = "".join(letter for letter in title if f"_{letter}".isidentifier())
    if title in ("", "Bot"):
        return "MyBot"
    if not title.isidentifier():
        return f"Bot{title}"
    return f"{title}Bot" if keyword.iskeyword(title) else title


def _suffix_for(language: object) -> str:
    if suffix := _SUFFIXES.get(str(language).strip().lower()):
        return suffix
    raise InputError(
        f"There is no starter in {quote(language)}. {suggest(str(language), _SUFFIXES)}",
        argument="language",
    )


def new_bot(name: FilePath, language: str | None = None) -> Path:
    """Write a working bot to `name`.py, and return the file's path. It never replaces a file.

    The name may start with a folder, which is made if need be. `My Bot` gives `my_bot.py`. One
    that would hide a Python module gets a suffix: `random` gives `random_bot.py`.

    The `language` is `"python"` or `"javascript"`, which writes `name`.js for Node. It is Python
    by default, unless the name ends in `.js`.

    Raises `InputError` if the name is unusable, or if the file exists or cannot be written.
    """
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"A bot's name must be text, such as mybot, not {quote(name)}.")
    folder, typed = os.path.split(os.path.expanduser(os.fsdecode(name).strip()))
    if language is None:
        language = "javascript" if typed.lower().endswith(".js") else "python"
    suffix = _suffix_for(language)
    stem = re.sub(r"(?i)(\.py|\.js)+$", "", unicodedata.normalize("NFKC", typed))
    if not re.search(r"[^\W_]", stem):
        raise InputError(f"The name {quote(name)} needs a letter or a digit. Try: mybot")
    if len(stem) > LONGEST_NAME:
        raise LimitError(f"The name {quote(stem)} is past {LONGEST_NAME} characters.")
    stem = _file_stem(stem, suffix)
    path = Path(folder, stem + suffix)
    if suffix == ".py":
        source = starter_source(_class_name(stem))
    else:
        source = files("warroom.bots.protocol").joinpath("starter.js").read_text("utf-8")
    try:
        _create(path, source)
    except (OSError, ValueError) as error:
        if os.path.lexists(path):
            raise InputError(
                f"{str(path)!r} already exists, and is left as it is. Choose another name."
            ) from None
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot write {str(path)!r}: {reason}. Choose another place.") from None
    return path


def _create(path: Path, text: str) -> None:
    with suppress(FileExistsError):  # opening the file then says what is in the way
        path.parent.mkdir(parents=True)
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            file.write(text)
    except OSError:  # half a file would block the next try
        path.unlink()
        raise
