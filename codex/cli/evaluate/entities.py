"""`codex eval` for the corpora of entities and relations."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import typer

from codex.cli.messages import progress, say
from codex.cli.parameters import Models
from codex.cli.scores import AsJson, Data, Scores, print_scores
from codex.pipeline.options import Options

Split = Annotated[Literal["dev", "test"], typer.Option(help="The set to score.")]
Train = Annotated[
    bool,
    typer.Option("--train/--shipped", help="Train a model on the corpus, or use the shipped ones."),
]


class Benchmark(NamedTuple):
    help: str
    published: Mapping[str, float]  # F1 on the test set, by system and class
    train: bool = True
    # These were chosen on the development sets.
    penalties: tuple[float, float] = (0.03, 0.5)
    least: float = 0.35  # the probability that a mention needs
    learns_from_dev: bool = True


BENCHMARKS = {
    "genia": Benchmark(
        "Proteins, genes and cells in JNLPBA's GENIA abstracts.",
        {"scispaCy": 0.732, "BioBERT": 0.775, "CODE": 0.75, "CODE cell_line": 0.6}
        | {"CODE cell_type": 0.75, "CODE dna": 0.71, "CODE protein": 0.77, "CODE rna": 0.71},
        train=False,
        penalties=(0.2, 2),
    ),
    "bc5cdr": Benchmark(
        "Chemicals and diseases, and which induces which.",
        {"scispaCy": 0.843, "Sachan et al.": 0.897, "BioBERT chemical": 0.930}
        | {"BioBERT disease": 0.864, "best of BioCreative V induces": 0.570},
        train=False,
    ),
    "ncbi": Benchmark(
        "Diseases in the NCBI corpus.", {"scispaCy": 0.817, "BioBERT": 0.897}, least=0.45
    ),
    "conll": Benchmark(
        "People, organisations and places in CoNLL 2003.",
        {"IXA pipes": 0.914, "CODE location": 0.87, "CODE misc": 0.79}
        | {"CODE organisation": 0.79, "CODE person": 0.87},
        learns_from_dev=False,
    ),
    "tdmsci": Benchmark("Tasks, data sets and metrics.", {}, penalties=(0.02, 0.6), least=0.22),
    "scierc": Benchmark(
        "Scientific terms and their relations.", {"PURE": 0.695}, True, (0.02, 1), 0.22
    ),
    "somesci": Benchmark("Software, with its versions and addresses.", {}, train=False),
    "funding": Benchmark("Funders and grants in GROBID's statements.", {}, train=False),
    "measeval": Benchmark("Numeric values in MeasEval's paragraphs.", {}, train=False),
}


def _command(name: str) -> Callable[..., None]:
    benchmark = BENCHMARKS[name]

    def command(
        data: Data,
        split: Split = "test",
        train: Train = benchmark.train,
        model: Models = None,
        as_json: AsJson = False,
    ) -> None:
        from tempfile import TemporaryDirectory

        from codex.corpora.mentions import READERS
        from codex.evaluation.entities import score_texts
        from codex.learn.modelfile import save_model
        from codex.training.entities import ITERATIONS, Settings, train_model

        read = READERS[name]
        texts = read(data, split)
        with TemporaryDirectory() as folder:
            if train and not model:
                known = read(data, "train")
                if split == "test" and benchmark.learns_from_dev:
                    known += read(data, "dev")
                say(f"Training on {len(known):,} texts")
                model = [f"{folder}/model.npz"]
                with progress(ITERATIONS, shown=True) as advance:
                    trained = train_model(known, Settings(*benchmark.penalties), advance)
                metadata = {**trained.metadata, "least": benchmark.least}
                save_model(replace(trained, metadata=metadata), Path(model[0]))
            with progress(len(texts), shown=True) as advance:
                scores = score_texts(texts, Options(models=model or Options.models), advance)
        print_beside(scores, benchmark.published, as_json)

    command.__doc__ = f"{benchmark.help} DATA is the corpus's folder."
    return command


def print_beside(scores: Scores, published: Mapping[str, float], as_json: bool) -> None:
    others = {f"published: {name}": {"f1": f1} for name, f1 in published.items()}
    print_scores("type", {**scores, **others}, as_json)


COMMANDS = {name: _command(name) for name in BENCHMARKS}
