"""Markdown tables of results and their targets."""

from collections.abc import Iterator

# A line of a table, and whether it meets its target.
Line = tuple[list[str], bool]


def duration(seconds: float) -> str:
    scale, unit = next(
        pair for pair in ((1, "s"), (1e3, "ms"), (1e6, "µs")) if seconds * pair[0] >= 1
    )
    return f"{seconds * scale:.3g} {unit}"


def figure(title: str, found: float, target: float, decimals: int) -> Line:
    """The line of a figure that should reach its target or pass it."""
    numbers = (f"{it:.{decimals}f}".replace("-", "−") for it in (found, target))
    return [title, *numbers], found >= target


def show(heading: list[str], lines: Iterator[Line]) -> bool:
    """Prints a Markdown table, and says whether every line met its target."""
    print("\n| " + " | ".join(heading) + " |\n" + "|---" * len(heading) + "|")
    all_met = True
    for cells, met in lines:
        print("| " + " | ".join(cells) + (" |" if met else ", MISSED |"), flush=True)
        all_met &= met
    return all_met
