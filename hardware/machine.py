"""The computer that the devices hang on. The simulator replaces this and nothing above it."""

from contextlib import AbstractContextManager, nullcontext

from hardware.clock import Clock
from hardware.gpio import PinFactory, open_pin_factory


class Machine:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock

    def libraries(self) -> AbstractContextManager[object]:
        """Drivers import and open `spidev`, `smbus2` and their like inside this."""
        return nullcontext()

    def pin_factory(self, backend: str) -> PinFactory:
        with self.libraries():
            return open_pin_factory(backend)
