"""Calling a user's function on a position, and saying where it failed."""

import sys
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from numbers import Integral
from typing import Any
from weakref import WeakSet

from nogcp.formats.native.code import to_code
from nogcp.game.position import Position, has_unread_clues
from nogcp.model.errors import NogcpWarning, RuleError, users_traceback
from nogcp.model.shape import Shape
from nogcp.rules.registry import UsersCode

_WARNED: WeakSet[UsersCode] = WeakSet()


def call(code: UsersCode, position: Position, where: str, read: Callable[[Any], Any]) -> Any:
    """Its answer, put through `read`, which may run more of the user's code. `where` names the
    board."""
    try:
        with redirect_stdout(sys.stderr):  # What it prints must not mix with the results.
            answer = read(code.function(position))
    except (Exception, SystemExit) as error:
        details = f":\n{users_traceback(error)}"
        raise failure(code, position, where, f"raised {type(error).__name__}", details) from None
    if code not in _WARNED and has_unread_clues(position):
        _WARNED.add(code)
        message = (
            f"the {code.kind} {code.name} reads only the plain counts of a board that has other "
            "clues too; position.all_clues has them all"
        )
        warnings.warn(message, NogcpWarning, stacklevel=2)
    return answer


def failure(
    code: UsersCode, position: Position, where: str, what: str, details: str = ""
) -> RuleError:
    place = f"on {where}, in the position {to_code(position.board)}"
    return RuleError(f"the {code.kind} {code.name} {what}, {place}{details}")


def is_cell(value: Any, shape: Shape) -> bool:
    is_pair = isinstance(value, tuple) and len(value) == 2
    return is_pair and all(isinstance(x, Integral) for x in value) and shape.has(value)
