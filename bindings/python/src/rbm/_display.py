"""Models and data sets as a notebook shows them."""

from collections.abc import Iterable, Sequence
from html import escape

from ._reading import Reading, reading_of
from ._records import Record

MOST_COLUMNS, MOST_LEVELS, MOST_LETTERS = 30, 8, 60


def model_html(title: str, model: Record) -> str:
    facts = [(it, model["training"].get(it)) for it in ("updates", "sampler", "seed")]
    if fit := model["fit"]:
        error = f" ± {fit['std_error']:.2g}" if fit["std_error"] else ""
        facts += [
            ("fit", fit["verdict"]),
            ("log-likelihood of the training rows", f"{fit['log_likelihood']:.6g}{error}"),
            ("that of independent columns", f"{fit['independent_log_likelihood']:.6g}"),
            ("note", fit["note"]),
        ]
    return _page(title, facts, model)


def data_html(title: str, data: Record) -> str:
    labels = ", ".join(_short(it["name"] or f"column {it['column']}") for it in data["labels"][:30])
    facts = [("missing cells", data["missing"]), ("not modelled", labels or None)]
    return _page(title, facts + [("note", note) for note in data["notes"]], data)


def _page(title: str, facts: Sequence[tuple[str, object]], record: Record) -> str:
    reading, count = reading_of(record), record["columns"]
    rows = [_row("td", fact) for fact in facts if fact[1] is not None]
    page = f"<p><b>{escape(title.strip('<>'))}</b></p><table>{''.join(rows)}</table>"
    if reading.column_names or reading.types:
        rows = [_row("th", ("column", "type", "values"))]
        rows += [_row("td", _column(reading, at)) for at in range(min(count, MOST_COLUMNS))]
        if count > MOST_COLUMNS:
            rows.append(_row("td", (f"and {count - MOST_COLUMNS} more", "", "")))
        page += f"<table>{''.join(rows)}</table>"
    # The classes keep MathJax from reading dollar signs in users' text as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{page}</div>'


def _column(reading: Reading, at: int) -> tuple[str, str, str]:
    name = _short(reading.column_names[at]) if reading.column_names else str(at + 1)
    if not reading.types:
        return name, "binary", ""
    values = ""
    if levels := reading.levels[at]:
        values = ", ".join(map(_short, levels[:MOST_LEVELS]))
        values += f" and {len(levels) - MOST_LEVELS} more" if levels[MOST_LEVELS:] else ""
    elif scaling := reading.scalings[at]:
        values = f"center {scaling.center:.6g}, scale {scaling.scale:.6g}"
    elif bins := reading.bins[at]:
        ends = bins.edges + bins.points
        values = f"from {min(ends):.6g} to {max(ends):.6g}"
    return name, reading.types[at], values


def _short(text: str) -> str:
    return text if len(text) <= MOST_LETTERS else text[:MOST_LETTERS] + "…"


def _row(tag: str, cells: Iterable[object]) -> str:
    inner = "".join(f'<{tag} style="text-align:left">{escape(str(it))}</{tag}>' for it in cells)
    return f"<tr>{inner}</tr>"
