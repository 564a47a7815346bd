"""What Warroom raises when it is given something that it cannot use."""


class InputError(ValueError):
    """Malformed input. The message names the cause and the way out.

    `argument` is the name of the library argument at fault, where one is, and `see_also` names
    other arguments that offer a way out. Messages never name flags or fields: the command and
    the pages find their own from these names.
    """

    def __init__(
        self, *message: object, argument: str | None = None, see_also: tuple[str, ...] = ()
    ) -> None:
        super().__init__(*message)
        self.argument = argument
        self.see_also = see_also


class LimitError(InputError):
    """A well-formed question that is past a stated limit on size or work."""


class IllegalMoveError(InputError):
    """A move that the rules do not allow now. The message says why, and the game is unchanged."""


class TooMuchWorkError(Exception):
    """A computation has used up the work that its caller allowed it.

    It is no `InputError`, so that nothing on the way out mistakes it for a fault in the input.
    """


class MissingExtraError(ImportError):
    """A feature needs an extra that is not installed."""

    def __init__(self, need: str, extra: str) -> None:
        super().__init__(f'{need}. In Warroom\'s folder, run: pip install ".[{extra}]"')
