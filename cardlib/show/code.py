"""Show the library's real source in a notebook."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import dedent
from typing import Any


@dataclass(repr=False)
class Source:
    """Python code, which a notebook highlights."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.text}\n```"


def source(*functions: Callable[..., Any]) -> Source:
    """The code of these functions or classes, as it now stands in the package."""
    return Source("\n\n".join(dedent(inspect.getsource(f)).strip() for f in functions))
