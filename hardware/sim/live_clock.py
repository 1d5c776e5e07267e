"""Real time, with an agenda like the virtual clock's."""

import heapq
import itertools
from collections.abc import Callable

from hardware.clock import SystemClock


class LiveClock(SystemClock):
    def __init__(self) -> None:
        super().__init__()
        self._agenda: list[tuple[int, int, Callable[[], None]]] = []
        self._order = itertools.count()

    def call_at(self, moment_us: int, action: Callable[[], None]) -> None:
        """Only from the thread that waits on this clock, which is also where the action runs."""
        heapq.heappush(self._agenda, (moment_us, next(self._order), action))

    def wait_until(self, deadline_us: int) -> bool:
        while self._agenda and self._agenda[0][0] <= deadline_us:
            if super().wait_until(self._agenda[0][0]):
                return True
            if self._agenda[0][0] <= self.now_us():
                heapq.heappop(self._agenda)[2]()
        return super().wait_until(deadline_us)
