"""Turns presses and pieces into a game's actions, and its state into views and screens."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic

from companion.play.game import State, View
from companion.play.match import Match
from companion.play.page import MenuItem, Page
from companion.screens.canvas import Canvas
from companion.screens.hourglass import draw_hourglass
from hardware.clock import MS, SECOND

if TYPE_CHECKING:
    from companion.play.table import Table

FRAME_US = 100 * MS


class Controls(Page, Generic[State]):
    kind = "game"
    has_author = False
    """Whether one player has a private view, which a phone can be paired to."""

    def __init__(self, match: Match[State], table: "Table") -> None:
        self.match = match
        self.table = table

    @property
    def waits_for_sweeps(self) -> bool:
        """Whether it is about to act on what the readers see next."""
        return False

    @abstractmethod
    def perform(self, move: str) -> None:
        """Make one of the view's `legal` moves without the buttons. May raise Refusal."""

    @abstractmethod
    def view(self) -> View:
        """What anyone may know."""

    def private_view(self) -> View:
        """What the Author knows besides."""
        return {}

    def menu_items(self) -> Sequence[MenuItem]:
        return ()

    def draw_hourglass(self, canvas: Canvas) -> None:
        hourglass = self.match.hourglass
        left_us = hourglass.left_us(self.table.now_us)
        left_us = hourglass.length_us if left_us is None else left_us
        beat = -left_us // FRAME_US if hourglass.running else None
        draw_hourglass(canvas, left_us / hourglass.length_us, -(-left_us // SECOND), beat)
