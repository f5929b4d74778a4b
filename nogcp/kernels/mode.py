"""Whether this process compiles its kernels. That is settled when the first of them is loaded."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_is_a_command = _is_asked_not_to = False
_calls_left = 0


class OutOfCalls(BaseException):
    """The work is too much for plain Python. No `except Exception` may swallow this."""


def note_command() -> None:
    """Say that this process ends with its command, so no later work would suffer from a choice."""
    global _is_a_command
    _is_a_command = True


def ask_not_to_compile(calls: int) -> bool:
    """Have the kernels run as plain Python, and raise `OutOfCalls` after so many calls of them.
    Return False if that cannot be granted."""
    global _is_asked_not_to, _calls_left
    is_granted = _is_a_command and "nogcp.kernels.compiled" not in sys.modules
    if is_granted:
        _is_asked_not_to, _calls_left = True, calls
    return is_granted


def is_interpreted() -> bool:
    if _is_asked_not_to:
        return True
    import numba

    return bool(numba.config.DISABLE_JIT)


def uncompiled(function: Function) -> Function:
    """A kernel as plain Python, which counts its calls if they are limited.

    A timer cannot do this job. Its exception may land in an import or a destructor, where Python
    drops it or leaves a module half loaded.
    """

    @wraps(function)
    def counted(*arguments: Any, **keywords: Any) -> Any:
        global _calls_left
        if not _calls_left:
            raise OutOfCalls
        _calls_left -= 1
        return function(*arguments, **keywords)

    return cast(Function, counted) if _is_asked_not_to else function
