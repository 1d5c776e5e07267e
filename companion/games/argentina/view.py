"""The public view. It is given no way to reach the dice or the hand."""

from dataclasses import asdict
from typing import Any

from companion.api import Setup, Text, View, Words, joined
from companion.games.argentina import words
from companion.games.argentina.cards import lying_cards, lying_pictures, rows_for_computer
from companion.games.argentina.explaining import reason
from companion.games.argentina.links import clues_in
from companion.games.argentina.own_pictures import shown
from companion.games.argentina.reading import reading_of
from companion.games.argentina.roles import roles_for
from companion.games.argentina.row_names import names_in
from companion.games.argentina.rules import Guess, Public
from companion.games.argentina.tagged_cards import cards_in, is_tagged


def view_of(public: Public, setup: Setup, notes: dict[str, Any]) -> View:
    roles = roles_for(int(setup["options"]["players"]))
    cards = lying_cards(setup, notes, public.level.columns)
    pictures = lying_pictures(setup, notes, public.level.columns)
    ending = words.ending_in(setup, public.revealed, cards) if public.revealed else {}
    view: View = {
        "phase": public.phase,
        "level": public.level.number,
        "columns": public.level.columns,
        "turns": public.level.turns,
        "turn": public.turn,
        "roles": asdict(roles),
        "responsibles": roles.responsible_by_row(),
        "rolled": public.rolled,
        "guesses": [guess_view(guess) for guess in public.guesses],
        "flag": public.flag,
        "secret": public.revealed,
        "cards": cards,
        "story": public.revealed and joined(ending.values()),
        "row_names": list(names_in(setup).of_tokens),
        "tale": ending.get("tale"),
        "true_story": ending.get("true_story"),
        "card_ids": [[card and card.id for card in row] for row in pictures] or None,
        "author": "computer" if words.is_computers(setup) else "person",
        "readers": "computer" if words.computer_reads(setup) else "people",
        "legal": legal_moves(public),
    }
    if public.on_screen or is_tagged(setup):
        reasons = _reasons(public, setup, notes)
        view |= {"clues": public.clues, "awaiting": public.awaiting, "reasons": reasons}
    if words.is_candid(setup):
        view["weak"] = notes.get("weak", [])
    if words.computer_reads(setup):
        view["guess_reasons"] = _guess_reasons(public, setup, notes)
    view |= _about_own_deck(setup)
    if setup.get("lacks_links") and public.phase in ("dealing", "secret"):
        view["excuse"] = words.NO_LINKS
    if words.is_printed(setup):
        view["numbered"] = True
    clues = [clue for turn in public.clues for clue in turn]
    view |= shown(setup, clues, "own_pictures")
    if "own_cards" in setup:
        view |= _own_tagged_cards(setup, cards or [], clues, view.get("own_pictures", {}))
    return view


def legal_moves(public: Public) -> list[str]:
    if public.phase != "guessing" or public.awaiting == "clues":
        return []
    return ["flag", "hourglass"] if public.flag == "ready" and not public.on_screen else ["hourglass"]


def _own_tagged_cards(setup: Setup, lying: list[list[Words]], clues: list[str], pictures: View) -> View:
    """Give the ids of an own deck's dealt cards, and add the pictures of those that have been seen."""
    known = cards_in(setup)
    rows = [[known.named(row, name) for name in names] for row, names in enumerate(lying)]
    seen = {f"{card.row}/{card.name}": card for row in rows for card in row if card}
    seen |= {clue: card for clue in clues if (card := known.with_id(clue))}
    described = {key: {"url": it.url, "description": it.label, "note": it.note} for key, it in seen.items()}
    return {
        "card_ids": [[card and card.id for card in row] for row in rows],
        "own_pictures": described | pictures,
    }


def _about_own_deck(setup: Setup) -> View:
    """A deck that has rows of its own is about something else, and so is never called 1812."""
    about = setup.get("about", {})
    if about.get("row_names"):
        return {"deck_title": about["title"] or setup["options"]["deck"], "has_own_rows": True}
    return {"deck_title": about["title"]} if about.get("title") else {}


def _reasons(public: Public, setup: Setup, notes: dict[str, Any]) -> list[list[Text]] | None:
    if not (public.revealed and words.is_computers(setup)):
        return None
    rows = rows_for_computer(setup, notes, public.level.columns)
    return [
        [
            reason(clue, row[column - 1], row, hand, turn, clues_in(setup))
            for clue, row, column in zip(turn, rows, public.revealed, strict=True)
        ]
        for turn, hand in zip(public.clues, public.revealed_hands, strict=True)
    ]


def _guess_reasons(public: Public, setup: Setup, notes: dict[str, Any]) -> list[list[Text]]:
    reading = reading_of(public, setup, notes)
    return [reading.reasons_for(turn, guess.code) for turn, guess in enumerate(public.guesses, 1)]


def guess_view(guess: Guess) -> View:
    return {"code": guess.code, "envelopes": guess.envelopes} | ({"rows": guess.rows} if guess.rows else {})
