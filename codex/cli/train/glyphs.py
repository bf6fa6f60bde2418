"""`codex train glyphs` and `codex train words`: what the reading of text rests on."""

from pathlib import Path
from typing import Annotated

import typer

from codex.cli.messages import plural, say

Output = Annotated[Path, typer.Option("--output", "-o", dir_okay=False, help="The file to write.")]


def glyphs(
    folders: Annotated[
        list[Path], typer.Argument(exists=True, file_okay=False, help="Folders of font files.")
    ],
    output: Output,
) -> None:
    """Train the network that reads a glyph's shape."""
    from codex.learn.modelfile import save_model
    from codex.training.glyphs import train_glyph_reader

    model = train_glyph_reader(folders)
    save_model(model, output)
    fonts, accuracy, held_out = (model.metadata[key] for key in ("fonts", "accuracy", "held_out"))
    say(f"Wrote {output} from {plural(fonts, 'font')}")
    say(f"Accuracy {accuracy:.3f} on {plural(held_out, 'glyph')} of families held out")


def words(
    lists: Annotated[
        list[Path], typer.Argument(exists=True, dir_okay=False, help="Files of one word a line.")
    ],
    output: Output,
) -> None:
    """Compile the word list by which line-end hyphens are judged."""
    from codex.training.words import compile_words

    trie = compile_words(lists)
    trie.save(str(output))
    say(f"Wrote {plural(len(trie), 'word')} to {output}")
