"""Put the site together in a folder."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from cardlib._engine.files import make_writable, remove_ours, write_ours
from cardlib._engine.input.errors import notices
from cardlib._publish.preparing import prepared
from cardlib._publish.site.lite import build_lite, check_tools
from cardlib._publish.site.pages import LIVE, READ, site_pages


def build_site(paths: Sequence[Path], out: Path, pyodide: Path | None = None) -> Path:
    """Write the site of these notebooks in place of any earlier one. Return its front page."""
    check_tools(pyodide)
    make_writable(out)
    course, _ = prepared(paths)
    title, pages = site_pages(course)

    def write(name: str | Path, data: bytes) -> Path:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        return write_ours(out / name, data)

    with TemporaryDirectory() as scratch:
        built = build_lite(course, title, pyodide, Path(scratch))
        files = filter(Path.is_file, sorted(built.rglob("*")))
        written = [write(LIVE / path.relative_to(built), path.read_bytes()) for path in files]
    written += [write(name, data) for name, data in pages.items()]
    with notices():  # a new JupyterLite leaves hundreds
        remove_ours({*(out / READ).glob("*"), *(out / LIVE).rglob("*")} - set(written))
    return written[-1]
