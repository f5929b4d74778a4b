"""Answering for one small position without loading the compiler, which takes far longer than most
answers do. The same kernels run as plain Python, so the result is the same either way."""

import signal
import threading
import warnings
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from nogcp.kernels.mode import ask_not_to_compile
from nogcp.model.board import Board
from nogcp.model.dialect import speaking_flags
from nogcp.rules.registry import registered

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_CELLS = 2_500
#: The seconds of computing after which compiled code takes over, and between reminders of that.
PATIENCE, REMINDER = 1.5, 0.1


class _OutOfPatience(BaseException):
    """No `except Exception` may swallow it."""


def goes_uncompiled(board: Board) -> bool:
    """Choose plain Python for this process, if it can be left again for a hard position."""
    has_timer = (
        hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    )
    is_small = board.width * board.height <= MOST_CELLS
    return has_timer and is_small and not registered() and ask_not_to_compile()


def here_or_compiled(work: Callable[[Task], Result], task: Task) -> Result:
    """If the work takes too long here, it begins again in a new process that compiles."""
    try:
        return _within_patience(work, task)
    except _OutOfPatience:
        from nogcp.batch.ordered import ordered_map
        from nogcp.batch.processes import process_pool

        with process_pool(1, afresh=True) as pool:
            ((result, caught),) = ordered_map(pool, partial(_keeping_warnings, work), [task], 1)
    for warning in caught:
        warnings.warn(warning, stacklevel=2)
    return result


def _within_patience(work: Callable[[Task], Result], task: Task) -> Result:
    def interrupt(*_: object) -> None:
        raise _OutOfPatience

    signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE, REMINDER)
    try:
        return work(task)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _keeping_warnings(work: Callable[[Task], Result], task: Task) -> tuple[Result, list[Warning]]:
    with speaking_flags(), warnings.catch_warnings(record=True) as caught:
        result = work(task)
    return result, [each.message for each in caught if isinstance(each.message, Warning)]
