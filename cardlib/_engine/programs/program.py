"""A contestant's program, which may use the standard streams, files, or one of each."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from cardlib._engine.programs.folder import Copy, head
from cardlib._engine.programs.process import OUTPUT_CAP, Outcome, decoded, run_once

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
        return replace(outcome, output=output, errors=self.copy.restore(outcome.errors))


@contextmanager
def set_up(command: Sequence[str], files: Files) -> Iterator[Program]:
    """The program in a scratch folder, which is removed afterwards."""
    with TemporaryDirectory(prefix="cardlib-", ignore_cleanup_errors=True) as scratch:
        yield Program(command, files, Path(scratch).resolve())
