"""A spreadsheet is read as it looks: its cells' words, its hidden lines, and its pictures."""

import io
import zipfile
from datetime import date

import pytest
import xlsxwriter
import xlwt
from PIL import Image

from companion.base.errors import Problem, tell
from companion.base.reports import Remark, listening
from companion.base.uploads import Upload
from companion.games.argentina.deck_file import parse_deck
from companion.games.argentina.deck_import import import_deck
from companion.games.argentina.sheets import ods, xlsx
from companion.games.argentina.sheets.shown import Formats
from companion.storage.pictures import PictureStore
from tests.companion.decks import PLANETS, ROWS, as_ods, as_xlsx, photo, zipped
from tests.companion.serving import fetch

TABLE = [line.split(",") for line in PLANETS.splitlines()]
MAY_25 = (date(2026, 5, 25) - date(1899, 12, 30)).days


@pytest.fixture
def read(tmp_path):
    """Gives the deck, with `shades` for its cards' pictures and `remarks` for what was said."""

    def run(data, name="deck.xlsx"):
        reports = []
        store = PictureStore(tmp_path)
        with listening(reports.append):
            deck = parse_deck(import_deck(Upload(name, data), store), name)
        store.commit()
        deck.remarks = [str(news.words) for news in reports if isinstance(news, Remark)]
        deck.shades = {
            card.name: round(Image.open(tmp_path / card.image).getpixel((0, 0))[0] / 10)
            for card in deck.cards
            if card.image
        }
        return deck

    return run


def workbook(change, rows=TABLE):
    written = io.BytesIO()
    with xlsxwriter.Workbook(written, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for line, row in enumerate(rows):
            sheet.write_row(line, 0, row)
        change(book, sheet)
    return written.getvalue()


def placed(shade, **options):
    return {"image_data": io.BytesIO(photo(shade)), **options}


def with_content(ods, old, new, more=()):
    with zipfile.ZipFile(io.BytesIO(ods)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old.encode() in parts["content.xml"]
    content = parts["content.xml"].replace(old.encode(), new.encode(), 1)
    return zipped(parts | {"content.xml": content} | dict(more))


@pytest.mark.parametrize(
    ("number", "code", "english", "spanish"),
    [
        (MAY_25, 'd "de" mmmm', "25 de mayo", "25 de mayo"),
        (MAY_25, "d-mmm", "25-May", "25-may"),
        (MAY_25, "[$-2C0A]dddd d", "lunes 25", "lunes 25"),
        (MAY_25, "[$-409]mmmm", "May", "May"),
        (MAY_25, "[$-F800]dddd", "Monday, May 25, 2026", "lunes, 25 de mayo de 2026"),
        (MAY_25, "d.m", "25.5", "25.5"),
        (0.5, "0%", "50%", "50%"),
        (1 / 3, "?/?", "1/3", "1/3"),
        (7, "000", "007", "007"),
        (1234.5, '#,##0.0 "days"', "1,234.5 days", "1.234,5 days"),
        (123456789012, "General", "123456789012", "123456789012"),
        (0.1 + 0.2, "General", "0.3", "0,3"),
        (-5, "mmmm", "December", "diciembre"),
    ],
)
def test_a_number_is_what_its_cell_shows(number, code, english, spanish):
    shown = [Formats({164: code}, False, language).shown(float(number), 164) for language in ("en", "es")]
    assert shown == [english, spanish]


@pytest.mark.parametrize("day", [date(1816, 7, 9), date(1492, 10, 12), date(1899, 12, 29)])
def test_a_date_before_1900_is_shown_as_libreoffice_shows_it(day):
    number = (day - date(1899, 12, 30)).days
    assert Formats({164: "dd/mm/yyyy"}, False, "es").shown(float(number), 164) == f"{day:%d/%m/%Y}"


@pytest.mark.parametrize("counts_from_1904", [False, True])
def test_an_xlsx_gives_its_formats(read, counts_from_1904):
    def change(book, sheet):
        book.date_1904 = counts_from_1904
        sheet.write(1, 1, MAY_25 - 1462 * counts_from_1904, book.add_format({"num_format": "d/m/yy"}))
        sheet.write(2, 1, 0.5, book.add_format({"num_format": 9}))
        sheet.write_rich_string(3, 1, "Hers", book.add_format({"bold": True}), "chel")
        sheet.write_formula(4, 1, '="A"&"B"', None, "AB")

    assert read(workbook(change))["character"][:4] == ["25/5/26", "50%", "Herschel", "AB"]


def test_an_xls_gives_its_formats_and_hidden_lines(read):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Hoja1")
    for line, row in enumerate([*TABLE, ["food", "Hidden"]]):
        sheet.write(line, 0, row[0])
        sheet.write(line, 1, *([7, xlwt.easyxf(num_format_str="000")] if line == 1 else [row[1]]))
    sheet.row(25).hidden = True
    written = io.BytesIO()
    book.save(written)
    deck = read(written.getvalue(), "deck.xls")
    assert (deck["character"][0], deck["food"]) == ("007", ROWS["food"])
    assert deck.remarks == ["Hidden lines were left out: 26."]


HIDDEN = [*TABLE, ["food", "Hidden"]]
_LAST_LINE = '<table:table-row><table:table-cell office:value-type="string"><text:p>last'


@pytest.mark.parametrize(
    "data",
    [
        workbook(lambda book, sheet: sheet.set_row(25, options={"hidden": True}), HIDDEN),
        with_content(
            as_ods([*TABLE, ["last", "Hidden"]]),
            _LAST_LINE,
            _LAST_LINE.replace("row>", 'row table:visibility="filter">'),
        ),
    ],
    ids=["xlsx", "ods"],
)
def test_a_hidden_line_is_left_out_with_a_remark(read, data):
    deck = read(data)
    assert deck == ROWS and deck.remarks == ["Hidden lines were left out: 26."]


def test_hidden_lines_are_named_when_they_leave_too_few_cards(read):
    with pytest.raises(Problem, match=r"too few cards.*Hidden lines were left out: 3\."):
        read(workbook(lambda book, sheet: sheet.set_row(2, options={"hidden": True})))


def test_remarks_reach_the_shell_and_the_page(sobremesa, serve, tmp_path):
    data = workbook(lambda book, sheet: sheet.set_row(25, options={"hidden": True}), HIDDEN)
    (tmp_path / "deck.xlsx").write_bytes(data)
    assert "left out: 26." in sobremesa("deck", "check", tmp_path / "deck.xlsx").stderr
    url = f"{serve().url}/api/teacher/games/argentina/files/deck.xlsx"
    answer = fetch(url, "POST", data, Cookie="sobremesa-language=es")
    assert answer.json["remarks"] == ["Se omitieron las líneas ocultas: 26."]


def test_an_error_is_about_the_sheet_that_holds_the_deck(read):
    def change(book, cover):
        sheet = book.add_worksheet("Cartas")
        for line, row in enumerate([*TABLE, ["place", "Mars"]]):
            sheet.write_row(line, 0, row)

    with pytest.raises(Problem, match="sheet 'Cartas', line 26: 'Mars' is already on line 14"):
        read(workbook(change, [["A long cover"]] * 40))


@pytest.mark.parametrize("heading", ["imagen", ""])
def test_pictures_in_and_over_cells_go_to_their_cards(read, heading):
    def change(book, sheet):
        sheet.write(0, 2, heading)
        sheet.insert_image(0, 5, "logo.png", placed(20, y_scale=0.3))
        sheet.embed_image(1, 2, "a.png", placed(1))
        sheet.embed_image(2, 2, "b.png", placed(2))
        sheet.insert_image(4, 2, "hangs far below.png", placed(4, y_scale=3, y_offset=2))
        sheet.set_row(7, 60)
        sheet.insert_image(6, 2, "sticks out above.png", placed(7, y_offset=12))
        sheet.write(25, 0, "pista")
        sheet.embed_image(25, 2, "clue.png", placed(9))

    deck = read(workbook(change))
    assert deck.shades == {"Galileo": 1, "Kepler": 2, "Leavitt": 4, "Launch": 7, "[26]": 9}
    assert deck.remarks == ["Pictures that belong to no card were left out: 1."]


def test_a_hidden_lines_picture_goes_to_no_other_card(read):
    def change(book, sheet):
        sheet.set_row(1, options={"hidden": True})
        sheet.insert_image(1, 2, "a.png", placed(1, object_position=4))

    assert read(workbook(change, [TABLE[0], ["food", "Hidden"], *TABLE[1:]])).shades == {}


def test_with_a_column_for_each_row_a_picture_goes_to_the_name_on_its_left(read):
    rows = [
        [part for name in names for part in (name, "")] for names in (ROWS, *zip(*ROWS.values(), strict=True))
    ]
    data = workbook(lambda book, sheet: sheet.embed_image(1, 5, "a.png", placed(3)), rows)
    assert read(data).shades == {"Mars": 3}


def test_a_picture_of_another_kind_does_not_spoil_the_deck(read):
    gif = io.BytesIO()
    Image.new("P", (9, 9)).save(gif, "GIF")
    deck = read(workbook(lambda book, sheet: sheet.embed_image(1, 2, "a.gif", {"image_data": gif})))
    assert deck == ROWS and deck.remarks[0].startswith("The picture on line 2 is not a picture that")


def test_an_ods_gives_its_pictures_and_its_words_but_not_its_comments(read):
    frame = (
        '<frame xmlns:x="x" x:y="0.1cm" x:height="0.3cm"><image x:href="Pictures/a.png"/></frame>'
        "<office:annotation><text:p>Check this</text:p></office:annotation>"
        "<text:p>Jo<text:span>hannes</text:span><text:s/>Kepler</text:p>"
    )
    data = with_content(as_ods(TABLE), "<text:p>Kepler</text:p>", frame, {"Pictures/a.png": photo(5)})
    assert read(data).shades == {"Johannes Kepler": 5}


def test_a_line_that_is_repeated_a_million_times_is_refused_by_its_line(read):
    repeated = _LAST_LINE.replace("row>", 'row table:number-rows-repeated="1000000">').replace("last", "food")
    with pytest.raises(Problem, match="too many lines"):
        read(with_content(as_ods([*TABLE, ["last", "Rice"]]), _LAST_LINE, repeated))


@pytest.mark.parametrize("saved", [as_xlsx, as_ods])
def test_a_file_that_our_reader_cannot_follow_still_gives_its_values(read, monkeypatch, saved):
    monkeypatch.setattr(xlsx, "xlsx_sheets", lambda *_given: int("untidy"))
    monkeypatch.setattr(ods, "ods_sheets", lambda *_given: int("untidy"))
    deck = read(saved(TABLE))
    assert deck == ROWS and deck.remarks[0].startswith("Only its values were read.")


def with_password(data):
    """Sets the bit that says so, in the list of contents."""
    at = data.index(b"PK\x01\x02") + 8
    return data[:at] + b"\1" + data[at + 1 :]


@pytest.mark.parametrize(
    ("name", "data", "told"),
    [
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le"), "contraseña"),
        (
            "a.ods",
            zipped({"META-INF/manifest.xml": "<m:encryption-data/>", "content.xml": "?"}),
            "contraseña",
        ),
        ("a.zip", with_password(zipped({"a.csv": PLANETS})), "contraseña"),
        ("a.xls", b"\xef\xbb\xbf\r\n<HTML><table><tr><td>fila", "página web"),
        ("a.xls", '<?xml version="1.0"?><Workbook>'.encode("utf-16"), "página web"),
    ],
    ids=range(5),
)
def test_a_password_or_a_web_page_is_named(read, name, data, told):
    with pytest.raises(Problem) as refused:
        read(data, name)
    assert told in tell(refused.value, "es")


def test_a_class_list_of_four_columns_is_not_taken_for_the_deck_on_the_next_sheet(read):
    pupils = [[f"{heading} {number}" for heading in "WXYZ"] for number in range(8)]

    def add_deck(book, _sheet):
        sheet = book.add_worksheet()
        for line, cells in enumerate(TABLE):
            sheet.write_row(line, 0, cells)

    assert read(workbook(add_deck, pupils)) == ROWS
    assert read(as_xlsx(pupils)).about.row_names == tuple(pupils[0])
