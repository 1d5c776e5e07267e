"""A phone as the buttons: playing with it, and where the secret goes."""

import json

import pytest

from tests.companion.phones import Phone
from tests.companion.playing import CIVIL_WAR_PRESSES, ROLL_ALL, guess, sealed

DICE = ("die1", "die2", "die3", "die4")


def everything_a_reader_gets(table, reader):
    """Hold each die, open the Author's pairing page, and ask for the seat."""
    seen = []

    def watch():
        for _look in range(8):
            table("wait 400ms")
            seen.append((table.table.pixels(), reader.view | {"match": ""}, reader.get("/api/view").json))

    for die in DICE:
        for _again in range(2):
            reader.post("press", button=die, long=True)
            table("wait 1s")
        watch()
    reader.post("menu")
    reader.choose("Author's phone")
    reader.post("press", button="die1", long=True)
    watch()
    assert table.code() is None
    assert reader.post("seat", seat="author").status == 403
    assert reader.get("/api/author/view").status == 401
    return seen


@pytest.mark.long
@pytest.mark.parametrize("by_phone", [True, False])
def test_whoever_has_the_buttons_sees_the_same_whatever_the_secret(buttonless, by_phone):
    def seen_with(code):
        table = buttonless()
        reader = table.owner()
        author = table.guest_of(reader)
        reader.start()
        table(f"dice {code}")
        if by_phone:
            author.press(*DICE)
        else:
            table(ROLL_ALL)
        table("wait 5s")
        # Dice that are rolled at the table do show on its display, which is then turned away.
        while_rolling = (reader.pixels, by_phone and table.table.pixels())
        author.press("ok")
        return while_rolling, everything_a_reader_gets(table, reader)

    assert seen_with("2 4 3 1") == seen_with("5 1 1 2")


def test_a_secret_that_a_card_has_put_on_the_screen_goes_to_no_phone(buttonless):
    table = buttonless()
    reader = table.owner()
    table("game argentina; dice 2 4 3 1", *(f"tap button:{die}; wait 1s" for die in DICE), "wait 2s")
    assert table.screen().startswith("♟ 2 ★ 4 ⌂ 3 ♨ 1")
    assert reader.pixels is None
    assert reader.post("press", button="die1").json == {}
    assert table.screen().startswith("The secret code")
    assert reader.pixels == table.table.pixels()


def test_1812_is_won_with_a_human_author(buttonless):
    table = buttonless()
    reader = table.owner()
    author = table.guest_of(reader)
    reader.start(pictures="screen")
    assert author.post("seat", seat="author").json == {"seat": "author"}
    assert reader.post("seat", seat="author").status == 403
    author.press(*DICE, "ok")
    secret = author.get("/api/author/view").json["secret"]
    assert author.post("/api/author/move", move="clues 1 2 3 4").status == 200
    table(guess(" ".join(map(str, secret))))
    reader.press("ok")
    assert table("wait 1s")["phase"] == "won"
    for _page in range(20):
        reader.press("ok")
        if reader.view["front"] == "menu":
            break
    assert reader.view["front"] == "menu"


@pytest.mark.parametrize("link", ["direct", "bridge"])
def test_1812_is_won_against_the_computer_with_no_tags_at_all(buttonless, link):
    table = buttonless(link=link, enrolled=False)
    phone = table.owner()
    table("dice 2 4 3 1")
    phone.start(author="computer", pictures="screen")
    table("wait 10s")
    assert phone.view["free_seats"] == []
    for die, column in zip(DICE, (2, 4, 3, 1), strict=True):
        phone.press(*[die] * column)
    phone.press("ok")
    assert table("wait 1s")["phase"] == "won"


@pytest.mark.long
def test_the_civil_war_is_played_to_its_end(buttonless):
    table = buttonless()
    phone = table.owner()
    phone.start("civil-war", counters="4")
    for _press in range(200):
        view = table("wait 2s")
        if view["over"]:
            break
        phone.press(*CIVIL_WAR_PRESSES[view["phase"]])
    assert view["over"], json.dumps(view)


def test_the_authors_seat_is_won_back_with_a_die_card_and_the_screen_says_how(buttonless):
    table = buttonless()
    phone = table.owner()
    phone.start(pictures="screen")
    table("dice 2 4 3 1; tap button:die1; wait 1s")
    phone.press(*DICE[1:], "ok")
    assert [(seat["name"], seat["is_taken"]) for seat in phone.view["sealed_seats"]] == [("author", False)]
    assert phone.view["shows_seat_code"]
    phone.post("menu")
    phone.choose("Author's phone")
    assert "Keep a die's card on the reader" in table.screen()
    table("tap button:hold; wait 1s; tap button:die1; wait 6s")
    assert phone.pixels is None
    assert phone.post("/api/author/pair", code=table.code()).status == 200
    assert phone.get("/api/author/view").json["secret"] == [2, 4, 3, 1]


def test_a_phones_press_shows_no_seats_code_however_long_it_lasts(buttonless, monkeypatch):
    monkeypatch.setattr("companion.shell.remote.LONG_PRESS_US", 60_000_000)
    table = buttonless()
    phone = table.owner()
    phone.start(pictures="screen")
    phone.press(*DICE, "ok")
    phone.post("menu")
    phone.choose("Author's phone")
    phone.post("press", button="die1", long=True)
    table("wait 10s")
    assert table.code() is None


def test_with_no_die_card_the_screen_asks_for_none(buttonless):
    table = buttonless(enrolled=False)
    phone = table.owner()
    phone.start(pictures="screen")
    phone.press(*DICE, "ok")
    assert not phone.view["shows_seat_code"]
    phone.post("menu")
    phone.choose("Author's phone")
    assert "Start again" in table.screen()


def test_freeing_the_seats_asks_first_and_neither_counts_nor_unseats_the_author(buttonless):
    table = buttonless()
    author = table.owner()
    author.start(pictures="screen")
    author.press(*DICE, "ok")
    author.post("menu")
    author.choose("Let players in")
    assert "0 have joined" in table.screen()
    table("join ana; join beto")
    author.press("back")
    author.choose("Free the seats")
    author.press("ok")
    assert table("wait 1s")["voters"] == 2
    author.choose("Free the seats")
    author.choose("Free the seats")
    assert table("wait 1s")["voters"] == 0
    assert author.get("/api/author/view").status == 200


def test_a_paired_phone_follows_the_votes_and_can_make_no_other_move_that_way(buttonless):
    table = buttonless()
    phone = table.owner()
    table("dice 2 4 3 1; game argentina author=computer; wait 10s; join ana")
    table(*(f"seat ana vote {place}" for place in ("A2", "B4", "C3", "D1")))
    assert Phone(table).post("move", move="follow").status == 401
    assert phone.post("move", move="flag").status == 400
    assert phone.post("move", move="follow").status == 200
    assert table("wait 1s")["phase"] == "won"


def test_a_long_press_of_back_opens_the_menu(buttonless):
    table = buttonless()
    phone = table.owner()
    table(sealed())
    phone.post("press", button="back", long=True)
    table("wait 2s")
    assert "Continue the game" in table.screen()


@pytest.mark.parametrize("link", ["direct", "bridge"])
def test_scripts_still_press_and_no_pin_is_claimed(make_table, link):
    table = make_table(kit="tap", link=link, buttons={"enabled": False}, readers={"reset_pin": 22})
    assert table(sealed(), "powercut", guess("2 4 3 1"), "press ok; wait 1s")["phase"] == "won"
    assert "Continue" not in table.screen()
    table(sealed(), "hold back 1.2s")
    assert "Continue" in table.screen()
