"""Show a line of play in a report: as cards if the puzzle has them, and else as text."""

from collections.abc import Sequence
from dataclasses import replace

from cardlib.check.report import Report
from cardlib.check.values import Line
from cardlib.check.wording import one_line
from cardlib.judge.model import Judge
from cardlib.result import Face, spaced
from cardlib.search import Rung
from cardlib.search.rung import Move

__all__: list[str] = []


def move_cards(judge: Judge, rung: Rung, moves: Sequence[Move]) -> list[Face] | None:
    """The moves as cards, if they are those of one of our puzzles."""
    pruning = judge.pruning
    if pruning and pruning.move_cards and rung.label == pruning.rule_rung.label:
        return spaced(map(pruning.move_cards, moves))
    return None


def moves_text(rung: Rung, moves: Sequence[Move]) -> str:
    """The moves by their labels."""
    return one_line(", then ".join(str(rung.label(move)) for move in moves)) or "stop at once"


def with_line(report: Report, judge: Judge, rung: Rung, line: Line) -> Report:
    """The report, with its input and a best line of play."""
    moves, rows = [move for _, move in line], judge.problem.rows(report.instance)
    if faces := move_cards(judge, rung, moves):
        return replace(report, cards=[*rows, ("best plan", faces)])
    return replace(
        report, text=f"{report.text}\nA best plan: {moves_text(rung, moves)}.", cards=rows
    )
