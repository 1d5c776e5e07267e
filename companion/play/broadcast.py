"""Hands the newest views to other threads, and tells them when there is something new."""

from collections.abc import Callable

from companion.play.game import View
from companion.play.table import Table
from companion.play.views import private_view, public_view


class Broadcast:
    def __init__(self, table: Table) -> None:
        self.listeners: list[Callable[[], None]] = []
        """Called in the daemon's thread, so they must return at once."""
        self.public: View = {}
        self.author: View = {}
        self._table = table
        self._told: object = None
        self.update()

    def update(self) -> None:
        table = self._table
        public = public_view(table, table.now_us)
        self.public, self.author = public, public | private_view(table)
        # Running sand is news once a second. Pages count down in between.
        news = self.author | {"hourglass_ms": -((public.get("hourglass_ms") or 0) // -1000)}
        if news != self._told:
            self._told = news
            for listener in self.listeners:
                listener()
