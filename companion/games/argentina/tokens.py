"""The guess that the tokens make, with buttons standing in where they cannot be sensed."""

from typing import Any

from companion.api import (
    ROWS,
    TOKENS,
    Notice,
    Sensing,
    Text,
    column_of,
    joined,
    row_of,
)
from companion.games.argentina import _
from companion.games.argentina.row_names import OUR_NAMES, RowNames

_MOST_PLACES_NAMED = 2


class Tokens:
    """Says which column each row's token is on, or why that is not known."""

    def __init__(
        self, sensing: Sensing, notes: dict[str, Any], columns: int, names: RowNames = OUR_NAMES
    ) -> None:
        self.names = names
        self._sensing = sensing
        self._notes = notes
        self._columns = columns

    @property
    def last_keyed(self) -> int | None:
        """This is the row whose die was pressed last in this turn, for as long as it is keyed in."""
        row: int | None = self._notes.get("last_keyed")
        return row if row is not None and self._keyed(row) else None

    @last_keyed.setter
    def last_keyed(self, row: int | None) -> None:
        self._notes["last_keyed"] = row

    @property
    def by_buttons(self) -> bool:
        return bool(self._notes.get("by_buttons"))

    def toggle_by_buttons(self) -> None:
        self._notes["by_buttons"] = not self.by_buttons

    def columns(self) -> list[int | None]:
        """A token that is not on a card in play in its own row has None."""
        return [self._keyed(row) or self._sensed(row) for row in range(len(TOKENS))]

    @property
    def are_tapped_cards(self) -> bool:
        """Return whether a row's guess is made by tapping the card itself."""
        return self._sensing.kit.remembers and bool(self._sensing.landmarks)

    @property
    def are_tapped_tokens(self) -> bool:
        """Return whether a row's guess is made by tapping its token, and then a column's marker."""
        return self._sensing.kit.remembers and not self.are_tapped_cards

    def can_key(self, row: int) -> bool:
        return self._must_key(row) or self._may_miss(row)

    def key(self, row: int) -> None:
        """The first press vouches for where the token was last seen. The next ones step on."""
        keyed = self._keyed(row)
        column = keyed % self._columns + 1 if keyed else self._sensed(row) or 1
        self._notes["keyed"] = self._notes.get("keyed", {}) | {TOKENS[row]: column}
        self._sensing.note_tap(TOKENS[row], f"{ROWS[row]}{column}")
        self.last_keyed = row
        self._notes["unvouched"] = [other for other in self._unvouched_rows() if other != row]

    def point_at(self, place: str) -> None:
        """Its card was tapped. That outranks a token in the hand, and whatever was keyed in."""
        token = TOKENS[row_of(place)]
        self._sensing.cancel_tap()
        self._sensing.note_tap(token, place)
        if self._must_key(row_of(place)):
            self._notes["keyed"] = self._notes.get("keyed", {}) | {token: column_of(place)}

    def keying_hint(self) -> Text | None:
        row = self.last_keyed
        if row is None:
            return None
        return self._after_blind_places(row, _("Die {die} again: next column.", die=row + 1))

    def note_check(self) -> None:
        self.last_keyed = None
        self._notes["untouched"] = {}
        self._notes["unvouched"] = [row for row in range(len(TOKENS)) if self._is_hidden(row)]

    def doubt(self) -> Notice | None:
        """Say why OK must be pressed twice, for tokens that nobody has touched or that nobody can see."""
        if self.are_left_over:
            words = _("The tokens have not moved since before this game. OK again checks them.")
            if self._notes.get("passed_over"):
                words = _("The tokens have not moved since the last turn. OK again checks them.")
            return Notice("left_over", words)
        if rows := self._unvouched_rows():
            places = joined([f"{ROWS[row]}{self._keyed(row)}" for row in rows], ", ")
            words = _("No token is seen on {places}. If it is still there, press OK again.", places=places)
            return Notice("token_hidden", words)
        return None

    def vouch(self) -> None:
        self.vouch_for_left_overs()
        self._notes["unvouched"] = []

    @property
    def untouched_rows(self) -> list[int]:
        """List the rows whose tokens have not been moved or lifted since before this game began."""
        return [TOKENS.index(token) for token in self._notes.get("untouched", {})]

    @property
    def are_idle(self) -> bool:
        """Return whether nobody has laid or moved any since the game began, or the votes were followed."""
        return all(column is None or row in self.untouched_rows for row, column in enumerate(self.columns()))

    @property
    def are_left_over(self) -> bool:
        """Return whether they all lie as they did before this game began."""
        return bool(self._notes.get("left_over"))

    def note_left_overs(self) -> None:
        columns = self.columns()
        self._notes["left_over"] = columns if all(columns) else None
        self._notes["untouched"] = {token: at for token, at in zip(TOKENS, columns, strict=True) if at}

    def note_passed_over(self) -> None:
        """A code was checked without them. Wherever they lie, that is not the next turn's guess."""
        self.note_left_overs()
        self._notes["passed_over"] = True

    def vouch_for_left_overs(self) -> None:
        self._notes["left_over"] = None

    def follow_left_overs(self) -> None:
        if not self._sensing.warmed_up:
            return
        if self.are_left_over and self._notes["left_over"] != self.columns():
            self.vouch_for_left_overs()
        if untouched := self._notes.get("untouched"):
            now = dict(zip(TOKENS, self.columns(), strict=True))
            self._notes["untouched"] = {token: at for token, at in untouched.items() if now[token] == at}

    def forget_needless_keys(self) -> None:
        if self._sensing.warmed_up and (keyed := self._notes.get("keyed")):
            self._notes["keyed"] = {
                token: at for token, at in keyed.items() if self._keyed(TOKENS.index(token))
            }

    def objection(self) -> Notice | None:
        """Say why this is no guess yet. A token in the wrong place is named before a missing one."""
        found = [notice for row in range(len(TOKENS)) if (notice := self._objection_to(row))]
        return min(found, key=lambda notice: notice.code == "token_missing", default=None)

    def _objection_to(self, row: int) -> Notice | None:
        layout = self._sensing.layout
        name = self.names.of_tokens[row]
        place = layout.pieces.get(TOKENS[row])
        if self._keyed(row):
            return None
        if not self.by_buttons and (places := layout.doubled.get(TOKENS[row])):
            words = _(
                "The {token} token is seen at {places}. Move it, or press die {die}",
                token=name,
                places=joined(places, " + "),
                die=row + 1,
            )
            return Notice("token_doubled", words)
        if self._must_key(row):
            advice = _("Press die {die} to key in the {token}", die=row + 1, token=name)
            return Notice("token_unknown", self._after_blind_places(row, advice))
        if layout.in_hand == TOKENS[row]:
            return Notice("token_in_hand", _("Now tap a column for the {token}", token=name))
        if place is None:
            return Notice("token_missing", self._words_for_missing(row))
        if row_of(place) != row:
            return Notice(
                "wrong_row",
                _("The {token} token is in the {row} row", token=name, row=self.names.of_rows[row_of(place)]),
            )
        if column_of(place) > self._columns:
            return Notice(
                "out_of_play", _("The {token} token is in column 6, which is not in play", token=name)
            )
        return None

    def _words_for_missing(self, row: int) -> Text:
        name = self.names.of_tokens[row]
        if self.are_tapped_cards:
            return _("Tap a card in the row of {row}", row=self.names.of_rows[row])
        if self.are_tapped_tokens:
            return _("Tap the {token} token, then a column", token=name)
        if self._may_miss(row):
            return _(
                "Put the {token} token on a card. If it is there, press die {die}", token=name, die=row + 1
            )
        return _("The {token} token is not on a card", token=name)

    def _must_key(self, row: int) -> bool:
        return self.by_buttons or TOKENS[row] in self._sensing.layout.unsure_tokens

    def _may_miss(self, row: int) -> bool:
        """Among tagged cards, one may have no tag to tap, or a tag that masks the token's."""
        landmarks = self._sensing.landmarks
        if self.are_tapped_cards:
            return any(piece is None for place, piece in landmarks.items() if row_of(place) == row)
        return bool(landmarks) and TOKENS[row] not in self._sensing.layout.pieces

    def _is_hidden(self, row: int) -> bool:
        """Such a token could be moved to another card that hides it, and the table would not know."""
        return bool(self._keyed(row)) and not self._must_key(row) and not self.are_tapped_cards

    def _unvouched_rows(self) -> list[int]:
        return [row for row in self._notes.get("unvouched", ()) if self._is_hidden(row)]

    def _after_blind_places(self, row: int, advice: Text) -> Text:
        """Name the row's dead readers, unless so many are dead that it would not help."""
        blind = sorted(place for place in self._sensing.layout.unknown_places if row_of(place) == row)
        if not 0 < len(blind) <= _MOST_PLACES_NAMED:
            return advice
        return joined([_("No reading from {places}.", places=joined(blind, ", ")), advice])

    def _keyed(self, row: int) -> int | None:
        keyed: int | None = self._notes.get("keyed", {}).get(TOKENS[row])
        is_overruled = not self._may_miss(row) or self._sensed(row) not in (None, keyed)
        return keyed if self._must_key(row) or not is_overruled else None

    def _sensed(self, row: int) -> int | None:
        place = self._sensing.layout.pieces.get(TOKENS[row])
        return (
            column_of(place) if place and row_of(place) == row and column_of(place) <= self._columns else None
        )
