"""Opens a zip within limits, and reads its names as Windows and macOS write them."""

import io
import struct
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from typing import BinaryIO

from companion.base.errors import Problem
from companion.base.text import _
from companion.base.userfiles import MEGABYTE, brief

BACKUPS_MANIFEST = "sobremesa-backup.json"
"""A zip that has this file is a backup."""
MOST_FILES = 2500
"""The largest deck has 1,000 pictures, and a Mac adds a hidden twin to each."""
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)
"""Reading a damaged zip raises one of these."""

_BYTES_TO_LIST_A_FILE = 800
_IS_ENCRYPTED = 0x1
_IS_UTF8 = 0x800
_UNICODE_PATH = 0x7075


class ListTooLong(ValueError):
    """A zip's list of contents is longer than its limit on files allows."""


def checked_zip(
    data: bytes | BinaryIO, name: str, most_bytes: int, most_files: int = MOST_FILES
) -> zipfile.ZipFile:
    """Open a zip, or raise `Problem`. It is judged by its list of contents, before anything is unpacked.

    `most_bytes` limits its size when unpacked, and `name` is for messages.
    """
    stream = io.BytesIO(data) if isinstance(data, bytes) else data
    try:
        archive = open_zip(stream, _BYTES_TO_LIST_A_FILE * most_files)
    except ListTooLong:
        raise too_much(name, most_bytes, most_files) from None
    except UNREADABLE as error:
        raise damaged(name) from error
    parts = archive.infolist()
    if len(parts) > most_files or sum(part.file_size for part in parts) > most_bytes:
        raise too_much(name, most_bytes, most_files)
    if any(map(is_encrypted, parts)):
        raise has_password(name)
    if not all(map(is_plainly_packed, parts)):
        raise damaged(name)
    return archive


def open_zip(stream: BinaryIO, longest_list: int) -> zipfile.ZipFile:
    """Raises ListTooLong rather than read an endless list of contents, which would be held in memory."""
    limited = _ShortReads(stream, longest_list)
    archive = zipfile.ZipFile(limited)
    limited.longest_read = None
    return archive


def is_encrypted(part: zipfile.ZipInfo) -> bool:
    return bool(part.flag_bits & _IS_ENCRYPTED)


def is_plainly_packed(part: zipfile.ZipInfo) -> bool:
    return part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def spellings_of(part: zipfile.ZipInfo) -> list[str]:
    """List what a file's name may be, the likeliest first, with / between its folders.

    Most zips do not say which alphabet they use. A Mac writes UTF-8, and Windows its own DOS code page.
    """
    if part.flag_bits & _IS_UTF8:
        spellings = [part.filename]
    elif stated := _stated_name(part):
        spellings = [stated]
    else:
        spellings = _readings(part.orig_filename.encode("cp437"))
    return [unicodedata.normalize("NFC", name[:1000]).replace("\\", "/") for name in spellings]


def _readings(name: bytes) -> list[str]:
    with suppress(UnicodeError):
        return [name.decode()]
    return [name.decode(alphabet, errors="replace") for alphabet in ("cp850", "cp437", "cp1252")]


def _stated_name(part: zipfile.ZipInfo) -> str:
    """WinRAR and others repeat the name in UTF-8, in an extra field."""
    fields = part.extra
    while len(fields) >= 4:
        kind, length = struct.unpack_from("<HH", fields)
        if kind == _UNICODE_PATH:
            return fields[9 : 4 + length].decode(errors="replace")  # after a version and a checksum
        fields = fields[4 + length :]
    return ""


class _ShortReads(io.RawIOBase):
    """A stream that refuses to give very much at once."""

    def __init__(self, stream: BinaryIO, longest_read: int) -> None:
        self._stream = stream
        self.longest_read: int | None = longest_read

    def read(self, size: int = -1) -> bytes:
        if self.longest_read and size > self.longest_read:
            raise ListTooLong
        return self._stream.read(size)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._stream.seek(offset, whence)

    def seekable(self) -> bool:
        return True


def damaged(name: str) -> Problem:
    what = _("{file} is damaged, or is packed in an unusual way.", file=brief(name))
    return Problem(what, _("Save it again, and hand in the new file."))


def has_password(name: str) -> Problem:
    """Return the `Problem` to raise for a file that has a password."""
    return Problem(_("{file} has a password.", file=name), _("Save a copy without one, and hand that in."))


def too_much(name: str, most_bytes: int, most_files: int) -> Problem:
    what = _(
        "{file} holds too much: the limits are {files} files and {count} MB unpacked.",
        file=name,
        files=most_files,
        count=most_bytes // MEGABYTE,
    )
    return Problem(what, _("Leave out what is not needed."))
