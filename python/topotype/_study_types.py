"""`topotype.study_types`."""

from __future__ import annotations

from . import _native
from ._cluster import ExecutorLike, spread
from ._declared import TypesOptions
from ._options import Path, encoded, public
from .fields import TypesStudyFields


class TypesStudy(TypesStudyFields):
    """What a study of types found: `networks`, `separability`, `stability`, `information_gain` and more."""


@public
def study_types(
    output: Path,
    options: TypesOptions,
    *,
    design: Path,
    threads: int | None = None,
    executor: ExecutorLike | None = None,
) -> TypesStudy:
    """Runs Airoldi and Carley's study, and writes its tables and `report.html` to the folder `output`.

    Args:
        executor: A `distributed.Client` or any `concurrent.futures` executor, whose workers sample and measure the
            networks. They need no shared folder, and the tables are those of a local run.
    """
    run = _native.TypesRun(encoded(options, output=output, design=design))
    if executor is not None:
        for number, records in spread(executor, _measure, run.pending()):
            run.store(number, records)
    return TypesStudy(run.finish(threads))


def _measure(task: tuple[int, str]) -> tuple[int, bytes]:
    number, chunk = task
    return number, _native.measure_chunk(chunk)
