"""Turns presses, counters and seats' moves into the Civil War's actions, and draws its screen."""

from collections.abc import Sequence
from math import ceil

from companion.api import (
    DICE,
    MS,
    SECOND,
    Canvas,
    Context,
    Controls,
    Match,
    Player,
    Refusal,
    Seat,
    Text,
    View,
    Words,
    cues,
    joined,
)
from companion.games.civil_war import _, rules, screens, seats, words
from companion.games.civil_war.board import SIDE_NAMES, SIDES
from companion.games.civil_war.choosing import Chooser
from companion.games.civil_war.computer import PAUSE_US, Computer
from companion.games.civil_war.fights import Fight, throw_words
from companion.games.civil_war.narration import sentences_for
from companion.games.civil_war.reasons import refusal_of, why_no_move
from companion.games.civil_war.rules import FACES, Move, State
from companion.games.civil_war.stories import space_reached, spaces_told_of
from companion.games.civil_war.view import view_of

TUMBLE_FRAME_US = 70 * MS
TUMBLE_FRAMES = 5
DIE_SHOWN_US = 900 * MS
TO_READ_US = 6 * SECOND
DOUBLE_PRESS_US = 270 * MS


class CivilWarControls(Controls[State]):
    """One match of the Civil War, by buttons, from the seats or with real counters."""

    def __init__(self, match: Match[State], table: Context) -> None:
        super().__init__(match, table)
        self._chooser = Chooser(match, table)
        self.senses = self._chooser.follows or self._chooser.takes_names
        self._fight = Fight(match, table)
        is_gentle = match.options.get("skill") == "gentle"  # older matches have no such option
        self.computer = Computer(SIDES.get(match.options["computer"]), table, is_gentle)
        self._early_presses: list[tuple[str, int]] = []
        self._last_press = ("", 0)
        self._keyed_face: int | None = None
        self._rolled_us: int | None = None
        cannot_follow = match.options["sense"] == "yes" and not self._chooser.follows
        self._owes_excuse = cannot_follow and not match.record.actions

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def waits_for_sweeps(self) -> bool:
        return self._chooser.waiting

    def press(self, button: str, at_us: int) -> None:
        self._rolled_us = None
        if self._chooser.waiting:  # it belongs after the move that is being confirmed
            self._early_presses.append((button, at_us))
        elif button == "back":
            self._go_back()
        elif button == "hourglass":
            if self.match.hourglass.length_us and self.state.phase == "move":
                self.match.hourglass.press(at_us)
                self.table.accept(cues.CLICK)
        elif self.match.over:
            self.closed = button == "ok"
        elif button == "ok" and self.computer.waits_for_mat:  # or else one lost counter would stop the game
            self.computer.go_on_anyway()
            self.table.accept(cues.CLICK)
        elif button == "flag" or self.computer.has_turn(self.state):
            return
        elif self.state.phase == "roll":
            self._press_to_roll(button)
        elif self.state.phase == "move":
            self._press_to_move(button, at_us)
        elif button in DICE:
            self._press_to_throw(button, at_us)

    def is_tag_public(self, piece: str) -> bool:
        """Every counter lies in the open."""
        return True

    def perform(self, move: str) -> None:
        if move != "undo" and move not in rules.legal(self.state):
            raise refusal_of(self.state, move)
        self._act(f"roll {self.table.chance.roll()}" if move == "roll" else move)
        if move == "roll":
            self._rolled_us = self.table.now_us

    def seats_offered(self) -> Sequence[Seat]:
        return seats.seats_without(self.computer.side)

    def seat_moves(self, player: Player) -> dict[str, None]:
        """No move has a label, since the game's page draws controls of its own."""
        side = SIDES[player.seat]
        if side == self.computer.side:
            return {}
        moves = seats.moves_of(side, self.state, self._fight, self._has_real_dice)
        if side == self._side_that_may_undo():
            moves.append("undo")
        return dict.fromkeys(moves)

    def perform_for(self, player: Player, move: str) -> None:
        side = SIDES[player.seat]
        if move not in self.seat_moves(player):
            raise refusal_of(self.state, move, side)
        match move.split():
            case ["throw", hand]:
                self.table.accept(cues.CLICK)  # the same for every hand
                if action := self._fight.throw(side, hand):
                    self._act(action, is_from_page=True)
            case ["roll"]:
                self.perform(move)
            case _offered:
                self._act(move, is_from_page=True)

    def enter(self) -> None:
        self.computer.catch_breath()
        if self._owes_excuse:
            self._owes_excuse = False
            self.table.banner = words.NAME_PLACES if self._chooser.takes_names else words.CANNOT_SENSE

    def tick(self) -> None:
        shown = None if self.match.over else self._chooser.tick()
        if shown and not self.computer.has_turn(self.state):
            self._make(shown)
        while self._early_presses and not self._chooser.waiting:
            self.press(*self._early_presses.pop(0))
        if move := self.computer.tick(self.state, self._chooser.is_mat_right):
            self.perform(move)

    def view(self) -> View:
        pointed = self._pointed_move()
        names = self.state.board.names
        is_thrown_unseen = self.state.phase == "fight" and not self._fight.by_hand
        told = spaces_told_of(self.state, self.computer.side)
        earlier = [names[space] for space in told if space != space_reached(self.state.last_turn)]
        return view_of(self.state) | {
            "prompt": self._prompt(),
            "cursor": [names[space] for space in pointed.spaces] if pointed else [],
            "shows_cursor": self.computer.has_turn(self.state) or self._chooser.has_begun,
            "half_named": self._chooser.naming_prompt(),
            "stories": [names[space] for space in told],
            "earlier_story": earlier[0] if earlier else None,
            "news": self._news(),
            "computer_to_move": self.computer.has_turn(self.state),
            "computer": SIDE_NAMES[self.computer.side] if self.computer.side else None,
            "waits_for_mat": self.computer.waits_for_mat,
            "real_dice": self._has_real_dice,
            "awaited": [SIDE_NAMES[side] for side in self._fight.awaited] if is_thrown_unseen else [],
            "can_undo": self._side_that_may_undo() is not None,
            "sensing": self._chooser.follows,
            "corrections": self._chooser.corrections(),
        }

    def draw(self, canvas: Canvas) -> None:
        state = self.state
        table = self.table
        if state.phase == "fight":
            screens.draw_fight(canvas, state, None if self._fight.by_hand else self._fight.chooser)
            return
        if self._rolled_us is not None and state.die and table.before(self._rolled_us + DIE_SHOWN_US):
            self._draw_tumble(canvas, state.die, self._rolled_us)
            return
        heading = screens.side_label(state.to_move) if state.winner is None else words.ENDINGS[state.winner]
        canvas.title(heading, self._corner())
        if self._keyed_face:
            screens.draw_big_die(canvas, self._keyed_face)
        elif hindrance := why_no_move(state):
            screens.draw_hindrance(canvas, hindrance)
        else:
            pointed = self._pointed_move()
            offered = () if self.computer.has_turn(state) else self._chooser.offered_spaces()
            screens.draw_map(canvas, state, offered, pointed.spaces if pointed else ())
            screens.draw_score(canvas, state)
        way_won = [words.WAYS_TO_WIN[state.won_by]] if state.won_by else []
        screens.draw_footer(canvas, joined([*way_won, self._prompt()], "\n"))

    @property
    def _has_real_dice(self) -> bool:
        return self.match.options["dice"] == "real"

    def _side_that_may_undo(self) -> int | None:
        before = self.state.before_move
        if before is None or before.to_move == self.computer.side:
            return None
        return before.to_move

    def _press_to_roll(self, button: str) -> None:
        if not self._has_real_dice:
            if button in DICE:
                self.perform("roll")
        elif button in DICE:
            self._keyed_face = (self._keyed_face or 0) % len(FACES) + 1
            self.table.cue = cues.CLICK
        elif self._keyed_face:
            self._act(f"roll {self._keyed_face}")

    def _press_to_move(self, button: str, at_us: int) -> None:
        self.table.cue = cues.CLICK
        if move := self._chooser.press(button, at_us):
            self._make(move)

    def _press_to_throw(self, button: str, at_us: int) -> None:
        """The second half of a double press must not throw for the other player."""
        last_button, last_us = self._last_press
        self._last_press = (button, at_us)
        if button == last_button and at_us < last_us + DOUBLE_PRESS_US:
            return
        self.table.cue = cues.CLICK  # the same for every hand
        if action := self._fight.press(DICE.index(button)):
            self._act(action)

    def _go_back(self) -> None:
        if self._keyed_face or self._chooser.go_back():
            self._keyed_face = None
        elif self._side_that_may_undo() is None:
            raise Refusal("no_undo")
        else:
            self._act("undo")

    def _make(self, move: Move) -> None:
        self._act(rules.spell(self.state.board, move))

    def _act(self, action: str, is_from_page: bool = False) -> None:
        """A page tells its own story, so then the little screen does not hold the game up with another."""
        before = self.state
        verb, *details = action.split()
        self.table.act(action, cues.ROLLED if verb == "roll" else cues.ACCEPTED)
        self.table.publish("move", move=action)
        self._keyed_face = None
        self._rolled_us = None
        self._fight.forget()
        self._restart_hourglass()
        self._chooser.note_action()
        for sentence in sentences_for(before, action, self.state):
            self.table.announce(sentence)
        if verb != "roll":
            changed = None if verb == "undo" else words.home_front_change(before, self.state)
            self.match.notes["news"] = {"hands": details if verb == "throw" else None, "icon": changed}
            if verb == "throw" or not is_from_page:
                self.table.banner = self._news()
        self.computer.wait(TO_READ_US if self.table.banner else PAUSE_US)
        self.match.record.on_table = True
        if self.match.over:
            self.table.cue = cues.WON

    def _news(self) -> Text | None:
        """Say what the last move or throw brought about."""
        noted = self.match.notes.get("news", {})
        lines = [throw_words(*noted["hands"])] if noted.get("hands") else []
        lines += [words.HOME_FRONT[noted["icon"]]] if noted.get("icon") else []
        return joined(lines) if lines else None

    def _restart_hourglass(self) -> None:
        hourglass = self.match.hourglass
        hourglass.reset()
        if hourglass.length_us and self.state.phase == "move" and not self.computer.has_turn(self.state):
            hourglass.press(self.table.now_us)

    def _pointed_move(self) -> Move | None:
        return (self.computer if self.computer.has_turn(self.state) else self._chooser).pointed_move()

    def _prompt(self) -> Words:
        state = self.state
        if self.match.over:
            return _("OK: menu")
        if half_named := self._chooser.naming_prompt():
            return half_named
        if pointed := self._pointed_move():
            return words.move_words(state.board, pointed)
        if corrections := self._chooser.corrections():
            return corrections[0]
        if self.computer.has_turn(state):
            return _("The computer is playing")
        if state.phase == "fight":
            return _("Rock, paper, scissors!")
        if state.die:
            return words.roll_words(state.die)
        if self._has_real_dice:
            return _("OK if this is your roll") if self._keyed_face else _("Roll, then key it in")
        return _("Press a die to roll")

    def _corner(self) -> str:
        left_ms = self.match.hourglass.left_ms(self.table.now_us)
        parts = ["⚠"] if self.table.has_faults else []
        if left_ms is not None:
            parts.append(f"⧗{ceil(left_ms / 1000)}")
        if self.state.die:
            parts.append(f"[{self.state.die}]")
        return " ".join(parts)

    def _draw_tumble(self, canvas: Canvas, face: int, rolled_us: int) -> None:
        frame = (self.table.now_us - rolled_us) // TUMBLE_FRAME_US
        to_go = max(TUMBLE_FRAMES - frame, 0)
        canvas.title(screens.side_label(self.state.to_move))
        screens.draw_big_die(canvas, (face - 1 + to_go * 5) % 6 + 1, nudge=-to_go % 3 * (-1) ** to_go)
        if to_go:
            self.table.wake_at(rolled_us + (frame + 1) * TUMBLE_FRAME_US)
