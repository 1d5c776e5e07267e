"""What the game says, apart from its screens' own labels."""

from collections.abc import Sequence

from companion.api import ROWS, TOKENS, Setup, Text, Words, joined
from companion.games.argentina import _
from companion.games.argentina.cards import named_by
from companion.games.argentina.gaps import filled
from companion.games.argentina.our_cards import author_cards
from companion.games.argentina.roles import Roles
from companion.games.argentina.row_names import OUR_NAMES, RowNames
from companion.games.argentina.rules import Cards, Code, Public

REFUSALS = {
    "game_over": _("The game is over."),
    "illegal_move": _("That cannot be done now."),
    "no_undo": _("A check cannot be taken back."),
    "not_dealt": _("Deal the cards first."),
    "clue_twice": _("That card is already one of the clues."),
    "not_in_rows": _("That card was not dealt."),
    "hand_not_real": _("The table holds the Author's cards in this game."),
    "sealed": _("The code is already sealed."),
    "not_sealed": _("Seal the code first."),
    "dice_missing": _("Roll all four dice, then press OK."),
    "flag_none": _("This level has no flag."),
    "flag_used": _("The flag has been used."),
    "no_clues": _("Wait for the Author's clues."),
    "clues_played": _("This turn's clues are already played."),
    "bad_cards": _("The Author must choose other cards."),
    "no_hand": _("The Author holds real cards in this game."),
    "computer_author": _("The computer is the Author in this game."),
    "computer_readers": _("The computer is guessing in this game."),
    "bad_vote": _("That card is not in play."),
    "not_your_row": _("This device votes in another row."),
    "choose_discards": _("Author: choose the cards to discard, on your screen."),
    "same_guess": _("You have tried that code. Change a row."),
}
FLAG_USED = _("The flag! The Author may discard any cards and draw up to 6.")
FLAG_CARRIED_OUT = _("The flag! The Author has changed cards.")
TRUE_STORY = _(
    "This much is true: on 27 February 1812, at Rosario on the Paraná river, Manuel Belgrano raised "
    "a white and sky-blue flag. The government told him to hide it, "
    "but in 1816 it became the country's own."
)
NO_LINKS = _(
    "The computer cannot play these cards, so people play both parts. It needs a deck with keywords."
)


def is_computers(setup: Setup) -> bool:
    return bool(setup["options"].get("author") == "computer")


def computer_reads(setup: Setup) -> bool:
    return bool(setup["options"].get("readers") == "computer")


def is_candid(setup: Setup) -> bool:
    """Return whether the computer Author marks its weak clues."""
    return is_computers(setup) and setup["options"].get("candid") == "yes"


def weak_clues(marks: Sequence[bool], names: RowNames) -> list[Text]:
    """Own up to a turn's weak clues, if it has any."""
    rows = [name for name, is_weak in zip(names.of_rows, marks, strict=True) if is_weak]
    return [_("Do not trust the clue for: {rows}.", rows=joined(rows, ", "))] if rows else []


def is_printed(setup: Setup) -> bool:
    """Return whether people lay the computer's clues, from a pile of our numbered cards."""
    return bool(setup["options"].get("pictures") == "printed")


def numbers_of(clues: Cards) -> list[int]:
    return [author_cards()[clue].number for clue in clues]


def cards_to_lay(clues: Cards, names: RowNames) -> list[Text]:
    return [
        _("Lay card {number} beside the {row}.", number=number, row=row)
        for number, row in zip(numbers_of(clues), names.of_rows, strict=True)
    ]


def rows_right(count: int) -> Text:
    """This is for the ear. Said by a small voice, the display's shorter words are not understood."""
    return _.plural("You have {count} row right, out of 4.", "You have {count} rows right, out of 4.", count)


def hand_prompt(public: Public, taps_cards: bool = False, taps_tokens: bool = False) -> Text:
    has_clues = public.on_screen or public.has_new_clues
    if has_clues and taps_cards:
        return _("Read the clues. Tap a card in each row")
    if has_clues and taps_tokens:
        return _("Read the clues. Tap each token, then a column")
    if has_clues:
        return _("Read the clues. Put a token in each row")
    if public.guesses:
        return _("Author: draw to 6, play 4 cards")
    return _("Author: draw 6, play 4 cards")


def ending_in(setup: Setup, code: Code, cards: list[list[Words]] | None) -> dict[str, Text]:
    """Like `ending`, but with the deck's own rows, sentence and true story where it has them."""
    about = setup.get("about")
    if not (about and cards):
        return ending(code, cards, setup["our_deck"])
    named = _named_or_placed(code, cards)
    if about["ending"]:
        told = {"tale": joined(filled(about["ending"], about["row_names"], named), "")}
    elif about["row_names"]:
        rows = [
            joined([row, ": ", name, "."], "") for row, name in zip(about["row_names"], named, strict=True)
        ]
        told = {"tale": joined([_("Author, tell the story."), *rows])}
    else:
        return ending(code, cards, our_subject=False) | _true_story_in(about)
    return told | _true_story_in(about)


def _true_story_in(about: dict[str, str]) -> dict[str, Text]:
    return {"true_story": joined([about["story"]])} if about["story"] else {}


def _named_or_placed(code: Code, cards: list[list[Words]]) -> list[Words]:
    return [
        name or _("The card on {place}", place=f"{letter}{column}")
        for name, letter, column in zip(named_by(code, cards) or (), ROWS, code, strict=True)
    ]


def ending(code: Code, cards: list[list[Words]] | None, our_subject: bool) -> dict[str, Text]:
    """Give the `tale` and the `true_story`. An own deck may be about anything, so it has no Belgrano."""
    if not cards:
        tale = _("Author, make up a tale of Belgrano with the four cards.")
    else:
        fields = dict(zip(TOKENS, _named_or_placed(code, cards), strict=True))
        if not our_subject:
            telling = _(
                "Author, tell the story. Who: {character}. What: {situation}. "
                "Where: {place}. To eat: {food}.",
                **fields,
            )
            return {"tale": telling}
        tale = _(
            "Once upon a time, say the dice, Belgrano met somebody. Who? {character}. How? {situation}. "
            "Where? {place}. And what did they eat? {food}.",
            **fields,
        )
    return {"tale": tale, "true_story": TRUE_STORY}


def story(code: Code, cards: list[list[Words]] | None, our_subject: bool) -> Text:
    return joined(ending(code, cards, our_subject).values())


def briefing_for_readers_alone() -> list[tuple[Words, Words]]:
    return [(_("Set-up"), _("The computer is the Author. Its clues are on the projector page."))]


def briefing_for_an_author_alone() -> list[tuple[Words, Words]]:
    advice = _("The computer guesses. Your cards are on your phone. To pair it, hold Back for the menu.")
    return [(_("Set-up"), advice)]


def briefing_for_printed_clues(cards: list[list[Words]] | None, names: RowNames) -> list[tuple[Words, Words]]:
    advice = _("The computer is the Author. Keep the Author cards in order: it asks for them by number.")
    return [(_("Set-up"), advice), *_rows_to_lay(cards, names)]


def briefing(
    public: Public, roles: Roles, cards: list[list[Words]] | None, names: RowNames = OUR_NAMES
) -> list[tuple[Words, Words]]:
    duties = [
        _("{row}: Reader {number}", row=row, number=number)
        for row, number in zip(names.of_rows, roles.responsible_by_row(), strict=True)
    ]
    columns = public.level.columns
    pages: list[tuple[Words, Words]] = [
        (
            _("Roles"),
            _(
                "Authors: {authors}. Readers: {readers}. "
                "The Author gives clues with cards only, and never speaks.",
                authors=roles.authors,
                readers=roles.readers,
            ),
        ),
        (_("Responsible for"), joined(duties, "\n")),
        (_("Set-up"), _("Clear the tokens. Lay 4 rows of {columns} cards face up.", columns=columns)),
    ]
    pages += _rows_to_lay(cards, names)
    box = [_("Author: stand the book box up and hide the dice behind it.")]
    if public.on_screen:
        box = [_("Author: your cards are on your phone. To pair it, hold Back for the menu.")]
    elif public.level.has_flag:
        box.append(_("Put the flag on top."))
    return [*pages, (_("Set-up"), joined(box))]


def _rows_to_lay(cards: list[list[Words]] | None, names: RowNames) -> list[tuple[Words, Words]]:
    pages: list[tuple[Words, Words]] = []
    for row, lying in zip(names.of_rows, cards or (), strict=False):
        numbered = [joined([str(column), name]) for column, name in enumerate(lying, 1)]
        halves = (numbered[:3], numbered[3:])
        pages += [(_("Row of {row}", row=row), joined(half, "\n")) for half in halves]
    return pages
