"""How a message names an option: as a flag in a command, and as a keyword in Python."""

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

Result = TypeVar("Result")

_IN_A_COMMAND = ContextVar("in a command", default=False)
#: The options that Python does not give by a keyword of the same name.
_IN_PYTHON = {
    "like": "RandomBoards.like",
    "max_attempts": "Budget(attempts)",
    "max_states": "Budget(states)",
    "no_total": "no_total=True",
    "rules": "@nogcp.rule",
}


@contextmanager
def speaking_flags() -> Iterator[None]:
    before = _IN_A_COMMAND.set(True)
    try:
        yield
    finally:
        _IN_A_COMMAND.reset(before)


def speaks_flags() -> bool:
    return _IN_A_COMMAND.get()


def option(keyword: str, value: str | None = None) -> str:
    """Such as `--max-zeros` and `--kind static`, or `max_zeros` and `kind="static"`."""
    if not speaks_flags():
        return _IN_PYTHON.get(keyword, keyword) if value is None else f'{keyword}="{value}"'
    flag = f"-{keyword}" if len(keyword) == 1 else f"--{keyword.replace('_', '-')}"
    return flag if value is None else f"{flag} {shlex.quote(value)}"


def loading() -> str:
    """How a user's own number or law is made known."""
    return "--rules FILE.py" if speaks_flags() else "run its decorator, as --rules does"


def options(**values: str) -> str:
    """Several options, as they would be given together."""
    separator = " " if speaks_flags() else ", "
    return separator.join(option(keyword, value) for keyword, value in values.items())


def worded_as_here(work: Callable[..., Result]) -> Callable[..., Result]:
    """The same work for another process, whose messages will then name options as ours do."""
    return partial(_with_flags, work) if speaks_flags() else work


def _with_flags(work: Callable[..., Result], *arguments: Any) -> Result:
    with speaking_flags():
        return work(*arguments)
