"""The guide's page.js, page.css and editor.js work in a browser, as they are printed."""

import pytest
from playwright.sync_api import expect

from companion.games import find_games
from tests.companion.serving import eventually
from tools.tutorial import write_examples

pytestmark = pytest.mark.long


def test_treasures_own_page_digs_and_lists_its_holes(serve, visit, look, tmp_path):
    write_examples(tmp_path, ["index.md", "game-extras.md"])
    table = serve(virtual_table=True, games=find_games([tmp_path / "treasure"]))
    table("game treasure; put ship B2; wait 500ms")
    page = visit(table.url)
    expect(page.locator("header")).to_contain_text("Holes dug: 0")

    page.get_by_role("button", name="⛏").click()
    eventually(lambda: table("wait 200ms")["labels"])
    expect(page.locator(".holes li")).to_have_text(f"B2: {table()['labels']['B2']}")
    expect(page.locator(".holes")).to_have_css("font-weight", "700")
    look(page, "table-treasure-page")

    page.get_by_text("Español").click()
    eventually(lambda: table("wait 200ms")["language"] == "es")
    expect(page.locator("header")).to_contain_text("Pozos cavados: 1")


def test_treasures_own_mat_ending_and_review(serve, visit, look, tmp_path):
    write_examples(tmp_path, ["index.md", "game-extras.md"])
    table = serve(virtual_table=True, games=find_games([tmp_path / "treasure"]))
    table("game treasure; wait 500ms")
    chest = table.table.table.match.state.chest
    page = visit(table.url)
    expect(page.locator(".row-title")).to_have_count(4)
    expect(page.locator("[data-button=ok] small")).to_have_text("dig")

    page.click(f"[data-place={chest}] button.face")
    eventually(lambda: table("wait 200ms")["pieces"].get("ship") == chest)
    table("press ok")
    expect(page.locator(".treasure-ending")).to_have_text("You found it!")
    expect(page.locator(".card.marked")).to_have_text(f"{chest}0")
    look(page, "table-treasure-ending")

    page.goto(f"{table.url}/review")
    expect(page.locator(f"[data-place={chest}]")).to_contain_text("⛏")
    expect(page.locator(".treasure-ending")).not_to_be_empty()


def test_a_map_is_made_in_treasures_editor_and_played(serve, visit, look, tmp_path):
    write_examples(tmp_path, ["index.md", "game-extras.md"])
    table = serve(virtual_table=True, games=find_games([tmp_path / "treasure"]))
    page = visit(f"{table.url}/teacher")
    page.click("#tab-decks")
    page.fill("#treasure-new-title", "One rock")
    expect(page.get_by_label("If you have a list")).to_have_count(1)  # that of 1812, and none for maps
    expect(page.locator("#treasure-new-pasted")).to_have_count(0)
    page.click("#treasure-new")

    page.get_by_label("C4").click()
    expect(page.get_by_label("C4")).to_be_checked()
    page.get_by_label("A1").click()
    expect(page.get_by_label("A1")).not_to_be_checked()
    with page.expect_event("dialog") as refused:
        page.get_by_label("C4").click(no_wait_after=True)
    assert "has nowhere to hide the chest" in refused.value.message
    refused.value.dismiss()
    page.reload()
    expect(page.get_by_label("C4")).to_be_checked()
    look(page, "editor-treasure")

    page.get_by_role("button", name="Play").click()
    eventually(lambda: table()["game"] == "treasure")
    assert table("do dig C4")["prompt"] == "You found it!"
