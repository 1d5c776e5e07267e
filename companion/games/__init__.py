"""The games. Each is a folder whose `game` module has a `GAME`."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from companion.play.game import Game

FOLDERS = ("argentina", "civil_war")


@cache
def all_games() -> "dict[str, Game[Any]]":
    games = (import_module(f"{__name__}.{folder}.game").GAME for folder in FOLDERS)
    return {game.name: game for game in games}
