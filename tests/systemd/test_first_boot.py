"""A prepared card's boots, in a scratch root. `make vm` has them under the real cloud-init and systemd."""

import subprocess
import sys

import pytest

from tests.systemd import imager
from tests.systemd.scratch_pi import SYSTEMD, ScratchPi, small_bundle

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux"),
]


class CardPi(ScratchPi):
    def __init__(self, folder, sobremesa):
        super().__init__(folder)
        self.boot = imager.unconfigured_bookworm(self.boot_config.parent)
        self.bundle = self.boot / "sobremesa/sobremesa.tar"
        self.still_looking = self.prefix / "found/still-looking"
        self._sobremesa = sobremesa

    def prepare(self, *options):
        bundle = small_bundle(self.notes / "bundle.tar")
        assert self._sobremesa("card", self.boot, "--bundle", bundle, *options).exit_code == 0

    def switch_on(self, status=0, **variables):
        """Returns the report."""
        self.run([sys.executable, "-I", self.boot / "sobremesa/first_boot.py"], status, **variables)
        return (self.boot / "sobremesa-report.txt").read_text("utf-8-sig")


@pytest.fixture
def pi(tmp_path, sobremesa):
    pi = CardPi(tmp_path, sobremesa)
    pi.prepare()
    return pi


def test_the_first_boot_installs_finds_the_parts_and_reports(pi):
    report = pi.switch_on(ATTACHED="an RC522")
    name, password = pi.config.with_name("hotspot.txt").read_text().split()
    assert "is installed" in report and "Found an RC522" in report and name in report and password in report
    assert pi.running_version() == "1" and not (pi.bundle.exists() or pi.still_looking.exists())
    profile = pi.root / "etc/NetworkManager/system-connections/sobremesa-hotspot.nmconnection"
    assert "autoconnect=false" in profile.read_text()
    assert "systemctl enable sobremesa-hotspot.service" in pi.calls() and "systemctl reboot" not in pi.calls()


def test_our_own_firstrun_arms_the_unit_and_restores_the_command_line(pi):
    pi.unit.parent.mkdir(parents=True)
    script = (pi.boot / "firstrun.sh").read_text().replace("/boot/firmware", f"'{pi.boot}'")
    pi.run(["sh", "-c", script])
    assert "systemctl enable sobremesa-card.service" in pi.calls()
    assert pi.unit.with_name("sobremesa-card.service").exists() and not (pi.boot / "firstrun.sh").exists()
    assert (pi.boot / "cmdline.txt").read_text().endswith(" rootwait\n")


@pytest.mark.parametrize(
    "moment",
    ["wheels.txt", "hatchling", "init --detect", "chown .*config", "systemctl start", "nmcli", "^sync $"],
)
def test_after_a_power_cut_at_any_step_the_next_boot_finishes(pi, moment):
    pi.switch_on(status=-9, CUT_ON=moment, ATTACHED="an RC522")
    if pi.bundle.exists():
        assert "had not finished" in (pi.boot / "sobremesa-report.txt").read_text("utf-8-sig")
        pi.switch_on(ATTACHED="an RC522")
    assert "is installed" in (pi.boot / "sobremesa-report.txt").read_text("utf-8-sig")
    assert pi.running_version() == "1" and "an RC522" in pi.config.read_text()
    assert len(list((pi.prefix / "releases").iterdir())) == 1 and not pi.still_looking.exists()


def test_a_damaged_bundle_and_a_failure_are_reported_in_the_language(pi):
    pi.prepare("--language", "es")
    report = pi.switch_on(status=1, FAIL_ON="wheels.txt")
    assert "no terminó" in report and "pip could not install" in report and pi.bundle.exists()
    pi.bundle.write_bytes(pi.bundle.read_bytes()[:-512])
    assert "está dañada" in pi.switch_on(status=1)


def test_a_missing_part_is_looked_for_at_each_boot_until_the_config_is_edited(pi):
    assert "looks again" in pi.switch_on()
    assert "looks again" not in pi.switch_on(ATTACHED="a Pico")
    assert "a Pico" in pi.config.read_text() and pi.running_version() == "1" and not pi.still_looking.exists()

    pi.prepare()
    pi.switch_on(version="2")  # an upgrade, while a wire is loose
    assert "a Pico" in pi.config.read_text() and pi.running_version() == "2"

    pi.config.write_text(edited := pi.config.read_text().replace("a Pico", "mine"))
    pi.prepare()
    pi.switch_on(ATTACHED="an RC522")
    assert pi.config.read_text() == edited


def test_a_voice_that_needs_a_network_waits_for_one_and_leaves_the_table_playing(pi):
    no_network = {"LACKS": "espeak-ng", "FAIL_ON": "apt-get.*espeak", "ATTACHED": "an RC522"}
    pi.prepare("--voice")
    report = pi.switch_on(**no_network)
    assert "is installed" in report and "at each boot: voice." in report and "an RC522" in report
    pi.switch_on(**no_network)
    assert not any(call.startswith(("systemctl stop", "python -m pip")) for call in pi.calls())
    assert "at each boot" not in pi.switch_on() and "enabled = true" in pi.config.read_text()
    pi.prepare()
    pi.switch_on(ATTACHED="a Pico")
    assert "a Pico" in pi.config.read_text() and "enabled = true" in pi.config.read_text()


@pytest.mark.parametrize("choice", ["--hotspot", "--no-hotspot"])
def test_an_upgrade_keeps_the_owners_choice_of_hotspot(pi, choice):
    pi.switch_on(ATTACHED="an RC522")
    pi.install("--only-extras", choice)
    pi.prepare()
    assert ("Password" in pi.switch_on(ATTACHED="an RC522")) == (choice == "--hotspot")
    assert not pi.unit.with_name("sobremesa-hotspot.service").exists()


def test_a_config_on_the_card_is_taken_and_then_removed_from_it(pi, tmp_path):
    pi.switch_on(ATTACHED="an RC522")
    mine = 'kit = "grid"\nlink = "bridge"\n'
    (tmp_path / "mine.toml").write_text(mine)
    pi.prepare("--config", tmp_path / "mine.toml")
    assert "Found" not in pi.switch_on()
    assert pi.config.read_text() == mine and not (pi.boot / "sobremesa/config.toml").exists()
    assert "an RC522" in pi.config.with_name("config.toml.before").read_text()


_NETWORK = """\
ticks=0
sleep() { ((ticks += $1, ticks <= 900)); }
iw() { echo -n "$GUESTS"; }
nmcli() {
    case $* in
    *" device") if [[ -e $UP ]]; then echo wifi:connected:sobremesa-hotspot
        elif ((ticks >= CONNECTS_AT)); then echo wifi:connected:Casa
        else echo wifi:disconnected:; echo "loopback:connected (externally):lo"; fi ;;
    *" connection") echo 802-11-wireless:sobremesa-hotspot; echo "$KNOWN" ;;
    "connection up"*) touch "$UP"; echo "@ up $ticks" ;;
    "connection down"*) rm "$UP"; echo "@ down $ticks" ;;
    esac
}
source "$0"
"""


@pytest.mark.parametrize(
    ("known", "connects_at", "guests", "happenings"),
    [
        ("802-11-wireless:Casa", 45, "", []),
        ("802-3-ethernet:Wired", 9999, "", ["up 15"]),
        ("802-11-wireless:Casa", 9999, "Station 02:00", ["up 60"]),
        ("802-11-wireless:Casa", 120, "", ["up 60", "down 660"]),
        ("802-11-wireless:Casa", 9999, "", ["up 60", "down 660", "up 720"]),
    ],
)
def test_the_hotspot_is_raised_only_while_no_network_connects(
    tmp_path, known, connects_at, guests, happenings
):
    variables = {
        "KNOWN": known,
        "CONNECTS_AT": str(connects_at),
        "GUESTS": guests,
        "UP": str(tmp_path / "up"),
    }
    command = ["bash", "-c", _NETWORK, SYSTEMD / "fallback-hotspot.sh"]
    said = subprocess.run(command, env=variables | {"PATH": "/usr/bin:/bin"}, capture_output=True, text=True)
    assert [line[2:] for line in said.stdout.splitlines() if line.startswith("@")] == happenings, said
