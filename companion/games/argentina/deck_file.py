"""Reads a deck from CSV, however a spreadsheet saved it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from companion.api import COLUMNS, TOKEN_NAMES, TOKENS, Problem, brief, joined
from companion.games.argentina import _
from companion.games.argentina.deck import CLUE_ROW as CLUE_ROW
from companion.games.argentina.deck import LONGEST_NAME as LONGEST_NAME
from companion.games.argentina.deck import LONGEST_NOTE as LONGEST_NOTE
from companion.games.argentina.deck import MOST_CARDS_IN_A_ROW as MOST_CARDS_IN_A_ROW
from companion.games.argentina.deck import About, as_typed, keywords_in, plain
from companion.games.argentina.deck import Card as Card
from companion.games.argentina.deck import Deck as Deck
from companion.games.argentina.deck import WholeDeck as WholeDeck
from companion.games.argentina.deck import tidy as tidy
from companion.games.argentina.deck_header import LONGEST_LINE as LONGEST_LINE
from companion.games.argentina.deck_header import MOST_COLUMNS, Header, find_header
from companion.games.argentina.deck_header import MOST_LINES_ABOVE_HEADER as MOST_LINES_ABOVE_HEADER
from companion.games.argentina.deck_rows import BadLine, Mention, names_of_rows, row_key
from companion.games.argentina.encodings import readings_of

_MOST_LINES = 2000

_FACTS = {
    "#deck": "title", "#mazo": "title", "#row": "row", "#fila": "row",
    "#ending": "ending", "#final": "ending", "#story": "story", "#historia": "story",
}  # fmt: skip
"""A line that has one of these in place of a row says something of the deck, in its `name` cell."""

_Record = tuple[int, list[str]]
"""It is a line's number, and its cells."""


def parse_deck(data: bytes, file: str) -> WholeDeck:
    return read_deck(readings_of(data, file)[0].text, file)


def parse_unfinished_deck(data: bytes, file: str) -> WholeDeck:
    return read_deck(readings_of(data, file)[0].text, file, least_in_a_row=0)


def read_deck(text: str, file: str, least_in_a_row: int = len(COLUMNS)) -> WholeDeck:
    try:
        return _read_deck(without_fences(text).split("\n"), least_in_a_row)
    except BadLine as bad:
        line, cause, mend = bad.args
        raise Problem(_("{file}, line {line}: {cause}", file=file, line=line, cause=cause), mend) from None


def without_fences(text: str) -> str:
    """Empty the lines of backticks that a chat program puts around a table."""
    return re.sub(r"(?m)^```\w* *$", "", text)


def _read_deck(lines: list[str], least_in_a_row: int) -> WholeDeck:
    header = find_header(lines)
    records, facts = _without_facts(list(_records(lines, header)), lines, header)
    as_written = list(_cards(records, lines, header))
    row_names = names_of_rows(facts["row"], [(line, card.row) for line, card in as_written])
    rows = dict(zip(map(row_key, row_names or TOKENS), TOKENS, strict=True)) | {CLUE_ROW: CLUE_ROW}
    cards: list[Card] = []
    counts: Counter[str] = Counter()
    first_seen: dict[tuple[str, str], int] = {}
    line = header.line
    for line, written in as_written:
        card = replace(written, row=rows[row_key(written.row)])
        if not card.name:
            raise BadLine(line, _("the card has no name."), _("Name it, or remove the line."))
        if len(card.name) > LONGEST_NAME:
            cause = _("the name is longer than {count} letters.", count=LONGEST_NAME)
            raise BadLine(line, cause, _("Shorten it."))
        earlier = first_seen.setdefault((card.row, card.name.casefold()), line)
        if earlier != line:
            cause = _("{name} is already on line {line}.", name=brief(card.name), line=earlier)
            raise BadLine(line, cause, _("Remove or rename one of them."))
        if counts[card.row] == MOST_CARDS_IN_A_ROW:
            cause = _("a row holds {count} cards at most.", count=MOST_CARDS_IN_A_ROW)
            raise BadLine(line, cause, _("Split the deck in two."))
        counts[card.row] += 1
        cards.append(card)
    names = zip(TOKENS, row_names or TOKEN_NAMES.values(), strict=True)
    short = [joined([name, str(counts[row])]) for row, name in names if counts[row] < least_in_a_row]
    if short:
        cause = _("the deck ends with too few cards ({counts}).", counts=joined(short, ", "))
        raise BadLine(line, cause, _("Give every row at least 6."))
    title, ending, story = (
        " ".join(text for _line, text in facts[it]) for it in ("title", "ending", "story")
    )
    return WholeDeck(cards, About(title[:LONGEST_NAME], row_names, tidy(ending), tidy(story)))


def _without_facts(
    records: list[_Record], lines: list[str], header: Header
) -> tuple[list[_Record], dict[str, list[Mention]]]:
    """Part the cards' lines from those that say something of the deck."""
    facts: dict[str, list[Mention]] = {kind: [] for kind in _FACTS.values()}
    if "row" not in header.columns:
        facts["row"] = [(header.line, name) for name in header.own_row_names.values()]
        return records, facts
    of_cards = []
    for line, cells in records:
        if kind := _FACTS.get(plain(cells[header.columns["row"]])):
            facts[kind].append((line, _whole_sentence(cells[header.columns["name"] :], lines[line - 1])))
        else:
            of_cards.append((line, cells))
    return of_cards, facts


def _whole_sentence(cells: list[str], as_written: str) -> str:
    """Typed with no quotation marks, a sentence is split at its commas. A space after them shows that."""
    sentence, *others = cells
    for cell in others:
        if cell and f"{sentence}, {cell}" in as_written:
            sentence = f"{sentence}, {cell}"
    return sentence


def _records(lines: list[str], header: Header) -> Iterator[_Record]:
    """Yield the line number and the tidied cells of each record below the header."""
    spaces_after_quote = re.compile(f'" +(?={header.delimiter}|$)', re.MULTILINE)
    body = spaces_after_quote.sub('"', "\n".join(lines[header.line :]))
    reader = csv.reader(io.StringIO(body), delimiter=header.delimiter, skipinitialspace=True, strict=True)
    line = header.line + 1
    count = 0
    try:
        for record in reader:
            if "".join(record).strip():
                count += 1
                if count > _MOST_LINES:
                    raise BadLine(line, _("the deck has too many lines."), _("Split the deck in two."))
                cells = [as_typed(tidy(cell)) for cell in record[:MOST_COLUMNS]] + [""] * header.width
                if any(cells) and not header.is_repeated_in(cells):
                    yield line, cells
            line = header.line + reader.line_num + 1
    except csv.Error as error:
        raise BadLine(
            line,
            _("a quotation mark is out of place, or a cell is far too long."),
            _("Close every quotation mark, and double any that is part of a name."),
        ) from error


def _cards(records: list[_Record], lines: list[str], header: Header) -> Iterator[tuple[int, Card]]:
    """Yield each card with the number of its line, and with its row as it is written."""
    columns = header.columns
    is_merged = "row" in columns and _names_each_row_once(records, columns["row"])
    row = ""
    for line, cells in records:
        _refuse_split_name(cells, header, lines[line - 1], line)
        if "row" not in columns:
            named = ((header.own_row_names.get(token, token), cells[at]) for token, at in columns.items())
            yield from ((line, Card(its_row, name)) for its_row, name in named if name)
            continue
        written_row = cells[columns["row"]]
        if written_row or not is_merged:  # below a merged cell, the row stays what it was
            row = written_row
        yield line, _card_in(cells, header, row)


def _names_each_row_once(records: list[_Record], column: int) -> bool:
    """Return whether each row's name stands only once, which is how merged cells are saved."""
    written = [plain(cells[column]) for _line, cells in records]
    names = [name for name in written if name]
    return len(set(names)) == len(names)


def _card_in(cells: list[str], header: Header, row: str) -> Card:
    columns = header.columns
    name, image, note, keywords, tag_id = (
        cells[columns[key]] if key in columns else ""
        for key in ("name", "image", "note", "keywords", "tag-id")
    )
    if header.ends_with_keywords:
        keywords = ",".join(cells[columns["keywords"] :])
    if not name and row_key(row) == CLUE_ROW:
        name = PurePosixPath(image).stem[:LONGEST_NAME]
    return Card(row, name, image, note[:LONGEST_NOTE], keywords_in(keywords), tag_id[:LONGEST_NOTE])


def _refuse_split_name(cells: list[str], header: Header, as_written: str, line: int) -> None:
    """Refuse a line on which a comma has split a name in two.

    A cell with no heading is a remark, unless a space after the comma shows it to be part of a name.
    """
    extra = next(filter(None, cells[header.width :]), "")
    if not extra or header.ends_with_keywords or f"{header.delimiter} " not in as_written:
        return
    is_by_column = "row" not in header.columns
    if is_by_column or f"{header.delimiter} {extra}" in as_written:
        raise BadLine(
            line,
            _("there are more cells than the header has columns."),
            _("If a name contains {mark}, put the name in quotation marks.", mark=repr(header.delimiter)),
        )
