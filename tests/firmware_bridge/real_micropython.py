"""The files that `firmware install` copies, run by a real MicroPython behind a pseudo-terminal.

    with RealPico(wiring, tmp_path) as pico:
        rig = open_bridge_rig(wiring, pico.machine, pico.port)
        pico.press("ok")
        pico.poll_until(rig, lambda events: ButtonChange in map(type, events))

Nothing here waits for a fixed time, so a busy computer makes it slow but not wrong.
"""

import os
import select
import subprocess
import threading
import time
from pathlib import Path

from firmware_bridge.install import firmware_files
from hardware.clock import MS, SystemClock
from hardware.machine import Machine
from hardware.sim.electronics import Electronics
from tests.firmware_bridge.remote_wires import RemoteWires
from tests.needs import need_module, need_program

PATIENCE_S = 30
HEAP = "heapsize=190k"
_STAND_INS = Path(__file__).with_name("stand_ins")
# Left alone, MicroPython prints a traceback to the port, where the rig would swallow it.
_POWER_ON = """
import sys
try:
    execfile("main.py")
except Exception as error:
    sys.print_exception(error, sys.stderr)
"""


def write_files(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


class RealPico:
    """A thread works the electronics, so hold `lock` to touch them other than through the methods here."""

    def __init__(self, wiring, folder, at_prompt=False):
        """`at_prompt` gives a Pico with MicroPython and no files, which never runs a main.py."""
        self._program = need_program("micropython")
        self._tty = need_module("tty")
        self.machine = Machine(SystemClock())
        self.electronics = Electronics(wiring, self.machine.clock)
        self.wires = RemoteWires(self.electronics)
        self.lock = self.wires.lock
        self.flash = folder / "flash"
        self.port = str(folder / "pico")
        """A link to the terminal, which is another one after each replug."""
        self.resets = 0
        self._at_prompt = at_prompt
        self._errors = folder / "stderr"
        self._terminal = None
        self._life = threading.Lock()
        self.flash.mkdir()
        if not at_prompt:
            write_files(self.flash, firmware_files(wiring))

    def __enter__(self):
        self.plug_in()
        return self

    def __exit__(self, *exception):
        self.unplug()
        assert not self.errors(), self.errors()

    def plug_in(self):
        """Returns once the firmware is running."""
        self._terminal = os.openpty()
        self._tty.setraw(self._terminal[1])
        self._start()
        Path(self.port).symlink_to(os.ttyname(self._terminal[1]))

    def unplug(self, mid_line=False):
        if self._terminal is None:
            return
        self._stop()
        if mid_line:
            os.write(self._terminal[0], b"$5f3a 812 buttons 0 4,1,93")
            time.sleep(0.02)  # closing a terminal discards what has not been read
        Path(self.port).unlink()
        for end in self._terminal:
            os.close(end)
        self._terminal = None
        self.electronics.cut_power()

    def restart_firmware(self):
        """The port stays open, and the chips keep their power."""
        self._stop()
        self._start()

    def press(self, button, hold_ms=0):
        """Returns at once. Presses are made in order, each for long enough that the firmware sees it."""
        self.wires.edges.extend([(button, True, hold_ms * MS), (button, False, 0)])

    @property
    def pressing(self):
        return bool(self.wires.edges)

    def put(self, reader, uid):
        with self.lock:
            self.electronics.readers[reader].add_tag(uid)

    def lift(self, reader, uid):
        with self.lock:
            self.electronics.readers[reader].remove_tag(uid)

    def pixels(self, address=0x3C):
        with self.lock:
            return self.electronics.displays[address].pixels()

    def at_a_prompt(self):
        """Whether MicroPython has prompted since this was last asked. It takes what was unread."""
        port = self._terminal[1]
        return bool(select.select([port], [], [], 0)[0]) and b">>> " in os.read(port, 4096)

    def errors(self):
        return self._errors.read_text()

    def run_until(self, work, done):
        """Call `work(deadline_us)` until `done()` holds."""
        deadline = time.monotonic() + PATIENCE_S
        while not done():
            assert time.monotonic() < deadline and not self.errors(), f"it never happened. {self.errors()}"
            work(self.machine.clock.now_us() + 10 * MS)

    def poll_until(self, rig, done):
        """Poll until `done(events so far)` holds, and give those events."""
        events = []
        self.run_until(lambda until_us: events.extend(rig.poll(until_us)), lambda: done(events))
        return events

    def _start(self):
        self.wires.sampling.clear()
        self._stopping = False
        pipes = self._spawn()
        self._server = threading.Thread(target=self._serve, args=pipes, daemon=True)
        self._server.start()
        if not self._at_prompt:
            self.run_until(lambda until_us: self.wires.sampling.wait(0.05), self.wires.sampling.is_set)

    def _spawn(self):
        (requests, their_requests), (their_answers, answers) = os.pipe(), os.pipe()
        with self._errors.open("a") as errors:
            self._process = subprocess.Popen(
                [self._program, "-X", HEAP, *([] if self._at_prompt else ["-c", _POWER_ON])],
                cwd=self.flash,
                env={
                    "MICROPYPATH": f":{_STAND_INS}",
                    "WIRES_REQUESTS": str(their_requests),
                    "WIRES_ANSWERS": str(their_answers),
                },
                stdin=self._terminal[0],
                stdout=self._terminal[0],
                stderr=errors,
                pass_fds=(their_requests, their_answers),
            )
        os.close(their_requests)
        os.close(their_answers)
        return requests, answers

    def _serve(self, requests, answers):
        while True:
            with os.fdopen(requests, "rb") as incoming, os.fdopen(answers, "wb", buffering=0) as outgoing:
                wants_reset = self.wires.serve(incoming, outgoing)
                with self._life:
                    if self._stopping or not wants_reset:
                        return
                    self._end_process()
                    self.resets += 1
                    requests, answers = self._spawn()

    def _stop(self):
        with self._life:
            self._stopping = True
            self._end_process()
        self._server.join(PATIENCE_S)

    def _end_process(self):
        self._process.kill()
        self._process.wait(PATIENCE_S)
