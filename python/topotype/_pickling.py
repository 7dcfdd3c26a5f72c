"""The format version of pickled graphs and results."""

from typing import Any

VERSION = 2


def check_version(state: dict[str, Any]) -> None:
    """Refuses what a later format holds."""
    if state["version"] > VERSION:
        raise ValueError("a newer topotype pickled this; upgrade topotype to load it")
