from codex.entities.formulas import is_formula


def test_formulas_and_ions_pass_but_acronyms_and_units_do_not():
    formulas = ["NaCl", "CO2", "H₂O₂", "Ca²⁺", "K+", "Zn", "O2"]
    others = ["HCV", "VOCs", "BSc", "MeV", "K", "P2", "Li", "H3N2", "H1N1", "No", "+"]
    assert list(filter(is_formula, formulas + others)) == formulas
