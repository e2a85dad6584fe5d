"""Turn a notebook's cells into HTML that needs no script and no network."""

import ast
import re
from base64 import b64encode
from html import escape
from pathlib import Path

from nbformat import NotebookNode

from cardlib._publish.lessons import PACKAGE, has_tag
from cardlib._publish.markdown import listing
from cardlib._publish.markdown import plain as plain
from cardlib._publish.markdown import prose as prose
from cardlib.show.figures import CAPTION

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
PICTURES = "image/png", "image/jpeg", "image/gif", "image/svg+xml"


def shown(output: NotebookNode) -> str:
    """The richest form of an output that needs no kernel."""
    data = output.get("data", {})
    if "text/html" in data:
        return str(data["text/html"])
    for kind in (kind for kind in PICTURES if kind in data):
        known = output.metadata.get(kind, {})
        details = [f'{key}="{escape(str(known[key]))}"' for key in ("alt", "width") if key in known]
        content = b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind].strip()
        return f'<img {" ".join(details)} src="data:{kind};base64,{content}">'
    if text := data.get("text/markdown") or data.get("text/latex"):
        return prose(text)
    if output.output_type == "error":
        text = "\n".join(output.traceback) or f"{output.ename}: {output.evalue}"
        return f'<pre class="error">{escape(COLOUR_CODE.sub("", text))}</pre>'
    text = output.get("text") or data.get("text/plain", "")
    return f"<pre>{escape(COLOUR_CODE.sub('', text))}</pre>"


def result(output: NotebookNode) -> str:
    """An output, with its caption if it is a figure."""
    metadata = output.get("metadata", {})
    if CAPTION in metadata:  # its figure has it already
        return ""
    if not (label := metadata.get("cardlib")) or label.get("folded"):
        return f'<div class="output">{shown(output)}</div>'
    live = " <em>In the notebook you can play with this.</em>" if label["widget"] else ""
    picture = f'<div class="picture">{shown(output)}</div>'
    caption = f"<figcaption>{escape(label['caption'])}{live}</figcaption>"
    return f'<figure id="{escape(label["name"])}">{picture}{caption}</figure>'


def only_shows(cell: NotebookNode) -> bool:
    """Whether the cell does no more than name and show a figure or a listing."""
    shows = (
        "cardlib" in output.get("metadata", {}) or "text/markdown" in output.get("data", {})
        for output in cell.outputs
    )
    try:
        lines = map(ast.unparse, ast.parse(cell.source).body[:-1])
    except SyntaxError:  # one of IPython's commands
        return False
    return any(shows) and all(re.match("(caption|picture|widget) = ", line) for line in lines)


def cell_html(cell: NotebookNode, folder: Path = Path()) -> str:
    """One cell, with those of its outputs that a reader needs. Its notebook is in the folder."""
    if not cell.source.strip():
        return ""
    if cell.cell_type == "markdown":
        return prose(cell.source, cell.get("attachments"), folder)
    if cell.cell_type != "code":
        return listing(cell.source, "text")
    folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    code = "" if folded or only_shows(cell) else listing(cell.source)
    return code if has_tag(cell, "exercise") else code + "".join(map(result, cell.outputs))


def page(title: str, body: str, links: str = "") -> bytes:
    """A whole page in one file, with the links above and below."""
    style = (PACKAGE / "_publish" / "page.css").read_text(encoding="utf-8")
    nav = f"<nav>{links}</nav>" if links else ""
    return f"""<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>{style}</style>
</head>
<body>{nav}<main>
{body}
</main>{nav}</body>
</html>
""".encode()
