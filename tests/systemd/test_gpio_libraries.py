import sys

import pytest

from systemd.check_gpio_libraries import mistake

OS_LGPIO = ["os/lgpio.py", "os/_lgpio.py"]
OS_RPI_LGPIO = ["os/RPi/__init__.py"]
REAL_RPI_GPIO = ["venv/RPi/__init__.py"]


@pytest.fixture
def check(tmp_path, monkeypatch):
    def with_files(names):
        for name in names:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).touch()
        with monkeypatch.context() as patch:
            patch.setattr(sys, "path", [str(tmp_path / "venv"), str(tmp_path / "os")])
            for module in ("lgpio", "_lgpio", "RPi"):
                patch.delitem(sys.modules, module, raising=False)
            return mistake(tmp_path / "venv")

    return with_files


def test_the_os_may_supply_lgpio_while_its_rpi_lgpio_is_shadowed(check):
    assert check(OS_LGPIO + OS_RPI_LGPIO + REAL_RPI_GPIO) is None


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (OS_LGPIO + OS_RPI_LGPIO, "rpi-lgpio"),
        (OS_LGPIO, "RPi.GPIO is missing"),
        (REAL_RPI_GPIO, "lgpio is missing"),
        (["venv/lgpio.py", *REAL_RPI_GPIO], "lgpio is missing"),
    ],
)
def test_a_wrong_or_missing_library_is_named(check, files, message):
    assert message in check(files)
