import os
import shlex
from typing import Annotated

import warroom
from warroom.cli.output import write
from warroom.cli.parser import Argument
from warroom.show.words import printable


def command(
    name: Annotated[list[str], Argument("What to call it. It may start with a folder.")],
) -> None:
    """Write a working bot to NAME.py, for you to change."""
    path = str(warroom.new_bot(" ".join(name)))
    word = os.path.join(os.curdir, path) if path.startswith("-") else path
    word = f'"{word}"' if os.name == "nt" else shlex.quote(word)
    write(printable(f"Wrote {path}. To try it:"))
    write(printable(f"  warroom tournament {word} greedy greedy greedy"))
