"""What a graph of everything makes of a column, once its cells are scored."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codex.document import Link
from codex.linking.mentions import rank_mentions
from codex.linking.mentions.doubts import is_doubtful
from codex.linking.mentions.features import Mention
from codex.linking.mentions.search import mention_candidates, of_species
from codex.linking.settings import Linking
from codex.linking.species import GENES, OTHER, RODENT_SYMBOL, main_species, species_of
from codex.linking.tables.caution import HEADED, column_type, is_close, lists_several
from codex.linking.tables.grid import Name, Slot
from codex.linking.tables.places import borne_out
from codex.linking.tables.scoring import Scoring
from codex.linking.target import Target
from codex.linking.wording import name_in

RODENT_SHARE = 0.3  # of a column's names; the symbols without a digit do not show it


class Verdict(NamedTuple):
    type: str | None
    slots: list[Slot]  # whose best candidates stand
    links: dict[str, Link]  # of other cells, by their ids


def judge_column(col: int, linked: Sequence[Slot], scoring: Scoring, linking: Linking) -> Verdict:
    """Links stand if they are of the column's type, or if the user has confirmed them."""
    graph, names, header = scoring.graph, scoring.names[col], scoring.grid.headers[col]
    close = [slot for slot in linked if is_close(slot.name.text, slot.name.candidates[slot.best])]
    confirmed = [slot for slot in linked if scoring.target.confirms(slot.name.text, slot.entity)]
    if not (kind := column_type(close, list(names), header, graph)):
        return Verdict(None, confirmed, {})
    around = f"{header} {scoring.grid.caption}"
    main = _species(list(names), header, scoring.grid.caption) if kind in GENES else None
    species = {t: species_of(t, 0, len(t), main) if kind in GENES else None for t in names}
    fitting = {kind, "protein"} if kind == "chemical" else {kind}  # insulin among drugs
    typed = [
        slot
        for slot in close
        if fitting & graph.entity_types(slot.entity)
        and of_species(slot.entity, species[slot.name.text], graph)
        and not lists_several(slot, kind, graph)
        and not is_doubtful(
            Mention(slot.name.text, kind, around), slot.name.candidates[slot.best], (), graph
        )
    ]
    sure = {*confirmed, *(borne_out(typed, scoring.rows, graph) if kind == "location" else typed)}
    kept = [slot for slot in linked if slot in sure]
    if kind not in HEADED.values():
        return Verdict(kind, kept, {})
    done = {slot.name for slot in kept}
    left = {
        name: Mention(name_in(text) or text, kind, around, species[text])
        for text, name in names.items()
        if name.slots and name not in done
    }
    return Verdict(kind, kept, dict(_as_mentions(left, scoring.target, linking)))


def _species(names: Sequence[str], header: str, caption: str) -> str | None:
    rodents = sum(bool(RODENT_SYMBOL.fullmatch(name)) for name in names)
    by_capitals = OTHER if rodents >= RODENT_SHARE * len(names) else None
    return main_species([header]) or by_capitals or main_species([caption])


def _as_mentions(
    mentions: dict[Name, Mention], target: Target, linking: Linking
) -> Iterator[tuple[str, Link]]:
    """Among names that the graph lacks, the table's rankers doubt even `E. coli`."""
    for name, mention in mentions.items():
        close = {c.entity for c in mention_candidates(mention, target) if is_close(name.text, c)}
        [ranked] = rank_mentions([mention], target, linking) if close else [[]]
        if (link := target.link(ranked, linking.min_score)) and ranked[0][0] in close:
            if linking.explain:
                link.reasons = [f"name: ranked as a mention of the column's type, {mention.type}"]
            yield from ((slot.cell.id, link) for slot in name.slots)
