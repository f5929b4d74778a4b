"""The errors that nogcp raises on purpose."""

import reprlib


class NogcpError(Exception):
    """A failure with a one-sentence cause. The command line exits with 1."""


class InputError(NogcpError, ValueError):
    """A bad board, file or option. The command line exits with 2."""

    def __init__(self, message: str, id: str = "") -> None:
        super().__init__(message)
        #: The id of the bad record, where it is known.
        self.id = id

    def at(self, place: str) -> "InputError":
        """The same error, led by the file or record in which it was found."""
        kind = AnswerError if isinstance(self, AnswerError) else InputError
        return kind(f"{place}: {self}", id=self.id) if place else self


class AnswerError(InputError):
    """A board whose stored mines disagree with its clues. To `audit` that is a finding."""


class GenerationError(NogcpError):
    """`generate` ran out of budget. The boards that it yielded before are good."""


class NogcpWarning(UserWarning):
    """The work went on, but not quite as asked: a format dropped part of a board, for one."""


def quote(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print integers of thousands of digits.
        return "a huge number"
