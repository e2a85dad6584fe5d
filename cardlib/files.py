"""Write a file whole, or not at all."""

import os
from pathlib import Path

__all__: list[str] = []


def write_whole(path: Path, data: bytes) -> None:
    """Replace the file in one step, so that an interruption leaves the old one as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
