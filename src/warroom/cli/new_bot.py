import os
import shlex
from shutil import which
from typing import Annotated

import warroom
from warroom.cli.output import write
from warroom.cli.parser import Argument, Option
from warroom.show.words import printable


def command(
    name: Annotated[list[str], Argument("What to call it. It may start with a folder.")],
    language: Annotated[
        str | None, Option("python, the default, or javascript for Node.", "LANGUAGE")
    ] = None,
) -> None:
    """Write a working bot to NAME.py or NAME.js, for you to change."""
    path = str(warroom.new_bot(" ".join(name), language))
    word = os.path.join(os.curdir, path) if path.startswith("-") else path
    needs_node = path.endswith(".js")
    if needs_node:
        word = f"exec:node {shlex.quote(word)}"
    word = f'"{word}"' if os.name == "nt" else shlex.quote(word)
    first = ", install Node.js and run" if needs_node and not which("node") else ""
    write(printable(f"Wrote {path}. To try it{first}:"))
    write(printable(f"  warroom tournament {word} greedy greedy greedy"))
