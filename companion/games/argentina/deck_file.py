"""Reads a deck from CSV, however a spreadsheet saved it."""

import csv
import io
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from companion.places import COLUMNS, TOKENS
from companion.userfiles import brief, decode, suggest
from hardware.problem import Problem

MOST_CARDS_IN_A_ROW = 200
LONGEST_NAME = 60
MOST_LINES_ABOVE_HEADER = 100

_HEADERS = {"row": ("row", "rows", "fila", "filas"), "name": ("name", "names", "nombre", "nombres")}
_SPELLINGS = (
    "character characters personaje personajes",
    "situation situations situacion situaciones",
    "place places lugar lugares",
    "food foods comida comidas",
)
_ROWS = {word: token for token, words in zip(TOKENS, _SPELLINGS, strict=True) for word in words.split()}

Deck = dict[str, list[str]]
"""Card names by row, in the order of the file."""


@dataclass(frozen=True)
class _Header:
    line: int
    delimiter: str
    width: int
    row: int
    name: int


def parse_deck(data: bytes, file: str) -> Deck:
    lines = decode(data, file).split("\n")
    header = _find_header(lines, file)
    deck: Deck = {token: [] for token in TOKENS}
    first_seen: dict[tuple[str, str], int] = {}
    for line, cells in _records(lines, header, file):
        where = f"{file}, line {line}"
        token, name = _card(cells, header, where)
        if (earlier := first_seen.setdefault((token, name.casefold()), line)) != line:
            raise Problem(f"{where}: {brief(name)} is already on line {earlier}.", "Remove or rename one of them.")
        if len(deck[token]) == MOST_CARDS_IN_A_ROW:
            raise Problem(f"{where}: a row holds {MOST_CARDS_IN_A_ROW} cards at most.", "Split the deck in two.")
        deck[token].append(name)
    if short := [f"{token} has {len(names)}" for token, names in deck.items() if len(names) < len(COLUMNS)]:
        raise Problem(
            f"{file}, line {max(first_seen.values(), default=header.line)}: "
            f"the deck ends with too few cards: {', '.join(short)}.",
            f"Give every row at least {len(COLUMNS)}.",
        )
    return deck


def _tidy(cell: str) -> str:
    """Without stray spaces, or the invisible marks that come with pasted text."""
    return " ".join("".join(c for c in cell if c.isspace() or c.isprintable() or c in "\u200c\u200d").split())


def _plain(cell: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", _tidy(cell).casefold()) if not unicodedata.combining(c))


def _find_header(lines: list[str], file: str) -> _Header:
    for number, line in enumerate(lines[:MOST_LINES_ABOVE_HEADER], 1):
        for delimiter in ",;\t":
            cells = [_plain(cell).strip('"') for cell in line[:10_000].split(delimiter)]
            rows, names = ([at for at, cell in enumerate(cells) if cell in words] for words in _HEADERS.values())
            if rows and names:
                if len(rows) > 1 or len(names) > 1:
                    twice = "row" if len(rows) > 1 else "name"
                    raise Problem(f"{file}, line {number}: two columns could be `{twice}`.", "Rename one of them.")
                while not cells[-1]:
                    cells.pop()
                return _Header(number, delimiter, len(cells), rows[0], names[0])
    raise Problem(
        f"{file}, line 1: no header with the columns `row` and `name` was found.",
        "Put the line `row,name` (or `fila,nombre`) above the cards.",
    )


def _records(lines: list[str], header: _Header, file: str) -> Iterator[tuple[int, list[str]]]:
    body = "\n".join(line.strip(" ") for line in lines[header.line :])
    reader = csv.reader(io.StringIO(body), delimiter=header.delimiter, skipinitialspace=True, strict=True)
    line = header.line + 1
    try:
        for record in reader:
            cells = [_tidy(cell) for cell in record] + [""] * header.width
            if any(cells) and not (_plain(cells[header.row]) in _HEADERS["row"] and _plain(cells[header.name]) in _HEADERS["name"]):
                yield line, cells
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        raise Problem(
            f"{file}, line {line}: this is not sound CSV ({error}).",
            'Close every quotation mark, and write one inside a name twice: "El ""Manco"" Paz".',
        ) from error


def _card(cells: list[str], header: _Header, where: str) -> tuple[str, str]:
    row, name = cells[header.row], cells[header.name]
    if any(cells[header.width :]):
        raise Problem(
            f"{where}: there are more cells than the header has columns.",
            f"If a name contains {header.delimiter!r}, put the name in quotation marks.",
        )
    if _plain(row) not in _ROWS:
        what = f"{brief(row)} is not a row." if row else f"{brief(name)} has no row."
        raise Problem(f"{where}: {what}", suggest(_plain(row), _ROWS))
    if not name:
        raise Problem(f"{where}: the card has no name.", "Name it, or remove the line.")
    if len(name) > LONGEST_NAME:
        raise Problem(f"{where}: the name is longer than {LONGEST_NAME} characters.", "Shorten it.")
    return _ROWS[_plain(row)], name
