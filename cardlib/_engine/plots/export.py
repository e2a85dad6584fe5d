"""A picture as files for a page: with or without its title, at a stated width, in grey."""

import re
from copy import deepcopy
from io import BytesIO

from matplotlib.artist import getp
from matplotlib.figure import Figure
from PIL import Image
from pypdf import PdfWriter

from cardlib._engine.drawing.shapes import Drawing, Placed, Text
from cardlib._engine.input.errors import notice
from cardlib._engine.plots.fonts import labels
from cardlib._engine.plots.greyscale import turn_grey
from cardlib._engine.plots.render import as_figure, file_bytes

LEGIBLE = 5  # points
PRINT_DPI = 300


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


def page_of(picture: Drawing | Figure, title: bool) -> Figure:
    """The picture as a matplotlib figure that is ours to change. Panels keep their own titles."""
    if isinstance(picture, Drawing):
        return as_figure(picture if title else without_title(picture))
    # The copy shares the units of the axes: Python 3.14 cannot copy those of named categories.
    units = [getp(axis, "units") for ax in picture.axes for axis in (ax.xaxis, ax.yaxis)]
    page = deepcopy(picture, {id(unit): unit for unit in units})
    if page.canvas.manager:  # pyplot has adopted the copy, and would show it
        from matplotlib import pyplot

        pyplot.close(page)
    if not title:
        places = [(ax, side) for ax in page.axes for side in ("left", "center", "right")]
        titled = [(ax, side) for ax, side in places if ax.get_title(side)]  # type: ignore[arg-type]
        if page.get_suptitle():
            page.suptitle("").set_visible(False)
        if len(titled) == 1:
            titled[0][0].set_title("", loc=titled[0][1])  # type: ignore[arg-type]
    return page


def scaled_png(page: Figure, scale: float) -> bytes:
    """The figure in a printer's dots, marked with their size."""
    file = BytesIO()
    with Image.open(BytesIO(file_bytes(page, "png", PRINT_DPI * scale))) as image:
        image.save(file, "png", dpi=(PRINT_DPI, PRINT_DPI))
    return file.getvalue()


def scaled_svg(svg: bytes, scale: float) -> bytes:
    """The same picture at another size. Its viewBox stays."""
    size = rb'(?:(?<= width=")|(?<= height="))[0-9.]+(?=pt")'
    return re.sub(size, lambda points: b"%.6g" % (float(points[0]) * scale), svg, count=2)


def scaled_pdf(pdf: bytes, scale: float) -> bytes:
    """The same page at another size."""
    writer, file = PdfWriter(clone_from=BytesIO(pdf)), BytesIO()
    writer.pages[0].scale_by(scale)
    writer.write(file)
    return file.getvalue()


def files_of(page: Figure, points: float | None, grey: bool) -> dict[str, bytes]:
    """The files of a page by their endings, so many points wide if that is given."""
    if grey:
        turn_grey(page)
    scale = points / 72 / page.get_figwidth() if points else 1
    files = {kind: file_bytes(page, kind) for kind in ("svg", "pdf")}
    files["png"] = scaled_png(page, scale) if points else file_bytes(page, "png")
    if points:
        files |= {"svg": scaled_svg(files["svg"], scale), "pdf": scaled_pdf(files["pdf"], scale)}
        sizes = (text.get_fontproperties().get_size_in_points() * scale for text in labels(page))
        if (smallest := min(sizes, default=LEGIBLE)) < LEGIBLE:
            notice(f"At this width the smallest text is {smallest:.1f} pt: too small to read.")
    return files
