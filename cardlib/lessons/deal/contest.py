"""The deal has no contest, so this format is ours: a hand a line in, and two lines a hand out."""

import re
from itertools import islice

from cardlib._engine.input.errors import InputError
from cardlib._engine.input.text import WORD
from cardlib._engine.input.values import MAX_VALUES
from cardlib._engine.puzzles.contest import Contest, Layout
from cardlib.cards import card_text
from cardlib.problems.deal import Hand, codes_in, read, sort_hand, write


def parse(data: str | bytes) -> list[Hand]:
    """One hand on each line."""
    text = card_text(data)
    lines = [m.span() for m in islice(re.finditer(WORD.pattern + ".*", text), MAX_VALUES + 1)]
    if len(lines) > MAX_VALUES:
        raise InputError(f"too many hands: the limit is {MAX_VALUES:,} in a file")
    return [codes_in(WORD.finditer(text, *line)) for line in lines or [(0, 0)]]


CONTEST = Contest(
    parse,
    format=lambda hands: "".join(write(hand) + "\n" for hand in hands),
    printed=lambda hand, run: f"{write(sort_hand(hand))}\n{write(run)}",
    read_line=read,
    fit_one_input=lambda hands: len(hands) <= 100,
    layout=Layout(plain=sort_hand),
)
