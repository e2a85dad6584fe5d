"""Tell a function that is not written yet from one that is wrong."""

import ast
import dis
import inspect
from textwrap import dedent
from typing import Any

from cardlib._engine.input.errors import InputError
from cardlib._engine.wording import brief


def body(function: Any) -> list[ast.stmt] | None:
    """The statements of a function made by `def`, if its source can be had."""
    try:
        definition = ast.parse(dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):
        return None
    if isinstance(definition, ast.FunctionDef) and definition.name == function.__name__:
        return definition.body
    return None


def is_idle(statement: ast.AST) -> bool:
    """Is it `pass`, `...` or a docstring?"""
    constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return constant or isinstance(statement, ast.Pass)


def is_stub(function: Any) -> bool:
    """Is the function's body only `...`, `pass` or a docstring?"""
    if function is ...:
        return True
    if not callable(function):
        raise InputError(f"expected a function, found {brief(function)}: give its name, with no ()")
    statements = body(function)
    return statements is not None and all(map(is_idle, statements))


def may_be_stub(function: Any) -> bool:
    """Of a function that returned None and has no source: does it use no name at all?"""
    made_by_def = inspect.isfunction(function) and function.__name__.isidentifier()
    return made_by_def and body(function) is None and not function.__code__.co_names


def reachable(function: Any) -> dict[str, Any]:
    """The global names that a function and its helpers beside it use, with their values."""
    function, found = inspect.unwrap(function), dict[str, Any]()
    names, codes = getattr(function, "__globals__", {}), [getattr(function, "__code__", None)]
    for code in filter(inspect.iscode, codes):  # which grows as we go
        codes += code.co_consts
        used = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
        for name in sorted(used & names.keys() - found.keys()):
            found[name] = names[name]
            helper = inspect.unwrap(names[name]) if callable(names[name]) else None
            if inspect.isfunction(helper) and helper.__globals__ is names:
                codes.append(helper.__code__)
    return found


def holds_dots(function: Any) -> bool:
    """Does a `...` stand where a value should?"""
    nodes = [node for statement in body(function) or [] for node in ast.walk(statement)]
    # A statement of dots may be meant, and so may dots between square brackets.
    meant = [n for n in nodes if is_idle(n)] + [n.slice for n in nodes if hasattr(n, "slice")]
    excused = {inner for node in meant for inner in ast.walk(node)}
    return any(isinstance(n, ast.Constant) and n.value is ... and n not in excused for n in nodes)


def has_gap(function: Any) -> bool:
    """Is a value still `...`, in the function or in a helper beside it?"""
    names = getattr(inspect.unwrap(function), "__globals__", None)
    helpers = (f for f in reachable(function).values() if inspect.isfunction(f))
    return any(map(holds_dots, [function, *(f for f in helpers if f.__globals__ is names)]))
