"""Keeps the scanner sweeping on a Pi, and reopens its bus if that fails."""

from collections.abc import Generator
from contextlib import ExitStack, suppress

from hardware.clock import MS, SECOND
from hardware.gpio import PinFactory
from hardware.machine import Machine
from hardware.problem import DeviceAbsent, Problem
from hardware.reader_bus import open_reader_bus
from hardware.rig import Reading, Sweep
from hardware.scanner import Scanner
from hardware.wiring import Wiring


class Readers:
    def __init__(self, wiring: Wiring, machine: Machine, factory: PinFactory) -> None:
        self.problem: Problem | None = None
        self.due_us = 0
        self._wiring = wiring
        self._machine = machine
        self._factory = factory
        self._clock = machine.clock
        self._held = ExitStack()
        self._scanner: Scanner | None = None
        self._sweep: Generator[int, None, list[Reading]] | None = None
        self._period_us = 40 * MS
        self._started_us = 0
        self._retry_us = 0
        self._open()

    def set_pace(self, period_us: int) -> None:
        self._period_us = period_us
        if self._sweep is None:
            self.due_us = self._started_us + period_us

    def service(self) -> Sweep | None:
        if self._sweep is None:
            self._started_us = self._clock.now_us()
            if self._scanner is None and self._started_us >= self._retry_us:
                self._open()
            if self._scanner is None:
                return self._finish([None] * len(self._wiring.readers))
            self._sweep = self._scanner.sweep()
        try:
            self.due_us = next(self._sweep)
        except StopIteration as finished:
            return self._finish(finished.value)
        except OSError as error:
            self._fail(DeviceAbsent(f"The SPI bus failed: {error}.", "It is tried again every second."))
            return self._finish([None] * len(self._wiring.readers))
        return None

    def versions(self) -> list[int]:
        if self._scanner is None:
            return [0] * len(self._wiring.readers)
        return [reader.version for reader in self._scanner.readers]

    def close(self) -> None:
        if self._scanner:
            with suppress(OSError):
                self._scanner.switch_off()
        self._held.close()

    def _open(self) -> None:
        wiring = self._wiring
        try:
            bus = open_reader_bus(wiring, self._machine, self._factory, self._held)
            self._scanner = Scanner(bus, wiring.neighbours, self._clock.now_us, wiring.antenna_gain)
            self._scanner.switch_off()  # a daemon that was killed leaves some fields on
            self.problem = None
        except Problem as problem:
            self._fail(problem)
        except OSError as error:
            self._fail(DeviceAbsent(f"The SPI bus failed: {error}.", "It is tried again every second."))

    def _fail(self, problem: Problem) -> None:
        self.problem = problem
        self._scanner = None
        self._retry_us = self._clock.now_us() + SECOND
        self._held.close()

    def _finish(self, readings: list[Reading]) -> Sweep:
        self._sweep = None
        self.due_us = self._started_us + self._period_us
        return Sweep(self._started_us, readings)
