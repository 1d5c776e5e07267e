"""Finds the deck among a spreadsheet's sheets, and gives each card the picture that lies on its line."""

import csv
import io
from dataclasses import dataclass, field

from companion.api import Problem, Text, brief, decode, joined, remark
from companion.games.argentina import _
from companion.games.argentina.deck_file import Card, WholeDeck, read_deck, tidy
from companion.games.argentina.deck_header import header_of
from companion.games.argentina.sheets.sheet import MOST_LINES, Picture, Sheet

_LONGEST_TEXT = 1_000_000
_LINES_NAMED = 8


@dataclass
class Placed:
    """The pictures of a sheet that belong to cards."""

    by_image: dict[str, Picture] = field(default_factory=dict)
    """Where there is an `image` column, each was written into it under a name of its own."""
    by_name: dict[tuple[str, str], Picture] = field(default_factory=dict)
    """Where each row has a column of its own, each is listed by its card's row and name."""

    def picture_of(self, card: Card) -> Picture | None:
        return self.by_image.get(card.image) or self.by_name.get((card.row, card.name))


def deck_among(sheets: list[Sheet], file: str) -> tuple[WholeDeck, Placed]:
    """Read the first sheet that holds a deck. If none does, the error is about the one that comes nearest."""
    attempts = [_Attempt(sheet, file, is_alone=len(sheets) == 1) for sheet in sheets or [Sheet("")]]
    # Any list of four columns could pass for a deck, so a sheet that has our headings comes before all such.
    attempts = [it for it in attempts if it.has_our_headings] or attempts
    problems = {}
    for attempt in attempts:
        try:
            return attempt.read()
        except Problem as problem:
            problems[attempt] = problem
    nearest = max(attempts, key=_Attempt.likeness)
    what, mend = problems[nearest].words
    raise Problem(joined([what, *nearest.left_out()]), mend)


class _Attempt:
    """One sheet, made into the text that a CSV file would hold."""

    def __init__(self, sheet: Sheet, file: str, is_alone: bool) -> None:
        self._sheet = sheet
        self._file = file if is_alone else _("{file}, sheet {name}", file=file, name=brief(sheet.name))
        header = header_of(self._text())
        self.has_our_headings = header is not None and not header.own_row_names
        self._columns = dict(header.columns) if header else {}
        self._header_line = header.line - 1 if header else -1  # a sheet counts from 0
        self._hidden = sorted(sheet.hidden & sheet.lines.keys() - {self._header_line})
        for line in self._hidden:
            del sheet.lines[line]
        self._placed = Placed()
        self._loose_pictures = 0
        for picture in sorted(sheet.pictures, key=lambda it: it.column != self._columns.get("image")):
            if picture.line not in sheet.hidden and not self._place(picture):
                self._loose_pictures += 1

    def likeness(self) -> tuple[bool, int]:
        """Rank it by how much it looks like a deck."""
        return bool(self._columns), len(self._sheet.lines)

    def read(self) -> tuple[WholeDeck, Placed]:
        deck = read_deck(self._text(), self._file)
        for words in self.left_out():
            remark(words)
        return deck, self._placed

    def left_out(self) -> list[Text]:
        sheet = self._sheet
        notes: list[Text] = []
        if self._hidden:
            numbers = [str(line + 1) for line in self._hidden[:_LINES_NAMED]]
            lines = ", ".join(numbers + ["…"] * (len(self._hidden) > _LINES_NAMED))
            notes.append(_("Hidden lines were left out: {lines}.", lines=lines))
        if sheet.goes_on_below:
            notes.append(_("What lies below line {line} was left out.", line=MOST_LINES))
        if self._loose_pictures:
            count = self._loose_pictures
            notes.append(_("Pictures that belong to no card were left out: {count}.", count=count))
        if sheet.has_unread_pictures:
            notes.append(_("Some pictures cannot be read. Place them in their cells, and save it as xlsx."))
        if sheet.is_bare:
            notes.append(_("Only its values were read. For its formats and pictures, save it as xlsx."))
        return notes

    def _place(self, picture: Picture) -> bool:
        """Give a picture to the card on its line, and return whether there was one that had none."""
        cells = self._sheet.lines.get(picture.line)
        if not cells or not self._columns or picture.line <= self._header_line:
            return False
        if "row" not in self._columns:
            return self._place_by_name(picture, cells)
        column = self._image_column()
        if column in cells:
            return False
        cells[column] = f"[{picture.line + 1}]"  # an Author's card with no name is called this
        self._placed.by_image[cells[column]] = picture
        return True

    def _place_by_name(self, picture: Picture, cells: dict[int, str]) -> bool:
        """It belongs to the name that it lies on, or to the right of."""
        if picture.column is None:
            return False
        to_the_left = [(column, row) for row, column in self._columns.items() if column <= picture.column]
        column, row = max(to_the_left, default=(-1, ""))
        if column not in cells:
            return False
        return self._placed.by_name.setdefault((row, tidy(cells[column])), picture) is picture

    def _image_column(self) -> int:
        """A sheet that has none is given one, to the right of everything."""
        if "image" not in self._columns:
            self._columns["image"] = 1 + max(max(cells) for cells in self._sheet.lines.values())
            self._sheet.lines[self._header_line][self._columns["image"]] = "image"
        return self._columns["image"]

    def _text(self) -> str:
        """Empty lines are kept, so that an error's line is the one that the spreadsheet shows."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        for line in range(max(self._sheet.lines, default=-1) + 1):
            cells = self._sheet.lines.get(line, {})
            writer.writerow(cells.get(column, "") for column in range(max(cells, default=-1) + 1))
            if text.tell() > _LONGEST_TEXT:
                break
        return decode(text.getvalue().replace("\0", "").encode(errors="replace"), self._file)
