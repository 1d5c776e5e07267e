"""Bare electronics for the driver tests."""

from dataclasses import replace

from hardware.direct import DirectRig
from hardware.rig import Sweep
from hardware.sim.clock import VirtualClock
from hardware.sim.electronics import Electronics
from hardware.sim.machine import SimulatedMachine
from hardware.wiring import DisplayWiring, Wiring, grid_neighbours

ONE_READER = Wiring(
    readers=("pad",),
    neighbours=(0,),
    select_pins=(),
    reset_pin=25,
    buttons={"ok": 24, "back": 16},
    buzzer_pin=12,
    displays=(DisplayWiring("display", "ssd1306", 0x3C),),
    bus_pins={},
)
GRID = replace(
    ONE_READER,
    readers=tuple(str(number) for number in range(24)),
    neighbours=grid_neighbours(4, 6),
    select_pins=(5, 6, 13, 19, 26),
)


def machine_for(wiring=ONE_READER, **changes):
    return SimulatedMachine(Electronics(replace(wiring, **changes), VirtualClock()))


def rig_for(wiring=ONE_READER, **changes):
    machine = machine_for(wiring, **changes)
    return DirectRig(machine.electronics.wiring, machine), machine.electronics


def run(rig, electronics, milliseconds):
    end = electronics.clock.now_us() + milliseconds * 1000
    events = []
    while electronics.clock.now_us() < end:
        events += rig.poll(end)
    return events


def next_sweep(rig):
    while True:
        for event in rig.poll(10**12):
            if isinstance(event, Sweep):
                return event.readings
