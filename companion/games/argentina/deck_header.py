"""Finds the line of a deck's file that names its columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from companion.api import COLUMNS, TOKENS
from companion.games.argentina import _
from companion.games.argentina.deck import plain, tidy
from companion.games.argentina.deck_rows import OUR_ROWS, BadLine

MOST_LINES_ABOVE_HEADER = 100
LONGEST_LINE = 10_000
MOST_COLUMNS = 100

_HEADINGS = {
    "row": "row rows fila filas category categories categoria categorias type tipo group grupo",
    "name": "name names nombre nombres card cards carta cartas",
    "image": "image images imagen imagenes picture pictures foto fotos dibujo dibujos",
    "note": "note notes nota notas",
    "keywords": "keywords keyword palabras",
    "tag-id": "tag-id",
}


@dataclass(frozen=True)
class Header:
    """The line of a file that names its columns, and what it shows about the lines below."""

    line: int
    delimiter: str
    width: int
    columns: dict[str, int]
    """The keys are headings such as `row` and `name` or, where each row has its own column, those rows."""
    own_row_names: dict[str, str] = field(default_factory=dict)
    """Where the four columns are headed by words that are none of ours, these are those words, by row."""

    @property
    def ends_with_keywords(self) -> bool:
        """If so, commas between keywords need no quotation marks."""
        return self.delimiter == "," and self.columns.get("keywords") == self.width - 1

    def is_repeated_in(self, cells: Sequence[str]) -> bool:
        """A header may stand again further down. A card called Name, in a row called Type, is none."""
        if self.own_row_names:
            return all(cells[at] == self.own_row_names[row] for row, at in self.columns.items())
        found = _headings(cells[: self.width])
        return bool(found) and len(found) >= len(self.columns)


def find_header(lines: Sequence[str]) -> Header:
    """Raises BadLine."""
    header = _by_our_words(lines) or _by_its_shape(lines)
    if header is None:
        raise BadLine(
            1,
            _("no header with the columns `row` and `name` was found."),
            _(
                "Put the line `row,name` above the cards. "
                "Or make just four columns, each with its row's name above at least 6 cards."
            ),
        )
    return header


def header_of(text: str) -> Header | None:
    try:
        return find_header(text.split("\n"))
    except BadLine:
        return None


def _by_our_words(lines: Sequence[str]) -> Header | None:
    for number, delimiter, cells in _candidates(lines):
        found = _headings(cells)
        if any(len(places) > 1 for places in found.values()):
            raise BadLine(number, _("two columns have the same heading."), _("Remove or rename one of them."))
        if found:
            return Header(number, delimiter, len(cells), {key: at for key, (at,) in found.items()})
    return None


def _by_its_shape(lines: Sequence[str]) -> Header | None:
    """The first line of four words or more must have just four, each above a row's worth of cards."""
    for number, delimiter, cells in _candidates(lines):
        names = {at: tidy(cell).strip('"') for at, cell in enumerate(cells) if plain(cell)}
        if len(names) < len(TOKENS):
            continue
        below = [_cells_in(line, delimiter) for line in lines[number : number + MOST_LINES_ABOVE_HEADER]]
        if len(names) > len(TOKENS) or not all(_has_a_row_of_cards(below, column) for column in names):
            return None
        columns = dict(zip(TOKENS, names, strict=True))
        return Header(number, delimiter, len(cells), columns, {row: names[at] for row, at in columns.items()})
    return None


def _has_a_row_of_cards(lines: Sequence[Sequence[str]], column: int) -> bool:
    names = {plain(cells[column]) for cells in lines if column < len(cells)}
    return len(names - {""}) >= len(COLUMNS)


def _candidates(lines: Sequence[str]) -> Iterator[tuple[int, str, list[str]]]:
    """Yield each line that may be the header, with its number, split in each way that it may be."""
    for number, line in enumerate(lines[:MOST_LINES_ABOVE_HEADER], 1):
        for delimiter in ",;\t":
            yield number, delimiter, _cells_in(line, delimiter)


def _cells_in(line: str, delimiter: str) -> list[str]:
    return line[:LONGEST_LINE].rstrip(delimiter + " ").split(delimiter)[:MOST_COLUMNS]


def _headings(cells: Sequence[str]) -> dict[str, list[int]]:
    """Return the columns in which each heading stands, or nothing if this line is no header."""
    plain_cells = [plain(cell).removesuffix(" clave") for cell in cells]
    found = {
        key: [at for at, cell in enumerate(plain_cells) if cell in words.split()]
        for key, words in _HEADINGS.items()
    }
    if found["row"] and found["name"]:
        # Our own word for a column outranks a looser one beside it.
        for key, ours in (("row", ("row", "fila")), ("name", ("name", "nombre"))):
            exact = [at for at in found[key] if plain_cells[at].rstrip("s") in ours]
            if exact:
                found[key] = exact
        for key in ("image", "note", "keywords"):  # a second one of these is ignored, and is no mistake
            found[key] = found[key][:1]
        return {key: places for key, places in found.items() if places}
    by_row = {
        token: [at for at, cell in enumerate(plain_cells) if OUR_ROWS.get(cell) == token] for token in TOKENS
    }
    return by_row if all(by_row.values()) else {}
