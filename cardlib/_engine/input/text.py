"""From bytes to clean text, and from text to words that know their lines."""

import codecs
import re
from collections.abc import Callable, Iterator
from itertools import islice

from cardlib._engine.input.errors import InputError, notice, quote
from cardlib._engine.input.values import MAX_DIGITS

MAX_BYTES = 64 * 2**20
MAX_CAPTION_LINES = 5

# What a keyboard or an editor may put in place of plain ASCII. Unicode's own folding (NFKC)
# goes too far: it would read 5² as 52.
LOOKALIKES: dict[int, str | None] = {
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "\u2212\u2010\u2011\u2012\u2013\u2014\ufe63"), "-"),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f")),
    **dict.fromkeys(map(ord, "\u0085\u2028\u2029"), "\n"),
    **dict.fromkeys(map(ord, "\u201c\u201d"), '"'),
    ord("、"): ",",
}
SEPARATORS = ',;"[]'
WORD = re.compile(r'[^\s,;"\[\]]+')
NUMBER = re.compile(rf"[+-]?[0-9]{{1,{MAX_DIGITS}}}")


def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, as UTF-16 with a byte-order mark, or as GB18030."""
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if marked else ["utf-8", "gb18030"]:
        try:
            # A DOS editor closes even a UTF-16 file with the single byte Ctrl-Z.
            text = (data.removesuffix(b"\x1a") if len(data) % 2 else data).decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise InputError("the input is not text in UTF-8, UTF-16 with a byte-order mark, or GB18030")


def clean(data: str | bytes) -> str:
    """The input with plain line ends, digits and signs."""
    if len(data) > MAX_BYTES:
        raise InputError(f"the input is larger than the limit of {MAX_BYTES // 2**20} MB")
    text = data if isinstance(data, str) else decode(data)
    if not text.isascii():
        for code, plain in LOOKALIKES.items():  # many times quicker than str.translate
            text = text.replace(chr(code), plain or "")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip().removesuffix("\x1a")


def skip_caption(text: str, is_data: Callable[[str], bool] = lambda word: False) -> str:
    """Blank out lines such as 'Sample input' above the data, keeping the line numbers.

    A caption holds a real word, does not start with a number, and holds no value: a line of
    data with a typo in it must be reported, not skipped.
    """
    for _ in range(MAX_CAPTION_LINES):
        first = WORD.search(text)
        end = text.find("\n", first.start()) if first else -1
        if not first or not 0 < end - first.start() < 200:
            break
        line = text[first.start() : end]
        wordy = re.search(r"[^\W\d_]{3}|[^\W\x00-\x7f]{2}", line)
        valued = re.search(r"^[+-]?\d|[:=]\s*[+-]?\d+[\d\s,]*$", line)
        if not wordy or valued or any(map(is_data, WORD.findall(line))):
            break
        notice(f"line {line_of(first)}: skipped the caption {quote(line.strip())}")
        text = text[: first.start()] + text[end:]
    return text


def line_of(word: re.Match[str]) -> int:
    """The number of the line on which a word stands."""
    return word.string.count("\n", 0, word.start()) + 1


def error_at(word: re.Match[str], message: str) -> InputError:
    """An error that names the line of the word at fault."""
    return InputError(message, line=line_of(word), token=word[0])


def nth_word(text: str, index: int) -> re.Match[str]:
    """Find a word again by its place, to name it in an error."""
    return next(islice(WORD.finditer(text), index, None))


def number(word: re.Match[str], what: str = "a whole number") -> int:
    """The whole number that a word spells."""
    if NUMBER.fullmatch(word[0]):
        return int(word[0])
    if re.fullmatch(r"[+-]?[0-9]+", word[0]):
        raise error_at(word, f"{quote(word[0])} has more than the limit of {MAX_DIGITS} digits")
    raise error_at(word, f"expected {what}, found {quote(word[0])}")


class Words:
    """The words of a text, taken one at a time."""

    def __init__(self, text: str) -> None:
        self.rest: Iterator[re.Match[str]] = WORD.finditer(text)
        self.last: re.Match[str] | None = None

    def take(self, what: str) -> re.Match[str]:
        """The next word, which must be there."""
        word = next(self.rest, None)
        if word is None and self.last is None:
            raise InputError(f"the input is empty: expected {what}")
        if word is None:
            raise self.error(f"too few values: the input ends where {what} was expected")
        self.last = word
        return word

    def number(self, what: str, low: int, high: int) -> int:
        """The next word, which must be a number from low to high."""
        value = number(self.take(what), what)
        if not low <= value <= high:
            raise self.error(f"expected {what} from {low} to {high:,}, found '{value}'")
        return value

    def error(self, message: str) -> InputError:
        """An error on the line of the last word taken."""
        return error_at(self.last, message) if self.last else InputError(message)

    def end(self, promised: str) -> None:
        """Make sure that no word is left."""
        if extra := next(self.rest, None):
            raise error_at(extra, f"too many values: found {quote(extra[0])} after {promised}")


def count_words(text: str, limit: int) -> int:
    """How many words the text holds, counting no further than limit."""
    return sum(1 for _ in islice(WORD.finditer(text), limit))
