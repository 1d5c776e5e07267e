"""Writes settings out as TOML, with their meanings as comments."""

from typing import Any

import tomlkit
from pydantic import BaseModel

from companion.config.settings import Settings

_INTRODUCTION = (
    "Sobremesa's settings. After a change, run `sobremesa check`.",
    'Pins may be written as 17, "GPIO17" or "BOARD11".',
)


def as_toml(settings: Settings, commented: bool) -> str:
    document = tomlkit.document()
    if commented:
        for line in _INTRODUCTION:
            document.add(tomlkit.comment(line))
        document.add(tomlkit.nl())
    _fill(document, settings, commented, unused="gpio" if settings.link == "bridge" else "bridge")
    return tomlkit.dumps(document)


def _fill(table: Any, model: BaseModel, commented: bool, unused: str) -> None:
    for key, value in model:
        if not isinstance(value, BaseModel):
            if commented:
                table.add(tomlkit.comment(str(type(model).model_fields[key].description)))
            table.add(key, tomlkit.value(f"0x{value:02X}") if key == "address" else value)
        elif key != unused:
            section = tomlkit.table()
            _fill(section, value, commented, unused)
            table.add(key, section)
