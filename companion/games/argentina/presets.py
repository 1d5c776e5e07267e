"""The ways to start 1812 with one choice."""

from dataclasses import replace

from companion.api import Preset
from companion.games.argentina import _
from companion.games.argentina.cards import NO_DECK, OUR_DECK

_PLAIN = {"cards": "plain"}
_TAGGED = {"cards": "tagged"}
_PEOPLE = {"author": "person", "readers": "people"}
_COMPUTER_AUTHOR = {"author": "computer", "readers": "people", "candid": "yes"}
_COMPUTER_READERS = {"author": "person", "readers": "computer"}

VISITORS_OPTIONS = {"author": "computer", "level": "2", "envelopes": "rows", "guide": "yes", "candid": "yes"}

PRESETS = (
    Preset(
        _("Play alone"),
        _COMPUTER_AUTHOR | _PLAIN | {"pictures": "screen", "deal": "yes"},
        _("The computer has a secret. Read its pictures, and find the four cards."),
        on_screen=True,
        teachers_label=_("Play as a class"),
    ),
    Preset(
        _("Play together"),
        _PEOPLE | _PLAIN | {"pictures": "screen", "dice": "buttons"},
        _("One of you is the Author, and gives the clues without a word."),
        on_screen=True,
    ),
    Preset(
        _("Be the Author"),
        _COMPUTER_READERS | _PLAIN | {"pictures": "screen", "deal": "yes", "dice": "buttons"},
        _("You have the secret, and give the clues. The computer guesses, and says why."),
        on_screen=True,
    ),
    Preset(
        _("With the boxed game"),
        _PEOPLE | _PLAIN | {"pictures": "table", "deck": NO_DECK, "dice": "real"},
        _("Play with the cards and dice of the box. The table keeps the secret, and checks each guess."),
    ),
    Preset(
        _("With tagged cards"),
        _PEOPLE | _TAGGED | {"pictures": "table"},
        _("Shuffle and deal cards that carry stickers. The table names each one."),
        needs_tags=True,
    ),
    Preset(
        _("Tagged cards, alone"),
        _COMPUTER_AUTHOR | _TAGGED | {"pictures": "printed"},
        _("The computer is the Author, and says which of its numbered cards to lay."),
        teachers_label=_("Tagged cards, as a class"),
        needs_tags=True,
    ),
    Preset(
        _("Tagged, as Author"),
        _COMPUTER_READERS | _TAGGED | {"pictures": "table"},
        _("Tap your clues on the reader. The computer guesses, and says why."),
        needs_tags=True,
    ),
)


def presets_with(deck: str) -> list[Preset]:
    """They play the deck that is chosen. After the boxed game none is, and so they take ours."""
    fallback = {"deck": OUR_DECK} if deck == NO_DECK else {}
    return [replace(preset, options=fallback | dict(preset.options)) for preset in PRESETS]
