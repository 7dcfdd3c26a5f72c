"""Warnings that reading dropped data or guessed at it."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from . import _native

_held: ContextVar[list[str] | None] = ContextVar("held", default=None)


class ReadingWarning(UserWarning):
    """Part of an input was dropped, merged or guessed at."""


def warn_of(notes: Sequence[str], name: object = None) -> None:
    """Warns of those notes that say that data was dropped or guessed at."""
    serious, held = _native.warning_notes(notes), _held.get()
    if held is not None:
        held += serious
    elif serious:
        warn(("" if name is None else f"{name}: ") + "; ".join(serious))


def warn(message: str) -> None:
    """Warns at the user's own line, however deep in the package the call is."""
    level, frame = 1, sys._getframe()
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, ReadingWarning, stacklevel=level)


@contextmanager
def held_back() -> Iterator[list[str]]:
    """Collects the notes that this thread would warn of, so that those of many inputs can be summarised."""
    notes: list[str] = []
    token = _held.set(notes)
    try:
        yield notes
    finally:
        _held.reset(token)
