"""Any readable file as any writable one."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable

from . import _native
from ._declared import ConvertOptions, ReadOptions
from ._options import Path, encoded, public
from ._reading import encoded_reading, listed_nodes, warn_of_file


@public
def convert(
    path: Path,
    output: Path,
    options: ConvertOptions,
    reading: ReadOptions,
    *,
    node_list: Path | Iterable[object] | None = None,
    threads: int | None = None,
) -> None:
    """Writes a network file in another format, with its weights, direction, modes and node attributes.

    It warns of whatever the new format cannot hold.

    Args:
        path: The file to read.
        output: The file to write, gzipped if its name ends in `.gz`.
    """
    table, nodes = listed_nodes(node_list)
    notes, losses = _native.convert(path, output, encoded_reading(reading, nodes), table, encoded(options), threads)
    warn_of_file(notes, os.fspath(path), reading.encoding)
    for loss in losses:
        warnings.warn(loss, stacklevel=3)
