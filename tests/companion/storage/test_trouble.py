"""A full, read-only or damaged card, and data from other versions."""

import json
import os
import random
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from companion.storage.files import NewerFormat
from companion.storage.journal import Journal
from tests.companion.playing import guess, sealed

resource = pytest.importorskip("resource")
NOBODY = 65534


def contents(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


def pulled_plug(play, target):
    """The folder as a power cut leaves it: with its log not yet folded into the database."""
    return Path(shutil.copytree(play.state_dir, target))


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder):
    """Root may write anywhere, so it becomes somebody else meanwhile."""
    user = os.geteuid()
    for path in [*folder.iterdir(), folder]:
        path.chmod(0o555)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        for path in [folder, *folder.iterdir()]:
            path.chmod(0o755)


def test_an_action_is_stored_before_anything_acknowledges_it(play):
    play(sealed())
    stored_when_shown = []

    def note(*arguments):
        stored_when_shown.append(
            Journal(play.table.store.journal.path).resume().actions == play.table.match.record.actions
        )

    play.daemon.rig.show = play.daemon.rig.play = note
    play("press flag", guess("2 1 3 5"), "press ok")
    assert len(stored_when_shown) > 3 and all(stored_when_shown)


def test_a_log_cut_at_any_byte_gives_an_earlier_moment_of_the_game(play, tmp_path):
    play(sealed(), guess("2 1 3 5"), "press ok; press flag", guess("1 1 1 1"), "press ok")
    actions, log = play.table.match.record.actions, (play.state_dir / "games.sqlite3-wal").read_bytes()
    lengths = []
    for cut in sorted([0, 31, len(log), *random.Random(6).sample(range(len(log)), 60)]):
        folder = pulled_plug(play, tmp_path / str(cut))
        (folder / "games.sqlite3-wal").write_bytes(log[:cut])
        journal = Journal(folder / "games.sqlite3")
        found = ((record := journal.resume()) and record.actions) or []
        assert found == actions[: len(found)] and journal.damage is None
        lengths.append(len(found))
    assert lengths == sorted(lengths) and set(lengths) == set(range(len(actions) + 1))


def test_on_a_full_disk_play_goes_on_and_the_writing_catches_up(make_table):
    play = make_table(kit="tap")
    play(sealed())
    with full_disk():
        view = play(guess("2 1 3 5"), "press ok")
    assert (view["turn"], play.faulty) == (2, ["storage"])
    assert "not being saved" in view["faults"][0]["text"]
    assert play("wait 11s")["faults"] == []
    view = play("powercut")
    assert (view["turn"], view["tokens"]) == (2, [2, 1, 3, 5])


@pytest.mark.parametrize("trouble", [read_only, lambda folder: full_disk()], ids=["read-only", "full"])
@pytest.mark.parametrize("stopped_cleanly", [False, True])
def test_a_card_that_cannot_be_written_still_resumes_its_game(make_table, trouble, stopped_cleanly):
    before = make_table()
    before(sealed(), guess("2 1 3 5"), "press ok; wait 6s; press ok; press back")
    if stopped_cleanly:
        before.close()
    with tempfile.TemporaryDirectory() as parent:
        Path(parent).chmod(0o755)
        folder = pulled_plug(before, Path(parent, "state"))
        (folder / "games.sqlite3-shm").unlink(missing_ok=True)
        with trouble(folder):
            play = make_table(folder)
            view = play(guess("2 4 3 1"), "press ok")
        assert (view["phase"], view["turn"], play.faulty) == ("won", 2, ["storage"])
        assert not list(folder.glob("*damaged*"))


DAMAGE = {
    "not a database": lambda sound: b"holiday photos" * 99,
    "cut short": lambda sound: sound[:5000],
    "pages overwritten": lambda sound: sound[:4096] + b"\xff" * (len(sound) - 4096),
    "header overwritten": lambda sound: sound[:16] + b"\xff" * 184 + sound[200:],
    "a die altered": lambda sound: sound.replace(b"food 1", b"food 3"),
    "an option altered": lambda sound: sound.replace(b"our_deck", b"our_decK"),
    "an action altered": lambda sound: sound.replace(b"seal", b"meal"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_database_is_set_aside_and_the_tags_are_kept(make_table, sobremesa, tmp_path, kind):
    folder = tmp_path / "state"
    sobremesa("enrol", "food", "--id", "E0020755", "--state-dir", folder)
    for number in (1, 2):
        before = make_table(folder)
        before(sealed())
        before.close()
        damaged = DAMAGE[kind]((folder / "games.sqlite3").read_bytes())
        (folder / "games.sqlite3").write_bytes(damaged)
        play = make_table(folder)
        assert f"games.damaged-{number}.sqlite3" in play.view()["faults"][0]["text"]
        assert (folder / f"games.damaged-{number}.sqlite3").read_bytes() == damaged
        assert play(sealed(), "put tag:E0020755 D3; powercut")["tokens"][3] == 3
        play.close()


@pytest.mark.parametrize("name", ["tags", "preferences", "taps"])
@pytest.mark.parametrize(
    "content", [b"", b"[1]", b'{"format": 1, "uids": 3, "sound": [], "pieces": {"food": "Z"}}']
)
def test_a_damaged_small_file_is_set_aside_too(make_table, tmp_path, name, content):
    (tmp_path / f"{name}.json").write_bytes(content)
    play = make_table(tmp_path, kit="tap")
    assert play(sealed())["phase"] == "guessing" and play.faulty == ["storage"]
    assert (tmp_path / f"{name}.damaged-1.json").read_bytes() == content


@pytest.mark.parametrize("newer", ["games.sqlite3", "tags.json"])
def test_data_from_a_newer_version_is_refused_untouched(make_table, tmp_path, newer):
    if newer == "tags.json":
        (tmp_path / newer).write_text(json.dumps({"format": 2}))
    else:
        with closing(sqlite3.connect(tmp_path / newer)) as database:
            database.executescript("PRAGMA journal_mode = WAL; PRAGMA user_version = 2")
    before = contents(tmp_path)
    with pytest.raises(NewerFormat, match="newer Sobremesa"):
        make_table(tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("script", ["", f"{sealed()}; {guess('1 1 1 1')}; press hourglass; press hourglass"])
def test_an_idle_table_writes_nothing(on_each_kit, script):
    on_each_kit(script, "wait 1s")
    before = contents(on_each_kit.state_dir)
    on_each_kit("wait 3h")
    assert contents(on_each_kit.state_dir) == before


def test_start_up_reads_no_more_with_many_games_stored(make_table, tmp_path, monkeypatch):
    def steps_to_resume(games):
        play, steps = make_table(kit="tap"), []
        play(*["game civil-war"] * games)
        connect = sqlite3.connect

        def counting(*arguments, **options):
            database = connect(*arguments, **options)
            database.set_progress_handler(lambda: steps.append(1), 1)
            return database

        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", counting)
            assert Journal(play.table.store.journal.path).resume().number == games
        return len(steps)

    assert 0 < steps_to_resume(100) <= steps_to_resume(2)


def test_no_flipped_bit_stops_the_table_or_alters_its_game(make_table, tmp_path):
    before = make_table(kit="tap")
    board = before("game civil-war; dice 1; do roll; do remove A6")["board"]
    before.close()
    sound, chance = (before.state_dir / "games.sqlite3").read_bytes(), random.Random(9)
    for at in chance.sample(
        [at for at, byte in enumerate(sound) if byte and at != 63], 150
    ):  # 63 is the format
        (folder := tmp_path / f"flip{at}").mkdir()
        flipped = bytes([sound[at] ^ 1 << chance.randrange(8)])
        (folder / "games.sqlite3").write_bytes(sound[:at] + flipped + sound[at + 1 :])
        play = make_table(folder, kit="tap")
        assert play.view().get("board", board) == board
        assert play("game civil-war; do roll")["phase"] == "move"
        play.close()
