"""Carries out on simulated electronics what stand_ins/machine.py asks from another process."""

import threading
from collections import deque

_PINS = 30
_FIRMLY_US = 40_000
_FIRMLY_SAMPLES = 3


class RemoteWires:
    def __init__(self, electronics):
        self.lock = threading.RLock()
        self.sampling = threading.Event()
        """Set once the firmware's loop is reading the buttons."""
        self.edges = deque()
        """Button, down and least duration. Each lasts until the firmware has had time to see it."""
        self.watchdog_ms = None
        self.buses = []
        self._electronics = electronics
        self._chip_selected = False
        self._edge_ends_us = None
        self._samples_since = 0

    def serve(self, requests, answers):
        """Until the process ends (False) or asks for a reset (True)."""
        self.watchdog_ms, self.buses = None, []
        while len(head := requests.read(3)) == 3:
            operation, number, data = chr(head[0]), head[1], requests.read(head[2])
            if operation == "X":
                return True
            with self.lock:
                try:
                    answer = self._carry_out(operation, number, data)
                    reply = None if answer is None else bytes((0, len(answer))) + answer
                except OSError:
                    reply = b"\x01\x00"
            try:
                if reply:
                    answers.write(reply)
            except BrokenPipeError:
                break
        return False

    def _carry_out(self, operation, number, data):
        electronics = self._electronics
        match operation:
            case "S" if self._chip_selected:
                return electronics.spi_transfer(data, electronics.wiring.spi_hz)
            case "S":
                return bytes(len(data))
            case "D" if number == electronics.wiring.bus_pins["cs"]:
                self._chip_selected = not data[0]
            case "D":
                electronics.drive(number, bool(data[0]))
            case "L":
                self._move_fingers()
                self.sampling.set()
                return bytes(electronics.level(pin) for pin in range(_PINS))
            case "W":
                electronics.i2c_write(number, data)
                return b""
            case "R":
                return bytes((electronics.i2c_read(number),))
            case "T":
                electronics.sound(number, int.from_bytes(data))
            case "A":
                self.watchdog_ms = int.from_bytes(data)
            case "B":
                self.buses.append((number, *data))
        return None

    def _move_fingers(self):
        now = self._electronics.clock.now_us()
        if self._edge_ends_us is not None and now >= self._edge_ends_us:
            self._samples_since += 1
            if self._samples_since > _FIRMLY_SAMPLES:
                self.edges.popleft()
                self._edge_ends_us = None
        if self.edges and self._edge_ends_us is None:
            button, down, duration_us = self.edges[0]
            self._electronics.set_button(button, down)
            self._edge_ends_us, self._samples_since = now + max(duration_us, _FIRMLY_US), 0
