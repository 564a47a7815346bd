"""A bot's file and the files that it imports from its folder, packed for another machine."""

import ast
import os
from pathlib import Path
from typing import NamedTuple

from warroom.bots.importing import is_script, is_sibling, source_of
from warroom.errors import LimitError

MOST_CHARACTERS = 50_000_000


class Parcel(NamedTuple):
    folder: str
    """Where the files came from."""
    main: str
    texts: dict[str, str]
    """By path within the folder, with forward slashes."""

    def unpack(self, into: str) -> str:
        """Write the files, and give the path of the bot's own."""
        for name, text in self.texts.items():
            path = Path(into, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
        return os.path.join(into, self.main)


def parcel(path: str) -> Parcel:
    """Imports are read from the source, so that those inside functions are found too."""
    if is_script(path):  # it imports nothing, and other scripts know it by the name given
        folder_name, name = os.path.split(os.path.abspath(path))
        return Parcel(folder_name, name, {name: source_of(path)})
    main = Path(path).resolve()
    folder = main.parent
    texts: dict[str, str] = {}
    files, seen, size = [main], set[str](), 0
    while files:
        file = files.pop()
        text = texts[file.relative_to(folder).as_posix()] = source_of(str(file))
        size += len(text)
        if size > MOST_CHARACTERS:
            raise LimitError(
                f"{path!r} and the files that it imports are past the limit of "
                f"{MOST_CHARACTERS:,} characters. Install them on the cluster instead."
            )
        names = _imported(text) - seen
        seen |= names
        for name in names:
            if is_sibling(str(folder), name):
                found = [folder / f"{name}.py", *(folder / name).rglob("*.py")]
                files += [file for file in found if file.is_file()]
    return Parcel(str(folder), main.name, texts)


def _imported(text: str) -> set[str]:
    try:
        nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError):  # loading it will say so
        return set()
    names = set()
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module:
            names.add(node.module)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            names |= {alias.name for alias in node.names}
    return {name.partition(".")[0] for name in names} - {"*"}
