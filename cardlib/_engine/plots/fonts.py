"""Make matplotlib show a label as it was typed, whatever its script and its dollar signs."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from matplotlib import font_manager
from matplotlib.cbook import is_math_text
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from cardlib._engine.input.errors import notice, quote

# A formula hugs its dollar signs, and stands apart from words and digits: $n^2$, but not $1-$2.
FORMULA = re.compile(r"(?<![A-Za-z0-9])\$[^\s$](?:[^$]*[^\s$^_\\])?\$(?![0-9])|\\\$")


def lacking(letters: str, font: FT2Font) -> str:
    """The letters that a font cannot draw."""
    return "".join(letter for letter in letters if not font.get_char_index(ord(letter)))


@cache
def installed_font(letters: str) -> tuple[str, str]:
    """The family of the installed font that has most of these letters, and those that it lacks."""
    found = []
    for path in font_manager.findSystemFonts():  # matplotlib's own list misses a new font
        with suppress(OSError, RuntimeError):
            font = FT2Font(path)
            # Pictures of emoji cannot be scaled, and a "last resort" has a box for everything.
            if font.scalable and "lastresort" not in Path(path).name.lower():
                plain = font.style_name in ("Regular", "Book", "Medium")
                sans = re.search("Sans|Hei|Gothic", font.family_name)
                left = lacking(letters, font)
                found.append((len(left), not plain, not sans, path, font.family_name, left))
    if not found or min(found)[0] == len(letters):
        return "", letters
    *_, family, left = min(found)
    for *_, path, other, _left in found:
        if other == family:  # its bold too
            font_manager.fontManager.addfont(path)
    chinese = family.replace(" CJK JP", " CJK SC")  # Noto's file has the Japanese forms first
    return chinese if chinese in font_manager.get_font_names() else family, left


def labels(figure: Figure) -> list[Text]:
    """Every piece of text that the figure shows."""
    for ax in figure.axes:  # a tick has no label until somebody asks
        ax.get_xticklabels()
        ax.get_yticklabels()
    return [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()]


def letter(figure: Figure) -> None:
    """Keep prices from becoming formulas, and find a font for letters that the usual one lacks."""
    needy, missing = [], ""
    for text in labels(figure):
        words = text.get_text()
        if "$" in FORMULA.sub("", words):
            text.set_parse_math(False)
        if not words.isascii():
            font = font_manager.get_font(font_manager.findfont(text.get_fontproperties()))
            if letters := lacking("".join(words.split()), font):
                needy.append(text)
                missing = "".join(sorted({*missing, *letters}))
    while missing:
        family, missing = installed_font(missing)
        if not family:
            notice(
                f"No installed font has {quote(missing)}, so PNG and PDF show boxes. For Chinese, "
                "install Noto Sans CJK (fonts-noto-cjk on Debian and Ubuntu) and restart Python."
            )
            return
        for text in needy:
            families = [*text.get_fontfamily(), family]
            if text.get_parse_math() and is_math_text(text.get_text()):
                families.reverse()  # the words around a formula are in the first font alone
            text.set_fontfamily(list(dict.fromkeys(families)))
