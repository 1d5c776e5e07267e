"""The files that make a Pico a bridge."""

import json
from importlib.resources import files

from PIL import Image, ImageDraw

from firmware_bridge.settings import firmware_settings
from hardware.frames import HEIGHT, WIDTH, frame_from_image
from hardware.wiring import Wiring

MAIN = "main.py"
SETTINGS = "sobremesa.json"
WAITING_FRAME = "waiting.frame"

_SHARED_WITH_THE_HOST = {
    "hardware": ("__init__.py", "debounce.py", "melody.py", "scanner.py"),
    "firmware_bridge": ("__init__.py", "protocol.py"),
}


def firmware_files(wiring: Wiring) -> dict[str, bytes]:
    """By their paths on the Pico. The one that starts the others comes last."""
    bundle = {
        f"{package}/{name}": (files(package) / name).read_bytes()
        for package, names in _SHARED_WITH_THE_HOST.items()
        for name in names
    }
    firmware = files("firmware_bridge") / "pico"
    for name in sorted(module.name for module in firmware.iterdir()):
        if name.endswith(".py") and name != MAIN:
            bundle[f"firmware_bridge/pico/{name}"] = (firmware / name).read_bytes()
    bundle[SETTINGS] = json.dumps(firmware_settings(wiring), sort_keys=True).encode()
    bundle[WAITING_FRAME] = waiting_frame()
    bundle[MAIN] = (firmware / MAIN).read_bytes()
    return bundle


def waiting_frame() -> bytes:
    """Drawn here, so that the Pico needs no font."""
    image = Image.new("1", (WIDTH, HEIGHT))
    draw, text = ImageDraw.Draw(image), "waiting for computer"
    _, _, width, height = draw.textbbox((0, 0), text)
    draw.text(((WIDTH - width) // 2, (HEIGHT - height) // 2), text, fill=1)
    return frame_from_image(image)
