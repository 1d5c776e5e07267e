"""Time on the Pico: its own, which must not wrap, and its estimate of the host's."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONG_GAP_MS = 60_000
_DRIFT_DIVISOR = 2000  # two crystals differ by far less than one part in this
_DRIFT_MARGIN_US = 200  # for the drift since the host last told the time


class Uptime:
    """Microseconds since the start. The ticks under it wrap every 18 minutes."""

    def __init__(self, time: "Any") -> None:
        self._time = time
        self._ticks_us = time.ticks_us()
        self._ticks_ms = time.ticks_ms()
        self._total_us = 0

    def now_us(self) -> int:
        time = self._time
        ticks_us, ticks_ms = time.ticks_us(), time.ticks_ms()
        gap_ms = time.ticks_diff(ticks_ms, self._ticks_ms)
        if gap_ms < _LONG_GAP_MS:
            self._total_us += time.ticks_diff(ticks_us, self._ticks_us)
        else:  # the fine ticks may have gone round unseen
            self._total_us += (gap_ms - 1) * 1000
        self._ticks_us, self._ticks_ms = ticks_us, ticks_ms
        return int(self._total_us)


class HostTime:
    """The host's clock, from stamps that took an unknown time to come. It errs only early."""

    def __init__(self, stamp_us: int, now_us: int) -> None:
        self._offset_us = stamp_us - now_us
        self._told_us = now_us

    def tell(self, stamp_us: int, now_us: int) -> None:
        # The quickest stamp gives the best estimate, but is worth less as it ages.
        aged = self._offset_us - (now_us - self._told_us) // _DRIFT_DIVISOR
        self._offset_us = max(aged, stamp_us - now_us)
        self._told_us = now_us

    def of(self, moment_us: int) -> int:
        return moment_us + self._offset_us - _DRIFT_MARGIN_US
