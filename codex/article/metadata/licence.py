"""The paper's Creative Commons licence."""

import re

from codex.article.metadata.front import Front
from codex.document import Label

CREATIVE_COMMONS = re.compile(
    r"creativecommons\.?org/?licen[sc]es/?(?P<terms>by(?:-?(?:nc|nd|sa))*)/?(?P<version>\d\.\d)?"
    r"|cc-?(?P<short>by(?:-?(?:nc|nd|sa))*)-?(?P<number>\d\.\d)?(?:\)|licen|international)"
    r"|creativecommons-?(?P<words>attribution(?:[-–,]?(?:non-?commercial|no-?deriv[a-z]*s|share-?alike))*)"
    r"(?:licen[sc]e)?(?P<edition>\d\.\d)?"
)
TERMS = {"NC": "nc|commercial", "ND": "nd|deriv", "SA": "sa|share"}


def read_licence(front: Front) -> str | None:
    """An SPDX-style name, such as CC-BY-NC-4.0; without a version if none is printed."""
    lines = (
        x for frame in front.frames for x in frame.lines if _may_state(x.label, frame.page, front)
    )
    text = "".join(line.text for line in lines).replace(" ", "").lower()
    names = []
    for match in CREATIVE_COMMONS.finditer(text):
        terms = (match["terms"] or match["short"] or match["words"]).removeprefix("attribution")
        version = match["version"] or match["number"] or match["edition"]
        parts = [term for term, pattern in TERMS.items() if re.search(pattern, terms)]
        names.append((version is None, "-".join(["CC-BY", *parts, *filter(None, [version])])))
    # A licence named in passing, or by its first words only, has no version.
    return min(names, key=lambda name: name[0])[1] if names else None


def _may_state(label: Label, page: int, front: Front) -> bool:
    """Elsewhere, a licence is that of a figure or of data."""
    outer = page in (front.frames[0].page, front.frames[-1].page)
    return label is Label.METADATA or (outer and label not in (Label.CAPTION, Label.REFERENCE))
