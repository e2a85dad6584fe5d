"""Take out of a drawing what a page has no use for: its title, and the advice to click."""

import re
from dataclasses import replace

from cardlib._engine.drawing.shapes import Drawing, Placed, Text

ADVICE = re.compile(  # a sentence
    r"(?:\A|(?<=[.?!]\s))(?:Click|Press|[^.?!]*,\sthen\spress)\s[^.?!]*[.?!]?"
)


def without_advice(drawing: Drawing) -> Drawing:
    """A widget's picture without its sentences that say what to click. Nothing else moves."""
    lines = [shape for shape in drawing.shapes if isinstance(shape, Text)]
    if lines == drawing.shapes:  # a paragraph
        whole = "\n".join(line.text for line in lines)
        kept = ADVICE.sub(lambda found: "\n" * found[0].count("\n"), whole).split("\n")
        if len(kept) == len(lines):
            shapes = (line._replace(text=text.strip()) for line, text in zip(lines, kept))
            return replace(drawing, shapes=list(shapes))
    return replace(
        drawing,
        shapes=[
            shape._replace(drawing=without_advice(shape.drawing))
            if isinstance(shape, Placed)
            else shape
            for shape in drawing.shapes
        ],
    )


def without_title(drawing: Drawing) -> Drawing:
    """The drawing without the bold words that stand alone at its top, if it has any."""
    parts = [shape for shape in drawing.shapes if isinstance(shape, Placed)]
    if not parts or parts != drawing.shapes:
        return drawing
    first, *rest = parts
    if not rest:  # a scaled or widened copy
        inner = without_title(first.drawing)
        saved = (first.drawing.height - inner.height) * first.scale
        return Drawing(drawing.width, drawing.height - saved, [first._replace(drawing=inner)])
    top = min(part.y for part in rest)
    bold = all(isinstance(shape, Text) and shape.bold for shape in first.drawing.shapes)
    if not bold or top < first.y + first.drawing.height * first.scale:
        return drawing
    width = max(part.x + part.drawing.width * part.scale for part in rest)
    return Drawing(width, drawing.height - top, [part._replace(y=part.y - top) for part in rest])
