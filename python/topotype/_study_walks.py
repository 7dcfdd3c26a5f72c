"""`topotype.study_walks`."""

from __future__ import annotations

from . import _native
from ._declared import WalksOptions
from ._options import Path, encoded, public
from .fields import WalksStudyFields


class WalksStudy(WalksStudyFields):
    """Both agents' `accuracy` by length of walk, and the `settings` with all that was found at each mean degree."""


@public
def study_walks(options: WalksOptions, output: Path | None = None, *, threads: int | None = None) -> WalksStudy:
    """Reruns Silva and Costa's experiments.

    Args:
        output: A folder for the tables and the report.
    """
    return WalksStudy(_native.study_walks(output, encoded(options), threads))
