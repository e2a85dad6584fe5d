"""Tell a clone's lessons from the work that somebody has done on them in `notebooks/`."""

import os
import shutil
import subprocess
from pathlib import Path

from nbformat import NotebookNode

from cardlib._engine.input.errors import InputError
from cardlib._publish import lessons
from cardlib._publish.versions import Edition, copy_of, likely_origin, version_of


def git(*words: str) -> bytes:
    """What git prints, which is nothing if it fails."""
    command = ["git", "--no-optional-locks", *words]
    return subprocess.run(command, cwd=lessons.FOLDER, capture_output=True).stdout


def committed(path: Path) -> bytes:
    """A lesson as it was last committed, which is nothing if it never was."""
    return git("show", f"HEAD:./{path.name}")


def changed_files() -> list[Path]:
    """The files of `notebooks/` that differ from the last commit. Outside a clone, none do."""
    root = lessons.FOLDER.parent
    if not ((root / ".git").exists() and shutil.which("git")):
        return []
    status = git("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", ".")
    return [root / entry[3:] for entry in os.fsdecode(status).split("\0") if entry]


def copy_with_work(path: Path, edition: Edition) -> NotebookNode:
    """A changed lesson, stamped with what it was before, so that its changes count as work."""
    try:
        work = copy_of(lessons.read(path), edition)
    except InputError as error:
        raise InputError(
            f"{error}. If 'git stash pop' left a conflict in it, "
            "'git checkout stash -- notebooks' brings your version back"
        ) from None
    if not (data := committed(path)):
        work.metadata.cardlib.origin = ""
        return work
    lesson = copy_of(lessons.parse(data, path), edition)
    work.metadata.cardlib.origin = likely_origin(work, path.name, lesson, unopened=False)
    return work if version_of(work).edited else lesson


def copy_own_files(changed: list[Path], folder: Path) -> list[str]:
    """Copy the files that are no lessons, if the folder lacks them, and return the news."""
    news = []
    for path in sorted(set(changed) - set(lessons.lessons())):
        name = path.relative_to(lessons.FOLDER)
        if path.is_file() and not path.is_relative_to(folder) and not (folder / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, folder / name)
            news.append(f"Copied your file notebooks/{name.as_posix()}.")
    return news


def advice() -> str:
    """How to have a clean clone again."""
    return (
        f"Changes in {lessons.FOLDER} can block 'git pull' and fail 'make test'.\n"
        "To put them away, run this in the clone: git stash push --include-untracked notebooks"
    )
