"""Bridged tables for the tests, on the Pico's default pins."""

import random
from dataclasses import replace

from firmware_bridge.host import open_bridge_rig
from firmware_bridge.sim import BridgedMachine
from hardware.rig import ButtonChange, Sweep
from hardware.sim.clock import VirtualClock
from hardware.sim.electronics import Electronics
from hardware.wiring import DisplayWiring, Wiring, all_neighbours, grid_neighbours

BUTTONS = ("die1", "die2", "die3", "die4", "ok", "back", "flag", "hourglass")
TAP = Wiring(
    readers=("pad",),
    neighbours=(0,),
    select_pins=(),
    reset_pin=20,
    buttons={name: pin for pin, name in enumerate(BUTTONS, 6)},
    buzzer_pin=15,
    displays=(DisplayWiring("display", "ssd1306", 0x3C), DisplayWiring("author display", "sh1106", 0x3D)),
    bus_pins={"sck": 18, "mosi": 19, "miso": 16, "cs": 17, "sda": 4, "scl": 5},
    i2c_bus=0,
)
PUCKS = replace(TAP, readers=tuple("abcd"), neighbours=all_neighbours(4), select_pins=(0, 1))
GRID = replace(
    TAP,
    readers=tuple(str(number) for number in range(24)),
    neighbours=grid_neighbours(4, 6),
    select_pins=(0, 1, 2, 3, 21),
)
UID = "04A1B211223380"


def noise(seed):
    return random.Random(seed).randbytes(1024)


def machine_for(wiring=TAP):
    return BridgedMachine(Electronics(wiring, VirtualClock()))


def changes(events):
    return [(event.button, event.down) for event in events if isinstance(event, ButtonChange)]


def sweeps(events):
    return [event for event in events if isinstance(event, Sweep)]


class Table:
    """A rig on a simulated Pico, on the virtual clock."""

    def __init__(self, wiring=TAP, machine=None, port=None):
        self.machine = machine or machine_for(wiring)
        self.electronics = self.machine.electronics
        self.clock = self.machine.clock
        self.rig = open_bridge_rig(wiring, self.machine, port)

    def run(self, milliseconds):
        end = self.clock.now_us() + milliseconds * 1000
        events = []
        while self.clock.now_us() < end:
            events += self.rig.poll(end)
        return events

    def push(self, button, after_ms=0, for_ms=80):
        down_us = self.clock.now_us() + after_ms * 1000
        self.clock.call_at(down_us, lambda: self.electronics.set_button(button, True))
        self.clock.call_at(down_us + for_ms * 1000, lambda: self.electronics.set_button(button, False))

    def press(self, button):
        self.push(button)
        return self.run(280)

    def pixels(self, address=0x3C):
        return self.electronics.displays[address].pixels()

    def bridge_fault(self):
        (fault,) = self.rig.faults()
        assert fault.device == "bridge"
        return f"{fault.cause} {fault.mend}"
