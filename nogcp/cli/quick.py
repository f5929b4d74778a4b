"""Answering for one small position without loading the compiler, which takes far longer than most
answers do. The same kernels run as plain Python, so the result is the same either way."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from nogcp.kernels.mode import OutOfCalls, ask_not_to_compile
from nogcp.model.board import Board
from nogcp.model.wording import speaking_flags
from nogcp.rules.registry import all_registered

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_CELLS = 2_500
#: The calls of kernels after which compiled code takes over. A hint on an expert board needs
#: 15,000 to 55,000, and a call takes 15 to 70 microseconds.
MOST_CALLS = 60_000


def goes_uncompiled(board: Board, by_oracle: bool) -> bool:
    """Choose plain Python for this process, if that is likely to be the quicker way."""
    is_small = board.width * board.height <= MOST_CELLS
    is_light = by_oracle or not board.has_line_counts  # Those tie all the cells into one group.
    return is_small and is_light and not all_registered() and ask_not_to_compile(MOST_CALLS)


def here_or_compiled(work: Callable[[Task], Result], task: Task) -> Result:
    """If the work proves too much here, it begins again in a new process that compiles."""
    try:
        return work(task)
    except OutOfCalls:
        from nogcp.batch.ordered import ordered_map
        from nogcp.batch.processes import process_pool

        with process_pool(1, afresh=True) as pool:
            ((result, caught),) = ordered_map(pool, partial(_keeping_warnings, work), [task], 1)
    for warning in caught:
        warnings.warn(warning, stacklevel=2)
    return result


def _keeping_warnings(work: Callable[[Task], Result], task: Task) -> tuple[Result, list[Warning]]:
    with speaking_flags(), warnings.catch_warnings(record=True) as caught:
        result = work(task)
    return result, [each.message for each in caught if isinstance(each.message, Warning)]
