"""The names of measures, and of the parts of a data set, as a result has them."""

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
    r"(?<![\w-])(?:(?i:(?:top-\d |balanced |test )?accurac(?:y|ies)|precision|recall|sensitivity"
    r"|specificity|(?:m[ai]cro[- ])?F[- ]?(?:[1₁2]|0\.5)(?: ?[- ](?:scores?|measure))?"
    r"|F[- ](?:scores?|measure)|error rates?|perplexit(?:y|ies)|bits[- ]per[- ]char(?:acter)?"
    r"|cross-entropy|smatch)|AUC|AUROC|RMSE|MSE|MAE|MAPE|PPV|NPV|R²|BPC|GLEU)(?![\w-]|\.\d)"
)
# In a table's header there is room for less.
SHORT_METRIC = re.compile(
    r"(?i:(?:acc|prec|rec|sens|spec|err(?:or)?)\.?|exact|ppl|bpc|pearson|spearman"
    r"|(?:P|R|H|Recall|Hits|nDCG) ?@\d+)|EM|[LU]AS|M?AP|TER|MRR|RG?-?[12L]"
    r"|[LU]?F[1₁]?-?(?:score)?(?<!^F)"
)
SPLITS = {
    "train": re.compile(r"(?i)\btrain(?:ing)?\b(?! time)\.?"),
    "dev": re.compile(r"(?i)\b(?:dev(?:elopment)?|val(?:id(?:ation)?)?)\b\.?"),
    "test": re.compile(r"(?i)\btest\b"),
}
SPLIT_IN_PROSE = re.compile(
    r"(?i)\b\w+\.?(?= (?:and \w+ )?(?:sets?|data|split|accura|error|perpl))"
    r"|\b(?:dev\w*|val\w*|test)(?= (?:and|/))"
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
    found = {header for header in headers if SHORT_METRIC.fullmatch(without_split(header))}
    for initials in INITIALS:
        if initials <= headers:
            found |= initials | ({INITIAL_OF_F} & headers)
    return found


def without_split(header: str) -> str:
    """`Test Acc.` as `Acc.`."""
    for words in SPLITS.values():
        header = words.sub("", header)
    return header.strip(" ()")


def split_of(text: str) -> dict[str, str]:
    """The `split` field of a result, if a header names just one."""
    named = [name for name, words in SPLITS.items() if words.search(text)]
    return {"split": named[0]} if len(named) == 1 else {}


def split_in_prose(text: str) -> dict[str, str]:
    """Prose that speaks of a training set says what was learned from, and not what was scored."""
    return split_of(SPLITS["train"].sub("", " ".join(SPLIT_IN_PROSE.findall(text))))
