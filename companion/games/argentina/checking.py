"""When a guess is checked: on OK, or when the hourglass runs out. Never from a stale sweep."""

from companion.games.argentina.rules import State
from companion.games.argentina.tokens import Tokens
from companion.play import cues
from companion.play.match import Match
from companion.play.table import Table
from companion.text import _
from hardware.clock import SECOND

PATIENCE_US = 2 * SECOND


class Checker:
    def __init__(self, match: Match[State], table: Table, tokens: Tokens) -> None:
        self._match = match
        self._table = table
        self._tokens = tokens
        self._asked_us: int | None = None
        self._cause = "ok"

    @property
    def waiting(self) -> bool:
        return self._asked_us is not None

    def ask(self, at_us: int, cause: str = "ok") -> None:
        self._asked_us, self._cause = at_us, cause

    def call_off_overdue(self) -> None:
        self._match.notes.pop("overdue", None)
        if self._cause != "ok":
            self._asked_us = None

    def tick(self) -> bool:
        """True if a guess was checked. May raise Refusal."""
        table, notes = self._table, self._match.notes
        if self._match.hourglass.runs_out(table.now_us):
            table.notify("time_up", _("Time is up!"), cues.TIME_UP)
            notes["overdue"] = True
            if not self.waiting:
                self.ask(table.now_us, "time_up")
        if notes.get("overdue") and not self.waiting and self._makes_new_guess():
            self.ask(table.now_us, "overdue")
        if self._asked_us is None:
            return False
        if table.sensing.confirmed_since(self._asked_us):
            self._asked_us = None
            return self._check()
        if not table.before(self._asked_us + PATIENCE_US):
            self._asked_us = None
            table.notify("no_sweep", _("The readers did not answer. Press OK again."))
        return False

    def _makes_new_guess(self) -> bool:
        code = tuple(column or 0 for column in self._tokens.columns())
        return self._tokens.objection() is None and not self._match.state.public.has_tried(code)

    def _check(self) -> bool:
        objection = self._tokens.objection()
        if self._cause != "ok" and not self._makes_new_guess():
            if self._cause == "time_up" and objection is None:  # they still show an earlier guess
                self.call_off_overdue()
            return False
        if objection:
            self._table.notify(objection.code, objection.text)
            return False
        self._table.act("guess " + " ".join(map(str, self._tokens.columns())))
        self._match.hourglass.reset()
        self.call_off_overdue()
        return True
