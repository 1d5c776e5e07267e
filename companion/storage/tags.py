"""Which tag is which. Kept apart from the games, so that a damaged database does not take them too."""

from pydantic import BaseModel


class TagBook(BaseModel):
    uids: dict[str, str] = {}
    """By the name of what carries the tag."""

    def name_of(self, uid: str) -> str | None:
        return next((name for name, known in self.uids.items() if known == uid), None)

    def enrol(self, name: str, uid: str) -> None:
        self.uids[name] = uid
