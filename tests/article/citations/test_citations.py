import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from codex.article.citations import find_citations
from codex.document import Person, Reference

NUMBERED = [Reference(raw="", label=str(number)) for number in range(1, 9)]


def named(year, *families):
    return Reference(
        raw=f"{', '.join(families)} ({year}). A title.",
        authors=[Person(family=family) for family in families],
        year=int(year[:4]) if year[0].isdigit() else None,
    )


NAMED = [
    named("2010a", "Smith", "Lee"),
    named("2010b", "Smith", "Lee"),
    named("2010", "Smith", "Diaz", "Fox"),
    named("1999", "van der Berg"),
    named("2003", "van der Berg"),
    named("2018", "World Health Organization"),
    named("2015", "Müller", "Ek", "Fry"),
    named("n.d.", "Mishra"),
]


def cited(text, references, others=()):
    citations = find_citations([text, *others], references)[0]
    return [(text[c.start : c.end], c.references) for c in citations]


@pytest.mark.parametrize(
    ("text", "everything", "expected"),
    [
        ("Shown [3-5] and [1, 8].", "[1–8]", [("[3-5]", [2, 3, 4]), ("[1, 8]", [0, 7])]),
        ("Shown [2]–[4], [see 6, p. 3].", "[1–8]",
         [("[2]–[4]", [1, 2, 3]), ("[see 6, p. 3]", [5])]),
        ("In [0, 1] and [250], t[1] is (2).", "[1–8]", []),
        ("Shown (3, 4) by Eq. (5).", "So (1–8).", [("(3, 4)", [2, 3])]),
        ("Two aims: (1) to count; (2) to map (6).", "So (1–8).", [("(6)", [5])]),
        ("Shown.³⁻⁵ Also¹,⁸ and² ⁶", "Shown¹⁻⁸",
         [("³⁻⁵", [2, 3, 4]), ("¹,⁸", [0, 7]), ("² ⁶", [1, 5])]),
        ("10⁵ cells a cm², Ca²⁺, R² and ³H (ref. 7)", "Shown¹⁻⁸", [("ref. 7", [6])]),
    ],
)  # fmt: skip
def test_numbers(text, everything, expected):
    assert cited(text, NUMBERED, [everything]) == expected


def test_numbers_are_labels_and_not_positions():
    references = [Reference(raw="", label=label) for label in ("1a", "1b", "1c", "3")]
    assert cited("[1] [1b,c] [3]", references) == [
        ("[1]", [0, 1, 2]),
        ("[1b,c]", [1, 2]),
        ("[3]", [3]),
    ]


def test_keys():
    references = [Reference(raw="", label=label) for label in ("Knu84", "LS+90")]
    assert cited("See [LS⁺90, Knu84] or [sic].", references) == [("[LS⁺90, Knu84]", [1, 0])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("So (Smith and Lee, 2010a, b).", [("Smith and Lee, 2010a, b", [0, 1])]),
        ("As Smith et al. (2010) say", [("Smith et al. (2010)", [2])]),
        ("(van der Berg 1999, 2003)", [("van der Berg 1999", [3]), ("2003", [4])]),
        ("(WHO, 2018; Muller et al., 2015)", [("WHO, 2018", [5]), ("Muller et al., 2015", [6])]),
        ("(SMITH; DIAZ; FOX, 2010)", [("SMITH; DIAZ; FOX, 2010", [2])]),
        ("(Mueller et al., 2015)", [("Mueller et al., 2015", [6])]),
        (
            "(Nuller et al., 2015; Mullen 2015)",
            [("Nuller et al., 2015", [6]), ("Mullen 2015", [6])],
        ),
        ("Mishra (n.d.) has more", [("Mishra (n.d.)", [7])]),
        ("In 2010 we moved (Jones, 1999).", []),
    ],
)
def test_authors_and_years(text, expected):
    assert cited(text, NAMED) == expected


PIECES = ["[", "]", "(", ")", "1", "3", "–", ", ", "³", "⁻", "Smith", " et al. ", "2010", "a", " "]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from([NUMBERED, NAMED, []]))
def test_citations_lie_in_order_inside_the_text(text, references):
    end = 0
    for citation in find_citations([text], references)[0]:
        assert end <= citation.start < citation.end <= len(text)
        assert citation.references and set(citation.references) <= set(range(len(references)))
        end = citation.end
