import pytest

from codex.relations.pairs import Argument
from codex.relations.parts import named_parts


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["IL-2", "human IL-2 gene promoter", "IL-2 3' UTR"], [(0, 1), (0, 2)]),
        (["BRCA1 exon 11", "p53", "BRCA1 gene", "BRCA1 exon 11"], [(2, 0)]),
        (["ACE2", "p53", "p53", "ACE2", "ACE2 extracellular domain"], [(3, 4)]),
        (["IL-4", "IL-2 promoter"], []),
        (["Rel", "Rel domain"], []),
        (["human gene", "human exon 11"], []),
    ],
)
def test_a_part_belongs_to_the_nearest_mention_of_the_name_in_it(names, expected):
    arguments = [Argument(at, 0, len(name), "dna", name) for at, name in enumerate(names)]
    assert [(found.head, found.tail) for found in named_parts(names, arguments)] == expected
