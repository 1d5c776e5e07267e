"""A simulated Pico on a simulated USB port. The firmware's own modules run in it."""

from firmware_bridge.sim.machine import BridgedMachine

__all__ = ["BridgedMachine"]
