"""What the editor shows of a deck: its cards, what it still needs, and how the computer would play it."""

from collections.abc import Iterator, Mapping, Sequence

from companion.api import COLUMNS, TOKENS, Text, View, Words, joined
from companion.games.argentina import _, links
from companion.games.argentina.deck import CLUE_ROW, Card, WholeDeck, plain
from companion.games.argentina.deck_import import url_of
from companion.games.argentina.gaps import filled, rows_left_out
from companion.games.argentina.keywords import keyword_for, motifs_for, motifs_mentioned
from companion.games.argentina.our_cards import author_cards, motif_names
from companion.games.argentina.own_pictures import CARDS_FOR_A_GAME, clues_by_id
from companion.games.argentina.parts import Pile, pile_on_screen
from companion.games.argentina.row_names import names_from

_CLUES_SHOWN = 4
_MOST_SUGGESTED = 6


def described(deck: WholeDeck, opened: tuple[str, str], language: str) -> View:
    """`opened` is the row and name of the card that is being worked on, of which more is told."""
    about = deck.about
    pile = pile_on_screen(deck)
    clues = (pile or Pile({}, has_ours=True)).motifs
    readers = [card for card in deck.cards if card.row != CLUE_ROW]
    served = set(links.served_among(readers, clues))
    lacks = list(_lacks(deck))
    card = next((card for card in deck.cards if (card.row, card.name) == opened), None)
    return {
        "title": about.title,
        "row_names": list(names_from(about.row_names).of_tokens),
        "ending": about.ending,
        "story": about.story,
        "sample_ending": _sample_ending(deck),
        "cards": [_facts_of(it) | {"is_served": it.row == CLUE_ROW or it in served} for it in deck.cards],
        "lacks": lacks,
        "computer_plays": bool(pile) and not lacks,
        "remarks": [*_remarks(deck, pile, served), *_on_alike(links.alike_among(readers, clues))],
        "opened": card and _details_of(card, deck, pile, language),
    }


def suggestions_for(card: Card, deck: WholeDeck, language: str) -> list[str]:
    """List keywords that its name and note mention, and that some clue could show."""
    offered = _keywords_on_offer(deck, language)
    mentioned = [*motifs_mentioned(card.name), *motifs_mentioned(card.note)]
    new = [motif for motif in dict.fromkeys(mentioned) if motif not in links.motifs_of(card)]
    return [offered[motif] for motif in new if motif in offered][:_MOST_SUGGESTED]


def _facts_of(card: Card) -> View:
    return {
        "row": card.row,
        "name": card.name,
        "note": card.note,
        "image": card.image,
        "url": url_of(card),
        "keywords": card.keywords,
        "tag_id": card.tag_id,
    }


def _details_of(card: Card, deck: WholeDeck, pile: Pile | None, language: str) -> View:
    offered = _keywords_on_offer(deck, language)
    alphabetical = sorted(offered.items(), key=lambda item: plain(item[1]))
    ticked_by = {motif: word for word in card.keywords for motif in motifs_for(word)}
    return _facts_of(card) | {
        "suggestions": suggestions_for(card, deck, language),
        "idle_keywords": [word for word in card.keywords if offered.keys().isdisjoint(motifs_for(word))],
        "motifs": [{"word": word, "ticked_by": ticked_by.get(motif)} for motif, word in alphabetical],
        "best_clues": [] if card.row == CLUE_ROW else _best_clues(card, pile),
    }


def _keywords_on_offer(deck: WholeDeck, language: str) -> dict[str, str]:
    """They are by motif: those of the deck's own Author cards, and then those that ours show."""
    own = [word for card in deck.cards if card.row == CLUE_ROW for word in card.keywords]
    shown = {motif for clue in links.our_clues() for motif in clue}
    ours = {motif: keyword_for(motif, language) for motif in motif_names() if motif in shown}
    return {motif: word for word in own for motif in motifs_for(word)} | ours


def _best_clues(card: Card, pile: Pile | None) -> list[View]:
    clues: list[tuple[Mapping[str, int], str | None, Words]]
    if pile and not pile.has_ours:
        clues = [(links.motifs_of(clue), url_of(clue), clue.name) for clue in pile.own.values()]
    else:
        ours = author_cards().values()
        clues = [
            (it.motifs, url_of(Card(CLUE_ROW, it.id, f"clues/{it.id}.svg")), it.description) for it in ours
        ]
    motifs = links.motifs_of(card)

    def link(clue: tuple[Mapping[str, int], str | None, Words]) -> int:
        return sum(strength * clue[0].get(motif, 0) for motif, strength in motifs.items())

    best = sorted(filter(link, clues), key=link, reverse=True)[:_CLUES_SHOWN]
    return [{"url": url, "description": description} for _motifs, url, description in best]


def _lacks(deck: WholeDeck) -> Iterator[Text]:
    """Say what must be done before it can be played at all."""
    for token, name in zip(TOKENS, _row_names(deck), strict=True):
        if (count := len(COLUMNS) - len(deck[token])) > 0:
            yield _.plural("{row}: add {count} more card.", "{row}: add {count} more cards.", count, row=name)


def _remarks(deck: WholeDeck, pile: Pile | None, served: set[Card]) -> Iterator[Text]:
    names = _row_names(deck)
    if pile is None:
        counts = [sum(card.row == token for card in served) for token in TOKENS]
        wanted = [links.LEAST_SERVED_IN_A_ROW - count for count in counts]
        rows = [
            joined([name, " (", more, ")"], "") for name, more in zip(names, wanted, strict=True) if more > 0
        ]
        yield _(
            "For the computer to play, more cards need a clue: {rows}. "
            "Touch a card, and tick something that a picture can show.",
            rows=joined(rows, ", "),
        )
    own_clues = len(clues_by_id(deck))
    if any(card.row == CLUE_ROW for card in deck.cards) and own_clues < CARDS_FOR_A_GAME:
        yield _(
            "Author cards with a picture: {count}. Until there are {needed}, ours are used.",
            count=own_clues,
            needed=CARDS_FOR_A_GAME,
        )
    elif own_clues and pile and pile.has_ours:
        yield _("Your Author cards share too few keywords with the rows, so the computer uses ours.")
    if deck.about.ending and (rows_left := rows_left_out(deck.about.ending, deck.about.row_names)):
        yield _("The ending has no gap for: {rows}.", rows=joined([names[row] for row in rows_left], ", "))


def _on_alike(groups: Sequence[Sequence[Card]]) -> Iterator[Text]:
    if groups:
        lists = [joined([card.name for card in group], ", ") for group in groups]
        yield _(
            "No clue can tell these apart: {cards}. Give each a keyword that the others lack.",
            cards=joined(lists, "; "),
        )


def _sample_ending(deck: WholeDeck) -> Text | None:
    firsts = [
        deck[token][0] if deck[token] else name for token, name in zip(TOKENS, _row_names(deck), strict=True)
    ]
    return joined(filled(deck.about.ending, deck.about.row_names, firsts), "") if deck.about.ending else None


def _row_names(deck: WholeDeck) -> Sequence[Words]:
    return names_from(deck.about.row_names).of_tokens
