"""A worked solution, cut from the function that defines its exercise."""

import ast
import inspect
import re
import textwrap
from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import Any

import bayeslessons
from bayeslessons.pictures import text


def _source(function: Callable[..., Any]) -> str:
    """Return a function as it was written, but for its type annotations."""
    source = textwrap.dedent(inspect.getsource(function)).encode()  # ast counts in bytes
    starts = [0, *accumulate(map(len, source.splitlines(keepends=True)))]
    nodes: list[Any] = list(ast.walk(ast.parse(source)))
    fields = [step for node in nodes if isinstance(node, ast.ClassDef) for step in node.body]
    cuts = []
    for node in nodes:
        note = getattr(node, "annotation", None) or getattr(node, "returns", None)
        if note and not (isinstance(node, ast.AnnAssign) and (node in fields or not node.value)):
            start = starts[note.lineno - 1] + note.col_offset
            end = starts[note.end_lineno - 1] + note.end_col_offset
            cuts.append((start, end, isinstance(node, ast.arg)))
    for start, end, is_argument in sorted(cuts, reverse=True):
        rest = re.sub(rb"^ = ", b"=", source[end:]) if is_argument else source[end:]
        source = re.sub(rb"\s*(:|->)\s*$", b"", source[:start]) + rest
    return source.decode()


def _is_helper(value: Any, scope: Mapping[str, Any]) -> bool:
    return inspect.isfunction(value) and value.__globals__ is scope


def _with_helpers(used: set[str], scope: Mapping[str, Any]) -> set[str]:
    """Return some names, and all that the author's own functions among them use in turn."""
    helpers = (_source(scope[n]) for n in used if _is_helper(scope.get(n), scope))
    nodes = (node for source in helpers for node in ast.walk(ast.parse(source)))
    more = used | {node.id for node in nodes if isinstance(node, ast.Name)}
    return used if more == used else _with_helpers(more, scope)


def _preamble(used: set[str], scope: Mapping[str, Any]) -> list[str]:
    """Return the lines that supply the outside names which a solution uses."""
    modules, imported, lines = [], defaultdict(list), []
    for name in sorted(_with_helpers(used, scope) & scope.keys()):
        value = scope[name]
        home = "bayeslessons" if name in bayeslessons.__all__ else getattr(value, "__module__", "")
        if inspect.ismodule(value) and home != "bayeslessons":
            modules.append(f"import {value.__name__}" + f" as {name}" * (name != value.__name__))
        elif _is_helper(value, scope):
            lines.append(f"\n{_source(value)}")
        elif home == "bayeslessons" or getattr(value, "__name__", "") == name:
            imported[home].append(name)
        else:
            lines.insert(0, f"{name} = {value!r}")
    homes = sorted(imported, key=lambda home: (home == "bayeslessons", home))
    return [
        *modules,
        *(f"from {home} import {', '.join(imported[home])}" for home in homes),
        *lines,
    ]


def code_of(work: Callable[..., Any], values: Mapping[str, Any]) -> str:
    """Return a definition's lines between its question and its key, as code that runs alone."""
    try:
        source = _source(work)
    except OSError:  # it was typed at a prompt
        return ""
    function: Any = ast.parse(source).body[0]
    question, *steps, _ = function.body
    # What follows the answer only works out mistakes, and is not for the learner.
    setting = [i for i, step in enumerate(steps, 1) if re.search(r"\banswer = ", ast.unparse(step))]
    steps = steps[: max(setting, default=len(steps))]
    if not steps:
        return ""
    lines = source.splitlines()[question.end_lineno : steps[-1].end_lineno]
    given = "".join(f"{name} = {value!r}\n" for name, value in values.items())
    body = given + textwrap.dedent("\n".join(lines)).strip()
    names = [node for step in steps for node in ast.walk(step) if isinstance(node, ast.Name)]
    local = {*work.__code__.co_varnames, *work.__code__.co_cellvars}
    assigned = local - {step.name for step in steps if isinstance(step, ast.FunctionDef)}
    if "answer" in local and assigned & {*values, *(node.id for node in names)} != {"answer"}:
        # Pasted into a lesson, these names must not replace the lesson's own.
        inside = textwrap.indent(f"{body}\nreturn answer", "    ")
        body = f"\ndef solve():\n{inside}\n\n\nanswer = solve()"
    preamble = _preamble({node.id for node in names} - local, work.__globals__)
    return "\n".join([*preamble, "", body]).strip()


def in_words(value: Any) -> str:
    """Write a right answer in Markdown."""
    if isinstance(value, Mapping):
        return "; ".join(f"{text.label(key)}: {in_words(item)}" for key, item in value.items())
    if isinstance(value, str | int):
        return f"**{value}**"
    above, below = value.as_integer_ratio()
    fraction = f" ({above}/{below})" if 1 < below < 10_000 else ""
    return f"**{float(value):.4g}**{fraction}"
