"""What the computer knows of somebody's own deck: which motifs its cards and its Author cards have.

A match keeps them in its setup, so it plays the same whatever later becomes of the deck.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from companion.api import TOKENS, Setup, joined
from companion.games.argentina import _
from companion.games.argentina.deck import Card
from companion.games.argentina.keywords import motifs_for, strengths_of
from companion.games.argentina.our_cards import (
    FOLDER,
    AuthorCard,
    Clues,
    ReaderCard,
    author_cards,
    reader_cards,
)

LEAST_SERVED_IN_A_ROW = 3
"""With fewer cards that some clue points to, the computer could keep no secret in that row."""

Motifs = Mapping[str, int]


def motifs_of(card: Card) -> dict[str, int]:
    """A card that has one of our pictures has what can be seen in it, besides its keywords."""
    return strengths_of(card.keywords) | dict(_by_picture().get(card.image, {}))


def served_among(cards: Iterable[Card], clues: Iterable[Motifs]) -> list[Card]:
    """List the cards that some clue points to."""
    shown = {motif for clue in clues for motif in clue}
    return [card for card in cards if not shown.isdisjoint(motifs_of(card))]


def alike_among(cards: Iterable[Card], clues: Iterable[Motifs]) -> list[list[Card]]:
    """Group the cards of a row that the very same things point to, so that no clue tells them apart."""
    shown = {motif for clue in clues for motif in clue}
    groups: dict[tuple[str, frozenset[str]], list[Card]] = {}
    for card in cards:
        if telling := frozenset(shown & motifs_of(card).keys()):
            groups.setdefault((card.row, telling), []).append(card)
    return [group for group in groups.values() if len(group) > 1]


def rows_ill_served(cards: Iterable[Card], clues: Iterable[Motifs]) -> list[str]:
    served = [card.row for card in served_among(cards, clues)]
    return [token for token in TOKENS if served.count(token) < LEAST_SERVED_IN_A_ROW]


def our_clues() -> list[Motifs]:
    return [clue.motifs for clue in author_cards().values()]


def stored_form(
    cards: Iterable[Card], own_clues: Mapping[str, Card], clues: Iterable[Motifs]
) -> dict[str, Any]:
    """`own_clues` are by their ids in the match. A motif that none of `clues` has is left out."""
    useful = {motif for clue in clues for motif in clue}
    # An own Author card shows what its keyword says, even where that word is one of many for a motif of ours.
    keywords = [keyword for clue in own_clues.values() for keyword in clue.keywords]
    return {
        "cards": {
            f"{card.row}/{card.name}": {motif: it for motif, it in motifs_of(card).items() if motif in useful}
            for card in cards
        },
        "clues": {clue: motifs_of(card) for clue, card in own_clues.items()},
        "words": {motif: word for word in keywords for motif in motifs_for(word)},
    }


def own_reader_card(setup: Setup, row: int, name: str | None) -> ReaderCard | None:
    key = f"{TOKENS[row]}/{name}"
    motifs = setup.get("links", {}).get("cards", {}).get(key)
    if motifs is None:
        return None
    label = joined([name or ""])
    keywords = setup["links"]["words"]
    words = {motif: _("“{word}”", word=keywords[motif]) for motif in motifs if motif in keywords}
    return ReaderCard(key, TOKENS[row], label, label, joined([]), motifs, {}, words)


def clues_in(setup: Setup) -> Clues:
    """Our Author cards may be played with any deck."""
    own = setup.get("links", {}).get("clues", {})
    return author_cards() | {clue: AuthorCard(clue, joined([]), motifs) for clue, motifs in own.items()}


@cache
def _by_picture() -> dict[str, Motifs]:
    ours: list[ReaderCard | AuthorCard] = [*reader_cards().values(), *author_cards().values()]
    return {card.path.relative_to(FOLDER).as_posix(): card.motifs for card in ours}
