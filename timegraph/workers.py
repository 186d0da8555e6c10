"""Where batches of work run: in this process, on every core, or on a Dask cluster."""

from __future__ import annotations

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import closing
from typing import Any, TypeVar

from timegraph.errors import TimegraphError
from timegraph.extras import require

Job = TypeVar("Job")
Done = TypeVar("Done")

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_CONNECT_SECONDS = 10
_BATCHES_AHEAD = 3  # for each worker: enough to keep it busy, few enough to bound memory


class Cores:
    """Loky's processes do not import the main module, so a notebook or a bare script will do."""

    lost: type[BaseException] = BrokenExecutor

    def __init__(self, count: int | None) -> None:
        from loky import cpu_count

        self.size = count or cpu_count()
        self._pool = self._start()

    def _start(self) -> Any:
        from loky import ProcessPoolExecutor

        return ProcessPoolExecutor(
            self.size, initializer=_start_worker, initargs=(os.getpid(),), env=_ONE_THREAD
        )

    def submit(self, work: Callable[..., Any], batch: object) -> Future[Any]:
        try:
            return self._pool.submit(work, batch)  # type: ignore[no-any-return]
        except BrokenExecutor:
            self.close()
            self._pool = self._start()
            return self.submit(work, batch)

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)


def _start_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    gc.set_threshold(50_000)  # the work makes many small objects, and hardly any cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


class Cluster:
    """The scheduler itself gives the work of a worker that dies to the others."""

    def __init__(self, address: str) -> None:
        distributed = require("distributed", "dask", "a scheduler")
        self.lost: type[BaseException] = distributed.KilledWorker
        try:
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise TimegraphError(f"no Dask scheduler answers at {address}") from error
        self.size = max(sum(self._client.nthreads().values()), 4)

    def submit(self, work: Callable[..., Any], batch: object) -> Future[Any]:
        return self._client.submit(work, batch, pure=False)  # type: ignore[no-any-return]

    def close(self) -> None:
        self._client.close()


def map_batches(
    workers: Cores | Cluster,
    work: Callable[[list[Job]], list[Done]],
    batches: Iterable[list[Job]],
    fatal: Callable[[Job], Done],
) -> Iterator[list[Done]]:
    """Results in order. `fatal` gives the result of a job that kills its worker even when alone."""
    running: deque[tuple[list[Job], Future[list[Done]]]] = deque()

    def alone(job: Job) -> list[Done]:
        try:
            done: list[Done] = workers.submit(work, [job]).result()
            return done
        except workers.lost:
            return [fatal(job)]

    def oldest() -> list[Done]:
        batch, future = running.popleft()
        try:
            return future.result()
        except workers.lost:
            for _, other in running:  # so that no job is blamed for another's crash
                other.exception()
            return [done for job in batch for done in alone(job)]
        except Exception as error:  # the scheduler has gone, or a worker has no timegraph
            raise TimegraphError(f"the workers failed: {error!r}") from error

    with closing(workers):
        for batch in batches:
            running.append((batch, workers.submit(work, batch)))
            while running and (
                len(running) > _BATCHES_AHEAD * workers.size or running[0][1].done()
            ):
                yield oldest()
        while running:
            yield oldest()
