"""The errors that nogcp raises on purpose."""

import reprlib
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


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


@contextmanager
def found_in(place: str) -> Iterator[None]:
    """Lead any `InputError` of the block by the file or record in which it was found."""
    try:
        yield
    except InputError as error:
        raise error.at(place) from None


class AnswerError(InputError):
    """A board whose stored mines disagree with its clues. To `audit` that is a finding."""


class RuleError(InputError):
    """A user's rule or policy raised an exception, or gave a malformed answer. That is no fault of
    a board, so it is never skipped. The message may have several lines."""

    def at(self, place: str) -> "InputError":
        return self


class UnsoundRule(NogcpError):
    """A user's rule claimed a cell that the clues do not force. The message draws an example."""

    #: The rule's name, and the cell of the first board that it was wrong about.
    rule: str
    cell: tuple[int, int]
    #: A small `Board` in which it is still wrong. Its flags are decided mines, and its `mines` are
    #: a layout that goes against the rule.
    counterexample: Any


class GenerationError(NogcpError):
    """`generate` or `separate` ran out of budget. The boards that were yielded before are good."""


class NogcpWarning(UserWarning):
    """The work went on, but not quite as asked: a format dropped part of a board, for one."""


_SHORT = reprlib.Repr()
_SHORT.maxstring = 60  # Long enough for any id that nogcp makes.


def quote(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    try:
        return _SHORT.repr(value)
    except ValueError:  # Python refuses to print integers of thousands of digits.
        return "a huge number"


def users_traceback(error: BaseException) -> str:
    """The traceback without its first frame, in which nogcp called the user's code."""
    inner = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, inner)).rstrip()
