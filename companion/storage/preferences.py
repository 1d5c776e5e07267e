"""What people choose at the table. None means that the config file decides."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, StringConstraints


class Preferences(BaseModel):
    language: Literal["en", "es"] | None = None
    sound: bool | None = None
    share: bool | None = None
    team: str = ""
    options: dict[str, dict[str, str]] = {}
    """For each game, what its menu offers first."""
    remembered: dict[str, dict[str, Any]] = {}
    """For each game, whatever it keeps from one match to the next."""


class Taps(BaseModel):
    """Where tokens were last tapped, on a kit that cannot see them lying."""

    pieces: dict[str, Annotated[str, StringConstraints(pattern="^[A-D][1-6]$")]] = {}
