"""Hand out notebooks without ever overwriting somebody's work."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from nbformat import NotebookNode

from cardlib._engine.files import digest, read_record, write_record, write_whole
from cardlib._engine.input.errors import InputError
from cardlib._publish.lessons import lessons, read, to_bytes
from cardlib._publish.versions import (
    RELEASED,
    Edition,
    Version,
    edition_of,
    likely_origin,
    stamp_of,
    version_of,
)

# What a folder remembers. Without it, the notebooks themselves tell nearly as much.
#   "edition"       "full" or "student"
#   "NAME"          the digest of the file's bytes, as we wrote them
#   "NAME origin"   of a file with no stamp, as we first found it: a later release might not know
#   "NAME offered"  a version that was handed out once, and is not to be pressed on anybody again
RECORD = ".cardlib.json"
UNREADABLE = Version("unreadable", "")


def holds_copies(folder: Path) -> bool:
    """Whether lessons were handed out, or brought, to this folder."""
    return any((folder / name).exists() for name in [RECORD, *(path.name for path in lessons())])


def edition_in(folder: Path) -> Edition:
    """The edition that a folder was handed out as: by its record, or by most of its notebooks."""
    record = read_record(folder / RECORD)
    if "edition" in record:
        return "student" if record["edition"] == "student" else "full"
    if any(written in RELEASED["student files"] for written in record.values()):
        return "student"
    votes: Counter[str | None] = Counter()
    for path in folder.glob("*.ipynb"):
        with suppress(InputError):
            votes[edition_of(read(path))] += 1
    return "student" if votes["student"] >= max(votes["full"], 1) else "full"


class Copies:
    """The copies of one lesson in a folder: the first, and any that were put beside it."""

    def __init__(self, path: Path, lesson: NotebookNode, record: dict[str, str]) -> None:
        self.path, self.lesson, self.record = path, lesson, record
        self.latest = version_of(lesson)

    def unopened(self, path: Path) -> bool:
        """Whether the file's bytes are as we wrote them."""
        return self.record.get(path.name) == digest(path.read_bytes())

    def version(self, path: Path) -> Version:
        """The version of one of the copies."""
        try:
            notebook = read(path)
        except InputError:
            return UNREADABLE
        if stamp_of(notebook):
            return version_of(notebook)
        guess = likely_origin(notebook, self.path.name, self.lesson, self.unopened(path))
        return version_of(notebook, self.record.setdefault(f"{path.name} origin", guess))

    def write(self, path: Path) -> None:
        """Write the latest version, which may be work that was done in a clone."""
        write_whole(path, data := to_bytes(self.lesson))
        self.record[path.name] = "" if self.latest.edited else digest(data)
        self.record.pop(f"{path.name} origin", None)
        if self.latest.edited or path != self.path:
            self.record[f"{self.path.name} offered"] = self.latest.now

    def offered(self) -> bool:
        """Whether the folder has had the latest version, under any name."""
        relatives = self.path.parent.glob(f"{self.path.stem}*.ipynb")
        return self.record.get(f"{self.path.name} offered") == self.latest.now or any(
            self.latest.now in self.version(path) for path in relatives
        )

    def place_beside(self) -> Path:
        """The first of NAME_new, NAME_new2 and so on that holds no work."""
        paths = (self.path.with_stem(f"{self.path.stem}_new{n if n > 1 else ''}") for n in count(1))
        return next(path for path in paths if not path.exists() or not self.version(path).edited)

    def update(self) -> str | None:
        """See that the folder has the latest version. If that is news, return a line about it."""
        place, name = self.path, self.path.name
        if not place.exists():
            news = f"Added {name}."
        else:
            found = self.version(place)
            if found.now == self.latest.now:
                differs = place.read_bytes() != to_bytes(self.lesson)  # in outputs or slides
                if differs and self.unopened(place) and not self.latest.edited:
                    self.write(place)
                return None
            if not found.edited:
                news = f"Updated {name}."
            elif self.offered():
                return None
            else:
                place = self.place_beside()
                why = "is not a valid notebook" if found == UNREADABLE else "has your work"
                news = f"Kept {name}, which {why}. The newer version is beside it: {place.name}"
        self.write(place)
        if self.latest.edited:
            return f"Copied your work on notebooks/{name} to {place.name}."
        return news


def hand_out(course: Mapping[str, NotebookNode], folder: Path, edition: Edition) -> list[str]:
    """Bring a folder up to date with these stamped lessons, and return the news."""
    fresh = not holds_copies(folder)
    folder.mkdir(parents=True, exist_ok=True)
    record = read_record(folder / RECORD) | {"edition": edition}
    news = [Copies(folder / name, lesson, record).update() for name, lesson in course.items()]
    write_record(folder / RECORD, record)
    return [line for line in news if line and not (fresh and line.startswith("Added"))]
