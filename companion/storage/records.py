"""The database's format, and one game as it is stored there."""

import json
import secrets
import sqlite3
import zlib
from dataclasses import dataclass, field, replace
from typing import Any

FORMAT = 1
ABANDONED = "abandoned"

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    setup TEXT NOT NULL,
    team TEXT NOT NULL,
    started_at REAL NOT NULL,
    ended_at REAL,
    result TEXT,
    notes TEXT NOT NULL,
    on_table INTEGER NOT NULL,
    checksum INTEGER NOT NULL
);
CREATE TABLE actions (
    game_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    action TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
-- Counted as games end, so that start-up does not slow down as history grows.
CREATE TABLE tally (
    game TEXT NOT NULL,
    result TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (game, result)
) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""

_COLUMNS = "id, key, game, setup, team, started_at, ended_at, result, notes, on_table, checksum"


@dataclass
class GameRecord:
    game: str
    setup: dict[str, Any]
    """Options, and the board or cards: all that a replay needs besides the actions."""
    team: str
    started_at: float
    ended_at: float | None = None
    result: str | None = None
    actions: list[str] = field(default_factory=list)
    notes: dict[str, Any] = field(default_factory=dict)
    """What must survive a power cut but is no business of the rules, such as the hourglass."""
    on_table: bool = True
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    number: int | None = None


def read_records(database: sqlite3.Connection, clause: str, *values: object) -> list[GameRecord]:
    """Raises ValueError for a row that makes no sense."""
    records = []
    rows = database.execute(f"SELECT {_COLUMNS} FROM games {clause}", values).fetchall()
    for number, key, game, setup, team, started, ended, result, notes, on_table, checksum in rows:
        found = database.execute("SELECT action FROM actions WHERE game_id = ? ORDER BY number", (number,))
        actions = [action for (action,) in found]
        if checksum != _checksum(game, setup, team, result, notes, *actions):
            raise ValueError(f"game {number} fails its checksum")
        record = GameRecord(game, json.loads(setup), team, started, ended, result, actions, json.loads(notes))
        records.append(replace(record, on_table=bool(on_table), key=key, number=number))
    return records


def _checksum(*parts: object) -> int:
    """SQLite notices a broken page, but not a changed letter."""
    return zlib.crc32("\0".join(map(str, parts)).encode())


def write_record(database: sqlite3.Connection, record: GameRecord) -> int | None:
    """Bring the stored game up to date, and give its number. Doing so twice changes nothing."""
    row = database.execute("SELECT id, result FROM games WHERE key = ?", (record.key,)).fetchone()
    setup, notes = json.dumps(record.setup), json.dumps(record.notes)
    checksum = _checksum(record.game, setup, record.team, record.result, notes, *record.actions)
    changing = (record.team, record.ended_at, record.result, notes, record.on_table, checksum)
    if row is None and record.number and not record.on_table:
        return record.number  # history was erased meanwhile
    if row is None:
        number = database.execute(
            "INSERT INTO games (key, game, setup, started_at, team, ended_at, result, notes, on_table,"
            " checksum) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (record.key, record.game, setup, record.started_at, *changing),
        ).lastrowid
        counted = None
    else:
        number, counted = row
        database.execute(
            "UPDATE games SET team = ?, ended_at = ?, result = ?, notes = ?, on_table = ?, checksum = ?"
            " WHERE id = ?",
            (*changing, number),
        )
    (stored,) = database.execute("SELECT count(*) FROM actions WHERE game_id = ?", (number,)).fetchone()
    database.executemany(
        "INSERT INTO actions VALUES (?, ?, ?)",
        [(number, index, action) for index, action in enumerate(record.actions[stored:], stored)],
    )
    if counted != record.result:
        database.executemany(
            "INSERT INTO tally VALUES (:game, :result, :step)"
            " ON CONFLICT (game, result) DO UPDATE SET count = count + :step",
            [
                {"game": record.game, "result": result, "step": step}
                for result, step in ((counted, -1), (record.result, 1))
                if result
            ],
        )
    return number
