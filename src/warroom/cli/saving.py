"""The flags that save a game, and their care for one that is still in play."""

import os
from typing import Annotated

from warroom import files
from warroom.cli.parser import Option
from warroom.errors import InputError
from warroom.game.game import Game
from warroom.game.record import is_record

Save = Annotated[str | None, Option(metavar="FILE", help="Write the game's record, move by move.")]
Replace = Annotated[bool, Option(help="Let --save replace a game that is not finished.")]


def is_resumed(save: str | None, resume: str | None) -> bool:
    """Whether the two name one file."""
    if save is None or resume is None:
        return False
    paths = files.full_path(save), files.full_path(resume)
    return all(map(os.path.exists, paths)) and os.path.samefile(*paths)


def check_save(save: str | None, replace: bool, resume: str | None = None) -> None:
    """Refuse to lose an unfinished game. `Game.save` itself guards files of other kinds."""
    if save is None:
        if replace:
            raise InputError("--replace goes with --save FILE.")
        return
    if replace or is_resumed(save, resume):
        return
    if not files.is_text_of_kind(files.start_of(files.full_path(save)), is_record):
        return
    way = "Pick another name, or add --replace."
    try:
        saved = Game.load(save)
    except InputError as error:
        raise InputError(
            f"{save!r} holds a game that may be unfinished, and cannot be read: {error} {way}"
        ) from None
    if not saved.over:
        raise InputError(f"{save!r} holds an unfinished game, which --resume plays on. {way}")
