"""A contestant's program, in a scratch copy of its folders, so that it never touches their files.

Each file lies under the scratch folder at its own full path, so relative paths keep their meaning.
"""

import os
import re
import shutil
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from cardlib._engine.input.errors import InputError
from cardlib._engine.programs.process import OUTPUT_CAP, Outcome, decoded, run_once

MOST_ENTRIES, MOST_BYTES = 3000, 64 * 2**20  # copied, besides the files that the command names
DATA = (".in", ".out", ".ans", ".txt", ".dat")  # samples and old answers, which are left behind
UPWARDS = re.compile(r"(?<![\w./\\])\.\.[/\\][\w./\\-]+")  # a path such as ../bin/a.out


def head(file: Path, size: int = 2**20) -> bytes:
    """The start of a file, or nothing if it is not one that can be read."""
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as stream:
                return stream.read(size)
    return b""


def is_text(file: Path) -> bool:
    """Is it a script or data, and not compiled?"""
    start = head(file, 1024)
    return bool(start) and b"\0" not in start


def is_data(file: Path) -> bool:
    """A compiled `a.out` is not."""
    return file.suffix.lower() in DATA and b"\0" not in head(file, 1024)


def is_tool(folder: Path) -> bool:
    """Installed packages, which are too many to copy and may not work elsewhere."""
    return folder.name == "node_modules" or bool(head(folder / "pyvenv.cfg", 1))


def existing(word: str) -> Iterator[Path]:
    """The full path that a word names, if it names one."""
    with suppress(OSError, ValueError):  # it may be a whole program, and too long for a name
        if word and Path(word).exists():
            yield Path(os.path.normpath(Path.cwd() / word))  # `resolve` would follow links


def executable(word: str) -> Path:
    """The file that a command starts, as the learner's own folder sees it."""
    for path in existing(shutil.which(word) or shutil.which(f"{word}.exe") or ""):
        return path
    if not any(existing(word)):
        reason = "there is no such program"
    elif shutil.which(local := f".{os.sep}{word}"):
        reason = f"write {local}"
    else:
        reason = "it is not executable. Compile it, or name its interpreter, as in 'python sol.py'"
    raise InputError(f"cannot start {word!r}: {reason}")


class Copy:
    """The copy, and the command as it must be given there."""

    def __init__(self, command: Sequence[str], scratch: Path) -> None:
        self.scratch, self.home, self.whole = scratch, Path.cwd(), True
        program = executable(command[0])
        on_path = Path(command[0]).name == command[0] and program.parent != self.home
        # What is installed or compiled runs where it is. A script may look beside itself.
        words = [str(program), *command[1:]]
        scripts = {
            word: path
            for word in words[on_path:]
            for path in existing(word)
            if Path(word).is_absolute() and is_text(path) and not any(map(is_tool, path.parents))
        }
        self.command = [str(self.of(scripts[word])) if word in scripts else word for word in words]
        parts = [part for word in command[1:] for part in re.split(f"[={os.pathsep}]", word)]
        named = [*scripts.values(), *self.relative(parts)]
        self.sources = [*named, *([] if on_path else [program])]  # where its code may be
        texts = [*command[1:], *(head(path).decode("latin-1") for path in named if is_text(path))]
        further = self.relative([word for text in texts for word in UPWARDS.findall(text)])
        folders = [self.home, *(path.parent for path in named if path.is_file())]
        self.folders = [self.of(folder) for folder in dict.fromkeys(folders)]  # it may work in
        for folder in self.folders:
            folder.mkdir(parents=True, exist_ok=True)
        for file in [*named, *(path for path in further if not is_data(path))]:
            self.take(file)
        self.take_all([*folders, *filter(Path.is_dir, named + further)])

    def of(self, path: Path) -> Path:
        """Where a full path lies in the copy."""
        return self.scratch.joinpath(*path.parts[1:])

    def restore(self, text: str) -> str:
        """The text, naming the learner's files in place of their copies."""
        return text.replace(f"{self.scratch}{os.sep}", self.home.anchor)

    def relative(self, words: Sequence[str]) -> list[Path]:
        """What the relative paths among the words name."""
        paths = (path for word in words if not Path(word).anchor for path in existing(word))
        return [path for path in paths if not any(map(is_tool, [path, *path.parents]))]

    def take(self, file: Path) -> None:
        """Copy a file, if it is one and can be read."""
        with suppress(OSError):
            if file.is_file() and not self.of(file).exists():
                self.of(file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(file, self.of(file))

    def take_all(self, folders: Sequence[Path]) -> None:
        """Copy the folders, nearest files first, for as long as the limits allow."""
        waiting, seen, room = deque(folders), {self.scratch}, MOST_BYTES
        while waiting and len(seen) <= MOST_ENTRIES:
            if (path := waiting.popleft()) in seen:
                continue
            seen.add(path)
            with suppress(OSError):
                if path.is_file() and not is_data(path):
                    if (size := path.stat().st_size) <= room // 2:
                        room -= size
                        self.take(path)
                    else:
                        self.whole = False
                elif path not in folders and is_tool(path):
                    self.of(path).symlink_to(path, target_is_directory=True)  # where allowed
                elif path in folders or (path.is_dir() and not path.name.startswith(".")):
                    self.of(path).mkdir(parents=True, exist_ok=True)
                    waiting += sorted(path.iterdir(), key=Path.is_dir)
        self.whole &= not waiting


Files = tuple[str | None, str | None]  # the names of the input and of the output


class Program:
    """Gets each input both ways. Its answer is in its output file, unless that is empty."""

    def __init__(self, command: Sequence[str], files: Files, scratch: Path) -> None:
        self.command, self.files, self.copy = command, files, Copy(command, scratch)
        self.inputs, self.outputs = (
            [folder / name for folder in self.copy.folders if name] for name in files
        )
        self.before = {*self.listing(), *self.inputs, *self.outputs}

    def listing(self) -> list[Path]:
        return sorted(path for folder in self.copy.folders for path in folder.glob("*"))

    def made(self) -> list[str]:
        """The names of the files that it has written, other than its output."""
        return [path.name for path in self.listing() if path not in self.before]

    def overflows(self) -> bool:
        for file in self.outputs:
            with suppress(OSError):
                if file.stat().st_size > OUTPUT_CAP:
                    return True
        return False

    def run(self, text: str, seconds: float) -> Outcome:
        """Run it on one input, with nothing left of the last."""
        for file in self.inputs + self.outputs:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.unlink(missing_ok=True)
        for file in self.inputs:
            file.write_bytes(text.encode())
        outcome = run_once(self.copy.command, text, seconds, self.copy.folders[0], self.overflows)
        written = (decoded(head(file, OUTPUT_CAP)) for file in self.outputs)
        output = next(filter(str.strip, written), outcome.output)
        return outcome._replace(output=output, errors=self.copy.restore(outcome.errors))


@contextmanager
def set_up(command: Sequence[str], files: Files) -> Iterator[Program]:
    """The program in a scratch folder, which is removed afterwards."""
    with TemporaryDirectory(prefix="cardlib-", ignore_cleanup_errors=True) as scratch:
        yield Program(command, files, Path(scratch).resolve())
