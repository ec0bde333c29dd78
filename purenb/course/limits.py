"""What a student's code may use: time, memory and packages. These guard against accidents."""

from __future__ import annotations

import faulthandler
import sys
import threading
import time
import traceback
from collections.abc import Callable, Collection
from contextlib import suppress
from types import FrameType

SECONDS = 3.0  # of processor time, for one exercise's cases or one top-level statement
BACKSTOP = 60.0  # by the clock on the wall, for code that waits, or that nothing can interrupt
MEMORY = 2 * 1024**3


class Clock:
    """Counts processor time, so that a busy machine costs no marks. Imports are free."""

    def __init__(self, seconds: float, backstop: float, stop: Callable[[FrameType], None]) -> None:
        self.seconds, self.backstop, self.stop = seconds, backstop, stop
        self.used = 0.0
        self.read_at = time.process_time()
        self.lock = threading.Lock()
        threading.Thread(target=self.watch, args=[threading.get_ident()], daemon=True).start()

    def restart(self) -> None:
        with self.lock:
            self.used, self.read_at = 0.0, time.process_time()
        faulthandler.dump_traceback_later(self.backstop, file=2, exit=True)

    def watch(self, thread: int) -> None:
        while True:
            time.sleep(0.02)
            with self.lock:
                frame, now = sys._current_frames()[thread], time.process_time()
                files = (each.f_code.co_filename for each, _ in traceback.walk_stack(frame))
                if not any(file.startswith("<frozen importlib") for file in files):
                    self.used += now - self.read_at
                self.read_at = now
                if self.used > self.seconds:
                    self.stop(frame)


def limit_memory() -> None:
    """Turn a list that grows without end into a MemoryError, before it slows other students."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


class Ban:
    """An import hook that refuses some packages."""

    def __init__(self, packages: Collection[str]) -> None:
        self.packages = packages

    def impose(self) -> None:
        for name in list(sys.modules):
            if name.partition(".")[0] in self.packages:
                del sys.modules[name]
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in self.packages:
            raise ImportError(f"{name} may not be used in this assignment, and earns nothing")
