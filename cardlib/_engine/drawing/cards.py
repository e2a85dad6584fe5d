"""Playing cards and number cards, alone and in rows."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from cardlib._engine.drawing import style
from cardlib._engine.drawing.shapes import Drawing, beside, number, stack, text_width
from cardlib._engine.rows import GAP, Face, Row, spaced
from cardlib.cards import DECK, RANKS

CARD_WIDTH, CARD_HEIGHT = 54, 76
SPACE, GAP_WIDTH = 5, 30
CORNER = 30  # what must show of a card that lies under the next
MOST_DRAWN = 70  # faces in a row: the whole deck, and the gaps between its plays

PIPS = {  # outlines in a square of side 100, so that no font can turn them into emoji
    "H": "M50 96C28 68 3 52 3 29C3 2 42 -4 50 26C58 -4 97 2 97 29C97 52 72 68 50 96Z",
    "D": "M50 0C61 19 74 35 90 50C74 65 61 81 50 100C39 81 26 65 10 50C26 35 39 19 50 0Z",
    "S": "M50 0C68 26 95 38 95 60C95 82 63 88 54 69C55 84 59 93 68 100L32 100"
    "C41 93 45 84 46 69C37 88 5 82 5 60C5 38 32 26 50 0Z",
    "C": "M50 0C72 0 79 26 62 43C104 18 112 84 72 82C63 81 57 75 54 67C55 84 59 93 68 100L32 100"
    "C41 93 45 84 46 67C43 75 37 81 28 82C-12 84 -4 18 38 43C21 26 28 0 50 0Z",
    "joker": "M50 2L62 37L99 37L69 60L80 96L50 74L20 96L31 60L1 37L38 37Z",
}
MARKS = {  # the fill, the edge and its weight
    None: (style.PAPER, style.GREY, 1.2),
    "picked": (style.PALE_ORANGE, style.INK, 3.2),
    "good": (style.PALE_GREEN, style.GREEN, 3.2),
    "faded": (style.PALE_GREY, style.LIGHT, 1.2),
}
FADED_INK = "#98a0aa"


def pip(suit: str, colour: str) -> Drawing:
    """A suit's symbol, 100 pixels across."""
    return Drawing(100, 100).path(PIPS[suit], fill=colour)


def is_word(face: Face) -> bool:
    """Is this no card at all, but something written in a card's place?"""
    return isinstance(face, str) and face not in (*DECK, *RANKS, "B", "R")


def card(
    face: Face, mark: str | None = None, width: float = CARD_WIDTH, covered: bool = False
) -> Drawing:
    """A card such as 'QH', 'B' or 7. Its mark may be 'picked', 'good' or 'faded'."""
    if is_word(face):
        return Drawing(width, 22).text(width / 2, 11, face, 17, anchor="middle", bold=True)
    fill, edge, weight = MARKS[mark]
    drawing = Drawing(width, CARD_HEIGHT)
    drawing.box(0, 0, width, CARD_HEIGHT, 6, fill=fill, stroke=edge, weight=weight)
    ink = FADED_INK if mark == "faded" else style.INK
    if not isinstance(face, str):
        text = number(face)
        size = min(28, (width - 10) / text_width(text, 1, bold=True))
        drawing.box(5, 5, width - 10, CARD_HEIGHT - 10, 3, stroke=style.LIGHT, weight=1)
        return drawing.text(width / 2, CARD_HEIGHT / 2, text, size, ink, "middle", bold=True)
    rank, suit = face[0], "joker" if face in ("B", "R") else face[1:] or "S"
    if mark != "faded" and (suit in ("H", "D") or face == "R"):
        ink = style.RED
    drawing.text(16, 16, rank.replace("T", "10"), 19 if rank == "T" else 24, ink, "middle", True)
    drawing.place(pip(suit, ink), 9, 31, 0.14)
    if covered:  # the next card hides all but the corner
        return drawing
    if suit == "joker":
        return drawing.text(width / 2, 61, "joker", 15, ink, "middle", bold=True)
    return drawing.place(pip(suit, ink), width - 31, CARD_HEIGHT - 33, 0.27)


def with_suits(faces: Sequence[Face]) -> list[Face]:
    """Give bare ranks suits in turn: they do not matter in Dou Dizhu, but cards have them."""
    seen: Counter[Face] = Counter()
    dressed: list[Face] = []
    for face in faces:
        bare = face in tuple(RANKS)
        dressed.append(f"{face}{'SHCD'[seen[face] % 4]}" if bare else face)
        seen[face] += 1
    return dressed


def card_width(faces: Sequence[Face]) -> float:
    """A width at which the longest number or word among these faces can still be read."""
    texts = [str(face) for face in faces[:MOST_DRAWN] if not isinstance(face, str) or is_word(face)]
    return max([CARD_WIDTH, *(round(text_width(text, 17, bold=True)) + 12 for text in texts)])


def row(
    faces: Sequence[Face],
    marks: Mapping[int, str] | None = None,
    keys: Mapping[int, object] | None = None,
    width: float = style.WIDTH,
    each: float | None = None,
) -> Drawing:
    """Cards in a line, overlapping if they must. Marks and click keys go by place in the row."""
    shown, each = with_suits(faces), each or card_width(faces)
    gaps, step = shown.count(GAP), each + SPACE
    if all(isinstance(face, str) for face in shown):  # a number card has no corner to read
        room = width - each - gaps * (GAP_WIDTH + each - CORNER)
        step = min(step, max(CORNER, room // max(1, len(shown) - gaps - 1)))
    line, x = Drawing(0, 22 if shown and all(map(is_word, shown)) else CARD_HEIGHT), 0.0
    for i, face in enumerate(shown):
        if face == GAP:
            x = line.width + GAP_WIDTH
            continue
        name = face if isinstance(face, str) else number(face)
        covered = step < each - 6 and shown[i + 1 : i + 2] not in ([], [GAP])
        drawn = card(face, (marks or {}).get(i), each, covered)
        line.place(drawn, x, key=(keys or {}).get(i), name=name)
        line.width, x = x + each, x + step
    return line.scaled(width / line.width) if line.width > width else line


def small_groups(groups: Iterable[Iterable[Face]], width: float, scale: float) -> Drawing:
    """Groups of small cards with gaps between them, no wider than the width."""
    return row(spaced(groups), width=width / scale).scaled(scale)


def strip(part: Drawing, scale: float) -> Drawing:
    """The part on a strip as high as a card of this scale, so that a widget does not jump."""
    return beside([Drawing(0, CARD_HEIGHT * scale), part], 0, 0.5)


def labelled(lines: Sequence[tuple[str, Drawing]], gap: float = 8) -> Drawing:
    """Drawings one under another, each with its label on the left."""
    margin = label_margin([label for label, _ in lines])
    parts = []
    for label, line in lines:
        part = Drawing(margin + line.width, line.height)
        part.text(margin - 12, line.height / 2, label, colour=style.GREY, anchor="end")
        parts.append(part.place(line, margin))
    return stack(parts, gap)


def label_margin(labels: Sequence[str]) -> float:
    """The room that these labels need."""
    return max((round(text_width(label)) + 12 for label in labels if label), default=0)


def rows(lines: Sequence[Row], width: float = style.WIDTH) -> Drawing:
    """Labelled rows of cards. Rows of one length line up in columns; long ones are cut short."""
    room = width - label_margin([label for label, _ in lines])
    each = max((card_width(faces) for _, faces in lines), default=CARD_WIDTH)
    numbered = any(not isinstance(f, str) for _, faces in lines for f in faces[:MOST_DRAWN])
    most = max(3, int(1.4 * room // (each + SPACE))) if numbered else MOST_DRAWN
    longest = max((len(faces) for _, faces in lines), default=0)
    # Rows that must line up are drawn at full length, and then shrunk together.
    aligned = numbered or any(f != GAP and is_word(f) for _, faces in lines for f in faces[:1])
    drawn = []
    for label, faces in lines:
        line = row(faces[:most], width=10**6 if aligned else room, each=each)
        if len(faces) > most and not is_word(faces[0]):
            line.text(line.width + 10, line.height / 2, f"+{len(faces) - most:,}", 22, style.GREY)
        drawn.append((label, line))
    widest = max((line.width for _, line in drawn), default=0)
    widest += 10 + text_width(f"+{longest:,}", 22) if longest > most else 0
    scale = min(1, room / (widest or 1))
    whole = labelled([(label, line.scaled(scale)) for label, line in drawn])
    whole.width = width - room + widest * scale
    return whole
