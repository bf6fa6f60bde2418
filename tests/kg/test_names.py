import pytest

from codex.kg.names import name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("β-Blockers", "beta blocker"),
        ("Crohn's disease", "Crohn Disease"),
        ("haemorrhage", "hemorrhages"),
        ("tumours", "Tumor"),
        ("neuropathies", "neuropathy"),
        ("Zika viruses", "Zika Virus"),
        ("pré-eclâmpsia", "Pre-Eclampsia"),
        ("vitamin B₁₂", "Vitamin B 12"),
        ("CO₂", "CO2"),
        ("NSAIDs", "NSAID"),
    ],
)
def test_variants_share_a_key(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(("one", "other"), [("NO", "no"), ("AIDS", "aids"), ("IL-6", "IL-8")])
def test_different_names_do_not(one, other):
    assert name_key(one) != name_key(other)
