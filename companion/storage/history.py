"""Games that have ended: listed, exported and erased. None of this needs the table to be stopped."""

import csv
import io
import json
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import astuple, dataclass, fields, replace
from datetime import datetime
from pathlib import Path

from companion.base.errors import Problem
from companion.base.text import _
from companion.storage.database import FILE_NAME, cause_in, is_damage, open_for_writing, reading
from companion.storage.records import ABANDONED, Damaged, GameRecord, read_records
from companion.storage.unused_pictures import PictureSweep

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"\s*[=+@\uff1d\uff0b\uff20\uff0d-].*|[\d\s.,:/%e+-]*\d[\d\s.,:/%e+-]*|true|false", re.I | re.S
)


@dataclass(frozen=True)
class Entry:
    """One line of the history."""

    number: int
    started: str
    game: str
    level: str
    team: str
    result: str


ENTRY_COLUMNS = tuple(field.name for field in fields(Entry))


def entries(state_dir: Path) -> list[Entry]:
    """List the games in the order they were played, whatever the wall clock said."""
    with explained(state_dir), reading(state_dir / FILE_NAME) as database:
        query = (
            "SELECT id, started_at, game, setup, team, result FROM games WHERE result IS NOT NULL ORDER BY id"
        )
        return [
            Entry(
                number,
                _local_time(started),
                game,
                json.loads(setup)["options"].get("level", ""),
                team,
                result,
            )
            for number, started, game, setup, team, result in (database.execute(query) if database else ())
        ]


def latest_options(state_dir: Path, count: int) -> dict[int, dict[str, str]]:
    """Give the options of the last games that have ended, by their numbers."""
    with explained(state_dir), reading(state_dir / FILE_NAME) as database:
        query = "SELECT id, setup FROM games WHERE result IS NOT NULL ORDER BY id DESC LIMIT ?"
        rows = database.execute(query, [count]) if database else ()
        return {number: json.loads(setup)["options"] for number, setup in rows}


def totals(listed: Sequence[Entry]) -> dict[tuple[str, str, str], Counter[str]]:
    """Count the results by game, level and team."""
    found: dict[tuple[str, str, str], Counter[str]] = {}
    for entry in listed:
        found.setdefault((entry.game, entry.level, entry.team), Counter())[entry.result] += 1
    return dict(sorted(found.items()))


def finished_game(state_dir: Path, number: int | None) -> GameRecord | None:
    """Find that game, or else the latest, but only if it was played to its end."""
    with explained(state_dir), reading(state_dir / FILE_NAME) as database:
        clause = "WHERE result != ? AND id = coalesce(?, id) ORDER BY id DESC LIMIT 1"
        return next(iter(read_records(database, clause, ABANDONED, number) if database else ()), None)


def records_of(state_dir: Path, listed: Sequence[Entry]) -> Iterator[GameRecord]:
    """Read those games one at a time. One that is damaged, or has just been erased, is left out."""
    with explained(state_dir), reading(state_dir / FILE_NAME) as database:
        for entry in listed:
            with suppress(Damaged):
                yield from read_records(database, "WHERE id = ?", entry.number) if database else ()


def as_csv(
    listed: Sequence[Entry],
    delimiter: str = ",",
    headings: Sequence[str] = (),
    more_cells: Mapping[int, Sequence[object]] | None = None,
) -> bytes:
    """`more_cells` lengthens each line, by its game's number.

    The file begins with the byte order mark by which Excel knows UTF-8.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(headings or ENTRY_COLUMNS)
    for entry in listed:
        cells = astuple(replace(entry, team=kept_as_text(entry.team)))
        writer.writerow([*cells, *(more_cells or {}).get(entry.number, ())])
    return text.getvalue().encode("utf-8-sig")


def kept_as_text(typed: str) -> str:
    """An apostrophe in front stops a spreadsheet from reading it as anything else."""
    return f"'{typed}" if _NOT_TEXT.fullmatch(typed) else typed


def erase(state_dir: Path) -> int:
    """Erase all but the game in play, leaving no trace in the file, and return how many."""
    if not entries(state_dir):
        return 0
    sweep = PictureSweep(state_dir)
    with explained(state_dir), closing(open_for_writing(state_dir / FILE_NAME)) as database:
        database.execute("PRAGMA busy_timeout = 5000")
        with database:
            database.execute("BEGIN IMMEDIATE")
            database.execute(
                "DELETE FROM actions WHERE game_id IN (SELECT id FROM games WHERE result IS NOT NULL)"
            )
            count = database.execute("DELETE FROM games WHERE result IS NOT NULL").rowcount
            database.execute("DELETE FROM tally")
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    sweep.finish()
    return count


def _local_time(seconds: float) -> str:
    try:
        return datetime.fromtimestamp(seconds).strftime("%Y-%m-%d %H:%M")
    except (OverflowError, OSError, ValueError):  # the wall clock can say anything
        return ""


@contextmanager
def explained(state_dir: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError, ValueError, LookupError, TypeError) as error:
        mend = (
            _("The file is damaged. Stop the table and rename it; a new one is then begun.")
            if is_damage(error, state_dir / FILE_NAME)
            else _("Check the card. For the service's games, run `sudo -u sobremesa sobremesa history`.")
        )
        raise Problem(
            _("{file_name} cannot be used: {error}.", file_name=state_dir / FILE_NAME, error=cause_in(error)),
            mend,
        ) from error
