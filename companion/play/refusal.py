class Refusal(Exception):
    """The rules' answer to an action that they do not allow. The game puts the code into words."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code
