"""A file as somebody hands it in: alone, with a folder around it, or in a zip."""

import io
import os
import posixpath
import weakref
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from companion.base import zips
from companion.base.errors import Problem, cause_of
from companion.base.neighbours import Neighbours, files_under, fold
from companion.base.text import Words, _
from companion.base.userfiles import MEGABYTE

MOST_UNPACKED_BYTES = 500 * MEGABYTE
LARGEST_PART = 25 * MEGABYTE


class Question(Problem):
    """The `Problem` for a file that can be read in several ways.

    The person chooses one of `answers`, which are `{id: words}`. `Material.convert` is then called again,
    with that id as `Upload.answer`.
    """

    def __init__(self, what: Words, mend: Words, answers: Mapping[str, Words]) -> None:
        super().__init__(what, mend)
        self.answers = answers


def _nothing_beside(name: str) -> bytes | None:
    return None


class _ReadWhenAsked:
    """A field that is given bytes or a file's absolute path, and always gives bytes."""

    def __get__(self, upload: "Upload | None", owner: type) -> bytes:
        if upload is None:
            raise AttributeError  # which tells `dataclass` that the field has no default
        return upload.start(-1)

    def __set__(self, upload: "Upload", content: bytes | Path) -> None:
        vars(upload)["_content"] = content


@dataclass(frozen=True)
class Upload:
    """A file that somebody has handed in, with a way to read the files that came along with it."""

    name: str
    """This is the file's name."""
    data: _ReadWhenAsked = _ReadWhenAsked()
    """These are its bytes. A large file stays on the disk until this is read."""
    beside: Callable[[str], bytes | None] = _nothing_beside
    """This function returns the bytes of a file that came along with this one, by name, or None."""
    answer: str = ""
    """This is the answer to the `Question` that was raised for it, or else empty."""
    from_folder: bool = False
    """Whether its whole folder was handed in, which then tells it from its namesakes."""
    language: str = "en"
    """This is the language of whoever handed it in, which is how their spreadsheet shows dates."""

    def open(self) -> BinaryIO:
        """Open it as a binary stream, which never holds all of it in memory."""
        return io.BytesIO(self._source) if isinstance(self._source, bytes) else self._source.open("rb")

    def start(self, size: int) -> bytes:
        """Read no more than this many bytes of it."""
        with self.open() as stream:
            return stream.read(size)

    def answered(self, answer: str, language: str) -> "Upload":
        """Return it with the answer to its question. Unlike `replace`, this does not read it."""
        return replace(self, data=self._source, answer=answer, language=language)

    def unpacked(self, suffixes: Collection[str]) -> "Upload":
        """For a zip, return the one file in it of such a kind, with the others beside it."""
        if not self.name.lower().endswith(".zip"):
            return self
        packed = _Packed(self.open(), self.name, suffixes)
        return replace(self, name=packed.main, data=packed.read(packed.main), beside=packed.beside)

    @property
    def _source(self) -> bytes | Path:
        content: bytes | Path = vars(self)["_content"]
        return content


class _Packed:
    """The files of a zip, around its one main file."""

    def __init__(self, stream: BinaryIO, file: str, suffixes: Collection[str]) -> None:
        weakref.finalize(self, stream.close)
        self._file = file
        self._archive = zips.checked_zip(stream, file, MOST_UNPACKED_BYTES)
        spelt = [(zips.spellings_of(part), part) for part in self._archive.infolist()]
        spelt = [(names, part) for names, part in spelt if not names[0].endswith("/")]
        self._parts = {names[0]: part for names, part in spelt}
        if zips.BACKUPS_MANIFEST in map(posixpath.basename, self._parts):
            what = _("{file} is a backup of a whole table.", file=file)
            raise Problem(
                what, _("Restore it under Settings on the teacher's page, or with `sobremesa restore`.")
            )
        self.main = _only_one(self._parts, suffixes, file)
        # The main file's folder has as many spellings as any other.
        main_spellings = zips.spellings_of(self._parts[self.main])
        homes = {posixpath.dirname(f"/{spelling}") for spelling in main_spellings}
        self._neighbours = Neighbours(
            (posixpath.relpath(f"/{spelling}", home), names[0])
            for names, _part in spelt
            for spelling in names
            for home in homes
        )

    def read(self, name: str) -> bytes:
        if self._parts[name].file_size > LARGEST_PART:
            raise over_limit(name, LARGEST_PART)
        try:
            with self._archive.open(self._parts[name]) as stream:
                return stream.read(LARGEST_PART)
        except zips.UNREADABLE as error:
            raise zips.damaged(self._file) from error

    def beside(self, name: str) -> bytes | None:
        found = self._neighbours.find(name)
        return self.read(found) if found else None


class _Folder:
    """Reads the files in and under a folder, and none outside it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def beside(self, name: str) -> bytes | None:
        found = self._as_named(name) or self._as_searched(name)
        if found is None or not found.is_file():
            return None
        is_inside = found.resolve().is_relative_to(self._folder.resolve())
        return read_within(found, LARGEST_PART) if is_inside else None

    def _as_named(self, name: str) -> Path | None:
        """This needs no search, and so has no limit on depth."""
        found = self._folder
        for step in PurePosixPath(fold(name)).parts:
            children = {fold(child.name): child for child in found.iterdir()} if found.is_dir() else {}
            if step not in children:
                return None
            found = children[step]
        return found if found.is_file() else None

    def _as_searched(self, name: str) -> Path | None:
        found = self._neighbours.find(name)
        return self._folder / found if found else None

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours((path, path) for path in files_under(self._folder))


def upload_from(path: Path, suffixes: Collection[str], limit: int) -> Upload:
    """Take a file, or a folder that has one such file. Nothing outside its folder can be read through it."""
    is_folder = os.path.isdir(path)  # noqa: PTH112 (pathlib's raises for a name that is too long)
    if is_folder:
        folder = Path(os.path.abspath(path))  # noqa: PTH100 (its name may be wanted, and "." has none)
        path = folder / _only_one([child.name for child in folder.iterdir()], suffixes, str(folder))
    beside = _Folder(path.absolute().parent).beside
    return Upload(str(path), _content_of(path, limit), beside, from_folder=is_folder)


def _content_of(path: Path, limit: int) -> bytes | Path:
    with opened(path) as stream:
        size = os.fstat(stream.fileno()).st_size
        if size > limit:
            raise over_limit(str(path), limit)
        if size > MEGABYTE:
            return path.resolve()
        return within_limit(stream.read(limit + 1), str(path), limit)  # a pipe has no size


def within_limit(data: bytes, name: str, limit: int) -> bytes:
    if len(data) > limit:
        raise over_limit(name, limit)
    return data


def over_limit(name: str, limit: int) -> Problem:
    what = _("{file} is too large: the limit is {count} MB.", file=name, count=limit // MEGABYTE)
    return Problem(what, _("Check that it is the right file."))


def read_within(path: Path, limit: int) -> bytes:
    with opened(path) as stream:
        return within_limit(stream.read(limit + 1), str(path), limit)


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """Open a file that somebody has named. Raises Problem if it cannot be read."""
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        what = _("{file} cannot be read: {cause}.", file=str(path), cause=cause_of(error))
        raise Problem(what, _("Check the name, and that you may read the file.")) from error


def _only_one(names: Collection[str], suffixes: Collection[str], holder: str) -> str:
    kinds = [suffix for suffix in suffixes if suffix != ".zip"]
    tables = [name for name in names if PurePosixPath(name).suffix.lower() in kinds]
    tables = [name for name in tables if not PurePosixPath(name).name.startswith((".", "~$"))]
    if not tables:
        what = _("{file} has no file of these kinds: {kinds}.", file=holder, kinds=", ".join(kinds))
        raise Problem(what, _("Put one in it. To add pictures alone, unpack them and use the editor."))
    if len(tables) > 1:
        what = _(
            "{file} has {count} files of these kinds: {kinds}.",
            file=holder,
            count=len(tables),
            kinds=", ".join(kinds),
        )
        raise Problem(what, _("Leave exactly one in it, with its pictures."))
    return tables[0]
