"""Timing a whole process."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


class Failed(Exception):
    pass


@dataclass(frozen=True)
class Timing:
    wall: float
    cpu: float
    megabytes: int
    """The peak of resident memory, summed over the process and its children."""

    def __str__(self) -> str:
        return (
            f"{self.wall:.{2 if self.wall < 10 else 1}f} s"
            if self.wall >= 0.1
            else f"{self.wall * 1000:.0f} ms"
        )


def measure(command: Sequence[object], output: Path, repeats: int = 1) -> Timing:
    """The run with the median wall time. Standard output goes to `output`."""
    timings = sorted(
        (_once(list(map(str, command)), output) for _ in range(repeats)), key=lambda run: run.wall
    )
    return timings[len(timings) // 2]


def _once(command: list[str], output: Path) -> Timing:
    ended, peaks = threading.Event(), [0]
    with output.open("wb") as out, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out, stderr=errors)
        watcher = threading.Thread(target=_watch, args=(process.pid, ended, peaks))
        watcher.start()
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        ended.set()
        watcher.join()
        if process.returncode:
            errors.seek(0)
            raise Failed(" ".join(errors.read().decode(errors="replace").split())[-200:])
    own_peak = usage.ru_maxrss * (1 if psutil.MACOS else 1024)
    return Timing(wall, usage.ru_utime + usage.ru_stime, round(max(own_peak, *peaks) / 1e6))


def _watch(pid: int, ended: threading.Event, peaks: list[int]) -> None:
    """The kernel keeps each process's own peak, but not that of a family."""
    while not ended.wait(0.25):
        with suppress(psutil.Error):
            parent = psutil.Process(pid)
            peaks.append(
                sum(process.memory_info().rss for process in (parent, *parent.children(recursive=True)))
            )
