"""The command-line reference, from each command's `--help`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from manual_markdown import table, verbatim

Entries = tuple[tuple[str, str], ...]
# The headings under which a command lists its own commands.
SUBCOMMANDS = ("Commands", "Models")
HEADING = re.compile(r"^([A-Z][\w ]*):\n((?:(?: .*)?\n)*)", re.MULTILINE)
# An entry's name is indented by up to six spaces, and its help by more.
ENTRY = re.compile(r"^ {2,6}(\S+(?: \S+)*)(.*\n(?:(?: {7}.*)?\n)*)", re.MULTILINE)

INTRODUCTION = """\
This is what `--help` prints for each command. The [guide](../guide.md) says which to use. The exit status is 2 for bad
input, and 1 for any other failure."""


def commands_page(printed: Callable[..., str]) -> list[str]:
    """The paragraphs of the page. `printed` runs the command with some arguments."""
    return ["# Command-line reference", INTRODUCTION, *described(printed, [], {})]


def described(printed: Callable[..., str], words: list[str], homes: dict[Entries, str]) -> Iterator[str]:
    """The paragraphs on one command, and on those under it. `homes` has the command that first listed some options."""
    text, name = printed(*words, "--help"), " ".join(["topotype", *words])
    yield f"{'#' * max(2, len(words) + 1)} {name}"
    for paragraph in HEADING.sub("\n", text).strip().split("\n\n"):
        if paragraph := paragraph.strip():
            yield verbatim(paragraph.removeprefix("Usage: ")) if paragraph.startswith("Usage: ") else paragraph
    subcommands, shared = [], []
    for heading, body in HEADING.findall(text):
        entries = tuple((key, " ".join(rest.split())) for key, rest in ENTRY.findall(body) if "help" not in key)
        if heading in SUBCOMMANDS:
            subcommands += [key for key, _ in entries]
            yield table([heading, ""], [(link(f"{name} {key}", key), about) for key, about in entries])
        elif entries in homes:
            shared.append(f"{heading}: as for {link(homes[entries], homes[entries])}.")
        elif entries:
            homes[entries] = name
            yield table([heading, ""], [(f"`{key}`", about) for key, about in entries])
    yield from [" ".join(shared)] if shared else []
    for subcommand in subcommands:
        yield from described(printed, [*words, subcommand], homes)


def link(command: str, text: str) -> str:
    """A link to a command's part of the page."""
    return f"[`{text}`](#{command.replace(' ', '-')})"
