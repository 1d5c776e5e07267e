"""The `card` command."""

from pathlib import Path

import click

from companion.base.errors import Problem
from companion.base.locale import system_language
from companion.base.text import LANGUAGES, _
from companion.base.userfiles import decode, parse_toml, read_bytes
from companion.config.loading import load_settings
from companion.terminal.shared import PATH
from companion.terminal.speaking import echo
from companion.tools.card.partition import boot_partition
from companion.tools.card.preparing import REPORT, Wishes, prepare


@click.command("card")
@click.argument("boot", type=PATH, required=False)
@click.option(
    "--bundle", type=PATH, default="dist/sobremesa.tar", metavar="FILE", help="If not dist/sobremesa.tar."
)
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    help="The table's first language, if not this computer's.",
)
@click.option(
    "--config", type=PATH, metavar="FILE", help="Give the table this config, and look for no parts."
)
@click.option("--voice", is_flag=True, help="Speak through a loudspeaker. The Pi needs a network once.")
@click.option("--kiosk", is_flag=True, help="Show the projector page on HDMI. The Pi needs a network once.")
def command(
    boot: Path | None, bundle: Path, language: str | None, config: Path | None, voice: bool, kiosk: bool
) -> None:
    """Prepare a card that Raspberry Pi Imager has written, so that its first boot installs the table."""
    partition = boot_partition(boot)
    if config:
        _require_playable(config)
    options = [option for option, is_wanted in (("--voice", voice), ("--kiosk", kiosk)) if is_wanted]
    # However Notepad saved it, the Pi's own scripts get UTF-8.
    content = decode(read_bytes(config), str(config)).encode() if config else None
    wishes = Wishes(language or system_language(), content, tuple(options))
    prepare(partition, bundle, wishes)
    echo(
        _(
            "The card at {path} is ready. Eject it, put it in the Pi, and switch on.\n"
            "Installing takes some minutes, and the little display stays dark until it is done.\n"
            "If it never lights, put the card back in this computer and read {report}.",
            path=partition,
            report=REPORT,
        )
    )


def _require_playable(config: Path) -> None:
    """A mistake is better met here than on a Pi that has no screen."""
    settings = load_settings(config)
    has_buttons = settings.buttons.enabled and settings.link != "none"
    if not has_buttons and not (settings.web.enabled and settings.web.share):
        raise Problem(
            _("With {path} the table would have no buttons, and no phone could reach it.", path=config),
            _("Under [web], set enabled = true and share = true."),
        )
    if "kit" not in parse_toml(read_bytes(config), str(config)):
        raise Problem(
            _(
                "{path} does not say which kit the table is, and would replace all that the Pi finds.",
                path=config,
            ),
            _("Give the whole config. `sobremesa init --kit tap --config FILE` writes one to edit."),
        )
