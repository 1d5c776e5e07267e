"""A passive buzzer, through gpiozero."""

from hardware.gpio import PinFactory, claiming


class Buzzer:
    def __init__(self, pin: int, factory: PinFactory) -> None:
        # Not TonalBuzzer: its two octaves stop below where a piezo is loud.
        from gpiozero import PWMOutputDevice

        with claiming(pin, "the buzzer"):
            self._output = PWMOutputDevice(pin, frequency=1000, pin_factory=factory)

    def sound(self, hertz: int) -> None:
        if hertz:
            self._output.frequency = hertz
        self._output.value = 0.5 if hertz else 0

    def close(self) -> None:
        self._output.close()
