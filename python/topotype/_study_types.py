"""`topotype.study_types`."""

from __future__ import annotations

from collections.abc import Sequence

from . import _native
from ._cluster import ExecutorLike, spread
from ._options import Path, listed, options
from ._result import Result


class TypesStudy(Result):
    """What a study of types found: `networks`, `separability`, `stability`, `information_gain` and more."""


def study_types(
    output: Path,
    *,
    design: Path | None = None,
    quick: bool = False,
    classifier: str | Sequence[str] | None = None,
    cap: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
) -> TypesStudy:
    """Runs Airoldi and Carley's study, and writes its tables and `report.html` to the folder `output`.

    A study that was stopped resumes there. `design` is "paper" (the default), "matched" or a TOML file, and `quick`
    thins it to what takes seconds. `classifier` is one name, several, or "all"; `cap` is the most training rows of
    one class.

    With an `executor` (a `distributed.Client` or any `concurrent.futures` executor), its workers sample and measure
    the networks. They need no shared folder, and the tables are those of a local run.
    """
    names = listed(classifier)
    run = _native.TypesRun(options(output=output, design=design, quick=quick, classifier=names, cap=cap, seed=seed))
    if executor is not None:
        for number, records in spread(executor, _measure, run.pending()):
            run.store(number, records)
    return TypesStudy(run.finish(threads))


def _measure(task: tuple[int, str]) -> tuple[int, bytes]:
    number, chunk = task
    return number, _native.measure_chunk(chunk)
