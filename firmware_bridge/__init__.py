"""A table driven by a Raspberry Pi Pico on USB: the protocol, its host side and the firmware."""
