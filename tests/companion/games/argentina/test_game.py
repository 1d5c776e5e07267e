import pytest

from tests.companion.playing import ROLL_ALL, guess, sealed


@pytest.mark.parametrize(
    ("level", "columns", "flag", "turns"),
    [(1, 5, "ready", 5), (2, 5, "ready", 4), (3, 6, "ready", 4), (4, 6, "none", 4), (5, 6, "none", 3)],
)
def test_each_level_is_lost_when_its_turns_run_out(play, level, columns, flag, turns):
    view = play(sealed(f"level={level}"))
    assert (view["columns"], view["flag"], view["turns"]) == (columns, flag, turns)
    for turn in range(1, turns + 1):
        assert (view["phase"], view["turn"], view["secret"]) == ("guessing", turn, None)
        view = play(guess(f"1 1 1 {turn}"), "press ok")
    assert (view["phase"], view["turn"], view["secret"]) == ("lost", turns, [2, 4, 3, 1])
    assert view["tally"] == {"won": 0, "lost": 1}


@pytest.mark.parametrize("link", ["direct", "bridge"])
@pytest.mark.parametrize("kit", ["grid", "pucks", "tap"])
def test_a_game_is_won_on_every_kit_and_link(make_table, kit, link):
    play = make_table(kit=kit, link=link)
    play(sealed(), guess("2 1 3 5"), "press ok; press flag; powercut")
    view = play("put situation B4; put food D1; wait 500ms; press ok")
    assert (view["phase"], view["flag"], view["faults"]) == ("won", "used", [])
    assert view["guesses"] == [{"code": [2, 1, 3, 5], "envelopes": 2}, {"code": [2, 4, 3, 1], "envelopes": 4}]
    assert all(view["cards"][row][column - 1] in view["story"] for row, column in enumerate([2, 4, 3, 1]))
    assert "You win!" in play.screen()


@pytest.mark.parametrize(
    ("players", "roles", "rows"),
    [(2, (1, 1, 1), [1, 1, 1, 1]), (3, (1, 2, 2), [1, 1, 2, 2]), (4, (1, 3, 3), [1, 1, 2, 3]),
     (6, (1, 5, 4), [1, 2, 3, 4]), (7, (2, 5, 4), [1, 2, 3, 4]), (30, (2, 28, 4), [1, 2, 3, 4])],
)  # fmt: skip
def test_roles(play, players, roles, rows):
    view = play(f"game argentina players={players}")
    assert (tuple(view["roles"].values()), view["responsibles"]) == (roles, rows)


@pytest.mark.parametrize(
    ("envelopes", "told"),
    [("count", {"envelopes": 1}), ("none", {"envelopes": None}),
     ("rows", {"envelopes": 1, "rows": [False, False, True, False]})],
)  # fmt: skip
def test_envelopes_count_only_a_right_number_in_its_own_row(play, envelopes, told):
    view = play(sealed(f"envelopes={envelopes}"), guess("4 2 3 5"), "press ok")
    assert view["guesses"] == [{"code": [4, 2, 3, 5], **told}]


@pytest.mark.parametrize(("level", "secret"), [(1, [2, 2, 5, 1]), (2, [2, 2, 5, 1]), (3, [6, 2, 6, 6])])
def test_a_six_is_rolled_again_where_there_are_five_columns(play, level, secret):
    play(sealed(f"level={level}", "6 2 6 6 2 5 1"))
    assert play.view(author=True)["secret"] == secret


def test_real_dice_step_silently_from_a_random_face(make_table):
    starts = set()
    for seed in range(6):
        play = make_table(seed=seed, kit="tap")
        play("game argentina dice=real; dice 3; wait 1s")
        play.electronics.tones.clear()
        faces = [play("press die1") and play.view(author=True)["secret"][0] for _ in range(6)]
        assert faces[1:] == [face % 5 + 1 for face in faces[:-1]]
        assert not play.electronics.tones
        assert list(play.chance.queued_faces) == [3]
        starts.add(faces[0])
    assert len(starts) > 1


def test_sealing_needs_four_dice_and_a_second_ok_is_ignored(play):
    play("game argentina", guess("1 1 1 1"), "press die1; press ok")
    assert play.notice == "dice_missing"
    play("wait 5s")
    assert "clear the tokens" in play.screen()
    view = play(f"{ROLL_ALL}; press ok; press ok; wait 1s")
    assert (view["phase"], view["guesses"], view["notice"]) == ("guessing", [], None)
    assert len(play("press ok")["guesses"]) == 1


def test_one_reader_asks_for_taps_and_not_for_tokens_on_cards(make_table):
    play = make_table(kit="tap")
    assert (
        play("game argentina author=computer; wait 10s")["prompt"]
        == "Read the clues. Tap each token, then a column"
    )
    assert play("press ok")["notice"]["text"] == "Tap the character token, then a column"


@pytest.mark.parametrize(
    ("move", "code", "text"),
    [
        ("put food C1", "wrong_row", "The food token is in the places row"),
        ("lift place", "token_missing", "The place token is not on a card"),
        ("put character A6", "out_of_play", "The character token is in column 6, which is not in play"),
        ("press ok", "same_guess", "You have tried that code. Change a row."),
    ],
)
@pytest.mark.parametrize("kit", ["grid", "pucks"])
def test_a_bad_guess_is_named_and_spends_no_turn(make_table, kit, move, code, text):
    play = make_table(kit=kit)
    view = play(sealed("level=1"), guess("1 1 2 2"), move, "wait 500ms; press ok")
    assert view["notice"] == {"code": code, "text": text}
    assert len(view["guesses"]) == (code == "same_guess")
    assert text in play.screen()
    assert play("press flag")["notice"] is None


def test_the_flag_is_used_once_after_sealing(play):
    for script, notice, flag in [
        ("game argentina; press flag", "not_sealed", "ready"),
        (f"{ROLL_ALL}; press ok; press flag", None, "used"),
        ("press flag", "flag_used", "used"),
        (f"{sealed('level=4')}; press flag", "flag_none", "none"),
        ("do undo", "no_undo", "none"),
    ]:
        assert (play(script)["flag"], play.notice) == (flag, notice)


def test_the_tap_kit_remembers_until_a_new_game(make_table):
    play = make_table(kit="tap")
    assert play(sealed(), guess("2 1 3 5"), "lift food; put place A4; powercut")["tokens"] == [2, 1, 4, 5]
    play("tap food; press ok")
    assert play.notice == "token_in_hand"
    assert len(play("press back; press ok")["guesses"]) == 1
    assert play(sealed(), "powercut")["tokens"] == [None] * 4


def test_the_buttons_alone_can_play_with_or_without_tags(make_table):
    keys = "; ".join(f"press die{row}" for row, column in enumerate([2, 4, 3, 1], 1) for _ in range(column))
    untagged = make_table(enrolled=False)
    assert untagged(sealed(), keys, "powercut; press ok")["phase"] == "won"
    tagged = make_table()
    assert tagged(sealed(), "press die1; hold back 1.2s")["tokens"] == [None] * 4
    tagged.choose("Guess by buttons")
    assert tagged("press back", keys, "press ok")["phase"] == "won"


def test_the_ending_pages_through_to_the_menu_and_the_tally_lasts(play):
    play(sealed(), guess("2 4 3 1"), "press ok; wait 1s")
    screens = []
    while play.shell.front_kind == "game":
        screens.append(play.screen())
        play("press ok")
    assert "Belgrano" in screens[1] and "did they eat" in " ".join(screens)
    assert play("powercut")["game"] is None
    assert play(sealed(), guess("2 4 3 1"), "press ok")["tally"] == {"won": 2, "lost": 0}


def test_the_coach_counts_from_the_envelopes(play):
    assert play(sealed("level=3 coach=yes"))["possible"] == 1296
    assert play(guess("2 1 3 5"), "press ok; wait 6s")["possible"] == 150
    assert "Possible: 150" in play.screen()
