"""MicroPython's `time` with a Pico's short ticks, which here wrap half a second after the start."""

import utime

_PERIOD = 1 << 30
_WRAP_US = utime.ticks_us() + 500_000

sleep_ms = utime.sleep_ms
sleep_us = utime.sleep_us


def ticks_us():
    return (utime.ticks_us() - _WRAP_US) % _PERIOD


def ticks_ms():
    return (utime.ticks_us() - _WRAP_US) // 1000 % _PERIOD


def ticks_diff(later, earlier):
    return (later - earlier + _PERIOD // 2) % _PERIOD - _PERIOD // 2
