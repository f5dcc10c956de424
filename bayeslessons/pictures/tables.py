"""Tables that set several results side by side."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from bayeslessons.maths import text
from bayeslessons.maths.distribution import Distribution
from bayeslessons.maths.inputs import as_dict
from bayeslessons.maths.keys import find_key
from bayeslessons.maths.kinds import LongFraction, TinyChance, is_exact, readable
from bayeslessons.maths.logs import from_log, log
from bayeslessons.maths.models import Models
from bayeslessons.maths.updating import Evidence


class Table(text.Tabular, Mapping[Any, Mapping[Any, Any]]):
    """Named columns side by side; table[column][row] is one cell.

    >>> Table({"seen": {"pass": 3, "fail": 0}, "next": Distribution({"pass": 4, "fail": 1})})
          seen  next
    pass  3     4/5 (80.0%)
    fail  0     1/5 (20.0%)
    """

    def __init__(self, columns: Mapping[Any, Mapping[Any, Any]], rows: str = "") -> None:
        self._columns = {
            name: column
            if isinstance(column, text.Tabular) and isinstance(column, Mapping)
            else as_dict(column, f"The column {text.quoted(name)}", '{"pass": 3}')
            for name, column in as_dict(columns, "The columns", '{"seen": counts}').items()
        }
        self._rows = rows

    def __getitem__(self, name: Any) -> Mapping[Any, Any]:
        return self._columns[name]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def _cell(self, column: Mapping[Any, Any], row: Any) -> str:
        row = find_key(column, row)
        if row not in column:
            return ""
        value = column[row]
        if isinstance(column, Distribution):
            return text.chance_text(value)
        value = readable(value)
        if isinstance(value, LongFraction | TinyChance):
            return f"{value:z.4g}"
        if isinstance(value, Fraction) and value.denominator > 1:
            decimal = f"{float(value):.4g}"
            return f"{value} ({decimal})" if value.denominator < text.SHORT else decimal
        if isinstance(value, float):
            return f"{value:,.0f}" if 1e4 <= abs(value) < 1e9 else f"{value:z.4g}"
        return f"{value:,}" if type(value) is int else text.label(value)

    def _grid(self) -> list[list[str]]:
        rows: dict[Any, None] = {}
        for column in self.values():  # 0.1 in one column and 1/10 in another are the same row
            rows |= dict.fromkeys([find_key(rows, row) if rows else row for row in column])
        return text.grid(
            [self._rows, *map(text.label, self)],
            list(rows),
            lambda row: [self._cell(column, row) for column in self.values()],
        )


def bayes_table(prior: Mapping[Any, Any], models: Models, observation: Any) -> Table:
    """Return the prior, likelihood, product and posterior for one observation.

    >>> coins = {"fair": {"H": 1, "T": 1}, "trick": {"H": 1}}
    >>> bayes_table({"fair": 1, "trick": 1}, coins, "H")
    hypothesis  prior        likelihood  product     posterior
    fair        1/2 (50.0%)  1/2 (0.5)   1/4 (0.25)  1/3 (33.3%)
    trick       1/2 (50.0%)  1           1/2 (0.5)   2/3 (66.7%)
    """
    if isinstance(observation, list):
        raise TypeError(
            "A Bayes table is for one observation, so leave out the square brackets. "
            "For a list of observations, use update(prior, models, data)."
        )
    evidence = Evidence(prior, models, [observation])
    prior = evidence.prior
    likelihood = dict(zip(prior, *evidence.rows.values(), strict=True))
    product = {name: _times(prior[name], likelihood[name]) for name in prior}
    posterior = evidence.posterior(evidence.counts)
    columns = {"prior": prior, "likelihood": likelihood, "product": product, "posterior": posterior}
    return Table(columns, rows="hypothesis")


def _times(a: Any, b: Any) -> Any:
    product = readable(a * b)
    return (
        product if product > 1e-300 or (is_exact(a) and is_exact(b)) else from_log(log(a) + log(b))
    )
