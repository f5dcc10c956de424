"""What a page asks of Python: run a cell, or move an explorer. Requests and replies are JSON."""

import ast
import io
import json
import re
import sys
from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from bayeslessons.maths.distribution import Distribution
from bayeslessons.pictures import svg
from bayeslessons.pictures.description import Picture
from bayeslessons.pictures.tables import Table
from bayeslessons.teaching.explorers.explorer import Explorer
from bayeslessons.web.display import as_html, as_text, error_text
from bayeslessons.web.session import EarlierCellError, Session

MOST_PRINTED = 20_000  # characters
ONLY_RAN = "Your code ran. To have it checked, put your answer on the last line, without print."
TOO_MUCH = "Your code ran. To have it checked, end with just what the question asks for."


class Printed(io.StringIO):
    """Standard output, which an endless loop cannot fill the memory with."""

    def write(self, text: str) -> int:
        room = MOST_PRINTED - self.tell()
        super().write(text if len(text) < room else f"{text[:room]}\n…\n" * (room > 0))
        return len(text)


def answer_code(typed: str) -> str:
    """Return code that sets `answer` to what is in an answer box: words, a number or Python."""
    from bayeslessons.teaching.spelling import number_in

    typed = typed.strip()
    as_words, one_line = f"answer = {typed!r}", "\n" not in typed
    if one_line and (number_in(typed) or re.fullmatch(r"\W*[A-Za-z]?\W*", typed)):
        return as_words
    try:
        body = ast.parse(typed).body
    except SyntaxError:
        return as_words if one_line and not re.search(r"\w\(", typed) else typed
    if not body:
        return as_words
    if isinstance(last := body[-1], ast.Expr):
        body[-1] = ast.parse(f"answer = ({ast.unparse(last)})").body[0]
    # With no `answer` of its own, it must not be marked on the one before's.
    return "\n".join(["from fractions import Fraction", "answer = ...", *map(ast.unparse, body)])


def _box_reply(feedback: Any, answer: Any, cell: int) -> str:
    """Return the reply to an answer box, which is also a place to try things out."""
    seen = as_html(answer, cell) if isinstance(answer, Distribution | Table | Picture) else ""
    could_be_it = isinstance(answer, Mapping) and isinstance(feedback.exercise.key.right, Mapping)
    if feedback.status == "blank" or (seen and not feedback and not could_be_it):
        return f"<p>{TOO_MUCH if seen else ONLY_RAN}</p>{seen}"
    return seen + as_html(feedback, cell)


class Kernel:
    """One lesson's session, and the explorers that its cells have made."""

    def __init__(self) -> None:
        self.session = Session()
        self.explorers: dict[int, Explorer] = {}

    def run(self, cell: int, sources: list[str], typed: str | None = None) -> dict[str, Any]:
        """Run a cell. `typed` is its answer box, which stands in for its `answer = ...`."""
        if typed is not None and ".check(" in typed:  # a whole cell, pasted from a notebook
            sources[cell], typed = typed, None
        elif typed is not None:
            sources[cell] = sources[cell].replace("answer = ...", answer_code(typed), 1)
        if sources != self.session.sources:
            self.session.load(sources)
        printed, value, shown, failed = Printed(), None, "", False
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                value = self.session.run(cell)
                if typed is not None and type(value).__name__ == "Feedback":
                    shown = _box_reply(value, self.session.names.get("answer"), cell)
                else:
                    shown = as_html(value, cell)
        except (Exception, SystemExit) as error:
            earlier = error.__cause__ if isinstance(error, EarlierCellError) else None
            told = "An earlier cell, which this one needs, failed.\n" * bool(earlier)
            shown = as_text(told + error_text(earlier or error), "bl-error")
            value, failed = None, True
        self.explorers.pop(cell, None)
        if isinstance(value, Explorer):
            self.explorers[cell] = value
        return {
            "html": as_text(printed.getvalue()) + shown,
            "text": printed.getvalue() + ("" if value is None else repr(value)),
            "failed": failed,
            "right": type(value).__name__ == "Feedback" and bool(value),
        }

    def changed(self, before: list[str], after: list[str]) -> list[int]:
        """Return the cells whose results may differ between two versions of a lesson."""
        keys = []
        for sources in (before, after):
            self.session.load(sources)
            keys.append([self.session.keys(cell) for cell in range(len(sources))])
        return [cell for cell, (old, new) in enumerate(zip(*keys, strict=True)) if old != new]

    def move(
        self,
        cell: int,
        sources: list[str],
        width: int,
        places: dict[str, int],
        moves: dict[str, int],
        press: str = "",
        play: str = "",
    ) -> dict[str, Any]:
        """From the page's places, move some controls, press a button or play a step, and draw."""
        if cell not in self.explorers:
            reply = self.run(cell, sources)
            if cell not in self.explorers:
                return reply
        explorer = self.explorers[cell]
        before, after = (
            {name: explorer.controls[name].stops[place] for name, place in chosen.items()}
            for chosen in (places, moves)
        )
        explorer.values = before
        explorer.move(**after | dict(explorer.cases.get(press, {})))
        more = bool(play) and explorer.advance(starting=play == "start")
        return {
            "svg": svg.draw(explorer.picture, width),
            "sentence": explorer.sentence,
            "more": more,
            "controls": {
                name: [explorer.place(name), control.write(explorer.values[name])]
                for name, control in explorer.controls.items()
            },
        }

    def handle(self, request: str) -> str:
        """Answer one request from the page."""
        asked = json.loads(request)
        method = {"run": self.run, "move": self.move, "changed": self.changed}[asked.pop("do")]
        return json.dumps(method(**asked))  # type: ignore[operator]


def main() -> None:
    """Run the cells given on standard input, and write their replies, for a page being built."""
    from bayeslessons.teaching.exercises import Exercise, to_html

    sources, kernel, replies = json.load(sys.stdin), Kernel(), []
    for cell, source in enumerate(sources):
        replies.append(kernel.run(cell, sources))
        if replies[-1]["text"].startswith("Exercise: ") and "\n" not in source.strip():
            exercise: Exercise = kernel.session.run(cell)
            replies[-1]["solution"] = "" if exercise.draw else to_html(exercise.solution())
    print("\n" + json.dumps(replies))


if __name__ == "__main__":
    main()
