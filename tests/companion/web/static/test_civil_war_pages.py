"""The Civil War, played by clicks on the table's page and on phones, and watched on the projector."""

import re

import pytest
from playwright.sync_api import expect

from tests.companion.playing import TROOP_WIN
from tests.companion.serving import eventually, fetch

pytestmark = pytest.mark.long

OLD_PROJECTOR = {"width": 1024, "height": 768}
SMALL_BOARD = """
[spaces]
A1 = { side = "union", icon = "farm" }
A2 = { side = "union", icon = "troop" }
B1 = { side = "union", icon = "school" }
A3 = { side = "confederacy", icon = "troop" }
A4 = { side = "confederacy", icon = "farm" }
B4 = { side = "confederacy", icon = "plain" }
[faces]
1 = ["farm", "school"]
"""
SCENES = (
    "game civil-war counters=6; dice 5 6 3",
    "do roll",
    "do capture A3 D6",
    "do roll",
    "do fight B4 B2",
    "do throw rock rock",
    "do throw scissors paper",
    "do roll",
)


def click_space(page, place):
    page.click(f"[data-place={place}] button.face", position={"x": 12, "y": 22})


def marked(page):
    return page.locator(".place:has(.card.marked)")


def test_a_newcomer_plays_the_computer_by_clicks_alone(serve, visit, look):
    table = serve(virtual_table=True)
    table("dice 3 1 6; wait 100ms")
    page = visit(table.url)
    expect(page.locator("button.way")).not_to_have_count(0)
    look(page, "war-welcome")
    page.get_by_text("Against the computer").click()
    expect(page.locator(".happenings")).to_contain_text(re.compile("You are the Union.*Hold 3.*last counter"))
    expect(page.locator("[data-button=die4] small")).to_have_text("roll")
    expect(page.locator("button.cover")).to_have_count(0)
    look(page, "war-start")

    page.click("button.roll")
    expect(page.locator(".big-die.tumbling")).to_have_count(1)
    expect(page.locator(".rolls [aria-current]")).to_contain_text("Add a counter")
    expect(page.locator(".advice")).to_contain_text("has no empty space")
    expect(page.get_by_role("button", name="Undo", exact=True)).to_have_count(0)
    click_space(page, "A1")
    assert table("wait 100ms")["notice"] is None
    page.get_by_role("button", name="Pass", exact=True).click()
    expect(page.get_by_role("button", name="Undo", exact=True)).to_be_visible()

    removed = table("wait 10s")["last_turn"]["spaces"][0]
    expect(page.locator(".last-words")).to_contain_text(f"The Confederacy removed a counter from {removed}.")
    expect(page.locator(f"[data-place={removed}] .last-move")).to_be_visible()
    expect(page.get_by_role("button", name="Undo", exact=True)).to_have_count(0)

    page.click("button.roll")
    expect(marked(page)).to_have_count(4 + 12)
    page.click("[data-from=B3]")
    expect(marked(page)).to_have_count(1 + 12)
    look(page, "war-choosing")
    click_space(page, "A6")
    expect(page.locator(".thrown").first).to_contain_text("choosing")
    look(page, "war-fight")
    page.click("#union-throw-rock")
    expect(page.locator(".happenings")).to_contain_text(re.compile("Both threw rock|Unionrock"))


def test_counters_are_dragged_and_a_wrong_move_is_explained(serve, visit, look):
    table = serve(virtual_table=True)
    table("game civil-war; dice 1 3 2 6; do roll")
    page = visit(table.url)
    page.drag_and_drop("[data-from=A6]", "h1")
    expect(page.locator(".story")).to_contain_text("Henrietta Wood")
    page.click("button.roll")
    expect(marked(page)).to_have_count(1)
    expect(page.locator(".last-words")).to_contain_text("removed a counter from A6")
    page.drag_and_drop("[data-from=stockpile]", "[data-place=A6]")
    page.click("#union-roll")
    click_space(page, "A1")
    expect(page.locator(".advice strong")).to_contain_text("A 2 removes an enemy counter")
    page.click("[data-from=B5]")
    expect(page.locator(".story")).to_contain_text("Sally Tompkins")
    look(page, "war-story")
    page.click("#confederacy-roll")
    page.drag_and_drop("[data-from=A6]", "[data-place=B2]")
    expect(page.locator(".advice strong")).to_contain_text("Only a counter on one of your troop spaces")
    page.drag_and_drop("[data-from=C4]", "[data-place=D1]")
    eventually(lambda: table("")["fight"] == ["C4", "D1"])
    page.get_by_role("button", name="Undo", exact=True).click()
    eventually(lambda: table("")["phase"] == "move")


def test_a_card_starts_what_it_says_and_the_options_start_as_shown(serve, visit):
    table = serve(virtual_table=True)
    last_time = {"computer": "union", "sense": "yes", "dice": "real", "counters": "4", "hourglass": "15s"}
    fetch(f"{table.url}/api/table/start", "POST", {"game": "civil-war", "options": last_time})
    page = visit(table.url)
    page.get_by_role("button", name="New game").click()
    page.get_by_text("For two").click()
    expect(page.locator("button.roll")).to_be_visible()
    assert [table("")[key] for key in ("computer", "sensing", "real_dice")] == [None, False, False]
    assert len(table("")["board"]) == 24 and not table("")["hourglass_length_ms"]
    page.get_by_role("button", name="New game").click()
    page.get_by_text("Level and other options").click()
    page.click("#start-civil-war")
    expect(page.locator(".advice")).to_contain_text("The computer waits")


def test_a_real_die_and_real_hands_are_clicked_in(serve, visit, look):
    table = serve(virtual_table=True)
    table("game civil-war dice=real fights=hands")
    page = visit(table.url)
    expect(page.locator(".roll button")).to_have_count(6)
    look(page, "war-real-die")
    page.click("#union-roll-6")
    expect(marked(page)).to_have_count(16)
    click_space(page, "A4")
    click_space(page, "C3")
    page.get_by_role("button", name="The Confederacy won").click()
    expect(page.locator("[data-place=C3] .piece.side-confederacy")).to_be_visible()


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("screen", ["laptop", "phone", "projector"])
def test_the_board_stays_where_it_is_and_its_controls_are_in_view(serve, visit, look, screen, language):
    table = serve(virtual_table=True, language=language)
    if screen == "projector":
        page = visit(f"{table.url}/projector", viewport=OLD_PROJECTOR)
    else:
        page = visit(table.url, phone=screen == "phone")
    boxes = []
    for number, scene in enumerate([*SCENES, TROOP_WIN]):
        view = table(scene, "wait 100ms")
        expect(page.locator(".standing.lit")).to_have_class(re.compile(view["winner"] or view["to_move"]))
        expect(page.locator(".place .piece")).to_have_count(len(view["board"]))
        expect(page.locator(".happenings, footer").first).to_be_visible()
        for part in (".war-score", "[data-place=D6]", ".big-die", ".throws"):
            if page.locator(part).count():
                expect(page.locator(part)).to_be_in_viewport(ratio=1)
        look(page, f"war-{screen}-{language}-{number}")
        boxes.append(page.locator("[data-place=D6]").bounding_box())
    assert all(box == boxes[0] for box in boxes)


def test_a_fight_that_can_end_the_game_says_so_and_so_does_a_side_with_no_troops(serve, visit, look):
    table = serve(virtual_table=True)
    table("game civil-war counters=4; dice 1 1 3 1 3 1 6")
    for move in ("remove A4", "remove A3", "add A1", "remove B3", "add B1", "remove C3", "fight D3 B4"):
        table(f"do roll; do {move}")
    page = visit(table.url)
    expect(page.locator(".decisive")).to_have_text("If the Confederacy wins this fight, it wins the game.")
    look(page, "war-decisive")
    table("do throw rock scissors")
    expect(page.locator(".plays-on")).to_contain_text("The Union plays on")
    look(page, "war-no-troops")


def test_two_phones_throw_unseen(serve, visit, look):
    table = serve(share=True)
    table("game civil-war; dice 6; hold back 1.2s")
    table.choose("Let players in")
    union, confederacy = (visit(f"{table.table.access.address}/seat", phone=True) for _ in range(2))
    union.click("#sit-union")
    confederacy.click("#sit-confederacy")
    expect(confederacy.get_by_role("status")).to_contain_text("Wait for your turn")
    union.click("button.roll")
    expect(marked(union)).to_have_count(16)
    look(union, "war-seat")
    union.drag_and_drop("[data-from=A3]", "[data-place=B5]")
    expect(confederacy.get_by_role("status")).to_contain_text(
        "The Union attacks you on B5, from A3. Win, and you take A3. Lose, and the Union takes B5."
    )
    confederacy.get_by_role("button", name="paper", exact=True).click()
    expect(union.locator(".thrown.side-confederacy")).to_contain_text("?ready")
    look(union, "war-seat-fight")
    buttons_place = union.locator(".throws").bounding_box()
    union.get_by_role("button", name="paper", exact=True).click()
    expect(union.get_by_role("status")).to_contain_text("A tie")
    expect(union.locator(".tied")).to_have_text("Both threw paper.")
    assert union.locator(".throws").bounding_box() == buttons_place
    expect(union.locator(".thrown b")).to_have_text(["?", "?"])
    union.get_by_role("button", name="rock", exact=True).click()
    confederacy.get_by_role("button", name="scissors", exact=True).click()
    expect(confederacy.locator(".thrown.winner")).to_contain_text("Unionrockwins")


def test_the_review_names_each_move_and_the_reason_and_links_back(serve, visit, look):
    table = serve()
    table(TROOP_WIN)
    page = visit(f"{table.url}/review", viewport=OLD_PROJECTOR)
    expect(page.get_by_role("status")).to_contain_text(
        "took the last counter on the Confederacy's troop spaces"
    )
    expect(page.locator(".war-moves li").last).to_contain_text(
        "attacked D4 from A3, with rock against scissors"
    )
    look(page, "war-review")
    page.get_by_text("Earlier").click()
    expect(page.get_by_role("status")).to_contain_text("The Confederacy removed a counter from D3.")
    page.get_by_text("Back to the table").click()
    expect(page.locator("header")).to_contain_text("The Union wins, taking the last troop")


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("screen", ["laptop", "phone", "projector"])
def test_the_players_story_outlasts_the_computers_move(serve, visit, look, screen, language):
    table = serve(virtual_table=True, language=language)
    table("game civil-war computer=confederacy; dice 1 1 6; do roll; do remove B5; wait 12s")
    if screen == "projector":
        page = visit(f"{table.url}/projector", viewport=OLD_PROJECTOR)
    else:
        page = visit(table.url, phone=screen == "phone")
    story = page.locator(".story, .her-story").first
    expect(story).to_contain_text("Sally Tompkins")
    look(page, f"war-own-story-{screen}-{language}")
    expect(story).to_be_in_viewport(ratio=0.9)
    table("do roll; wait 1s")
    expect(page.get_by_text("Sally Tompkins")).to_have_count(0)
    expect(page.locator(".card.pointed")).to_have_count(0)
    table("press die2")
    expect(page.locator(".card.pointed")).to_have_count(1)
    table("do fight B3 A5; do throw rock rock; wait 1s")
    expect(page.locator(".tied")).to_be_visible()
    look(page, f"war-own-tie-{screen}-{language}")
    table("do throw rock scissors; wait 1s")
    expect(story).to_contain_text("Rose Greenhow")
    look(page, f"war-own-fight-{screen}-{language}")


def test_a_small_board_shows_its_limits_and_its_winner(serve, visit, look, tmp_path):
    board = tmp_path / "small.toml"
    board.write_text(SMALL_BOARD, encoding="utf-8")
    table = serve(virtual_table=True)
    table(f"game civil-war computer=confederacy board={board}; dice 2")
    page = visit(table.url)
    expect(page.locator(".rolls")).to_contain_text("1: only farm, school")
    expect(page.locator("[data-place=B4] img")).to_have_attribute("alt", "A path through open country")
    assert page.evaluate(
        "[...document.querySelectorAll('.standing')].every((it) => it.scrollWidth <= it.clientWidth)"
    )
    look(page, "war-small-board")
    table("do roll; do remove A3")
    expect(page.locator(".verdict")).to_have_text("You win!")
    expect(page.locator(".side-confederacy .troops b")).to_have_text("0")
    look(page, "war-won")


def test_a_finger_drags_a_counter_on_a_seat(serve, visit):
    table = serve(share=True)
    table("game civil-war; dice 6; do roll; hold back 1.2s")
    table.choose("Let players in")
    page = visit(f"{table.table.access.address}/seat", phone=True)
    page.click("#sit-union")
    expect(marked(page)).to_have_count(16)
    finger = page.context.new_cdp_session(page)
    for kind, part in (("touchStart", "[data-from=A3]"), ("touchMove", "[data-place=C5]")):
        box = page.locator(part).bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    eventually(lambda: table("")["fight"] == ["A3", "C5"])


def test_the_page_follows_a_counter_whose_place_is_named(serve, visit):
    table = serve(virtual_table=True, kit="tap")
    table("game civil-war; dice 6; do roll; tap blue1; press die2")
    page = visit(table.url)
    expect(page.locator(".advice")).to_contain_text("Where does it go?")
    table("press die2; press die2; press ok")
    expect(page.locator(".advice")).to_contain_text("From B3: tap, name where to")
