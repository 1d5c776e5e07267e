import logging

import pytest

from tests.companion.playing import ROLL_ALL, guess

SECRETS = ("2 4 3 1", "2 5 3 6")
"""Both give two envelopes for 2 1 3 5."""


def seen_by_readers(play, script):
    """Every view, frame and sound, moment by moment."""
    seen = []
    play.daemon.on_refresh.append(lambda: seen.append((play.view(), play.daemon.canvases[0].frame())))
    play(script)
    return seen, list(play.electronics.tones)


@pytest.mark.parametrize("second_display", [False, True])
def test_nothing_public_depends_on_the_secret(make_table, caplog, second_display):
    caplog.set_level(logging.DEBUG, "companion")
    # With one display the Author is quick, so the warning never gives way.
    script = (
        f"{ROLL_ALL}; press ok; {guess('2 1 3 5')}; press ok; press flag; hold die2 1.5s; press back; wait 9s"
    )
    records = []
    for secret in SECRETS:
        caplog.clear()
        play = make_table(author_display={"enabled": second_display})
        play(f"game argentina level=3 coach=yes; dice {secret}")
        records.append((seen_by_readers(play, script), caplog.messages))
    assert records[0] == records[1]
    assert len(records[0][0][0]) > 10


def digits(play, display=0):
    return [word for word in play.screen(display).split()[:8] if word.isdigit()]


def test_one_display_warns_before_it_shows_the_dice(play):
    play("game argentina; dice 2 4 3 1; press die1")
    assert "Author only" in play.screen() and not digits(play)
    play("wait 1.5s")
    assert digits(play) == ["2"]
    for looking_away in ("wait 21s", "powercut; wait 2s", "hold back 1.2s; press back; wait 2s"):
        play("press die2; wait 2s", looking_away)
        assert "Author only" in play.screen()


def test_holding_a_die_warns_and_then_shows_the_code(play):
    play(f"game argentina; dice 2 4 3 1; {ROLL_ALL}; press ok; down die3; wait 1.5s")
    assert "Author only" in play.screen()
    play("wait 1s")
    assert digits(play) == ["2", "4", "3", "1"]
    play("up die3; wait 100ms")
    assert "Turn 1/5" in play.screen()


def test_a_second_display_keeps_the_code_off_the_first(make_table):
    play = make_table(author_display={"enabled": True})
    play(f"game argentina; dice 2 4 3 1; {ROLL_ALL}; wait 3s")
    assert (digits(play), digits(play, 1)) == ([], ["2", "4", "3", "1"])
    play.fault(lambda: play.electronics.displays[0x3D].set_plugged(False))
    play("wait 6s")
    assert play.faulty == ["author display"] and "Author only" in play.screen()


def test_a_banner_does_not_count_as_the_warning(play):
    play(f"game argentina; {ROLL_ALL}; press ok; down die1; put tag:E0020755 A1; wait 200ms")
    while "not part of" in play.screen():
        play("wait 100ms")
    play("wait 1.2s")
    assert "Author only" in play.screen()
