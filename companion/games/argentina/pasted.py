"""Reads the list that a teacher pastes into the editor, from a spreadsheet, a document or a message."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from companion.api import COLUMNS, TOKENS, Problem
from companion.games.argentina import _
from companion.games.argentina.deck import (
    LONGEST_NAME,
    LONGEST_NOTE,
    LONGEST_ROW_NAME,
    About,
    Card,
    WholeDeck,
    keywords_in,
    tidy,
)
from companion.games.argentina.deck_file import read_deck, without_fences
from companion.games.argentina.deck_header import header_of

_BULLET = re.compile(r"^\s*([-*•·]|\d{1,3}[.)-]+)\s+")
_HEADING = re.compile(r"([^:,]+):(.*)")
_MARKDOWN_ROW = re.compile(r" *\|(.*)\| *")
_MARKDOWN_RULE = re.compile(r" *\|[-:| ]+")
_MOST_LINES = 2000

_Group = tuple[str, list[str]]
"""It is a row's name, which may be empty, and its lines."""


def deck_from_list(text: str, unnamed_rows: Sequence[str]) -> WholeDeck:
    """A row that the list does not name gets one of `unnamed_rows`. Raises Problem."""
    lines = _without_markdown_bars(without_fences(text).splitlines()[:_MOST_LINES])
    source = _("The list")
    header = header_of("\n".join(lines))
    if header and not header.own_row_names:
        deck = read_deck("\n".join(lines), source, least_in_a_row=0)
        return deck.with_cards([replace(card, image="") for card in deck.cards])
    groups = _columns(lines) or _paragraphs(lines)
    if len(groups) > len(TOKENS):
        what = _("The list has {count} groups, and a deck has four rows.", count=len(groups))
        raise Problem(
            what, _("Put each row's name on a line that ends with a colon, and its cards below it.")
        )
    groups += [("", [])] * (len(TOKENS) - len(groups))
    names = tuple(name or unnamed for (name, _lines), unnamed in zip(groups, unnamed_rows, strict=True))
    cards = [
        card
        for row, (_name, group) in zip(TOKENS, groups, strict=True)
        for card in cards_from_lines(row, group)
    ]
    table = WholeDeck(cards, About(row_names=names)).as_csv()
    return read_deck(table.decode().replace("\r\n", "\n"), source, least_in_a_row=0)


def cards_from_lines(row: str, lines: Sequence[str]) -> list[Card]:
    """Each line is a name, perhaps with a note and keywords in the next cells. Repeats are dropped."""
    cards: dict[str, Card] = {}
    for line in lines[:_MOST_LINES]:
        name, note, keywords, *_others = (*map(tidy, _BULLET.sub("", line).split("\t")), "", "")
        if name:
            card = Card(row, name[:LONGEST_NAME].strip(), "", note[:LONGEST_NOTE], keywords_in(keywords))
            cards.setdefault(card.name.casefold(), card)
    return list(cards.values())


def typed_lines(text: str) -> list[str]:
    """One line with several commas is a list too. In a longer list, a comma is part of a name."""
    lines = text.strip().splitlines()
    is_one_line_list = len(lines) == 1 and text.count(",") > 1 and "\t" not in text
    return _items_in(lines[0]) if is_one_line_list else lines


def _without_markdown_bars(lines: Sequence[str]) -> list[str]:
    """Turn a table that a chat program wrote into the tabs that a spreadsheet gives."""

    def with_tabs(line: str) -> str:
        row = _MARKDOWN_ROW.fullmatch(line)
        return "\t".join(cell.strip(" *") for cell in row[1].split("|")) if row else line

    return [with_tabs(line) for line in lines if not _MARKDOWN_RULE.fullmatch(line)]


def _below_title(table: list[list[str]]) -> list[list[str]]:
    """A title is a line of one cell, above a line that heads all four rows or in a block of columns."""
    for at, cells in enumerate(table):
        count = sum(map(bool, map(tidy, cells)))
        if count > 1:
            is_block = all(len(above) > 1 for above in table[:at])
            return table[at:] if is_block or count >= len(TOKENS) else table
    return table


def _columns(lines: Sequence[str]) -> list[_Group]:
    """From a spreadsheet comes a column for each row under its name, or each card's row beside its name."""
    table = _below_title([line.split("\t") for line in lines if line.strip()])
    if not table or len(table[0]) < 2 or _BULLET.match("\t".join(table[0])):
        return []
    first_cells = [tidy(cells[0]) for cells in table]
    if len(set(first_cells)) <= len(TOKENS) < len(table):
        rows = dict.fromkeys(first_cells)
        return [(row, ["\t".join(cells[1:]) for cells in table if tidy(cells[0]) == row]) for row in rows]
    headings, *below = table
    return [
        (tidy(heading), [cells[at] for cells in below if at < len(cells)])
        for at, heading in enumerate(headings)
        if heading.strip()
    ]


def _paragraphs(lines: Sequence[str]) -> list[_Group]:
    """A row begins at a name with a colon, which its cards may follow; or else at an empty line."""
    bare = [
        line.strip(" *_#") if line.strip().endswith(("*", "_")) or line.startswith("#") else line
        for line in lines
    ]
    # A plain line above a line of commas is a name whose colon was left out.
    for at, (line, below) in enumerate(pairwise(bare)):
        if line.strip() and not re.search("[:,]", line) and below.count(",") > 2 and ":" not in below:
            bare[at : at + 2] = [f"{line}: {below}", ""]
    blocks = [
        block.strip("\n").split("\n") for block in re.split(r"\n\s*\n", "\n".join(bare)) if block.strip()
    ]
    has_headings = any(map(_heading_in, bare))
    if not has_headings:
        are_headed = len(blocks) > 1 and all(map(_seems_headed, blocks))
        return [(tidy(block[0]), block[1:]) if are_headed else ("", block) for block in blocks]
    groups: list[_Group] = []
    for block in blocks:
        if groups and groups[-1][1] != [""] and len(block) > 1 and not any(map(_heading_in, block)):
            groups.append((tidy(block[0]), block[1:]))  # its colon was forgotten
            continue
        for line in block:
            if heading := _heading_in(line):
                groups.append(heading)
            elif groups:
                groups[-1][1].append(line)
    return groups


def _seems_headed(block: Sequence[str]) -> bool:
    """Six lines are a row's six cards. A longer block, or a list under a plain line, has a name."""
    is_list_below = len(block) > 1 and bool(_BULLET.match(block[1]))
    is_long = len(block) > len(COLUMNS) and len(block[0].strip()) <= LONGEST_ROW_NAME
    return not _BULLET.match(block[0]) and (is_list_below or is_long)


def _heading_in(line: str) -> _Group | None:
    found = _HEADING.fullmatch(line.strip())
    if found and (not found[2] or found[2].count(",") > 1):
        return tidy(found[1]).strip("*_"), _items_in(found[2])
    return None


def _items_in(line: str) -> list[str]:
    """Split a list such as "a, b and c."."""
    *firsts, last = re.split("[,;]", line.removesuffix("."))
    return [*firsts, *re.split(" (?:y|and) ", last, maxsplit=1)]
