"""The command line in a fresh process, with its time and memory."""

import compileall
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import psutil

import timegraph

_COMMAND = ("-m", "timegraph")
_SAMPLING_SECONDS = 0.05


@dataclass
class Run:
    seconds: float = 0.0
    peak_bytes: int = 0  # of a process and its workers together


@cache
def _compile() -> None:
    """pip compiles a package as it installs it, but not a checkout."""
    compileall.compile_dir(Path(timegraph.__file__).parent, quiet=2)


def start(*arguments: object, program: Sequence[str] = _COMMAND) -> subprocess.Popen[str]:
    _compile()
    command = [sys.executable, *program, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


@contextmanager
def watched(pid: int, with_workers: bool = True) -> Iterator[Run]:
    """How long the block takes, and the most memory that a process holds meanwhile."""
    seen, done, process = Run(), threading.Event(), psutil.Process(pid)

    def sample() -> None:
        while not done.wait(_SAMPLING_SECONDS):
            with suppress(psutil.Error):
                family = [process, *(process.children(recursive=True) if with_workers else ())]
                seen.peak_bytes = max(seen.peak_bytes, sum(it.memory_info().rss for it in family))

    threading.Thread(target=sample, daemon=True).start()
    began = time.perf_counter()
    try:
        yield seen
    finally:
        seen.seconds = time.perf_counter() - began
        done.set()


def run(*arguments: object, program: Sequence[str] = _COMMAND) -> Run:
    with start(*arguments, program=program) as process, watched(process.pid) as seen:
        complaint = process.communicate()[1]
    if process.returncode:
        raise SystemExit(f"{arguments[0]} failed: {complaint[-500:]}")
    return seen
