"""What the game tells of itself: the last move, each reason, and each side's women."""

from collections import Counter

import pytest

from companion.games.civil_war.board import ICONS, SIDE_NAMES
from companion.games.civil_war.game import GAME
from companion.games.civil_war.women import WOMEN
from companion.play.rules import folder_of
from tests.companion.playing import TROOP_WIN

A6_TAKEN = "game civil-war counters=6; dice 5; do roll; do capture A3 A6"
NARROW_BOARD = """
[spaces]
A1 = { side = "union", icon = "farm" }
A2 = { side = "union", icon = "plain" }
A3 = { side = "union", icon = "troop" }
A4 = { side = "confederacy", icon = "troop" }
A5 = { side = "confederacy", icon = "school" }
A6 = { side = "confederacy", icon = "farm" }
[faces]
1 = ["farm"]
2 = ["school"]
"""


def test_the_last_move_stays_through_a_roll_and_a_power_cut_and_goes_with_an_undo(play):
    assert play("game civil-war; dice 1 3; do roll")["last_move"] is None
    removed = "The Union removed a counter from B5."
    assert play("do remove B5; do roll; powercut")["last_move"] == removed
    assert play("do add B5")["last_move"] == "The Confederacy added a counter to B5."
    assert play("do undo")["last_move"] == removed


@pytest.mark.parametrize(
    ("throw", "course"),
    [
        ("wait 1ms", ""),
        ("do throw rock rock", ", with rock against rock, and it was a tie"),
        ("do throw rock paper", ", with paper against rock, and the Confederacy won the fight"),
        ("do throw rock scissors", ", with scissors against rock, and the Union won the fight"),
        ("press die1", ", and the Union won the fight"),
    ],
)
def test_the_last_move_has_a_fights_hands_and_outcome(play, throw, course):
    view = play("game civil-war first=confederacy fights=hands; dice 6; do roll; do fight B4 C1", throw)
    assert view["last_move"] == f"The Confederacy attacked C1 from B4{course}."


def test_a_troop_win_says_so(play):
    view = play(TROOP_WIN)
    assert (view["won_by"], view["held"]) == ("troops", {"union": 1, "confederacy": 1})
    assert "The Union took the last counter on the Confederacy's troop spaces." in view["said"]
    play("wait 5s")
    shown = [play("wait 1s") and play.screen() for _second in range(6)]
    assert any("Took the last troop" in words for words in shown)


def test_a_win_by_spaces_says_so_until_it_is_undone(play):
    play(A6_TAKEN, "dice 3 5 3 5; do roll; do add D5; do roll; do capture B3 B6; do roll; do add C5; do roll")
    assert play("do capture C3 C6")["won_by"] == "spaces"
    assert play("do undo")["won_by"] is None


def test_the_story_is_that_of_the_space_which_was_captured(play):
    assert "shops" in play("game civil-war counters=6; dice 5; do roll; do capture A2 B6")["news"]


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("game civil-war; dice 3", "The Union has no empty space to add a counter to."),
        ("game civil-war; dice 5", "The Confederacy's side has no empty space to capture."),
        (
            "game civil-war stacking=yes; dice "
            + "3 5 " * 5
            + "4"
            + "; do roll; do add A1; do roll; do pass" * 5,
            "The Union's stockpile is empty.",
        ),
    ],
)
def test_with_no_move_the_table_says_why(play, script, reason):
    view = play(script, "do roll; wait 1s")
    assert (view["legal"], view["why_no_move"], view["said"][-1]) == (["pass"], reason, reason)
    assert reason in play.screen()


@pytest.mark.parametrize(
    ("roll", "move", "reason"),
    [
        (None, "remove A2", "Roll the die first."),
        (1, "add A6", "A 1 removes an enemy counter from the enemy's side."),
        (1, "remove A6", "A6 has been captured, and its counter stays there."),
        (4, "add A1", "A 4 adds a counter to an empty space on your own side."),
        (5, "fight A4 A2", "A 5 moves your counter to an empty enemy space."),
        (6, "fight A5 A2", "Only a counter on one of your troop spaces can attack."),
        (6, "fight A4 F8", "A 6 moves your counter to an empty enemy space, or attacks with a troop."),
    ],
)
def test_a_refused_move_says_why(play, roll, move, reason):
    play(A6_TAKEN, f"dice {roll}; do roll" if roll else "wait 1ms")
    assert play(f"do {move}")["notice"] == {"code": "illegal_move", "text": reason}


def test_a_boards_own_limits_are_given_as_reasons(play, tmp_path):
    board = tmp_path / "narrow.toml"
    board.write_text(NARROW_BOARD, encoding="utf-8")
    view = play(f"game civil-war board={board}; dice 1 2; do roll; do remove A5")
    assert view["notice"]["text"] == "On this board, a 1 cannot touch A5."
    assert view["women"] == {"A1": "leister", "A3": "wakeman", "A4": "bell", "A5": "moore", "A6": "wood"}
    assert "a 2 cannot touch any" in play("do remove A6; do roll")["why_no_move"]


def test_each_side_has_its_own_woman_and_picture_for_every_kind_of_space():
    assert {(it.side, it.icon) for it in WOMEN} == {
        (side, icon) for side in SIDE_NAMES for icon in ICONS if icon != "plain"
    }
    pictures = {(folder_of(GAME) / f"pictures/{woman.key}.svg").read_bytes() for woman in WOMEN}
    assert len(pictures) == len(WOMEN)


def test_a_kind_that_repeats_on_a_side_shows_two_women_of_that_side(play):
    view = play("game civil-war")
    by_key = {woman.key: woman for woman in WOMEN}
    kinds = {place: (space["side"], space["icon"]) for place, space in view["spaces"].items()}
    for kind, count in Counter(kinds.values()).items():
        women = {by_key[view["women"][place]] for place in kinds if kinds[place] == kind}
        assert len(women) == min(count, 2)
        assert {(SIDE_NAMES[woman.side], woman.icon) for woman in women} == {kind}


@pytest.mark.parametrize(
    ("throw", "space", "name"),
    [("rock scissors", "B5", "Sally Tompkins"), ("rock paper", "A3", "Sarah Rosetta Wakeman")],
)
def test_a_fight_shows_and_speaks_the_story_of_the_space_that_its_winner_reached(play, throw, space, name):
    assert play("game civil-war; dice 6; do roll; do fight A3 B5")["stories"] == []
    view = play(f"do throw {throw}")
    assert view["stories"] == [space] and view["said"][-1].startswith(f"{name}. ")
    assert ("hospitals" in view["news"]) == (space == "B5")


def test_the_players_story_stays_until_they_roll(play):
    view = play("game civil-war computer=confederacy; dice 1 1 1; do roll; do remove B5; wait 12s; powercut")
    computers = view["last_turn"]["spaces"]
    assert view["stories"] == ["B5", *computers] and view["earlier_story"] == "B5"
    view = play("do roll")
    assert view["stories"] == computers and view["earlier_story"] is None


def test_the_computer_does_not_wait_for_the_little_screen_after_a_move_on_a_page(play):
    play("game civil-war computer=confederacy; dice 1 1; union roll; union remove B5")
    assert play("wait 2500ms")["die"] == 1


def test_a_win_by_defending_says_so_and_is_exported(play):
    view = play(
        "game civil-war counters=4; dice 1 3 1 3 1 6; do roll; do remove A4; do roll; do add A5; do roll",
        "do remove B4; do roll; do add B5; do roll; do remove C4; do roll; do fight D4 A3",
        "do throw rock scissors",
    )
    assert view["why_ended"] == "The Confederacy attacked with its last troop, and lost it."
    figures = GAME.export_figures(play.table.match.record)
    assert figures == {"computer": "no", "computer_plays": None, "won_by": "troops"}


def test_the_export_names_the_computers_side_and_skill(play):
    play("game civil-war computer=union skill=gentle")
    figures = GAME.export_figures(play.table.match.record)
    assert figures == {"computer": "Union", "computer_plays": "gently", "won_by": None}
