"""An ordered map over chunks. Results never depend on who computed them."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TypeVar

from nogcp.batch.processes import process_pool
from nogcp.model.errors import InputError, NogcpError
from nogcp.model.laws import LAWS, Law
from nogcp.model.limits import MAX_WORKERS, whole_number
from nogcp.model.meanings import MEANINGS, Meaning
from nogcp.model.wording import option, worded_as_here

Task = TypeVar("Task")
Result = TypeVar("Result")

#: Called with the work done so far, and with all the work where that is known.
Progress = Callable[[int, int | None], None]

WarmUp = Callable[[], None] | None
#: A quicker way to the results of a whole batch. It gives None for each item that it leaves.
AtOnce = Callable[[list[Task]], list[Result | None]]

#: Enough to keep workers busy behind a slow chunk, and few enough that memory stays flat.
CHUNKS_PER_WORKER = 4
BOARDS_PER_BATCH, BOARDS_AT_ONCE = 32, 128


@dataclass(frozen=True)
class Workers:
    """Who does the work: this process, a pool of `count`, or a Dask scheduler's workers."""

    count: int = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        whole_number(self.count, "workers", 1, MAX_WORKERS)
        if self.scheduler is not None and self.count != 1:
            raise InputError(f"give {option('workers')} or {option('scheduler')}, not both")

    @property
    def parallel(self) -> bool:
        return self.count > 1 or self.scheduler is not None

    def map(
        self, work: Callable[[Task], Result], tasks: Iterable[Task], warm_up: WarmUp = None
    ) -> Generator[Result, None, None]:
        """`warm_up` runs here before local workers start. Closing the result stops them."""
        work = worded_as_here(work)
        rows: list[Meaning | Law] = [*MEANINGS.values(), *LAWS.values()]
        if own := [row.own for row in rows if row.own]:
            work = partial(_knowing, own, work)
        if self.scheduler is not None:
            from nogcp.batch.cluster import dask_pool

            with dask_pool(self.scheduler) as (executor, threads):
                yield from ordered_map(executor, work, tasks, CHUNKS_PER_WORKER * threads)
        elif self.count > 1:
            if warm_up:
                warm_up()
            with process_pool(self.count) as executor:
                yield from ordered_map(executor, work, tasks, CHUNKS_PER_WORKER * self.count)
        else:
            yield from map(work, tasks)

    def map_each(
        self,
        work: Callable[[Task], Result],
        items: Iterable[Task],
        warm_up: WarmUp = None,
        at_once: AtOnce[Task, Result] | None = None,
    ) -> Iterator[Result]:
        """`map` for items too small to send one at a time."""
        size = BOARDS_AT_ONCE if at_once else BOARDS_PER_BATCH
        if self.parallel:
            on_batch = partial(_listed, work, at_once)
            for results in self.map(on_batch, batches(items, size), warm_up):
                yield from results
        elif at_once:
            for batch in batches(items, size):
                yield from _results(work, at_once, batch)
        else:
            yield from map(work, items)


def _knowing(_: object, work: Callable[[Task], Result], task: Task) -> Result:
    """A board has only the names of users' numbers and laws. A worker learns what they mean by
    being sent them with the work."""
    return work(task)


def ordered_map(
    executor: Executor, work: Callable[[Task], Result], tasks: Iterable[Task], window: int
) -> Iterator[Result]:
    """Like `executor.map`, but with at most `window` tasks begun and not yet handed over."""
    pending: deque[Future[Result]] = deque()
    bad_input = None
    try:
        remaining = iter(tasks)
        while True:
            try:
                for task in islice(remaining, window - len(pending)):
                    pending.append(executor.submit(work, task))
            except InputError as error:  # What came before it is still owed, as with one worker.
                bad_input, remaining = error, iter(())
            if not pending:
                break
            yield pending.popleft().result()
    except (BrokenExecutor, CancelledError):
        raise NogcpError(
            "a worker died before it finished; it may have run out of memory"
        ) from None
    if bad_input:
        raise bad_input


def reporting(results: Iterable[Result], progress: Progress | None) -> Iterator[Result]:
    for done, result in enumerate(results, 1):
        yield result
        if progress:
            progress(done, None)


def batches(items: Iterable[Task], size: int) -> Iterator[list[Task]]:
    batch: list[Task] = []
    try:
        for item in items:
            batch.append(item)
            if len(batch) == size:
                yield batch
                batch = []
    except InputError:
        yield batch
        raise
    if batch:
        yield batch


def _results(
    work: Callable[[Task], Result], at_once: AtOnce[Task, Result] | None, batch: list[Task]
) -> Iterator[Result]:
    known = at_once(batch) if at_once else [None] * len(batch)
    for item, result in zip(batch, known, strict=True):
        yield work(item) if result is None else result


def _listed(
    work: Callable[[Task], Result], at_once: AtOnce[Task, Result] | None, batch: list[Task]
) -> list[Result]:
    return list(_results(work, at_once, batch))
