"""Makes a backup, which is a zip of the state folder's files. The table may be running."""

import json
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from companion.base.errors import Problem
from companion.base.model import Model
from companion.base.reports import with_progress
from companion.base.text import _
from companion.base.userfiles import MEGABYTE
from companion.base.zips import BACKUPS_MANIFEST
from companion.storage import database
from companion.storage.database import FILE_NAME
from companion.storage.document import Document
from companion.storage.history import explained
from companion.storage.layout import (
    KEPT_NAME,
    PREFERENCES_FILE,
    SET_ASIDE,
    SHELVED_NAME,
    TAGS_FILE,
    WAITING_FILE,
    files_named,
)
from companion.storage.pin import PIN_FILE, is_sound_pin
from companion.storage.preferences import Preferences
from companion.storage.scratch import scratch_folder
from companion.storage.tags import TagBook
from companion.storage.unused_pictures import pictures_named_in, pictures_set_aside
from companion.storage.waiting import Waiting

FORMAT = 1
MANIFEST = BACKUPS_MANIFEST
DOCUMENTS: dict[str, type[Model]] = {TAGS_FILE: TagBook, PREFERENCES_FILE: Preferences, WAITING_FILE: Waiting}


class Backup:
    """One backup of a folder. Its files are read only as it is sent, so it may be of any size.

    The secrets are the unfinished matches, the broker's login and the PIN.
    """

    def __init__(self, folder: Path, with_secrets: bool) -> None:
        """Raises Problem for a folder that cannot be backed up, before any of the zip is made."""
        self.lacks_damaged_pin = False
        self._folder = folder
        self._with_secrets = with_secrets
        with ExitStack() as held, explained(folder):
            games = held.enter_context(scratch_folder(folder, _room_to_copy_games(folder))) / FILE_NAME
            self._copy_games(games)
            self._made = {
                MANIFEST: json.dumps({"format": FORMAT, "secrets": with_secrets}).encode(),
                **self._documents(),
                **self._pin(),
            }
            self._copied = {FILE_NAME: games}
            self._copied |= {name: folder / name for name in files_named(folder, SHELVED_NAME)}
            self._copied |= self._pictures()
            self._held = held.pop_all()

    def close(self) -> None:
        """Remove its copy of the games."""
        self._held.close()

    def chunks(self) -> Iterator[bytes]:
        """Give the zip in pieces of about a megabyte at most, none of them empty."""
        outlet = _Outlet()
        with zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in self._made.items():
                archive.writestr(name, content)
            for name, path in with_progress(_("Packing the backup"), list(self._copied.items())):
                with explained(self._folder), suppress(FileNotFoundError):  # it may have been removed since
                    yield from filter(None, _packed(archive, name, path, outlet))
        yield outlet.take()

    def _copy_games(self, target: Path) -> None:
        with (
            database.reading(self._folder / FILE_NAME) as stored,
            closing(database.copy_to(target, stored)) as copy,
        ):
            database.require_sound(copy)
            if not self._with_secrets:
                unfinished = "SELECT id FROM games WHERE result IS NULL"
                copy.execute(f"DELETE FROM actions WHERE game_id IN ({unfinished})")
                copy.execute("DELETE FROM games WHERE result IS NULL")
            cleaned = target.with_suffix(".cleaned")
            copy.execute("VACUUM INTO ?", [str(cleaned)])  # or else what was deleted can still be read
        database.mark_as_logged(cleaned)
        cleaned.replace(target)

    def _documents(self) -> dict[str, bytes]:
        files = {}
        for name, model in DOCUMENTS.items():
            document = Document(self._folder / name, model)
            if document.damage:
                raise Problem(document.damage, _("Start the table, which sets it aside."))
            if not self._with_secrets and isinstance(document.value, Preferences):
                document.value.classroom = None
            if self._with_secrets or name != WAITING_FILE:
                files[name] = document.as_file()
        return files

    def _pin(self) -> dict[str, bytes]:
        path = self._folder / PIN_FILE
        if not (self._with_secrets and path.exists()):
            return {}
        stored = path.read_bytes()
        self.lacks_damaged_pin = not is_sound_pin(stored)
        return {} if self.lacks_damaged_pin else {PIN_FILE: stored}

    def _pictures(self) -> dict[str, Path]:
        """What a restore has set aside has no pictures of its own, and shares the table's."""
        folder = self._folder
        named = pictures_named_in(folder)
        pictures = {}
        if folder.resolve().name.startswith(SET_ASIDE):
            pictures = {name: folder.resolve().parent / name for name in sorted(named)}
        only_set_aside = pictures_set_aside(folder) - named
        own = [name for name in files_named(folder, KEPT_NAME) if name not in only_set_aside]
        return pictures | {name: folder / name for name in own}


def _room_to_copy_games(folder: Path) -> int:
    """They are copied twice: as they are, and then without what was deleted."""
    return MEGABYTE + 2 * sum(path.stat().st_size for path in folder.glob(f"{FILE_NAME}*"))


def _packed(archive: zipfile.ZipFile, name: str, path: Path, outlet: "_Outlet") -> Iterator[bytes]:
    with path.open("rb") as source, archive.open(name, "w") as target:
        while piece := source.read(MEGABYTE):
            target.write(piece)
            yield outlet.take()


class _Outlet:
    """Collects what a zip writes, until it is taken."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: bytes) -> int:
        self._written += data
        return len(data)

    def flush(self) -> None:
        """Nothing is held back from `take`."""

    def close(self) -> None:
        """Nothing is open."""

    def take(self) -> bytes:
        taken = bytes(self._written)
        self._written.clear()
        return taken
