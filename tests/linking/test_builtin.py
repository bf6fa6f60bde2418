import pytest

from codex.document import Cell, Document, Entity, Metadata, Source, Table
from codex.kg.build import write_graph
from codex.kg.catalog import open_graph
from codex.kg.nodes import Node
from codex.kg.store import Graph
from codex.linking.document import best_links, link_document
from codex.linking.mentions.doubts import is_doubtful
from codex.linking.mentions.features import Mention
from codex.linking.mentions.search import mention_candidates
from codex.linking.settings import Linking
from codex.linking.tables import link_table
from codex.linking.target import target_of
from codex.pipeline.options import Options
from codex.pipeline.sheets import table_of
from codex.pipeline.stages import add_knowledge


def linked(rows, abstract=None):
    """The label that each linked cell's text gets, and the type of each typed column."""
    cells = [
        Cell(id=f"t0.r{row}.c{col}", row=row, col=col, text=text, header=row == 0)
        for row, texts in enumerate(rows)
        for col, text in enumerate(texts)
    ]
    table = Table(id="t0", cells=cells)
    source, metadata = Source(name="paper", sha256=""), Metadata(abstract=abstract)
    add_knowledge(Document(source=source, metadata=metadata, tables=[table]), Options())
    labels = {cell.text: cell.link.label for cell in cells if cell.link}
    return labels, {column.col: column.type.label for column in table.columns}


def test_names_are_linked_and_numbers_are_not():
    rows = [["Drug", "Dose"], ["Metformin", "500"], ["Aspirin (75 mg)", "2-4"], ["Warfarinᵃ", "NA"]]
    labels = {"Metformin": "Metformin", "Aspirin (75 mg)": "Aspirin", "Warfarinᵃ": "Warfarin"}
    assert linked(rows) == (labels, {0: "Chemical"})


def test_the_column_says_what_a_name_is():
    birds, _ = linked([["Bird"], ["Chicken"], ["Duck"], ["Turkey"], ["Goose"]])
    countries, _ = linked([["Country"], ["Kenya"], ["Peru"], ["Turkey"]])
    assert (birds["Turkey"], countries["Turkey"]) == ("Turkeys", "Turkey")


def test_a_cell_with_more_than_one_name_is_not_linked():
    rows = [["Arm"], ["Aspirin and warfarin"], ["No aspirin"], ["AF"]]
    assert linked(rows, "Adults had atrial fibrillation (AF).") == (
        {"AF": "Atrial Fibrillation"},
        {},
    )


@pytest.mark.parametrize(
    "names",
    [
        ["Precision", "Recall", "Time", "Memory"],
        ["Iris", "Wine", "Adult", "Yeast", "Glass"],
        ["F2", "F3", "F5", "F7"],
        ["Sul", "Sudeste", "Norte"],
    ],
)
def test_common_words_that_mesh_has_are_not_linked(names):
    prose = "The model was fitted to each of the data sets. " * 100
    assert linked([["Name"], *([name] for name in names)], prose) == ({}, {})


def cell_labels(graph, *texts, header="Name"):
    table = table_of([[header], *([text] for text in texts)], "t0", header_rows=1)
    link_table(table, [target_of(graph, Linking())], Linking())
    return [cell.link and cell.link.label for cell in table.cells[1:]]


def test_a_short_column_links_synonyms_and_misspelt_names():
    graph = open_graph("builtin")
    drugs = cell_labels(graph, "Metformin", "Ibuprofin", "Tylenol")
    assert drugs == ["Metformin", "Ibuprofen", "Acetaminophen"]
    diseases = cell_labels(graph, "type 2 diabetes", "Asthma", "Gout")
    assert diseases == ["Diabetes Mellitus, Type 2", "Asthma", "Gout"]


def test_a_list_in_a_cell_is_not_linked_to_its_first_item():
    texts = ["Limonene", "Camphor", "Carvone", "Linalool (9%), geraniol (5%)"]
    assert cell_labels(open_graph("builtin"), *texts)[2:] == ["carvone", None]


def test_two_species_in_a_cell_are_not_the_first():
    texts = ["Bartonella", "Borrelia", "Rickettsia", "Leptospira", "Orbivirus; Rickettsia"]
    assert cell_labels(open_graph("builtin"), *texts) == [*texts[:-1], None]


def test_the_built_in_graph_lends_its_names_to_a_curators_graph(tmp_path):
    write_graph([Node(f"x:{n}", n) for n in ("Acetaminophen", "Warfarin", "Heparin")], tmp_path)
    graph = Graph(tmp_path)
    assert cell_labels(graph, "Paracetamol", "Warfarin") == ["Acetaminophen", "Warfarin"]
    [link] = best_links([Mention("Tylenol", "chemical")], [target_of(graph, Linking())], Linking())
    assert link.id == "x:Acetaminophen"


def links(*mentions):
    return best_links(mentions, [target_of(open_graph("builtin"), Linking())], Linking())


@pytest.mark.parametrize(
    ("name", "entity_type", "label"),
    [
        ("acetylsalicylic acid", "chemical", "Aspirin"),
        ("metformin hydrochloride", "chemical", "Metformin"),
        ("metfromin", "chemical", "Metformin"),
        ("salmeterol", "chemical", "Salmeterol Xinafoate"),
        ("CO₂", "chemical", "Carbon Dioxide"),
        ("cancer of the stomach", "disease", "Stomach Neoplasms"),
        ("thrombo-embolism", "disease", "Thromboembolism"),
        ("severe asthma", "disease", "Asthma"),
        ("type 2 diabetes", "disease", "Diabetes Mellitus, Type 2"),
        ("hepatitis", "disease", "Hepatitis"),
        ("Turkey", "location", "Turkey"),
        ("turkey", "species", "Turkeys"),
        ("E. coli", "species", "Escherichia coli"),
        ("BRCA1", "protein", "BRCA1"),
        ("HeLa", "cell_line", "HeLa Cells"),
        ("Apache 2.0", "license", "Apache License 2.0"),
        ("cataleptic", "disease", "Catalepsy"),
        ("Tylenol", "chemical", "Acetaminophen"),
        ("pentobarbital sodium", "chemical", "Pentobarbital"),
        ("cirrhosis", "disease", "Liver Cirrhosis"),
        ("TP53 gene", "dna", "TP53"),
        ("statins", "chemical", "Hydroxymethylglutaryl-CoA Reductase Inhibitors"),
        ("alcohol", "chemical", "Ethanol"),
        ("tetanus", "disease", "Tetanus"),
        ("Mus musculus", "species", "Mice"),
        ("C. elegans", "species", "Caenorhabditis elegans"),
        ("p53", "protein", "TP53"),
        ("MS", "cell_line", None),
        ("AR", "protein", "AR"),
        ("blood loss", "disease", None),
        ("asprin", "chemical", None),
        ("aortic or mitral regurgitation", "disease", None),
        ("ALL", "protein", None),
        ("argentine", "chemical", None),
        ("Zorbian syndrome", "disease", None),
        ("aspirin", "disease", None),
        ("zorbamide", "chemical", None),
        ("BRCA9", "protein", None),
        ("Paris", "person", None),
    ],
)
def test_links_to_the_right_entity_or_to_nothing(name, entity_type, label):
    [link] = links(Mention(name, entity_type))
    assert (link and link.label) == label


def test_a_name_is_not_linked_to_its_opposite():
    [link] = links(Mention("saturated fatty acids", "chemical"))
    assert link is None or link.label == "Fatty Acids"


def test_a_looser_match_scores_lower():
    [exact], [loose] = (links(Mention(name, "disease")) for name in ("asthma", "severe asthma"))
    assert loose.score < exact.score


def mention_links(text, name, entity_type, long_form=None):
    start = text.index(name)
    place = {"passage": "abstract", "start": start, "end": start + len(name)}
    entity = Entity(id="e0", type=entity_type, text=name, score=1, long_form=long_form, **place)
    document = Document(
        source=Source(name="paper", sha256=""), metadata=Metadata(abstract=text), entities=[entity]
    )
    link_document(document, [target_of(open_graph("builtin"), Linking())], Linking())
    return entity.link


def test_an_abbreviation_is_linked_by_its_long_form():
    longs = ("multiple sclerosis", "mitral stenosis")
    assert [mention_links("MS", "MS", "disease", long).label for long in longs] == [
        "Multiple Sclerosis",
        "Mitral Valve Stenosis",
    ]


def test_a_gene_of_another_species_gets_no_human_identifier():
    assert "hgnc" in mention_links("Patients had PALB2 variants.", "PALB2", "protein").id
    for text, name in (("Mice lacked PALB2.", "PALB2"), ("We deleted Palb2.", "Palb2")):
        link = mention_links(text, name, "protein")
        assert link is None or "hgnc" not in link.id


def test_two_capitals_stand_only_for_an_entity_with_those_initials():
    def beside(name):
        link, _ = links(Mention("AD", "disease"), Mention(name, "disease"))
        return link and link.label

    assert beside("Alzheimer's disease") == "Alzheimer Disease"
    assert (beside("amyloid deposits"), beside("amyloid plaques")) == (None, None)


def test_a_likeness_is_doubted_if_the_name_ends_in_another_chemicals():
    graph, mention = open_graph("builtin"), Mention("cis-Lutein", "chemical")
    found = mention_candidates(mention, target_of(graph, Linking()))
    doubted = {graph.label(c.entity): is_doubtful(mention, c, found, graph) for c in found}
    assert (doubted["Cisplatin"], doubted["Lutein"]) == (True, False)


def test_a_name_that_a_corpus_narrowed_needs_the_narrowing_word():
    [link] = links(Mention("blood loss", "disease", "postpartum blood loss was measured"))
    assert link.label == "Postpartum Hemorrhage"
    texts = ["Asthma", "Gout", "Sepsis", "blood loss"]
    assert cell_labels(open_graph("builtin"), *texts)[2:] == ["Sepsis", None]


def test_a_header_gives_the_type_of_a_column_with_many_unknown_names():
    known, unknown = ["zebrafish", "E. coli"], ["Zorbia alba", "Quuxus major", "Candida zorbii"]
    labels = cell_labels(open_graph("builtin"), *known, *unknown, header="Species")
    assert labels == ["Zebrafish", "Escherichia coli", None, None, None]
    assert not any(cell_labels(open_graph("builtin"), *known, *unknown))


def test_a_column_of_mouse_genes_gets_no_human_identifiers():
    graph, genes = open_graph("builtin"), ["PALB2", "BRCA1", "KRAS"]
    assert cell_labels(graph, *genes, header="Gene") == genes
    assert not any(cell_labels(graph, *genes, header="Gene (mouse)"))
    assert not any(cell_labels(graph, "Palb2", "Brca1", "Kras", "Actb", header="Gene"))


def test_people_are_not_their_namesake_towns():
    graph, names = open_graph("builtin"), ["Charlotte", "Austin", "Sydney"]
    assert cell_labels(graph, *names, header="Town") == names
    assert not any(cell_labels(graph, *names, header="First author"))


def test_a_town_that_the_graph_lacks_is_no_misspelling_of_another():
    towns = ["Marbella", "Estepona", "Antequera", "Fuengirola"]
    assert cell_labels(open_graph("builtin"), *towns, "Manilva") == [*towns, None]


def test_a_town_is_not_linked_against_the_country_of_its_row():
    rows = [["Paris", "France"], ["Madrid", "Spain"], ["Lima", "Peru"], ["Berlin", "Kenya"]]
    table = table_of([["City", "Country"], *rows], "t0", header_rows=1)
    link_table(table, [target_of(open_graph("builtin"), Linking())], Linking(explain=True))
    assert [cell.text for cell in table.cells[2:] if not cell.link] == ["Berlin"]


def test_a_runner_up_of_the_same_label_is_explained_by_its_identifier():
    table = table_of([["City", "Country"], ["Paris", "France"], ["Lima", "Peru"]], "t0", 1)
    link_table(table, [target_of(open_graph("builtin"), Linking())], Linking(explain=True))
    assert table.cells[2].link.reasons[-1].startswith("log odds over https://sws.geonames.org/")
