"""The simulated Pico needs a clock with an agenda. This gives one to a clock that has none."""

import heapq
import itertools
from collections.abc import Callable
from typing import Protocol, runtime_checkable

from hardware.clock import Clock


@runtime_checkable
class Agenda(Clock, Protocol):
    def call_at(self, moment_us: int, action: Callable[[], None]) -> None: ...


class AgendaClock:
    """Whoever waits on it does the work that falls due, so the simulation needs no thread."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._agenda: list[tuple[int, int, Callable[[], None]]] = []
        self._order = itertools.count()

    def now_us(self) -> int:
        return self._clock.now_us()

    def wall_time(self) -> float:
        return self._clock.wall_time()

    def wake(self) -> None:
        self._clock.wake()

    def call_at(self, moment_us: int, action: Callable[[], None]) -> None:
        heapq.heappush(self._agenda, (moment_us, next(self._order), action))

    def wait_until(self, deadline_us: int) -> bool:
        agenda, clock = self._agenda, self._clock
        while True:
            now = clock.now_us()
            while agenda and agenda[0][0] <= now:
                heapq.heappop(agenda)[2]()
            if clock.wait_until(min(deadline_us, agenda[0][0]) if agenda else deadline_us):
                return True
            if clock.now_us() >= deadline_us:
                return False
