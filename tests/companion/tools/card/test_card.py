"""`sobremesa card`, on the laptop. tests/systemd/test_first_boot.py goes on from here, on the Pi."""

import json
import shutil

import pytest

from companion.config.paths import system_path
from tests.systemd import imager
from tests.systemd.scratch_pi import small_bundle

ARM = "sh /boot/firmware/sobremesa/arm.sh"


@pytest.fixture
def card(sobremesa, tmp_path):
    bundle = small_bundle(tmp_path / "sobremesa.tar")
    return lambda *words: sobremesa("card", "--bundle", bundle, *words)


def files_of(boot):
    return {
        path.relative_to(boot).as_posix(): path.read_bytes() for path in boot.rglob("*") if path.is_file()
    }


def changed(before, boot):
    after = files_of(boot)
    return {name for name in before if before[name] != after.get(name)}


def test_cloud_inits_files_are_left_as_imager_wrote_them(card, tmp_path):
    boot = imager.trixie(tmp_path / "bootfs")
    before = files_of(boot)
    assert card(boot).exit_code == 0
    assert changed(before, boot) == {"config.txt"}
    assert "dtparam=spi=on\ndtparam=i2c_arm=on" in (boot / "config.txt").read_text()
    assert (boot / "vendor-data").read_text().splitlines() == ["#cloud-boothook", "#!/bin/sh", f"{ARM} --now"]


def test_our_line_in_firstrun_outlives_the_initramfs_and_imagers_lines_stay(card, tmp_path):
    boot = imager.bookworm(tmp_path / "bootfs")
    before = files_of(boot)
    card(boot)
    assert changed(before, boot) == {"config.txt", "firstrun.sh"}
    assert (boot / "firstrun.sh").read_text().replace(f"{ARM}\n", "") == before["firstrun.sh"].decode()
    imager.fix_up_as_bookworms_initramfs_does(boot)
    assert ARM in (boot / "firstrun.sh").read_text()


@pytest.mark.parametrize("write", [imager.trixie, imager.bookworm, imager.unconfigured_bookworm])
def test_preparing_twice_is_the_same_as_once(card, tmp_path, write):
    boot = write(tmp_path / "bootfs")
    card(boot)
    once = files_of(boot)
    assert card(boot).exit_code == 0 and files_of(boot) == once
    assert len(once["cmdline.txt"].splitlines()) == 1


def test_the_only_card_is_found_by_itself(card):
    if shutil.which("cmd.exe"):
        pytest.skip("on Windows this would look at the real drives")
    assert "No Raspberry Pi card" in card().stderr
    boot = imager.trixie(system_path("media/ana/bootfs"))
    assert card().exit_code == 0 and (boot / "sobremesa/sobremesa.tar").exists()
    imager.trixie(system_path("Volumes/bootfs 1"))
    assert "More than one" in card().stderr


def test_the_wishes_reach_the_card(card, tmp_path):
    boot, config = imager.trixie(tmp_path / "bootfs"), tmp_path / "mine.toml"
    config.write_text('kit = "pucks"', encoding="utf-16")
    card(boot, "--language", "es", "--voice", "--config", config)
    order = json.loads((boot / "sobremesa/card.json").read_text())
    assert order["options"] == ["--voice"] and "está instalado" in order["sentences"]["installed"]
    assert "todavía no empezó" in (boot / "sobremesa-report.txt").read_text("utf-8-sig")
    assert (boot / "sobremesa/config.toml").read_text() == 'kit = "pucks"'
    card(boot)
    assert not (boot / "sobremesa/config.toml").exists()


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("bootfs/kernel7.img", "", "32-bit"),
        ("bootfs/issue.txt", "Raspberry Pi reference 2023-05-03", "older than"),
        ("bootfs/vendor-data", "#cloud-config\nntp: {}", "not as Raspberry Pi Imager leaves it"),
        ("bootfs/cmdline.txt", "root=x systemd.run=/boot/theirs.sh", "not as Raspberry Pi Imager leaves it"),
        ("sobremesa.tar", "not a bundle", "cannot be used as the bundle"),
        ("mine.toml", 'kit = "gird"', "grid"),
        ("mine.toml", "buttons.enabled = false", "no phone could reach it"),
        ("mine.toml", 'mqtt.host = "house"', "does not say which kit"),
    ],
)
def test_a_refusal_says_why_and_leaves_the_card_alone(card, tmp_path, name, text, reason):
    boot = imager.trixie(tmp_path / "bootfs")
    (tmp_path / "mine.toml").write_text('kit = "tap"')
    (tmp_path / name).write_text(text)
    before = files_of(boot)
    refused = card(boot, "--config", tmp_path / "mine.toml")
    assert refused.exit_code == 2 and reason in refused.stderr
    assert files_of(boot) == before


def test_a_full_card_and_another_folder_are_refused(card, tmp_path, monkeypatch):
    assert "not a Raspberry Pi's boot partition" in card(tmp_path).stderr
    usage = shutil.disk_usage(tmp_path)._replace(free=5_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    assert "has 5 MB free" in card(imager.trixie(tmp_path / "bootfs")).stderr
