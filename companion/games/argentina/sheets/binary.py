"""Reads Excel's binary files, in which no picture can be told to belong to a cell."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd
from python_calamine import CalamineSheet, CalamineWorkbook, MergedCellsNotSupported, SheetVisibleEnum

from companion.games.argentina.sheets.sheet import MOST_COLUMNS, MOST_LINES, Sheet
from companion.games.argentina.sheets.shown import Formats, plain_number

_PICTURE_STARTS = (b"\x89PNG\r\n", b"\xff\xd8\xff\xe0", b"\xff\xd8\xff\xe1")
_FIRST_OWN_FORMAT = 164

_Cell = tuple[int, int]


def xls_sheets(data: bytes, language: str) -> Iterator[Sheet]:
    """Yield the sheets that are not hidden."""
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, on_demand=True, ragged_rows=True, logfile=io.StringIO()
    )
    own_formats = {key: it.format_str for key, it in book.format_map.items() if key >= _FIRST_OWN_FORMAT}
    formats = Formats(own_formats, bool(book.datemode), language)
    has_pictures = any(start in data for start in _PICTURE_STARTS)
    for number in range(book.nsheets):
        given = book.sheet_by_index(number)
        if not given.visibility:
            sheet = Sheet(given.name, has_unread_pictures=has_pictures)
            _copy_xls(given, sheet, formats)
            yield sheet
        book.unload_sheet(number)


def _copy_xls(given: Any, sheet: Sheet, formats: Formats) -> None:
    sheet.hidden = {line for line, about in given.rowinfo_map.items() if about.hidden}
    for line in range(given.nrows):
        for column, cell in enumerate(given.row(line)[:MOST_COLUMNS]):
            if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                format_id = given.book.xf_list[cell.xf_index].format_key
                sheet.put(line, column, formats.shown(cell.value, format_id))
            elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                sheet.put(line, column, str(bool(cell.value)))
            elif cell.ctype == xlrd.XL_CELL_TEXT:
                sheet.put(line, column, cell.value)
    for top, below, left, _right in given.merged_cells:
        sheet.merge_down(top, below - 1, left)


def bare_sheets(data: bytes) -> Iterator[Sheet]:
    """Yield only the values, of an xlsb or of a file that is too untidy for the other readers."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            continue
        given, merged = _with_merged_cells(book, about.name)
        sheet = Sheet(about.name, is_bare=True)
        for line, cells in enumerate(given.to_python(skip_empty_area=False, nrows=MOST_LINES)):
            for column, cell in enumerate(cells):
                sheet.put(line, column, plain_number(cell) if isinstance(cell, float) else str(cell))
        for (top, left), (bottom, _right) in merged:
            sheet.merge_down(top, bottom, left)
        yield sheet


def _with_merged_cells(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, list[tuple[_Cell, _Cell]]]:
    """Return a sheet, and the corners of its merged cells. Those of an ods cannot be had."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges
