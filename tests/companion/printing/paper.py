"""Reads back what was printed, with poppler."""

import io
import subprocess
from itertools import combinations, groupby
from typing import NamedTuple
from xml.etree import ElementTree

from PIL import Image

from tests.needs import need_program

PIXELS_PER_MM = 5
_XHTML = "{http://www.w3.org/1999/xhtml}"


class Word(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float


def run(program, *arguments):
    return subprocess.run(
        [need_program(program), *map(str, arguments)], check=True, capture_output=True
    ).stdout


def page_texts(pdf):
    return [" ".join(page.split()) for page in run("pdftotext", "-raw", pdf, "-").decode().split("\f")[:-1]]


def page_words(pdf):
    """With their boxes in millimetres."""
    document = ElementTree.fromstring(run("pdftotext", "-bbox", pdf, "-"))
    return [
        [
            Word(word.text, *(float(word.get(edge)) * 25.4 / 72 for edge in ("xMin", "yMin", "xMax", "yMax")))
            for word in page
        ]
        for page in document.iter(f"{_XHTML}page")
    ]


def overlapping(words, slack=0.3):
    return [
        (one.text, other.text)
        for one, other in combinations(words, 2)
        if min(one.bottom, other.bottom) - max(one.top, other.top) > slack
        and min(one.right, other.right) - max(one.left, other.left) > slack
    ]


def grey_page(pdf, page):
    resolution = round(PIXELS_PER_MM * 25.4)
    return Image.open(io.BytesIO(run("pdftoppm", "-gray", "-r", resolution, "-f", page, "-l", page, pdf)))


def inked(image, x=None, y=None, darker_than=200):
    """The start and end of each stretch of ink along one line of the page, in millimetres."""
    if x is None:
        points = [(at, round(y * PIXELS_PER_MM)) for at in range(image.width)]
    else:
        points = [(round(x * PIXELS_PER_MM), at) for at in range(image.height)]
    runs = groupby(range(len(points)), lambda at: image.getpixel(points[at]) < darker_than)
    stretches = [list(run) for dark, run in runs if dark]
    return [(stretch[0] / PIXELS_PER_MM, (stretch[-1] + 1) / PIXELS_PER_MM) for stretch in stretches]
