"""The site's front page, and its reading edition with links to the live lessons."""

from html import escape
from pathlib import Path
from urllib.parse import quote

from bs4 import BeautifulSoup

from cardlib._publish.editions import page_name, reading_edition, title
from cardlib._publish.lessons import figure_outputs
from cardlib._publish.markup import page, result
from cardlib._publish.preparing import Course

READ, LIVE = "read", "live"  # the site's two folders
PICTURE = "start-one-idea"
STYLE = Path(__file__).with_name("site.css")
HOW = """<h2>Before you begin</h2>
<ul>
<li><b>Run</b> opens a lesson with Python inside your browser. There is nothing to install, and no
account. Choose <i>Run ▸ Run All Cells</i>, and give Python a moment to load.</li>
<li><b>Your work lives in this browser</b>, on this device, and is saved as you type. Clearing the
browser's data deletes it, and so does closing a private window. To keep it or hand it in, press
<i>Download my work</i> above the lesson.</li>
<li><b>Read</b> opens a plain page, for a phone or for paper.</li>
<li>A browser cannot start other programs, so it has no terminal. To check a program in C++ or Java,
install cardlib on a computer.</li>
</ul>"""


def button(address: str, text: str, kind: str = "") -> str:
    """A link that looks like a button."""
    return f'<a class="button {kind}" href="{address}">{text}</a>'


def live_address(path: Path) -> str:
    """Where a notebook opens in JupyterLite, from the top of the site.

    Each has its own set of tabs, since every tab left open would start a Python of its own.
    """
    return f"{LIVE}/lab/index.html?path={quote(path.name)}&amp;workspace={quote(path.stem)}"


def route(first_page: bytes) -> dict[str, list[str]]:
    """What a table on the first page says of the other pages: a label, and a line about each."""
    said = {}
    for link in BeautifulSoup(first_page, "html.parser").select("td:first-child > a"):
        cells = link.parent.find_next_siblings("td") if link.parent else []
        if len(cells) == 2:
            said[str(link["href"])] = [escape(cell.get_text()) for cell in cells]
    return said


def front_page(course: Course, pages: dict[str, bytes]) -> tuple[str, str]:
    """Its title and its body: where to begin, and the route."""
    contents, first = BeautifulSoup(pages["index.html"], "html.parser"), next(iter(course))
    heading, motto = contents.select("h1")[0], "".join(map(str, contents.select(".motto")))
    pictures = (o for o in figure_outputs(course[first]) if o.metadata.cardlib.name == PICTURE)
    said, steps = route(pages[page_name(first)]), ""
    for path, notebook in course.items():
        label, about = said.get(address := quote(page_name(path)), ["", ""])
        steps += (
            f'<li class="{label * (label == "core")}"><div><b>{escape(title(notebook, path.stem))}'
            f"</b> <small>{label}</small><p>{about}</p></div>"
            f"{button(live_address(path), 'Run', 'run')}{button(f'{READ}/{address}', 'Read')}</li>"
        )
    core = any(label == "core" for label, _ in said.values())
    advice = "<p>After the first lesson, take those marked <b>core</b>, in order.</p>" * core
    begin = button(live_address(first), "Begin the first lesson", "run")
    return heading.get_text(), (
        f"{heading}{motto}<p>{begin} {button(f'{READ}/index.html', 'Read the course')}</p>"
        f'{"".join(map(result, pictures))}<h2>The route</h2>{advice}<ol class="route">{steps}</ol>'
        f"{HOW}"
    )


def topped(html: bytes, links: str = "") -> bytes:
    """A page with the site's style, and these links above its text."""
    style = f"<style>{STYLE.read_text(encoding='utf-8')}</style></head>"
    top = f'<main><p class="ways">{links}</p>' if links else "<main>"
    return html.replace(b"</head>", style.encode(), 1).replace(b"<main>", top.encode(), 1)


def site_pages(course: Course) -> tuple[str, dict[str, bytes]]:
    """The site's title, and its pages by their paths."""
    reading, home = dict(reading_edition(course)), button("../index.html", "Front page")
    run = {page_name(p): button(f"../{live_address(p)}", "Run this lesson", "run") for p in course}
    pages = {f"{READ}/{n}": topped(html, run.get(n, "") + home) for n, html in reading.items()}
    name, body = front_page(course, reading)
    return name, pages | {"index.html": topped(page(name, body))}
