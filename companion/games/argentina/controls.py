"""Turns the buttons, the tokens and the Author's phone into 1812's actions."""

from collections.abc import Mapping, Sequence

from companion.api import (
    BODY,
    DICE,
    MS,
    ROWS,
    SECOND,
    TOKENS,
    YES_NO,
    Canvas,
    Context,
    Controls,
    Match,
    MenuItem,
    Piece,
    Player,
    Refusal,
    Seat,
    View,
    Words,
    cues,
    joined,
)
from companion.games.argentina import _, screens, words
from companion.games.argentina.author import AuthorsEyes, draw_dice, secret_names
from companion.games.argentina.checking import Checker
from companion.games.argentina.computer_readers import ComputerReaders
from companion.games.argentina.computer_seat import ComputerSeat
from companion.games.argentina.dealing import dealer_for
from companion.games.argentina.dealt_cards import DealtCards
from companion.games.argentina.ending import Ending
from companion.games.argentina.lesson import still_possible
from companion.games.argentina.narrator import Narrator
from companion.games.argentina.phones import AuthorsPhone, VotersPhone
from companion.games.argentina.prompts import Prompter
from companion.games.argentina.roles import AUTHOR, VOTER
from companion.games.argentina.rolling import press_die
from companion.games.argentina.row_names import names_in
from companion.games.argentina.rules import Code, Public, State
from companion.games.argentina.stacking import seal
from companion.games.argentina.tagged_cards import cards_in, is_tagged, pieces_of
from companion.games.argentina.tapped_clues import TappedClues
from companion.games.argentina.tokens import Tokens
from companion.games.argentina.view import view_of
from companion.games.argentina.votes import Votes

OK_IGNORED_US = 500 * MS
ENVELOPES_SHOWN_US = 5 * SECOND


class ArgentinaControls(Controls[State]):
    """Hands each press and tap to the part that it is for, and chooses what the display shows."""

    def __init__(self, match: Match[State], table: Context) -> None:
        setup = match.record.setup
        is_new = not match.record.number
        has_tags = is_tagged(setup)
        self._known = cards_in(setup)
        self._pieces = pieces_of(self._known.by_piece.values(), match.options["deck"]) if has_tags else []
        super().__init__(match, table)
        self.senses = not match.over
        self._tokens = Tokens(table.sensing, match.notes, self.public.level.columns, names_in(setup))
        self._dealer = dealer_for(match, table, self._known) if self.public.phase == "dealing" else None
        self._dealt = DealtCards(match, table, self._known, self._tokens) if has_tags else None
        self._clues = TappedClues(match, table)
        self._checker = Checker(match, table, self._tokens)
        self._prompter = Prompter(match, self._tokens, self._checker, self._clues)
        self._narrator = Narrator(table, setup, match.notes, None if is_new else self.public)
        self._ending = Ending(match, table)
        self._real_dice = match.options["dice"] == "real"
        self._eyes = AuthorsEyes(table, self._real_dice)
        self._computer = ComputerSeat(match, table) if words.is_computers(setup) else None
        self._readers = ComputerReaders(match, table) if words.computer_reads(setup) else None
        self._votes = Votes(match, table)
        self._phones: dict[str, AuthorsPhone | VotersPhone] = {
            AUTHOR.name: AuthorsPhone(match, table, self.perform),
            VOTER.name: VotersPhone(match, self._votes),
        }
        self._owes_excuse = bool(setup.get("lacks_links")) and not match.record.actions
        if is_new:
            self._tokens.note_left_overs()
        self._columns = self._tokens.columns()
        self._ok_from_us = 0
        self._envelopes_until_us = 0
        self._shows_guesses = False
        self._turn_whose_cards_are_laid = 0

    @property
    def public(self) -> Public:
        return self.match.state.public

    @property
    def waits_for_sweeps(self) -> bool:
        return self._checker.waiting

    def enter(self) -> None:
        self._eyes.look_away()
        self._checker.call_off()
        if self._computer:
            self._computer.wait()

    def press(self, button: str, at_us: int) -> None:
        if button == "ok" and at_us < self._ok_from_us:
            return
        showed_guesses = self._shows_guesses
        self._shows_guesses = False
        self._envelopes_until_us = 0
        self._note_cards_laid()
        if self.public.over:
            self.closed = self._ending.turn_page({"ok": 1, "back": -1}.get(button, 0))
        elif button == "flag":
            self.perform("flag")
        elif button == "hourglass":
            self._turn_hourglass(at_us)
        elif self._dealer:
            self._dealer.press(button)
            self._follow_deal()
        elif self.public.phase == "secret":
            self._make_code(button, at_us)
        elif button in DICE:
            self._eyes.note_press(button, at_us)
            if self._can_key(DICE.index(button)):  # it is keyed when the die is let go
                self._checker.put_off_countdown()
        elif button == "ok":
            self._clues.require_none_waiting()
            if self.public.awaiting == "clues":
                raise Refusal("no_clues")
            self._require_people_read()
            self._checker.press_ok(at_us)
        elif self._clues.count:
            self._clues.forget()
        elif self.table.sensing.layout.in_hand:
            self.table.sensing.cancel_tap()
            self._checker.call_off()
        else:
            self._shows_guesses = bool(self.public.guesses) and not showed_guesses

    def release(self, button: str, at_us: int) -> None:
        if self._eyes.note_release(button, at_us) and self._can_key(row := DICE.index(button)):
            self._tokens.key(row)
            self._checker.call_off_overdue()  # stepping through columns must not spend a turn
            self.table.accept(cues.CLICK)

    def cuts_speech(self, button: str) -> bool:
        """The tale goes on while its pages are turned."""
        return not self.public.over or (button == "ok" and self._ending.is_on_last_page)

    def pieces_in_play(self) -> Sequence[Piece]:
        return self._pieces

    def tapped(self, piece: str) -> None:
        card = self._known.by_piece[piece]
        if self._dealer:
            self._dealer.tapped(card)
        elif card.is_clue and self._computer:  # somebody wants to know that they have found the right one
            self.table.announce(card.label)
        elif card.is_clue:
            self._clues.tapped(card)
            self._checker.call_off()
            self._checker.call_off_overdue()
        elif self._readers:
            self.table.announce(card.label)
        elif self._dealt and self._tokens.are_tapped_cards:
            self._choose(self._dealt.place_of(card), card.label)

    def is_tag_public(self, piece: str) -> bool:
        """An Author's clues come out four at once, and a card tapped over the dice may be of the code."""
        card = self._known.by_piece.get(piece)
        if self._computer:
            return True
        if self.public.phase == "secret":
            return False
        return not card.is_clue if card else piece in self.table.sensing.kit.tagged

    def perform(self, move: str) -> None:
        if self._dealer:
            raise Refusal("not_dealt")
        if move == "hourglass":
            self._turn_hourglass(self.table.now_us)
        elif move == "follow":
            self._require_people_read()
            self._clues.require_none_waiting()
            self._check(self._votes.winning_code())
        elif move == "reveal":
            self._votes.reveal()
        elif move == "flag" and self.public.on_screen and self.public.flag == "ready":
            raise Refusal(self._why_flag_needs_a_screen())
        elif move in ("flag", "undo"):
            self.table.act(move)
            self.table.banner = words.FLAG_USED
        else:
            raise Refusal("illegal_move")

    def host_moves(self) -> Mapping[str, Words]:
        return self._votes.host_moves()

    def seats_offered(self) -> Sequence[Seat]:
        return [phone.seat for phone in self._phones.values()]

    def has_secret(self) -> bool:
        return any(self.public.rolled)

    def seat_view(self, player: Player) -> View:
        return self._phones[player.seat].view(player)

    def seat_moves(self, player: Player) -> Mapping[str, Words | None]:
        return self._phones[player.seat].moves(player)

    def perform_for(self, player: Player, move: str) -> None:
        self._phones[player.seat].perform(player, move)

    def seats_changed(self) -> None:
        self._votes.follow_seats()

    def tick(self) -> None:
        self._eyes.follow_displays()
        self._tokens.follow_left_overs()
        if self._owes_excuse:
            self._owes_excuse = False
            self.table.notify("no_links", words.NO_LINKS)
        if self._dealer:
            self._dealer.tick()
        if self._dealt:
            self._dealt.tick()
        if self._computer:
            self._let_play(self._computer)
        if self._readers:
            self._narrator.follow(self.public, self._dealer.prompt() if self._dealer else "")
            if guess := self._readers.tick():
                self._check(guess)
        elif self.public.phase == "guessing":
            self._follow_tokens()
            if self._checker.tick():
                self._show_check()
        self._narrator.follow(self.public, self._dealer.prompt() if self._dealer else "")
        if step := self._prompter.guided_step():
            self._narrator.guide(step)

    def time_up(self) -> None:
        if not self._clues.count:
            self._checker.note_time_up()

    def overslept(self) -> None:
        self._checker.call_off_overdue()

    def view(self) -> View:
        hindrance = self._tokens.objection() if self.public.phase == "guessing" else None
        view: View = view_of(self.public, self.match.record.setup, self.match.notes)
        view |= {
            "tokens": self._tokens.columns(),
            "tokens_idle": self._tokens.are_idle,
            "hindrance": hindrance and hindrance.code,
            "guided": self.match.options.get("guide") == "yes",
            "countdown": self._checker.countdown,
            "prompt": self._prompt(),
            "possible": still_possible(self.public) if self.match.options["coach"] == "yes" else None,
        }
        view["legal"] += list(self.host_moves())
        return view | self._votes.view() | (self._readers.view() if self._readers else {})

    def menu_items(self) -> Sequence[MenuItem]:
        value = YES_NO["yes" if self._tokens.by_buttons else "no"]
        return [
            MenuItem(_("Guess by buttons"), value=value, step=lambda by: self._tokens.toggle_by_buttons())
        ]

    def draw(self, canvas: Canvas) -> None:
        public = self.public
        table = self.table
        if public.revealed:
            self._ending.draw(canvas)
        elif self._dealer:
            self._dealer.draw(canvas)
        elif public.phase == "secret" and self._computer:
            canvas.title(_("The secret code"))
            canvas.paragraph(BODY, _("The computer is rolling the dice."), "centre")
        elif public.phase == "secret":
            self._eyes.draw_making(
                canvas, self.match.state, any(t in table.sensing.layout.pieces for t in TOKENS)
            )
        elif not self._computer and self._eyes.draw_peek(canvas, self.match.state, self._secret_cards()):
            return
        elif table.before(self._envelopes_until_us):
            screens.draw_envelopes(canvas, public)
        elif self._shows_guesses:
            screens.draw_guesses_so_far(canvas, public)
        elif (numbers := self._prompter.numbers_to_lay()) and self._turn_whose_cards_are_laid != public.turn:
            screens.draw_cards_to_lay(canvas, numbers, self._prompter.weak_marks(), self._tokens.names)
        else:
            self.draw_hourglass(canvas)
            columns = (self._readers or self._tokens).columns()
            prompt = joined(
                [self._prompter.for_display(), *(self._readers.reasons() if self._readers else ())], "\n"
            )
            screens.draw_guessing(canvas, public, columns, prompt, table.has_faults)

    def draw_private(self, canvas: Canvas) -> bool:
        if self._computer or self._dealer:
            return False
        draw_dice(canvas, self.match.state, self._secret_cards(), real_dice=self._real_dice)
        return True

    def _can_key(self, row: int) -> bool:
        return not self._readers and self._tokens.can_key(row)

    def _require_people_read(self) -> None:
        if self._readers:
            raise Refusal("computer_readers")

    def _check(self, code: Code) -> None:
        self._checker.check_without_tokens(code)
        self._show_check()

    def _follow_deal(self) -> None:
        if self.public.phase == "dealing":
            return
        self._dealer = None
        self._eyes.look_away()
        if self._computer:
            self._computer.wait()

    def _choose(self, place: str | None, label: Words) -> None:
        if self.public.phase != "guessing":
            raise Refusal("not_sealed")
        if place is None:
            raise Refusal("not_in_rows")
        self._tokens.point_at(place)
        self.table.accept(cues.LANDED)
        self.table.announce(_("{card}, on {place}.", card=label, place=place))

    def _why_flag_needs_a_screen(self) -> str:
        if self._computer:
            return "computer_author"
        if self.public.over:
            return "game_over"
        return "choose_discards" if self.public.phase == "guessing" else "not_sealed"

    def _note_cards_laid(self) -> None:
        """The players have gone on to their guess. The numbers stay in the prompt."""
        if self._prompter.numbers_to_lay():
            self._turn_whose_cards_are_laid = self.public.turn

    def _let_play(self, computer: ComputerSeat) -> None:
        computer.tick()
        if computer.owes_word_of_flag and not self.table.before(self._envelopes_until_us):
            computer.owes_word_of_flag = False
            if not self._prompter.numbers_to_lay():  # which a banner would cover
                self.table.banner = words.FLAG_CARRIED_OUT

    def _make_code(self, button: str, at_us: int) -> None:
        if self._computer:
            raise Refusal("no_clues")
        if button == "ok":
            seal(self.match, self.table)
            self._ok_from_us = at_us + OK_IGNORED_US
        elif button in DICE:
            press_die(self.match, self.table, DICE.index(button))
            self._eyes.note_roll()

    def _turn_hourglass(self, at_us: int) -> None:
        if self._dealer:
            raise Refusal("not_dealt")
        if self.public.phase != "guessing":
            raise Refusal("game_over" if self.public.over else "not_sealed")
        if self.public.awaiting == "clues":
            raise Refusal("no_clues")
        if self.match.hourglass.press(at_us):
            self._checker.call_off_overdue()
            self.table.accept(cues.CLICK)

    def _follow_tokens(self) -> None:
        self._tokens.forget_needless_keys()
        before = self._columns
        self._columns = self._tokens.columns()
        if before != self._columns:
            self._envelopes_until_us = 0
            self._shows_guesses = False
            rows = zip(ROWS, before, self._columns, strict=True)
            if landed := [f"{row}{now}" for row, was, now in rows if now and now != was]:
                self.table.cue = self.table.cue or cues.LANDED
                self._note_cards_laid()
                if self._dealt:
                    self._dealt.name_cards_on(landed)

    def _show_check(self) -> None:
        self._votes.close_turn()
        self._envelopes_until_us = self.table.now_us + ENVELOPES_SHOWN_US
        if self._computer:
            self._computer.owes_word_of_flag = False
            self._computer.wait()
            self._computer.tick()
        if self.public.over:
            self.senses = False
            self._ok_from_us = self.table.now_us + OK_IGNORED_US
            self.table.cue = cues.WON if self.public.phase == "won" else cues.LOST

    def _prompt(self) -> Words | None:
        if self._dealer:
            return self._dealer.prompt()
        return self._prompter.prompt() if self.public.phase == "guessing" else None

    def _secret_cards(self) -> list[Words | None] | None:
        return secret_names(self.match)
