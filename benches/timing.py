"""What the benchmarks share: timing, and tables in Markdown."""

import time
from collections.abc import Callable, Iterable, Sequence
from statistics import geometric_mean


def seconds(work: Callable[[], object], budget: float = 0.3) -> float:
    """The best wall time of `work`, repeated while the budget lasts."""
    best, spent = float("inf"), 0.0
    while spent < budget:
        start = time.perf_counter()
        work()
        took = time.perf_counter() - start
        best, spent = min(best, took), spent + took
    return best


def duration(time: float) -> str:
    """A time to three digits, in the unit that suits it."""
    scale, unit = (1, "s") if time >= 0.9995 else (1e3, "ms")
    return f"{float(f'{time * scale:.3g}'):g} {unit}"


def times(ratio: float) -> str:
    """A ratio, such as `12x`."""
    return f"{ratio:,.0f}x" if ratio >= 10 else f"{ratio:.1f}x"


def typical(ratios: Iterable[float]) -> str:
    """The geometric mean of some ratios, in bold."""
    return f"**{times(geometric_mean(ratios))}**"


def table(header: Sequence[str], rows: Iterable[Sequence[object]], names: int = 1) -> str:
    """A Markdown table whose first `names` columns are text, and the rest figures."""
    rule = ["---"] * names + ["---:"] * (len(header) - names)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [header, rule, *rows])
