"""The markers of lesson 0, whose puzzle is to pay an amount with the fewest cards."""

from cardlib._engine.marking import Exercise, insist
from cardlib._engine.report import Subject
from cardlib._engine.wording import count


def beats_greedy(cards: list[int]) -> str:
    values, amount = (1, 5, 7), sum(cards)
    insist(cards, "give at least one card.")
    insist(set(cards) <= set(values), "use only cards worth 1, 5 and 7.")
    insist(amount <= 1000, "keep the amount to 1,000 or less.")
    greedy = [7] * (amount // 7) + [5] * (amount % 7 // 5) + [1] * (amount % 7 % 5)
    rows = [("yours", cards), ("greedy", greedy)]
    paid = f"you pay {amount} with {count(len(cards), 'card')}"
    insist(len(cards) < len(greedy), f"{paid}, and greedy needs no more than that.", rows)
    return f"You pay {amount} with {len(cards)} cards, where greedy takes {len(greedy)}."


EXERCISES = {
    "counterexample": Exercise("find a counterexample", beats_greedy, ([1, 5],)),
    "function": Exercise("write the greedy rule", subject=Subject("pay with 1, 2 and 5")),
}
