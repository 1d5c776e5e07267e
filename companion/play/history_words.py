"""The history in words, where it is stored as ids."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.base.text import Words, _, say, spoken
from companion.play.faults import GAME_ERRORS
from companion.play.game import Game
from companion.storage.history import ENTRY_COLUMNS, Entry, as_csv, kept_as_text
from companion.storage.records import ABANDONED, GameRecord

Games = Mapping[str, Game[Any]]


def title_of(games: Games, game: str) -> Words:
    return games[game].title if game in games else game


def added_file_of(games: Games, game: str, options: Mapping[str, str]) -> str:
    """Name the deck or board that it was played with, unless that is one of the game's own."""
    material = games[game].material if game in games else None
    if material is None:
        return ""
    name = options.get(material.kind, "")
    return "" if name in material.built_in else name


def result_of(games: Games, game: str, result: str) -> Words:
    known = games[game].results if game in games else {}
    return _("Abandoned") if result == ABANDONED else known.get(result, result)


def exported(
    listed: Sequence[Entry], games: Games, language: str, delimiter: str, records: Iterable[GameRecord] = ()
) -> bytes:
    """In English it keeps the ids, which programs read. The `records` fill the games' own columns."""
    columns = _games_columns(games)
    more_cells: dict[int, list[object]] = {entry.number: [""] * len(columns) for entry in listed}
    for record in records:
        if record.number and record.game in games:
            cells = _games_cells(games[record.game], record, language)
            more_cells[record.number] = [spoken(cells.get(column), language) for column in columns]
    if language == "en":
        return as_csv(listed, delimiter, [*ENTRY_COLUMNS, *columns], more_cells)
    headings = (_("No."), _("Started"), _("Game"), _("Level"), _("Team"), _("Result"), *columns.values())
    said = [
        replace(
            entry,
            game=say(title_of(games, entry.game), language),
            result=say(result_of(games, entry.game, entry.result), language),
        )
        for entry in listed
    ]
    return as_csv(said, delimiter, [say(heading, language) for heading in headings], more_cells)


def _games_columns(games: Games) -> dict[str, Words]:
    """There is one for each kind of material, such as the deck, and then come the games' figures."""
    columns: dict[str, Words] = {
        game.material.kind: game.material.label for game in games.values() if game.material
    }
    for game in games.values():
        with suppress(*GAME_ERRORS):  # one game's fault must not cost the teacher the whole export
            columns |= game.export_columns()
    return columns


def _games_cells(game: Game[Any], record: GameRecord, language: str) -> dict[str, object]:
    cells: dict[str, object] = {}
    if game.material:
        name = record.setup["options"].get(game.material.kind, "")
        label = game.material.built_in.get(name)
        if label is None:
            cells[game.material.kind] = kept_as_text(name)
        else:
            cells[game.material.kind] = name if language == "en" else say(label, language)
    with suppress(*GAME_ERRORS):
        given = game.export_figures(record)
        cells |= {key: kept_as_text(cell) if isinstance(cell, str) else cell for key, cell in given.items()}
    return cells
