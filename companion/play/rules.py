"""What a game declares, and its rules. Nothing here touches the table."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from companion.base.catalogue import Catalogue
from companion.base.child import in_child
from companion.base.errors import Refusal
from companion.base.places import PLACES
from companion.base.text import Text, Words, _
from companion.base.uploads import Upload, upload_from
from companion.base.userfiles import MOST_BYTES
from companion.play.options import Option
from companion.play.seats import Seat
from companion.storage.pictures import PictureStore
from companion.storage.shelf import Merge, Shelf, shelf_in
from companion.storage.unused_pictures import PictureSweep

State = TypeVar("State")
Setup = dict[str, Any]
"""A match starts from this: its `options`, and whatever `Game.prepare` adds. It must fit in JSON."""
View = dict[str, Any]
"""This is data for a page or a program. It holds `Words` and whatever JSON can."""


@dataclass(frozen=True)
class Material:
    """A kind of file that people can add to a game, such as a deck or a board.

    The table adds an option for it, whose values are the built-in names and the files that have been added.
    """

    kind: str
    """This names the option that the table adds for it, and its command."""
    label: Text
    """The menu and the teacher's page call this kind of file by these words."""
    suffix: str
    """The files that the table keeps end in this, such as `.toml`."""
    built_in: Mapping[str, Words]
    """These come with the game, as `{name: label}`. The first is the default."""
    parse: Callable[[bytes, str], Any]
    """This function turns a file's bytes and its name into what JSON can hold.

    For a bad file it raises a `Problem` that names the file.
    """
    convert: Callable[[Upload, PictureStore], bytes] | None = None
    """This function turns an `Upload` of any accepted kind into the bytes that are kept.

    It hands pictures to the `PictureStore`, and may raise `Question` or `Problem`. It runs in a child
    process, so it cannot change the game's objects. One that pickle cannot send, such as a lambda, runs in
    the table's own process.
    """
    other_suffixes: tuple[str, ...] = ()
    """Files with these endings are accepted too, and `convert` is given them."""
    most_bytes: int = MOST_BYTES
    """A larger file is refused. The default is 1 MB."""
    merge: Merge | None = None
    """This function keeps what was changed on the table when a corrected file is added.

    It is given the file as it was last added (or None), as it is on the table, and as it is added now.
    """
    parse_unfinished: Callable[[bytes, str], Any] | None = None
    """This is like `parse`, for a file that is being made on the table and cannot be played yet."""
    title_of: Callable[[Any], str] | None = None
    """This function gives the name that people see, from what was parsed. Without it they see the file's."""

    @property
    def suffixes(self) -> tuple[str, ...]:
        return (self.suffix, *self.other_suffixes)

    def read(self, path: Path, state_dir: Path, answer: str = "", language: str = "en") -> Any:
        """Read a file that is not to be shelved. Its pictures go into that folder."""
        upload = upload_from(path, self.suffixes, self.most_bytes).answered(answer, language)
        return self.parse(self._converted(upload, state_dir), upload.name)

    def take_in(self, upload: Upload, state_dir: Path) -> str:
        """Keep it if it is sound, with its pictures, and return the name that it is offered under."""
        shelf = shelf_in(state_dir, self.kind, self.suffix)
        sweep = PictureSweep(state_dir)
        name = self.shelve(shelf, upload.name, self._converted(upload, state_dir), upload.from_folder)
        sweep.finish()
        return name

    def shelve(self, shelf: Shelf, file_name: str, data: bytes, from_folder: bool = False) -> str:
        def merge_and_check(last_added: bytes | None, on_table: bytes, added: bytes) -> bytes:
            merged = self.merge(last_added, on_table, added) if self.merge else added
            self.parse(merged, file_name)
            return merged

        self.parse(data, file_name)
        merge = merge_and_check if self.merge else None
        return shelf.add(file_name, data, tuple(self.built_in), from_folder, merge)

    def _converted(self, upload: Upload, state_dir: Path) -> bytes:
        if self.convert is None:
            return upload.data
        return in_child(partial(_convert, self.convert, upload, state_dir.absolute()), upload.name)


def _convert(convert: Callable[[Upload, PictureStore], bytes], upload: Upload, state_dir: Path) -> bytes:
    pictures = PictureStore(state_dir)
    data = convert(upload, pictures)
    pictures.commit()
    return data


@dataclass(frozen=True)
class Piece:
    """Something that carries a tag. Games that use the same name share the piece."""

    name: str
    """It is 3 to 24 small letters and digits. Pieces that share a name share a tag."""
    label: Words
    """People see and hear this, such as "the ship"."""
    colour: str = "#596069"
    """It has this colour on the pages and on paper. Write it in full, as `#rrggbb`."""
    pile: Words | None = None
    """Pieces with the same pile are enrolled together under Tags. By default the game is one pile."""
    picture: str = ""
    """This names a PNG, JPEG or SVG in the game's folder, or a picture that the table keeps.

    It shows on the pages, on the printed piece, and on the display when the piece is enrolled.
    """
    note: Words = ""
    """Outside a game, a tap shows and tells this after the label."""
    needs_grid: bool = False
    """Set this for pieces that are too many to tap. Only the `grid` kit then has them."""
    places: Sequence[str] = PLACES
    """It belongs on one of these, for `game check` and the plain page. Give `()` if it is only tapped."""


@dataclass(frozen=True)
class Preset:
    """A way to start the game with one choice. Options that it leaves out are as last chosen."""

    label: Words
    """Its button or menu item says this."""
    options: Mapping[str, str]
    """It sets these options, as `{name: value}`."""
    blurb: Words = ""
    """The table's first page shows this line under the label."""
    on_screen: bool = False
    """If so, the table's first page offers it, and the display's menu does not."""
    needs_tags: bool = False
    """If so, it is offered only once one of its pieces has a tag, and then on every menu and page."""
    teachers_label: Words = ""
    """The teacher's page says this in place of the label, where that would not suit a whole class."""


class Rules(ABC, Generic[State]):
    """The part of a game that knows nothing of the table: what it declares, and how its state changes."""

    name: str
    """Scripts, addresses and stored matches use this. It is up to 24 small letters, digits and hyphens."""
    title: Text
    """People see this as the game's name."""
    results: Mapping[str, Text]
    """These are all the ways that a match can end, as `{id: words}`."""
    rules_version: int = 0
    """Count from 1, and raise it when the meaning of an action changes.

    A match stores it as `setup["rules_version"]`. Go on replaying older matches by their own rules. A match
    from a newer version is not replayed.
    """
    catalogue: Catalogue | None = None
    """Set this to the game's `Catalogue`, so that the pages have its words too."""
    pieces: Sequence[Piece] = ()
    """These are the game's own pieces. The four row tokens belong to the kit, and need not be declared."""
    seats: Sequence[Seat] = ()
    """Phones and computers can take these seats."""
    material: Material | None = None
    """People can add files of this kind to the game."""
    presets: Sequence[Preset] = ()
    """Each of these starts the game with one choice."""
    visitors_options: Mapping[str, str] | None = None
    """These options make a short match that teaches itself.

    The exhibit takes the first game that has them.
    """
    respellings: Mapping[str, Mapping[str, str]] = MappingProxyType({})
    """These are the words that the table's voice gets wrong, as in `{"en": {"mate": "mah teh"}}`."""
    verbs: tuple[str, ...] = ()
    """These are the first words of its moves.

    With them a script can tell a typing slip from an illegal move.
    """
    results_without_winner: Sequence[str] = ("lost", "draw")
    """These are published as an `end` event, and any other as a `win`. They begin as `lost` and `draw`."""
    event_types: Sequence[str] = ()
    """These name the game's own events, which it gives to `Context.publish`."""

    def options(self) -> Sequence[Option]:
        """List the options for the menu and for scripts. The table adds the choice of material."""
        return ()

    def presets_for(self, offered: Mapping[str, str]) -> Sequence[Preset]:
        """Return the presets. Override this if they depend on `offered`, the options that are chosen now."""
        return self.presets

    def pieces_in(self, name: str, material: Any) -> Sequence[Piece]:
        """List the pieces that one material brings, such as a deck's cards.

        `material` is what `Material.parse` gave, or None for a built-in one. Pieces that share a name share a
        tag, so put the material's `name` into theirs if they must differ.
        """
        return ()

    @abstractmethod
    def start(self, setup: Setup) -> State:
        """Return the state in which a match begins. The same `setup` must always give the same state."""

    @abstractmethod
    def apply(self, state: State, action: str) -> State:
        """Return the state after the action, or raise `Refusal`.

        Change nothing, and use no chance or clock.
        """

    @abstractmethod
    def result(self, state: State) -> str | None:
        """Return one of `results`, or None while the game goes on."""

    def legal(self, state: State) -> Sequence[str]:
        """List the moves that anyone may see and make now."""
        return ()

    def explain(self, refusal: Refusal) -> Text:
        """Put a `Refusal` into words, by its `code`."""
        return _("That cannot be done now.")


def folder_of(game: Rules[Any]) -> Path:
    return Path(sys.modules[type(game).__module__].__file__ or "").parent


def seats_of(game: Rules[Any]) -> Sequence[Seat]:
    """A game from before there were seats may use that name for something of its own."""
    declared = game.seats if isinstance(game.seats, list | tuple) else ()
    return [seat for seat in declared if isinstance(seat, Seat)]


def event_types_of(game: Rules[Any]) -> Sequence[str]:
    """A game from before there were events may use that name for something of its own."""
    declared = game.event_types if isinstance(game.event_types, list | tuple) else ()
    return [name for name in declared if isinstance(name, str)]
