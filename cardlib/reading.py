"""The one reader of input: bytes to text, text to words, words to numbers."""

import codecs
import operator
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from itertools import islice
from random import Random
from typing import Any

__all__: list[str] = []

MAX_BYTES = 64 * 2**20
MAX_VALUES = 1_000_000
MAX_DIGITS = 18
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
THOUSANDS = r"(?<![0-9])(?<![0-9],)[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}(?!,?[0-9])"


class InputError(ValueError):
    """The input cannot be read, or breaks the rules. The message says where and why."""

    def __init__(self, *args: object, line: int | None = None, token: str | None = None) -> None:
        self.reason = str(args[0]) if args else ""  # the message without its line
        self.line, self.token = line, token
        super().__init__(*(args if line is None else [f"line {line}: {self.reason}"]))

    def adding(self, more: str) -> "InputError":
        """The same error, with more words at its end."""
        return InputError(self.reason + more, line=self.line, token=self.token)


class InputNotice(UserWarning):
    """The input was read, but something in it was skipped or mended."""


def notice(message: str) -> None:
    """Tell the user about something odd that did not stop the reading."""
    warnings.warn(message, InputNotice, stacklevel=2)


def quote(value: object) -> str:
    """A short, printable form of something that the user gave us."""
    if isinstance(value, int) and abs(value) >= 10**30:
        return "a huge number"
    return repr(value[:24] + "..." if isinstance(value, str) and len(value) > 24 else value)[:60]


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


def numbers(text: str, limit: int) -> list[int]:
    """All the words of a text, as numbers."""
    for separator in SEPARATORS:
        text = text.replace(separator, " ")
    words = text.split(None, limit)
    if len(words) > limit:
        raise InputError(f"too many values: the limit is {MAX_VALUES:,} in a sequence")
    # int() also accepts 1_000 and the digits of other scripts, so rule those out first.
    if not re.search(r"[^\s0-9+-]", text) and max(map(len, words), default=0) <= MAX_DIGITS:
        try:
            return list(map(int, words))
        except ValueError:
            pass
    return [number(word) for word in WORD.finditer(text)]


def counted_numbers(data: str | bytes) -> tuple[list[int], str]:
    """Read 'n, then n numbers'. Also return the text, in which value i is word i + 1."""
    text = skip_caption(clean(data))
    try:
        return _counted(text), text
    except InputError as error:
        grouped = re.search(THOUSANDS, text) if "," in text else None
        if not grouped:
            raise
        fault = error.adding(
            f" (the count does not fit with {quote(grouped[0])} as one number either)"
        )
    text = re.sub(THOUSANDS, lambda match: match[0].replace(",", ""), text, count=MAX_VALUES + 1)
    try:
        return _counted(text), text
    except InputError:
        raise fault from None


def _counted(text: str) -> list[int]:
    words = Words(text)
    n = words.number("the number of values", 0, MAX_VALUES)
    values = numbers(text, MAX_VALUES + 1)[1:]
    if len(values) < n:
        raise words.error(f"too few values: '{n}' promises {n:,}, but {len(values):,} follow")
    if len(values) > n:
        extra = nth_word(text, n + 1)
        raise error_at(extra, f"too many values: found {quote(extra[0])} after the {n:,} promised")
    return values


def items(values: Any, what: str, limit: int) -> list[Any]:
    """The items of a Python collection, of which there may be at most limit."""
    if hasattr(values, "columns"):  # going through a table gives the labels of its columns
        raise InputError(
            f"expected a list of {what}, found a table: pass one row, such as table.iloc[0], "
            "or one column, such as table['name']"
        )
    if isinstance(values, Mapping) or not isinstance(values, Iterable):
        raise InputError(f"expected text or a list of {what}, found {quote(values)}")
    found = list(islice(values, limit + 1))
    if len(found) > limit:
        raise InputError(f"too many {what}: the limit is {limit:,}")
    return found


def as_counts(cards: Any) -> Any:
    """A pandas Series that holds a number for each card, as a dict. Anything else as it is."""
    if not hasattr(cards, "value_counts") or not hasattr(cards, "items") or cards.ndim != 1:
        return cards
    if cards.dtype.kind not in "iu":
        return cards
    if cards.name == "count" or cards.index.dtype.kind not in "iu":
        counts: Counter[Any] = Counter()
        for card, n in cards.items():
            counts[card] += n
        return dict(counts)
    if cards.index.name:
        raise InputError(
            "this Series could hold cards, or a count for each card in its index: "
            "pass series.tolist() for cards, or series.to_dict() for counts"
        )
    return cards


def rereadable(value: Any) -> Any:
    """The value, with any iterator in it made a tuple: an iterator is empty the second time."""
    if isinstance(value, Iterator):
        value = tuple(items(value, "values", MAX_VALUES))
    if type(value) in (tuple, list) and any(isinstance(part, Iterator) for part in value):
        return type(value)(map(rereadable, value))
    return value


def whole(value: Any) -> int:
    """A Python or NumPy integer as a plain int."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or isinstance(value, Iterable):
        raise InputError(f"expected a whole number, found {quote(value)}")
    if abs(found := operator.index(value)) >= 10**MAX_DIGITS:
        raise InputError(f"{quote(found)} has more than the limit of {MAX_DIGITS} digits")
    return found


def seeded(seed: Any) -> Random:
    """A random generator: the one given, or a new one. NumPy's integers are seeds too."""
    if isinstance(seed, Random):
        return seed
    return Random(operator.index(seed) if hasattr(seed, "__index__") else seed)


def read_numbers(values: str | bytes | Iterable[int]) -> tuple[int, ...]:
    """A row of whole numbers, typed as text or given as Python values."""
    if isinstance(values, Set):
        raise InputError("expected a list of numbers: a set has no order")
    if not isinstance(values, str | bytes):
        found = items(values, "values", MAX_VALUES)
        if set(map(type, found)) == {int} and max(max(found), -min(found)) < 10**MAX_DIGITS:
            return tuple(found)
        return tuple(map(whole, found))
    text = skip_caption(clean(values))
    if "," in text and (grouped := re.search(THOUSANDS + r"|[0-9],0[0-9]{2}", text)):
        raise error_at(
            grouped,
            f"{quote(grouped[0])} could be one number or several: "
            "leave out its commas, or put a space after each",
        )
    row = tuple(numbers(text, MAX_VALUES))
    if len(row) > 1 and row[0] == len(row) - 1 and re.match(r"\W*\d+[^\w\n]*\n", text):
        notice(
            f"the first line, {row[0]}, was read as a value. If it is the judge's count of the "
            "values, leave it out, or pass the file to `cardlib solve`"
        )
    return row


def write_numbers(row: Iterable[int]) -> str:
    """Numbers as people type them."""
    return " ".join(map(str, row))
