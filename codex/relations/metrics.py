"""The names of measures, as a result has them."""

import re

# The field of a result that each type of entity fills.
ROLES = {
    "algorithm": "method",
    "software": "method",
    "task": "task",
    "corpus": "dataset",
    "performance": "metric",
}
# Beside a number these are measures in any field, though no entities by themselves.
METRIC = re.compile(
    r"(?<![\w-])(?:(?i:(?:top-\d |balanced |test )?accuracy|precision|recall|sensitivity"
    r"|specificity|(?:m[ai]cro[- ])?F[- ]?[1₁](?:[- ](?:score|measure))?|F[- ](?:score|measure)"
    r"|error rate|perplexity)|AUC|AUROC|RMSE|MSE|MAE|MAPE|PPV|NPV|R²)(?![\w-])"
)
# In a table's header there is room for less.
SHORT_METRIC = re.compile(
    r"(?i:acc|prec|rec|sens|spec|err(?:or)?)\.?|EM|PPL|[LU]AS|M?AP|TER|(?:P|R|Recall|Hits|nDCG|NDCG)@\d+"
    r"|R-?[12L]|[LU]?F[1₁]?-?(?:score)?(?<!^F)"
)
# These are measures only in each other's company.
INITIALS = ({"P", "R"}, {"LP", "LR"}, {"UP", "UR"})
INITIAL_OF_F = "F"
DECORATION = re.compile(r"\s*(?:[(\[]\s*%\s*[)\]]|[%↑↓*†‡]|\([↑↓]\))\s*")


def bare(header: str) -> str:
    """`Acc. (%) ↑` as `Acc.`."""
    return DECORATION.sub(" ", header).strip()


def short_metrics(headers: set[str]) -> set[str]:
    """The bare headers of one table that stand for a measure."""
    found = set(filter(SHORT_METRIC.fullmatch, headers))
    for initials in INITIALS:
        if initials <= headers:
            found |= initials | ({INITIAL_OF_F} & headers)
    return found
