"""A Dask cluster as an `Executor`. Dask itself reruns the chunks of a worker that is lost."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any

from nogcp.model.errors import InputError, NogcpError
from nogcp.model.version import __version__

SECONDS_TO_CONNECT = 10
#: How long a cluster may be without workers before the run ends with an error.
SECONDS_WITHOUT_WORKERS = 30
_SECONDS_PER_POLL = 1


@contextmanager
def dask_pool(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor on the scheduler at `address`, and its number of threads."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: install nogcp with the extra `cluster`") from None
    try:
        client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach the Dask scheduler at {address}: {error}") from None
    with client:
        executor = _DaskExecutor(client)
        threads = executor.wait_for_threads()
        for worker, version in client.run(lambda: _installed_version()).items():
            if version != __version__:
                raise NogcpError(f"the Dask worker {worker} has nogcp {version}, not {__version__}")
        yield executor, threads


def _installed_version() -> str:
    return __version__


class _DaskExecutor(Executor):
    def __init__(self, client: Any) -> None:
        self.client = client

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        # A closure is opaque to Dask, which would otherwise search the arguments for its own tasks.
        remote = self.client.submit(lambda: fn(*args, **kwargs), pure=False)
        return _WatchedFuture(remote, self)

    def wait_for_threads(self) -> int:
        deadline = time.monotonic() + SECONDS_WITHOUT_WORKERS
        while not (threads := sum(self.client.nthreads().values())):
            if time.monotonic() > deadline:
                raise NogcpError(
                    f"the Dask cluster has had no worker for {SECONDS_WITHOUT_WORKERS} s"
                )
            time.sleep(_SECONDS_PER_POLL)
        return int(threads)


class _WatchedFuture(Future[Any]):
    """Dask would wait for ever for a worker to come back."""

    def __init__(self, remote: Any, executor: _DaskExecutor) -> None:
        super().__init__()
        self._remote, self._executor = remote, executor

    def result(self, timeout: float | None = None) -> Any:
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        try:
            while True:
                try:
                    return self._remote.result(_SECONDS_PER_POLL)
                except TimeoutError:
                    self._executor.wait_for_threads()
        except (KilledWorker, CancelledError, OSError) as error:
            raise NogcpError(f"the Dask cluster lost a chunk: {error}") from None
