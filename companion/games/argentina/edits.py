"""The changes that the deck editor's page can ask for. Each is small, and names its card by row and name."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from companion.api import KEPT_NAME, TOKENS, Problem, brief, say
from companion.games.argentina import _
from companion.games.argentina.deck import (
    CLUE_ROW,
    LONGEST_NAME,
    LONGEST_NOTE,
    LONGEST_ROW_NAME,
    MOST_CARDS_IN_A_ROW,
    MOST_KEYWORDS,
    Card,
    WholeDeck,
    keywords_in,
    plain,
    tidy,
)
from companion.games.argentina.deck_advice import suggestions_for
from companion.games.argentina.deck_import import url_of
from companion.games.argentina.deck_rows import row_key
from companion.games.argentina.gaps import with_letters
from companion.games.argentina.keywords import stem_of
from companion.games.argentina.pasted import cards_from_lines, typed_lines
from companion.games.argentina.row_names import names_from
from companion.games.argentina.tagged_cards import with_lasting_ids

Edit = Mapping[str, Any]

_NUMBER_OF_A_COPY = re.compile(r" ?\(\d+\)$")  # which a browser adds to a file that it has saved before


def make(deck: WholeDeck, edit: Edit, language: str) -> WholeDeck:
    """Raises Problem."""
    change = _CHANGES.get(_text(edit, "do"))
    if change is None:
        raise Problem(_("That change cannot be made."), _("Reload the page."))
    return change(deck.with_cards(with_lasting_ids(deck.cards)), edit, language)


def _describe_deck(deck: WholeDeck, edit: Edit, language: str) -> WholeDeck:
    about = deck.about
    _require_unchanged(edit, {"ending": about.ending, "story": about.story})
    title, ending, story = (_text(edit, it, getattr(about, it)) for it in ("title", "ending", "story"))
    return WholeDeck(deck.cards, replace(about, title=title[:LONGEST_NAME], ending=ending, story=story))


def _name_row(deck: WholeDeck, edit: Edit, language: str) -> WholeDeck:
    row = _row_in(edit)
    name = _text(edit, "name")
    if row == CLUE_ROW or not 0 < len(name) <= LONGEST_ROW_NAME or not row_key(name):
        raise Problem(
            _("A row's name has 1 to {count} letters.", count=LONGEST_ROW_NAME), _("Type it again.")
        )
    names = [say(it, language) for it in names_from(deck.about.row_names).of_tokens]
    ending = with_letters(deck.about.ending, names, TOKENS.index(row))
    names[TOKENS.index(row)] = name
    keys = tuple(map(row_key, names))
    if len({*keys, CLUE_ROW}) <= len(keys) or name.startswith("#"):
        raise Problem(_("{name} is taken.", name=brief(name)), _("Give the row another name."))
    return WholeDeck(deck.cards, replace(deck.about, row_names=tuple(names), ending=ending))


def _add(deck: WholeDeck, edit: Edit, language: str) -> WholeDeck:
    """The page also sends this to bring back a card that was removed."""
    card = _changed(Card(_row_in(edit), ""), edit)
    card = replace(card, keywords=keywords_in(_text(edit, "keywords")), tag_id=_text(edit, "tag_id"))
    return _checked(deck.with_cards([*deck.cards, card]), card)


def _add_list(deck: WholeDeck, edit: Edit, language: str) -> WholeDeck:
    """A name that the row has already is passed over."""
    for card in cards_from_lines(_row_in(edit), typed_lines(str(edit.get("lines")))):
        if not _namesakes(deck, card):
            deck = _checked(deck.with_cards([*deck.cards, card]), card)
    return deck


def _add_picture(deck: WholeDeck, edit: Edit, language: str) -> WholeDeck:
    """A picture goes to the card that its file is named after. Failing that, it is a new card of that row."""
    row = _row_in(edit)
    image = _image_in(edit)
    stem = _NUMBER_OF_A_COPY.sub("", PurePosixPath(_text(edit, "file")).stem)
    name = tidy(re.sub("[_-]+", " ", stem))[: LONGEST_NAME - 4] or "?"
    if name == "image":  # which is what a browser calls whatever is pasted or photographed
        name = say(_("Picture"), language)
    fitting = [card for card in deck.cards if stem_of(card.name) == stem_of(name) and not card.image]
    fitting = [card for card in fitting if (card.row == CLUE_ROW) == (row == CLUE_ROW)]
    if fitting:
        card = min(fitting, key=lambda it: it.row != row)
        return _with(deck, card, replace(card, image=image))
    if any((card.row, card.image) == (row, image) for card in deck.cards):
        return deck  # it was dropped twice
    named = (Card(row, f"{name} {number}" if number > 1 else name, image) for number in range(1, 1000))
    card = next(card for card in named if not _namesakes(deck, card))
    return _checked(deck.with_cards([*deck.cards, card]), card)


def _change(deck: WholeDeck, edit: Edit, language: str) -> WholeDeck:
    card = _card_in(deck, edit)
    _require_unchanged(edit, {"note": card.note})
    given = edit.get("to")
    return _with(deck, card, _changed(card, given if isinstance(given, dict) else {}))


def _add_keywords(deck: WholeDeck, edit: Edit, language: str) -> WholeDeck:
    card = _card_in(deck, edit)
    known = set(map(stem_of, card.keywords))
    keywords = (*card.keywords, *(it for it in keywords_in(_text(edit, "words")) if stem_of(it) not in known))
    if len(keywords) > MOST_KEYWORDS:
        raise Problem(_("A card has {count} keywords at most.", count=MOST_KEYWORDS), _("Remove one first."))
    return _with(deck, card, replace(card, keywords=keywords))


def _drop_keyword(deck: WholeDeck, edit: Edit, language: str) -> WholeDeck:
    card = _card_in(deck, edit)
    kept = tuple(word for word in card.keywords if plain(word) != plain(_text(edit, "word")))
    return _with(deck, card, replace(card, keywords=kept))


def _take_suggestions(deck: WholeDeck, edit: Edit, language: str) -> WholeDeck:
    """Only the cards that have no keywords are given any."""

    def with_some(card: Card) -> Card:
        return replace(card, keywords=card.keywords or tuple(suggestions_for(card, deck, language)))

    return deck.with_cards([with_some(card) for card in deck.cards])


def _remove(deck: WholeDeck, edit: Edit, language: str) -> WholeDeck:
    unwanted = _card_in(deck, edit)
    return deck.with_cards([card for card in deck.cards if card is not unwanted])


_CHANGES: dict[str, Callable[[WholeDeck, Edit, str], WholeDeck]] = {
    "describe": _describe_deck,
    "name-row": _name_row,
    "add": _add,
    "add-list": _add_list,
    "add-picture": _add_picture,
    "change": _change,
    "add-keywords": _add_keywords,
    "drop-keyword": _drop_keyword,
    "take-suggestions": _take_suggestions,
    "remove": _remove,
}


def _require_unchanged(edit: Edit, stored: Mapping[str, str]) -> None:
    """Refuse to write over words that the page has never seen. `seen` lists, by key, those that it has."""
    seen = edit.get("seen")
    for key, texts in seen.items() if isinstance(seen, dict) else ():
        if key in stored and isinstance(texts, list) and stored[key] not in (tidy(str(it)) for it in texts):
            raise Problem(
                _("That text was changed in another tab or on another device, so yours is not saved."),
                _("Copy what you have typed, and reload the page."),
            )


def _changed(card: Card, given: Edit) -> Card:
    return replace(
        card,
        row=_row_in(given) if "row" in given else card.row,
        name=_text(given, "name", card.name),
        image=_image_in(given) if "image" in given else card.image,
        note=_text(given, "note", card.note)[:LONGEST_NOTE],
    )


def _with(deck: WholeDeck, old: Card, new: Card) -> WholeDeck:
    return _checked(deck.with_cards([new if card is old else card for card in deck.cards]), new)


def _checked(deck: WholeDeck, card: Card) -> WholeDeck:
    """Return the deck, if that card of it breaks no limit."""
    if not 0 < len(card.name) <= LONGEST_NAME:
        raise Problem(_("A card's name has 1 to {count} letters.", count=LONGEST_NAME), _("Type it again."))
    if len(_namesakes(deck, card)) > 1:
        what = _("That row already has a card called {name}.", name=brief(card.name))
        raise Problem(what, _("Choose another name."))
    if sum(other.row == card.row for other in deck.cards) > MOST_CARDS_IN_A_ROW:
        what = _("A row holds {count} cards at most.", count=MOST_CARDS_IN_A_ROW)
        raise Problem(what, _("Remove one first."))
    return deck


def _namesakes(deck: WholeDeck, card: Card) -> list[Card]:
    return [it for it in deck.cards if it.row == card.row and it.name.casefold() == card.name.casefold()]


def _card_in(deck: WholeDeck, edit: Edit) -> Card:
    found = _namesakes(deck, Card(_row_in(edit), _text(edit, "name")))
    if not found:
        what = _(
            "{name} has been renamed or removed, perhaps in another tab.", name=brief(_text(edit, "name"))
        )
        raise Problem(what, _("Close this card, and look for it again."))
    return found[0]


def _row_in(edit: Edit) -> str:
    if (row := _text(edit, "row")) not in (*TOKENS, CLUE_ROW):
        raise Problem(_("The card has no row."), _("Choose one."))
    return row


def _image_in(edit: Edit) -> str:
    image = _text(edit, "image")
    return image if KEPT_NAME.fullmatch(image) or url_of(Card("", "", image)) else ""


def _text(edit: Edit, key: str, otherwise: str = "") -> str:
    return tidy(str(edit[key] or "")) if key in edit else otherwise
