"""Hand out notebooks without ever overwriting somebody's work."""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from cardlib.files import write_whole

__all__: list[str] = []

RECORD = ".cardlib.json"  # the digest of each file as we wrote it


def recorded(folder: Path) -> dict[str, str]:
    """The folder's record. Without one, whatever is there counts as somebody's work."""
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def hand_out(files: Mapping[str, bytes], folder: Path) -> list[Path]:
    """Write each file that is missing, or is as we left it. Return those that were kept instead."""
    folder.mkdir(parents=True, exist_ok=True)
    record, kept = recorded(folder), []
    for name, data in files.items():
        path, digest = folder / name, sha256(data).hexdigest()
        found = sha256(path.read_bytes()).hexdigest() if path.exists() else None
        if found not in (None, digest, record.get(name)):
            kept.append(path)
            continue
        if found != digest:
            write_whole(path, data)
        record[name] = digest
    write_whole(folder / RECORD, json.dumps(record, indent=1).encode())
    return kept


def report(kept: list[Path]) -> None:
    """Say which files were left alone."""
    for path in kept:
        print(f"Kept {path}, which has changes. Move it away to get a fresh copy.", flush=True)
