"""Reruns the comparison with the peers, and rewrites the figures in docs/performance.md.

    cargo build --release && pip install . --requirement benches/requirements.txt
    python benches/performance.py [SECTION...]

Run nothing else meanwhile. It needs Linux and graph-tool (see `blocks.py`), and takes about five minutes on two cores.
"""

import os
import platform
import random
import re
import sys
import warnings
from importlib.metadata import version
from pathlib import Path

import blocks
import directed
import generators
import groups
import jobs
import metrics
import reading
import topotype
import weighted

PAGE = Path(__file__).resolve().parent.parent / "docs" / "performance.md"


def machine() -> str:
    """The hardware and the versions."""
    about = Path("/proc/cpuinfo").read_text()
    model = re.search(r"model name\s*: (.*)", about)
    widest = "AVX-512" if "avx512_vpopcntdq" in about else "AVX2" if "avx2" in about else platform.machine()
    peers = ", ".join(f"{name} {version(name)}" for name in ("igraph", "networkit", "rustworkx", "scipy", "dask"))
    return (
        f"Measured on {os.cpu_count()} cores of {model[1] if model else platform.machine()} with {widest}: "
        f"topotype {topotype.__version__}, {peers}, Python {platform.python_version()}."
    )


SECTIONS = [
    machine,
    metrics.profile,
    metrics.kernels,
    metrics.shapes,
    metrics.real_shapes,
    metrics.extremes,
    metrics.growth,
    weighted.weighted_paths,
    metrics.real_weights,
    metrics.limits,
    metrics.conversion,
    generators.generators,
    reading.files,
    jobs.analyses,
    jobs.small_files,
    directed.motif_test,
    groups.group_study,
    blocks.block_models,
    blocks.large_block_models,
    jobs.interfaces,
    jobs.scaling,
    jobs.cluster,
]


def main(names: list[str]) -> None:
    warnings.simplefilter("ignore")
    known = {section.__name__: section for section in SECTIONS}
    if unknown := set(names) - set(known):
        sys.exit(f"there is no section {', '.join(unknown)}; choose from {', '.join(known)}")
    for name in names or known:
        random.seed(1)  # igraph draws from this generator
        figures = known[name]()
        print(f"{name}\n{figures}\n", flush=True)
        start, end = f"<!-- {name} -->", f"<!-- /{name} -->"
        before, rest = PAGE.read_text().split(start)
        PAGE.write_text(f"{before}{start}\n{figures}\n{end}{rest.split(end)[1]}")


if __name__ == "__main__":
    main(sys.argv[1:])
