"""Run any one cell of a lesson, after only those earlier statements that it needs."""

import ast
import copy
import dis
import linecache
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout, suppress
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

CHANGES = {"add", "append", "clear", "extend", "insert", "pop", "remove", "reverse", "seed"}
CHANGES |= {"discard", "setdefault", "shuffle", "sort", "subtract", "update"}
LIBRARIES = {*sys.stdlib_module_names, "bayeslessons", "numpy", "sympy", "mpmath"}
ANYTHING = "*"  # what a star import, or the import of a teacher's file, may define
BRANCHES = (ast.For, ast.While, ast.If, ast.Try, ast.TryStar, ast.With, ast.Match, ast.NamedExpr)


class Statement(NamedTuple):
    """One top-level statement, with the global names that it reads and those that it changes."""

    text: str
    code: CodeType
    reads: set[str]
    writes: set[str]
    surely: set[str]  # the writes that no branch or empty loop can skip
    starred: bool  # whether it has a star import, which may set any name
    deferred: bool  # whether it makes a function, which reads its names only when called


class EarlierCellError(Exception):
    """A statement that a cell needs has failed."""


def _names(code: CodeType, *operations: str) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in operations)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner, *(name for name in operations if name != "STORE_NAME"))


def _changed_in_place(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef() | ast.Lambda():
            return
        case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
            yield re.split(r"\W", ast.unparse(node))[0]
        case ast.Call(func=ast.Attribute(attr=method) as called, args=given) if method in CHANGES:
            for changed in [called, *given * (method == "shuffle")]:
                yield re.split(r"\W", ast.unparse(changed))[0]
        case ast.Import(names=[first]) if first.name.split(".")[0] not in LIBRARIES:
            yield ANYTHING
        case ast.ImportFrom(module=home, names=[first]):
            yield from [ANYTHING] * (first.name == "*" or str(home).split(".")[0] not in LIBRARIES)
    for child in ast.iter_child_nodes(node):
        yield from _changed_in_place(child)


def _mentioned(*nodes: ast.AST) -> Iterator[str]:
    """Yield the names in some code, but not a loop's variable inside that loop, which sets it."""
    for node in nodes:
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.For):
            names = (name for name in ast.walk(node.target) if isinstance(name, ast.Name))
            own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
            yield from set(_mentioned(node.target, *node.body)) - own
            yield from _mentioned(node.iter, *node.orelse)
        else:
            yield from _mentioned(*ast.iter_child_nodes(node))


def without_magics(source: str) -> str:
    """Return a cell as plain Python, with its lines where they were."""
    return re.sub(r"(?m)^(?=%%?[a-z]|![a-z])", "#", source)


def _statement(node: Any, file: str) -> Statement:
    if isinstance(node, ast.Expr):
        code = compile(ast.Expression(node.value), file, "eval")
    else:
        code = compile(ast.Module([node], []), file, "exec")
    parts = list(ast.walk(node))
    deferred = any(isinstance(part, ast.FunctionDef | ast.Lambda) for part in parts)
    starred = any(isinstance(part, ast.alias) and part.name == "*" for part in parts)
    reads = set(_names(code, "LOAD_NAME", "LOAD_GLOBAL", "DELETE_NAME"))
    if not deferred:  # a function may read a loop's variable after the loop
        reads &= set(_mentioned(node))
    if "exercise" in reads:  # which finds a teacher's own by the name of its function
        reads |= {name for name in code.co_consts if isinstance(name, str)}
    writes = {*_names(code, "STORE_NAME", "STORE_GLOBAL", "DELETE_NAME"), *_changed_in_place(node)}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        surely = {node.name}
    else:
        surely = set() if any(isinstance(part, BRANCHES) for part in parts) else writes
    return Statement(ast.dump(node), code, {ANYTHING, *reads}, writes, surely, starred, deferred)


@lru_cache(maxsize=500)
def statements(source: str) -> list[Statement]:
    """Split a cell, giving each imported name a statement of its own. Magics are left out."""
    source, file = without_magics(source), f"<cell {hash(source)}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    nodes: list[Any] = []
    for node in ast.parse(source, file).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name in node.names:
                nodes.append(copy.copy(node))
                nodes[-1].names = [name]
        else:
            nodes.append(node)
    return [_statement(node, file) for node in nodes]


class Session:
    """One lesson's variables. Run in any order, each cell sees what it would in Run All."""

    def __init__(self) -> None:
        self.names: dict[str, Any] = {"__name__": "__main__"}
        self._made_by: dict[str, int] = {}  # each name's statement, by its key
        self._made: dict[int, set[str]] = {}  # the names that a statement did set, by its key
        self.load([])

    def load(self, sources: Sequence[str]) -> None:
        """Take the cells as they now stand, and work out what each statement needs."""
        self.sources, self._cells = list(sources), list[int]()
        self._steps, self._keys = list[Statement](), list[int]()
        self._needs: list[dict[str, list[int]]] = []
        latest: dict[str, list[int]] = {}  # the statements that may have set a name, newest first
        stars: list[int] = []
        for cell, source in enumerate(sources):
            with suppress(SyntaxError, ValueError):
                for step in statements(source):
                    needs, wanted = dict[str, list[int]](), list(step.reads)
                    while wanted:
                        if (name := wanted.pop()) not in needs:
                            needs[name] = latest.get(name, stars)
                            makers = (self._steps[i] for i in needs[name])
                            wanted += [n for maker in makers if maker.deferred for n in maker.reads]
                    index = len(self._steps)
                    for name in step.writes.union(latest if step.starred else ()):
                        earlier = [] if name in step.surely else latest.get(name, stars)
                        latest[name] = [index, *earlier]
                    stars = [index, *stars] if step.starred else stars
                    # The key changes whenever the statement does, or anything that it rests on.
                    under = ((name, self._keys[i]) for name in sorted(needs) for i in needs[name])
                    self._keys.append(hash((step.text, *under)))
                    self._steps.append(step)
                    self._needs.append(needs)
                    self._cells.append(cell)

    def _supply(self, name: str, makers: list[int]) -> bool:
        """Give a name its value from the newest maker that does set it, and tell if one does."""
        for maker in makers:
            key = self._keys[maker]
            if name in self._made.get(key, {name}) and self._made_by.get(name) != key:
                try:
                    with redirect_stdout(None):
                        self._perform(maker)
                except EarlierCellError:
                    raise
                except Exception as error:
                    step = self._steps[maker]
                    named = name in step.writes - {ANYTHING}
                    if named or not isinstance(error, ModuleNotFoundError):
                        raise EarlierCellError from error
                    # A library that is not here stops only the cells that use its names.
                    self._made[key] = step.writes - {ANYTHING}
            if name in self._made[key]:
                return True
        return False

    def _perform(self, index: int) -> Any:
        step, needs, key = self._steps[index], self._needs[index], self._keys[index]
        order = sorted(needs, key=needs.__getitem__) * 2  # making one may reuse another's name
        supplied = {name for name in order if self._supply(name, needs[name])}
        # Values from later cells, or from code since edited, are put aside. The statement must not
        # read them, and with them gone it is plain which names it has set.
        touched = self._made_by.keys() & (self.names if step.starred else {*needs, *step.writes})
        stale = touched - supplied - (step.surely - needs.keys())
        aside = {name: self.names.pop(name) for name in stale if name in self.names}
        present, finished = set(self.names), False
        try:
            value, finished = eval(step.code, self.names), True
        finally:
            made = step.writes & {ANYTHING, *supplied, *self.names}
            made |= self.names.keys() - present if step.starred else set()
            self._made_by |= dict.fromkeys(made, key if finished else 0)
            self.names |= {name: aside[name] for name in aside.keys() - made - self.names.keys()}
        self._made[key] = made
        return value

    def run(self, cell: int) -> Any:
        """Run a cell, and return the value of its last line."""
        statements(self.sources[cell])  # to raise its SyntaxError
        values = [self._perform(i) for i, home in enumerate(self._cells) if home == cell]
        return values[-1] if values and not self.sources[cell].rstrip().endswith(";") else None

    def keys(self, cell: int) -> list[int]:
        """Return what changes whenever a cell's result may."""
        return [key for key, home in zip(self._keys, self._cells, strict=True) if home == cell]
