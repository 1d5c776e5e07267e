"""The one kind of error that is shown to people."""


class Problem(Exception):
    """Something a person can mend: what happened and why, then what to do."""

    def __init__(self, what: str, mend: str) -> None:
        super().__init__(f"{what} {mend}")
        self.what = what
        self.mend = mend


class DeviceAbsent(Problem):
    """A device that cannot be opened now but may yet appear, as buses do late in a boot."""


class AlreadyRunning(Problem):
    def __init__(self, held: str) -> None:
        super().__init__(
            f"Another copy of Sobremesa is already running and has {held}.",
            "Stop it first. If it is the service: `sudo systemctl stop sobremesa`, then your command as "
            "`sudo -u sobremesa sobremesa ...`, then `sudo systemctl start sobremesa`.",
        )
