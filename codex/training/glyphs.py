"""Trains the network that reads a glyph's shape, on pictures drawn from font files."""

import string
import unicodedata
import warnings
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from codex.errors import InputError
from codex.learn.modelfile import Model
from codex.pdf.recovery.shapes import EM, KIND, Picture, describe, has_ink, read_shapes

UNKNOWN = "\ufffd"
LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
# Ligatures that Unicode lacks are drawn from their letters, set close.
CLOSE_SET = "Th", "ti", "tt", "tti", "ft", "fj", "tf", "fi", "fl", "ff", "ffi"
# Each is learnt as itself. Greek that looks like Latin is left out.
PLAIN = (
    string.ascii_letters
    + string.digits
    + '!"#$%&()*+,-./:;<=>?@[\\]_{|}'
    + "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
    + "−–—±∓×÷·≤≥≠≈∼≃≅≡∝∞≪≫≲≳√∫∮∂∇∈∉⊂⊃⊆⊇∩∪∀∃∧∨¬⊥‖⊕⊗⊙∅⟨⟩ℓℏ"
    + "→←↑↓↔⇒⇐⇔⇌↦°′″‰†‡§¶©®™•◦‘’“”«»…£€¥¢¡¿¼½¾"
    + "■□▲△▼▽◆◇●○★☆▶◀✓✗♀♂✉☎"
    + "´`¨ˆ˜¯˘ˇ˙¸˝"
    + "ßæÆœŒøØłŁıðþÞÅåáàâäãçéèêëíîïñóôöõúüšžčćÉÖÜ"
    + "⁰¹²³⁴⁵⁶⁷⁸⁹"
)
VARIANTS = {
    "μ": "µ",
    "Δ": "∆",
    "Ω": "\u2126",
    "ε": "ϵ𝜖",
    "θ": "ϑ",
    "φ": "ϕ𝜙",
    "ρ": "ϱ",
    "≤": "⩽≦",
    "≥": "⩾≧",
    "*": "∗⁎",
    "∼": "~",
    "◦": "∘",
    "/": "⁄",
    "Σ": "∑",
    "Π": "∏",
    "▶": "▸►",
    "■": "▪",
    "◆": "♦",
    "✓": "✔",
    UNKNOWN: "БДЖЗЙЛФЦЧШЩЪЫЭЮЯбджзйлфцчшщъыэюяאבגדהחטלמשابحدسصعقكلمهي☀☂☕☘"
    "☠☢☺♞♠♣♫⚑⚙✂✈✎❀❄❖❦①②③❶❷⋈⌚⌘☯♜♟⚓⚕⛔✇✪✺❡➲ⓐⓘ",
}
MATHEMATICAL = range(0x1D434, 0x1D504), range(0x1D6E2, 0x1D71C)  # italic and script; italic Greek
STRETCHED = "()[]{}|‖⟨⟩√∫∮ΣΠ"  # formulas set these at any size and hang them from the baseline
SMALL_CAPITALS = "ABDEFGHLMNQRTY"  # the others would look like lower case or like Greek

DRAWN_EM = 2 * EM
PRIME_HEIGHT = 0.52  # ems
MARGIN = 4  # pixels
OVERLAP = 4  # pixels, between the letters of a ligature
SAMPLES = 500  # of each character
HIDDEN = 384
EPOCHS = 18
HELD_OUT = 8  # one font family in this many

Sample = tuple[Image.Image, float, float]  # as a Picture, at DRAWN_EM


def train_glyph_reader(folders: Iterable[Path], samples: int = SAMPLES) -> Model:
    """The model; its metadata has the accuracy on font families that it never saw."""
    from sklearn.neural_network import MLPClassifier

    files = sorted(f for d in folders for f in d.rglob("*") if f.suffix in (".otf", ".ttf", ".pfb"))
    seen, unseen = _draw_fonts(files)
    if not seen:
        raise InputError("no fonts to learn from", "give folders of .otf, .ttf or .pfb files")
    random = Random(0)
    batches = {name: _vary(name, drawn, samples, random) for name, drawn in seen.items()}
    described = {name: describe(list(batch)) for name, batch in batches.items()}
    network = MLPClassifier(
        (HIDDEN,), alpha=0.01, batch_size=256, max_iter=EPOCHS, random_state=0, warm_start=True
    )
    inputs = np.vstack(list(described.values()))
    labels = np.repeat(list(described), [len(rows) for rows in described.values()])
    with warnings.catch_warnings(action="ignore"):  # that the last epoch still learnt something
        network.fit(inputs, labels)
        network.set_params(learning_rate_init=1e-4, max_iter=4).fit(inputs, labels)

    names = ["in", "out", "in bias", "out bias"]
    weights = [array.astype(np.float16) for array in (*network.coefs_, *network.intercepts_)]
    metadata = {"characters": network.classes_.tolist(), "fonts": len(files)}
    model = Model(KIND, dict(zip(names, weights, strict=True)), metadata)
    return Model(KIND, model.arrays, {**metadata, **_score(model, unseen)})


def _score(model: Model, unseen: dict[str, list[Sample]]) -> dict[str, float]:
    right: list[bool] = []
    for name, drawn in unseen.items():
        pictures = list(filter(has_ink, map(_reduce, drawn)))
        read = read_shapes(pictures, model).argmax(axis=1)
        right += [model.metadata["characters"][best] == name for best in read]
    return {"held_out": len(right), "accuracy": round(sum(right) / max(len(right), 1), 4)}


def _draw_fonts(files: list[Path]) -> tuple[dict[str, list[Sample]], dict[str, list[Sample]]]:
    """Every character's pictures in the fonts for training, and in those held out."""
    names = {c: c for c in PLAIN} | LIGATURES
    names |= {c: name for name, variants in VARIANTS.items() for c in variants}
    for c in (chr(code) for block in MATHEMATICAL for code in block):
        if (plain := unicodedata.normalize("NFKC", c)) in PLAIN:
            names[c] = plain
    seen: dict[str, list[Sample]] = defaultdict(list)
    unseen: dict[str, list[Sample]] = defaultdict(list)
    for file in files:
        font = ImageFont.truetype(file, DRAWN_EM, layout_engine=ImageFont.Layout.BASIC)
        family = font.getname()[0] or ""
        held_out = zlib.crc32(family.encode()) % HELD_OUT == 0
        missing = _draw(font, "\U0010fffd")[0].tobytes()
        for character, name in names.items():
            sample = _draw(font, character)
            if sample[0].getbbox() and sample[0].tobytes() != missing:
                (unseen if held_out else seen)[name].append(sample)
        if all(_draw(font, letter)[0].tobytes() != missing for letter in "Tt"):
            for letters in CLOSE_SET:
                (unseen if held_out else seen)[letters].append(_draw(font, letters))
    return seen, unseen


def _draw(font: ImageFont.FreeTypeFont, text: str) -> Sample:
    left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
    image = Image.new("L", (right - left + 2 * MARGIN, bottom - top + 2 * MARGIN))
    pen, x = ImageDraw.Draw(image), 0.0
    for character in text:
        pen.text((MARGIN - left + x, MARGIN - top), character, 255, font, anchor="ls")
        x += font.getlength(character) - OVERLAP
    return image, MARGIN - top, x + OVERLAP


def _vary(name: str, drawn: list[Sample], count: int, random: Random) -> Iterator[Picture]:
    """Pictures as other fonts might draw them: bolder, slanted, wider, larger, higher."""
    for _ in range(count * (6 if name == UNKNOWN else 2 if name.isalnum() or name in "′✉" else 1)):
        image, baseline, advance = random.choice(drawn)
        tall = random.uniform(0.85, 1.15)
        if name in SMALL_CAPITALS and random.random() < 0.15:
            tall *= 0.75
        wide = tall * random.uniform(0.82, 1.2)
        baseline += random.gauss(0, 0.025 * DRAWN_EM)
        if name in STRETCHED and random.random() < 0.3:
            tall *= random.uniform(1.1, 3)
            wide *= random.uniform(1.1, 2)
            baseline = random.choice([0.05, 0.05, 0.6]) * image.height
        if name == "′" and random.random() < 0.4:  # TeX's stands on the baseline, to be raised
            growth = PRIME_HEIGHT * DRAWN_EM / max(image.height - 2 * MARGIN, 1)
            tall, wide = growth * tall, min(growth, 1.7) * wide
            baseline = image.height - MARGIN + random.uniform(0, 3)
        if name == UNKNOWN and random.random() < 0.3:
            image = _scribble(image.size, random)
        if random.random() < 0.15:
            image = image.filter(ImageFilter.MaxFilter(3))
        if random.random() < 0.2:
            image = _slant(image, random.uniform(-0.05, 0.22 if name.isalpha() else 0.1))
        advance *= random.choice([1, 1, random.uniform(0.9, 1.4)])
        picture = _reduce((image, baseline, advance), wide, tall)
        if has_ink(picture):
            yield picture


def _scribble(size: tuple[int, int], random: Random) -> Image.Image:
    """Bars and dots that spell nothing."""
    image = Image.new("L", size)
    pen = ImageDraw.Draw(image)
    for _ in range(random.randint(6, 14)):
        x, y = (random.uniform(0, side - MARGIN) for side in size)
        box = x, y, x + random.uniform(4, 20), y + random.uniform(4, 20)
        random.choice([pen.rectangle, pen.ellipse])(box, 255)
    return image


def _slant(image: Image.Image, slope: float) -> Image.Image:
    lean = slope * image.height
    size = image.width + round(abs(lean)), image.height
    shear = 1, slope, -max(lean, 0), 0, 1, 0
    return image.transform(size, Image.Transform.AFFINE, shear, Image.Resampling.BILINEAR)


def _reduce(sample: Sample, wide: float = 1, tall: float = 1) -> Picture:
    image, baseline, advance = sample
    wide, tall = wide * EM / DRAWN_EM, tall * EM / DRAWN_EM
    size = round(image.width * wide), round(image.height * tall)
    ink = np.asarray(image.resize(size, Image.Resampling.BOX), np.float32) / 255
    return Picture(ink, baseline * tall, advance * wide)
