"""Wires a table together. Nothing else knows which parts are real."""

from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from companion.chance import Chance
from companion.config.settings import Settings
from companion.config.wiring import wiring_of
from companion.daemon import Daemon
from companion.games import all_games
from companion.play.table import Table
from companion.shell.enrol import first_start_menu
from companion.shell.home import home_menu
from companion.shell.shell import Shell
from companion.storage.state import StateFolder
from companion.web.access import Access
from hardware.machine import Machine
from hardware.rig import Rig


def open_rig(settings: Settings, machine: Machine) -> Rig:
    if settings.link == "bridge":
        from firmware_bridge.host import open_bridge_rig

        return open_bridge_rig(wiring_of(settings), machine, settings.bridge.port or None)
    from hardware.direct import open_direct_rig

    return open_direct_rig(wiring_of(settings), machine)


def assemble(
    settings: Settings, machine: Machine, state_dir: Path, chance: Chance, ready_tags: Mapping[str, str] | None = None
) -> tuple[Daemon, Access]:
    """`ready_tags` count as enrolled where the state folder has none of that name."""
    with ExitStack() as held:
        store = StateFolder(state_dir)
        held.callback(store.close)
        if ready_tags:
            store.tags.value.uids = {**ready_tags, **store.tags.value.uids}
            store.tags.accept()
        rig = open_rig(settings, machine)
        held.callback(rig.close)
        table = Table(settings, all_games(), store, machine.clock, chance)
        share = table.preferences.share
        access = Access(machine.clock, settings.web.share if share is None else share)
        shell = Shell(table, partial(home_menu, access=access))
        if not table.sensing.book.uids and table.match is None:
            shell.open(first_start_menu(shell))
        daemon = Daemon(table, shell, rig)
        daemon.on_refresh.append(lambda: access.follow_game(table.match.record.key if table.match else None))
        daemon.refresh()
        held.pop_all()
    return daemon, access
