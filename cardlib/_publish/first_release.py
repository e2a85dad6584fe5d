"""Recognise the pages and figures of the first release, which kept no record of them."""

import re
from html import unescape
from pathlib import Path

from cardlib._engine.files import LEDGER, claim, digest, read_record

STYLE = "3746ad7ca0a3afbc6f5cd431f5285e5ae03fd357ceb756a8a5b1faf29fdb79ad"  # the digest of its CSS
FIGURE = re.compile(r'<figure id="([a-z0-9-]+)"><img [^>]*alt="([^"]*)">.*?</b> \(([^)]*)\)')
SLACK = 5  # seconds, within which one run wrote its pages


def wrote(page: Path) -> bool:
    """Whether this is one of its pages, and is not yet in the folder's ledger."""
    if not page.is_file() or page.name in read_record(page.with_name(LEDGER)):
        return False
    style = re.search(rb"<style>(.*?)</style>", page.read_bytes(), re.S)
    return bool(style and digest(style[1]) == STYLE)


def claim_unless_later(paths: list[Path], written: float) -> None:
    """Claim the files, but for any that somebody has saved since that time."""
    for path in paths:
        if path.stat().st_mtime <= written + SLACK:
            claim(path)


def claim_editions(out: Path) -> None:
    """Claim the pages that its `export` left in a folder."""
    pages = list(filter(wrote, [out / "answers.html", *out.glob("reading/*.html")]))
    if pages and not (out / "reading" / LEDGER).exists():
        claim_unless_later(pages, min(page.stat().st_mtime for page in pages))


def claim_figures(out: Path) -> list[tuple[str, str, str, list[Path]]]:
    """Claim what its `figures` left. Return the name, caption, lesson and files of each figure."""
    if not wrote(index := out / "index.html"):
        return []
    text, figures = index.read_text(encoding="utf-8", errors="replace"), []
    for name, caption, lesson in FIGURE.findall(text):
        files = [path for path in out.glob(f"{name}.*") if f'href="{path.name}"' in text]
        claim_unless_later(files, index.stat().st_mtime)
        figures.append((name, unescape(caption), unescape(lesson), files))
    claim(index)
    return figures
