"""Take out of a lesson what makes sense only where its code runs."""

import re
from copy import deepcopy

from nbformat import NotebookNode

from cardlib._publish.answers import REASON
from cardlib._publish.lessons import figure_outputs, has_tag

LIVE = "live"  # the tag of such a cell, and the class of such a <span>
MARKED = re.compile(rf'<span class="{LIVE}">.*?</span> ?', re.S)
SENTENCE = re.compile(r"(?<=[.?!]) +(?=[A-Z(*\[])")
COMMAND = re.compile(
    r"\b[Cc]lick\b(?!.*\]\()|\b[Pp]ress( of)? (\*|■|Enter|Shift)|\*Run (▸|All)|^Then choose "
    r"|\b[Rr]un (the|this|all the) cells?\b|^\[Go back to the top\]|^Replace the `\.\.\.`"
)
SEQUEL = re.compile(r"(Then|That starts|If the page jumps|Start again)\b")
PROGRESS = re.compile(r"\A\w+\.progress\(\)\Z|^## Your progress$", re.M)


def without_commands(line: str) -> str:
    """A line of Markdown, less each sentence that works the notebook, and the rest of its steps."""
    bullet = re.match(r"\s*([-*>] |[0-9]+\. )?", line)
    assert bullet
    kept, dropped = [], False
    for sentence in SENTENCE.split(line[bullet.end() :]):
        dropped = bool(COMMAND.search(sentence) or (dropped and SEQUEL.match(sentence)))
        kept += [] if dropped else [sentence]
    return bullet[0] + " ".join(kept) if kept else ""


def on_paper(notebook: NotebookNode) -> NotebookNode:
    """A copy for readers. Only a notebook with a widget in it is searched for commands."""
    copy = deepcopy(notebook)
    has_widgets = any(output.metadata.cardlib.widget for output in figure_outputs(copy))
    for cell in copy.cells:
        cell.source = "" if has_tag(cell, LIVE) else PROGRESS.sub("", cell.source)
        if cell.source == REASON:
            cell.source = '<p class="reason">Your reason, in words:</p>'
        elif cell.cell_type == "markdown":
            parts = MARKED.sub("", cell.source).split("```")  # the odd parts are code
            for i in range(0, len(parts) if has_widgets else 0, 2):
                parts[i] = "\n".join(map(without_commands, parts[i].split("\n")))
            cell.source = "```".join(parts)
    return copy
