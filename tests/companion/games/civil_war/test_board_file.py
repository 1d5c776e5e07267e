import pytest

SMALL = """
[spaces]
A1 = { side = "union", icon = "farm" }
A2 = { side = "union", icon = "troop" }
E1 = { side = "union", icon = "school" }
A7 = { side = "confederacy", icon = "troop" }
A8 = { side = "confederacy", icon = "farm" }
E8 = { side = "confederacy", icon = "school" }

[faces]
1 = ["farm"]
"""


@pytest.mark.parametrize("saved", [SMALL.encode(), SMALL.upper().replace("\n", "\r\n").encode("utf-8-sig")])
def test_a_board_of_ones_own_limits_the_faces_and_is_stored_with_its_game(play, tmp_path, saved):
    (board := tmp_path / "small.toml").write_bytes(saved)
    assert play(f"game civil-war board={board}; dice 1 2; do roll")["legal"] == ["remove A8"]
    board.unlink()
    assert play("do remove A8; powercut; do roll")["legal"] == ["remove A1", "remove A2", "remove E1"]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"school" }\nA7', '"skool" }\nA7', "spaces.E1.icon is 'skool'.\nDid you mean school?"),
        ('A1 = { side = "union",', "A1 = {", "spaces.A1.side is missing"),
        ("A1 = { side", "A1 = { sid", "spaces.A1 has an unknown entry, 'sid'"),
        ("A1 =", "Z9 =", "'z9', which is not a place"),
        ("A2 =", "a1 =", "twice"),
        ("1 = [", "5 = [", "faces has an unknown entry, '5'"),
        ('["farm"]', '["spy"]', "an icon in faces.1 is 'spy'"),
        ('"union", icon = "troop"', '"union", icon = "home"', "the union 3 spaces, 0 of them troops"),
        ("[spaces]", "[space]", "Did you mean spaces?"),
        ("[spaces]", "format = 2\n[spaces]", "format is 2"),
        ("[faces]", "[faces", "line 10"),
    ],
)
def test_a_bad_board_is_explained_by_its_entry(sobremesa, tmp_path, old, new, told):
    (tmp_path / "board.toml").write_text(SMALL.replace(old, new))
    result = sobremesa("board", "check", tmp_path / "board.toml")
    assert result.exit_code == 2 and told in result.stderr
