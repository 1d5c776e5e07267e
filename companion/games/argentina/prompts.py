"""Chooses the words that tell the Readers what to do next."""

from companion.api import Match, Words, joined
from companion.games.argentina import _, screens, words
from companion.games.argentina.checking import Checker
from companion.games.argentina.guide import next_step, next_tap
from companion.games.argentina.lesson import still_possible
from companion.games.argentina.rules import State
from companion.games.argentina.tapped_clues import TappedClues
from companion.games.argentina.tokens import Tokens


class Prompter:
    """It only looks at the game's other parts, and changes none."""

    def __init__(self, match: Match[State], tokens: Tokens, checker: Checker, clues: TappedClues) -> None:
        self._match = match
        self._tokens = tokens
        self._checker = checker
        self._clues = clues

    def prompt(self) -> Words:
        public = self._match.state.public
        if self._clues.count:
            return self._clues.prompt()
        if public.awaiting == "clues":
            return _("The Author is choosing 4 clues")
        if words.computer_reads(self._match.record.setup):
            return _("The computer is reading the clues") if public.has_new_clues else self._clues.prompt()
        if seconds := self._checker.countdown:
            return _("Time is up! Checking in {seconds}", seconds=seconds)
        objection = self._tokens.objection()
        columns = self._tokens.columns()
        unmoved = not any(columns) or public.has_tried(tuple(column or 0 for column in columns))
        if hint := self._tokens.keying_hint():
            return joined([hint, objection.text if objection else _("OK checks this code")])
        if objection and objection.code == "token_doubled" and self._checker.are_tokens_settling:
            return self._opening_prompt()
        if step := self.guided_step():
            return step
        if objection and (objection.code != "token_missing" or not unmoved):
            return objection.text
        if unmoved or self._tokens.are_left_over:
            return self._opening_prompt()
        return _("Agreed? Say the code aloud, then OK")

    def for_display(self) -> Words:
        """Add what the pages show elsewhere: the clues' numbers, and the coach's count."""
        lines = [self.prompt()]
        if numbers := self.numbers_to_lay():
            lines.insert(0, screens.numbers_in_a_line(numbers, self.weak_marks()))
        if self._match.options["coach"] == "yes":
            lines.append(_("Possible: {count}", count=still_possible(self._match.state.public)))
        return joined(lines, "\n")

    def guided_step(self) -> Words | None:
        """Return None unless this is a first game, and the Readers' turn."""
        public = self._match.state.public
        is_readers_turn = public.phase == "guessing" and public.awaiting != "clues"
        are_people = not words.computer_reads(self._match.record.setup)
        if self._match.options.get("guide") != "yes" or not (is_readers_turn and are_people):
            return None
        objection = self._tokens.objection()
        if objection and objection.code != "token_missing":
            return None
        if self._tokens.are_tapped_cards:
            return next_tap(public, self._tokens.columns())
        return next_step(public, self._tokens.columns(), self._tokens.untouched_rows, self._tokens.names)

    def weak_marks(self) -> list[bool]:
        """Say which of the newest clues a candid computer has marked."""
        return list(self._match.notes.get("weak", [()])[-1])

    def numbers_to_lay(self) -> list[int]:
        """List this turn's clues by their printed numbers, if people are to lay them."""
        public = self._match.state.public
        is_due = words.is_printed(self._match.record.setup) and public.awaiting == "guess"
        return words.numbers_of(public.clues[-1]) if is_due else []

    def _opening_prompt(self) -> Words:
        tokens = self._tokens
        is_by_taps = tokens.are_tapped_tokens and not tokens.by_buttons
        return words.hand_prompt(self._match.state.public, tokens.are_tapped_cards, is_by_taps)
