"""The page of types and the glossary, from `topotype glossary --json`."""

from __future__ import annotations

from manual_markdown import table

Term = dict[str, str]
# The glossary lists the seven types first.
TYPES = 7
USED_IN_RULES = ["node", "edge", "degree", "hub", "path", "cycle", "clustering", "community", "null model"]
USED_IN_RULES += ["rewiring", "random graph"]
USED_IN_FURTHER_RULES = ["arc", "weight", "two-mode", "incoherence", "NODF"]

INTRODUCTION = """\
A **trait** is a pattern that a network has or lacks. `topotype identify` tests each trait by itself, so a network may
have several, or none. Seven traits define the **pure types**, and a verdict also names the closest of those.
[Identify](identify.md) explains a verdict, and the [glossary](reference/glossary.md#cut-offs) gives each rule's
cut-offs. The rules use these words:"""
ABOUT_FURTHER_TRAITS = """\
These apply only to networks with direction, weights or two kinds of node, apart from `rich-club`, which `--full` tests
without weights too."""
ABOUT_PICTURES = """\
`python scripts/draw_types.py` draws the pictures from topotype's own models, and checks that each has its trait. Larger
nodes have more edges, and thicker edges more weight."""


def types_page(terms: list[Term]) -> list[str]:
    """The paragraphs of the page that shows each type and trait."""
    traits = [term for term in terms if term["rule"]]
    definitions = {term["term"]: term["definition"] for term in terms}

    def words(names: list[str]) -> str:
        return "\n".join(f"- **{name}:** {definitions[name].split('. ')[0].removesuffix('.')}." for name in names)

    def shown(traits: list[Term]) -> str:
        return table(["Example", "In such a network", "Rule"], map(row, traits))

    return [
        *("# Types and traits", INTRODUCTION, words(USED_IN_RULES)),
        *("## The seven types", shown(traits[:TYPES])),
        *("## Further traits", ABOUT_FURTHER_TRAITS, words(USED_IN_FURTHER_RULES), shown(traits[TYPES:])),
        ABOUT_PICTURES,
    ]


def row(trait: Term) -> list[str]:
    """A trait's name over the picture that `draw_types.py` makes of it, its meaning, and its rule."""
    name, meaning = trait["term"], trait["definition"].removeprefix("A network in which ")
    picture = f"![](images/types/{name.replace(' ', '-')}.svg)"
    return [f"**{name}**<br>{picture}", meaning[0].upper() + meaning[1:], trait["rule"]]


def glossary_page(terms: list[Term]) -> list[str]:
    """The paragraphs of the glossary."""
    definitions = sorted(((term["term"], term["definition"]) for term in terms), key=lambda row: row[0].lower())
    return [
        "# Glossary",
        "Reports and the terminal use these same words. `topotype glossary TERM` prints one.",
        table(["Term", "Meaning"], definitions),
        "## Cut-offs",
        "What each [type and trait](../types.md) needs. A value is the least that will do, unless it says otherwise.",
        table(["Trait", "Cut-offs"], [(term["term"], term["cutoffs"]) for term in terms if term["cutoffs"]]),
    ]
