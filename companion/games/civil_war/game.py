"""Joins the rules, the controls and the words into the game that the table loads."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

from companion.api import (
    YES_NO,
    Context,
    Game,
    GameRecord,
    Match,
    Material,
    Option,
    Preset,
    Refusal,
    Setup,
    Text,
    View,
    Words,
    dice_option,
    hourglass_option,
    numbers,
)
from companion.games.civil_war import _, rules, words
from companion.games.civil_war.board import SIDE_NAMES, SIDES, board_from
from companion.games.civil_war.board_file import parse_board, standard_board
from companion.games.civil_war.controls import CivilWarControls
from companion.games.civil_war.counters import COUNTERS
from companion.games.civil_war.reasons import IllegalMove
from companion.games.civil_war.rules import State
from companion.games.civil_war.screens import side_label
from companion.games.civil_war.seats import SEATS, VERBS
from companion.games.civil_war.view import position_of, spaces_of, winner_name, women_of
from companion.games.civil_war.women import WOMEN

_USUAL_RULES = {"first": "union", "stockpile": "5", "counters": "all", "stacking": "no", "returns": "yes"}
_ON_THE_PAGE = {**_USUAL_RULES, "sense": "no", "dice": "buttons", "fights": "buttons", "hourglass": "off"}
"""A preset would otherwise keep whatever was chosen last time, without a word."""
_ALONE = {"computer": "confederacy", **_ON_THE_PAGE}
_SKILLS = {"sharp": _("to win"), "gentle": _("gently")}
_WAYS = {"spaces": _("spaces"), "troops": _("troops")}


class CivilWar(Game[State]):
    """The Civil War Begins, for two players or for one against the computer."""

    name = "civil-war"
    title = _("The Civil War Begins")
    rules_version = 1
    catalogue = _
    pieces = COUNTERS
    material: Material = Material("board", _("Board"), ".toml", {"standard": _("standard")}, parse_board)
    seats = SEATS
    verbs = VERBS
    presets = (
        Preset(
            _("Against the computer"),
            {**_ALONE, "skill": "gentle"},
            _("You are the Union, and the computer plays gently."),
            on_screen=True,
        ),
        Preset(
            _("For two"),
            {"computer": "no", **_ON_THE_PAGE},
            _("Take a side each, and take turns with the die."),
            on_screen=True,
        ),
        Preset(
            _("A harder game"),
            {**_ALONE, "skill": "sharp"},
            _("You are the Union, and the computer thinks ahead."),
            on_screen=True,
        ),
    )
    results = {name: words.SIDE_WORDS[side] for side, name in SIDE_NAMES.items()} | {"draw": _("A draw")}
    event_types = ("move",)

    def options(self) -> Sequence[Option]:
        sides: dict[str, Words] = {name: words.SIDE_WORDS[side] for side, name in SIDE_NAMES.items()}
        return (
            Option("computer", _("Computer"), {"no": _("no"), **sides}, "no"),
            Option("skill", _("It plays"), _SKILLS, "sharp"),
            Option("first", _("First"), sides, _USUAL_RULES["first"]),
            Option("stockpile", _("Stockpile"), numbers(5, 10), _USUAL_RULES["stockpile"]),
            Option("counters", _("Counters"), {**numbers(4, 12), "all": _("all")}, _USUAL_RULES["counters"]),
            Option("stacking", _("Stacking"), YES_NO, _USUAL_RULES["stacking"]),
            Option("returns", _("Taken ones return"), YES_NO, _USUAL_RULES["returns"]),
            Option("sense", _("Sense counters"), YES_NO, "no"),
            dice_option(),
            Option("fights", _("Fights"), {"buttons": _("buttons"), "hands": _("hands")}, "buttons"),
            hourglass_option("off"),
        )

    def prepare(self, options: dict[str, str], material: Any, table: Context) -> Setup:
        return {"options": options, "board": material or standard_board()}

    def start(self, setup: Setup) -> State:
        options = setup["options"]
        return rules.start(
            board_from(setup["board"]),
            stockpile=int(options["stockpile"]),
            counters=None if options["counters"] == "all" else int(options["counters"]),
            stacking=options["stacking"] == "yes",
            returns=options["returns"] == "yes",
            first=SIDES[options["first"]],
        )

    def apply(self, state: State, action: str) -> State:
        return rules.apply(state, action)

    def result(self, state: State) -> str | None:
        return winner_name(state)

    def explain(self, refusal: Refusal) -> Text:
        if isinstance(refusal, IllegalMove):
            return refusal.reason
        return words.REFUSALS[refusal.code]

    def controls(self, match: Match[State], table: Context) -> CivilWarControls:
        return CivilWarControls(match, table)

    def review(self, record: GameRecord) -> View:
        states = [self.start(record.setup)]
        for action in record.actions:
            if action == "undo":
                states.pop()
            else:
                states.append(rules.apply(states[-1], action))
        rolls = Counter(record.actions)
        return {
            "spaces": spaces_of(states[0]),
            "women": women_of(states[0]),
            "steps": [position_of(state) for state in states],
            "rolls": [rolls[f"roll {face}"] for face in rules.FACES],
        }

    def export_columns(self) -> Mapping[str, Words]:
        return {"computer": _("Computer"), "computer_plays": _("The computer plays"), "won_by": _("Won by")}

    def export_figures(self, record: GameRecord) -> Mapping[str, str | None]:
        options = record.setup["options"]
        side = SIDES.get(options["computer"])
        won_by = reduce(rules.apply, record.actions, self.start(record.setup)).won_by
        return {
            "computer": words.SIDE_WORDS[side] if side else _("no"),
            "computer_plays": _SKILLS[options.get("skill", "sharp")] if side else None,
            "won_by": _WAYS[won_by] if won_by else None,
        }

    def facts(self) -> View:
        return {woman.key: vars(woman) for woman in WOMEN}

    def audit(self, match: Match[State], view: View) -> str | None:
        for side in SIDE_NAMES:
            at_first = self.start(match.record.setup).counters(side)
            now = match.state.counters(side)
            if now > at_first or (now < at_first and match.state.returns):
                return "counters were made or lost"
        return None

    def briefing(self, match: Match[State]) -> Sequence[tuple[Words, Words]]:
        own_side = []
        if computers_side := SIDES.get(match.options["computer"]):
            own_side.append((_("Your side"), side_label(-computers_side)))
        return (
            *own_side,
            (_("To win"), _("Hold 3 enemy spaces, or take the enemy's last troop.")),
            (
                _("The die"),
                _("1, 2: remove an enemy\n3, 4: add a counter\n5: capture a space\n6: capture, or fight"),
            ),
            (_("The screen"), _("● Union  ○ Confederacy\n⚑ enemy spaces held\n⚔ troops\n▤ stockpile")),
            (_("The buttons"), _("Any die rolls. Dice 1 and 2 move the cursor, OK plays, and back undoes.")),
        )


GAME = CivilWar()
