"""From settings to what is connected to what, and whether that can work."""

from collections.abc import Iterator

from companion.config.settings import Settings
from companion.kits import KITS
from hardware.wiring import DisplayWiring, Wiring

_PI_SPI = ({"sck": 11, "mosi": 10, "miso": 9}, {"sck": 21, "mosi": 20, "miso": 19})
_PI_CHIP_SELECTS = ((8, 7), (18, 17))
_PI_I2C = {"sda": 2, "scl": 3}
_PICO_SPI = (
    {"sck": (2, 6, 18, 22), "mosi": (3, 7, 19), "miso": (0, 4, 16, 20)},
    {"sck": (10, 14, 26), "mosi": (11, 15, 27), "miso": (8, 12, 28)},
)
_PICO_I2C = (
    {"sda": (0, 4, 8, 12, 16, 20), "scl": (1, 5, 9, 13, 17, 21)},
    {"sda": (2, 6, 10, 14, 18, 26), "scl": (3, 7, 11, 15, 19, 27)},
)


def wiring_of(settings: Settings) -> Wiring:
    kit, readers = KITS[settings.kit], settings.readers
    displays = [DisplayWiring("display", settings.display.controller, settings.display.address)]
    if (author := settings.author_display).enabled:
        displays.append(DisplayWiring("author display", author.controller, author.address))
    return Wiring(
        readers=kit.readers,
        neighbours=kit.neighbours,
        select_pins=readers.select_pins,
        reset_pin=readers.reset_pin,
        buttons=settings.buttons.model_dump(),
        buzzer_pin=settings.buzzer.pin if settings.buzzer.enabled else None,
        displays=tuple(displays),
        bus_pins=_bus_pins(settings),
        spi_bus=readers.spi_bus,
        spi_device=readers.spi_device,
        spi_hz=readers.spi_hz,
        antenna_gain=readers.antenna_gain,
        i2c_bus=settings.display.i2c_bus,
        gpio_backend=settings.gpio.backend,
        reader_transport=readers.transport,
    )


def conflicts(settings: Settings) -> Iterator[str]:
    """Settings that are each fine and cannot hold together, with the mend."""
    owners: dict[int, str] = {}
    for owner, pin in _pin_owners(settings):
        if pin in owners:
            yield f"GPIO{pin} is used by both {owners[pin]} and {owner}. Give {owner} a free pin."
        owners.setdefault(pin, owner)
    lines = KITS[settings.kit].select_lines
    if len(settings.readers.select_pins) != lines:
        yield (
            f"readers.select_pins lists {len(settings.readers.select_pins)} pins, and the {settings.kit} kit "
            f"needs {lines}. Correct the list, or remove it to get the usual pins."
        )
    if settings.readers.transport == "mfrc522" and (settings.kit, settings.link) != ("tap", "direct"):
        yield 'readers.transport = "mfrc522" drives only one reader, wired to the Pi. Write "spidev".'
    if settings.author_display.enabled and settings.author_display.address == settings.display.address:
        yield (
            "display.address and author_display.address are the same. "
            "Move one panel's address resistor, and use 0x3C for one and 0x3D for the other."
        )
    if settings.web.port == settings.web.share_port != 0:
        yield "web.port and web.share_port are the same. Change one of them."
    if settings.link == "bridge":
        yield from _pico_conflicts(settings)


def _bus_pins(settings: Settings) -> dict[str, int]:
    if settings.link == "bridge":
        return settings.bridge.model_dump(exclude={"port"})
    bus = settings.readers.spi_bus
    return {**_PI_SPI[bus], "cs": _PI_CHIP_SELECTS[bus][settings.readers.spi_device], **_PI_I2C}


def _pin_owners(settings: Settings) -> Iterator[tuple[str, int]]:
    if settings.link == "bridge":
        for role, pin in _bus_pins(settings).items():
            yield f"{'I2C' if role in _PI_I2C else 'SPI'} (bridge.{role})", pin
    else:
        bus = settings.readers.spi_bus
        yield from ((f"SPI ({role.upper()})", pin) for role, pin in _PI_SPI[bus].items())
        # The kernel holds both chip selects, whichever one is used.
        yield from ((f"SPI (CE{number})", pin) for number, pin in enumerate(_PI_CHIP_SELECTS[bus]))
        if settings.display.i2c_bus == 1:  # any other bus is where an overlay puts it
            yield from ((f"I2C ({role.upper()})", pin) for role, pin in _PI_I2C.items())
    yield "readers.reset_pin", settings.readers.reset_pin
    yield from (("readers.select_pins", pin) for pin in settings.readers.select_pins)
    yield from ((f"buttons.{name}", pin) for name, pin in settings.buttons)
    if settings.buzzer.enabled:
        yield "buzzer.pin", settings.buzzer.pin


def _pico_conflicts(settings: Settings) -> Iterator[str]:
    if settings.display.i2c_bus > 1:
        yield "display.i2c_bus does not exist on a Pico. Write 0 or 1."
        return
    possible = _PICO_SPI[settings.readers.spi_bus] | _PICO_I2C[settings.display.i2c_bus]
    for role, pins in possible.items():
        if getattr(settings.bridge, role) not in pins:
            yield f"bridge.{role} is not a {role.upper()} pin of that Pico bus. Use one of {pins}."
