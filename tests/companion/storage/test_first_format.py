"""`format_1` was saved by the first release. It is never regenerated: every later version must open it."""

import json
import shutil
from pathlib import Path

import pytest

from companion.config.loading import load_settings
from companion.storage.history import finished_game

SAVED = Path(__file__).with_name("format_1")


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(SAVED / "state", tmp_path / "state"))


def test_its_config_means_what_it_meant():
    meant = json.loads((SAVED / "config.json").read_text())
    read = json.loads(load_settings(SAVED / "config.toml").model_dump_json())
    for key, value in meant.items():
        assert value.items() <= read[key].items() if isinstance(value, dict) else value == read[key]


def test_its_game_tags_taps_and_preferences_resume(make_table, folder):
    play = make_table(folder, kit="tap", enrolled=False)
    view = play("wait 1s")
    assert (view["team"], view["language"], view["flag"], view["faults"]) == ("Ñandúes", "es", "used", [])
    assert (view["guesses"], view["hourglass_ms"]) == ([{"code": [2, 1, 3, 5], "envelopes": 2}], 40_000)
    view = play("put situation B4; put food D1; press ok")
    assert (view["phase"], view["tally"]) == ("won", {"won": 2, "lost": 0})


def test_its_history_deck_and_board_open(make_table, sobremesa, folder):
    listed = json.loads(sobremesa("history", "--state-dir", folder, "--json").stdout)
    assert [game["result"] for game in listed] == ["won", "union", "abandoned"]
    play = make_table(folder)
    assert play.table.games["civil-war"].review(finished_game(folder, 2))["rolls"] == [0, 0, 0, 0, 0, 3]
    assert "Mars" in play("game argentina level=3 deck=planets")["cards"][2]
    assert play("game civil-war board=small; dice 1; do roll")["legal"] == ["remove A8"]
