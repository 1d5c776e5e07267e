"""Gives a row of the secret code its face, when a human Author presses that row's die."""

from companion.api import TOKENS, Context, Match, cues
from companion.games.argentina import words
from companion.games.argentina.cards import rows_for_computer
from companion.games.argentina.computer_seat import rolled_among, rolled_face
from companion.games.argentina.rules import State


def press_die(match: Match[State], table: Context, row: int) -> None:
    """Roll that die, or step it on if it is to match a real one. Raises Refusal."""
    if match.options["dice"] == "real":
        table.act(f"roll {TOKENS[row]} {_next_face(match, table, row)}", None)
    else:
        table.act(f"roll {TOKENS[row]} {_rolled_face(match, table, row)}", cues.ROLLED)


def _rolled_face(match: Match[State], table: Context, row: int) -> int:
    columns = match.state.public.level.columns
    setup = match.record.setup
    if words.computer_reads(setup):
        return rolled_among(table, rows_for_computer(setup, match.notes, columns)[row])
    return rolled_face(table, columns)


def _next_face(match: Match[State], table: Context, row: int) -> int:
    """A die starts from a random face, so that counting the clicks tells the Readers nothing."""
    columns = match.state.public.level.columns
    face = match.state.dice[row]
    return face % columns + 1 if face else table.chance.random.randint(1, columns)
