"""The text is what the page shows, whatever the fonts say."""

import pytest

from codex.pdf import read_pdf
from codex.pdf.fonts import describe_face
from tests.pdf.forged import BOLD, ITALIC, REGULAR, Forge, lines_of
from tests.pdfs import Page, Span, pdf

both_readers = pytest.mark.parametrize("reader", ["pdfium", "pdfminer"])
BAR = "90 230 620 45 re f"
STAIRS = " ".join(f"{n % 4 * 190} {n * 277 % 700} 150 90 re f" for n in range(11))


@pytest.mark.parametrize("claim", ["ﬁ", "fi", "!", "\x02", "\ue001", None])
def test_a_ligature_is_spelt_out_inside_its_word(claim):
    forge = Forge()
    assert lines_of(forge.line("con", forge.font("ﬁ", claim and [claim]), "rmed")) == ["confirmed"]


def test_a_mislabelled_ligature_is_found_in_a_font_that_is_otherwise_true():
    forge = Forge()
    assert lines_of(forge.line(forge.font("we conﬁrmed", "we con@rmed"))) == ["we confirmed"]


@both_readers
def test_a_ligature_is_read_from_its_glyph_name(reader):
    forge = Forge()
    assert lines_of(forge.line("o", forge.shape(STAIRS, name="f_f_i"), "ce"), reader=reader) == [
        "office"
    ]


@both_readers
def test_a_sign_is_read_from_its_name_in_tex(reader):
    forge = Forge()
    assert lines_of(
        forge.line("a ", forge.shape(STAIRS, name="lessmuch"), " b"), reader=reader
    ) == ["a ≪ b"]


@both_readers
def test_a_stroke_through_a_sign_negates_it(reader):
    forge = Forge()
    stroke = forge.shape("60 w 150 -150 m 450 700 l S", name="negationslash")
    data = forge.page(f"BT 72 700 Td /T 10 Tf (a ) Tj {stroke} /T 10 Tf [800 (= b)] TJ ET")
    assert lines_of(data, reader=reader) == ["a ≠ b"]


@both_readers
def test_accents_join_their_letters_and_spare_the_space(reader):
    # TeX draws the accent, steps back and draws the letter; \302 is acute and \365 dotless i.
    names = r"[(Jos) -110 (\302) 443 (e Garc) 28 (\302) 305 (\365a)] TJ"
    data = Forge().page(f"BT /T 10 Tf 72 700 Td {names} ET")
    assert lines_of(data, reader=reader) == ["José García"]


@both_readers
def test_an_accent_that_is_drawn_last_finds_its_letter(reader):
    data = Forge().page(r"BT /T 10 Tf 72 700 Td (Muller and Brown) Tj 9.5 0 Td (\310) Tj ET")
    assert lines_of(data, reader=reader) == ["Müller and Brown"]


def test_an_accent_beside_a_letter_stays_apart():
    assert lines_of(Forge().line("x^2 and ~a")) == ["x^2 and ~a"]


@pytest.mark.parametrize("claim", ["2", ")", "ÿ", " ", "\x01", "\ufffd", None])
def test_a_minus_is_a_minus(claim):
    forge = Forge()
    assert lines_of(forge.line("slope=", forge.font("−", claim), "0.5")) == ["slope=−0.5"]


@pytest.mark.parametrize(
    ("shown", "claim", "read"),
    [("µ", "m", "μ"), ("π", "p", "π"), ("=", "¼", "="), ("±", "6", "±"), ("≤", "#", "≤")],
)
def test_a_symbol_font_does_not_turn_signs_into_latin(shown, claim, read):
    forge = Forge()
    assert lines_of(forge.line("10 ", forge.font(shown, claim), "g")) == [f"10 {read}g"]


def test_a_long_dash_within_a_range_is_no_minus():
    forge = Forge()
    assert lines_of(forge.line("pages 272", forge.font("−", "e"), "278")) == ["pages 272–278"]


def test_a_true_letter_alone_in_its_font_is_kept():
    forge = Forge()
    assert lines_of(forge.line("10 ", forge.font("m", "m"), "g")) == ["10 mg"]


def test_signs_that_share_one_code_and_one_width_are_told_apart():
    forge = Forge()
    assert lines_of(forge.line("a", forge.font("<=>", "\ufffd" * 3), "b")) == ["a<=>b"]


@both_readers
def test_the_private_codes_of_the_symbol_font_are_decoded(reader):
    forge = Forge()
    data = forge.line("10 ", forge.font("µ", "\uf06d", name="SymbolMT"), "g")
    assert lines_of(data, reader=reader) == ["10 μg"]


def test_a_font_with_no_unicode_map_is_read_by_its_shapes():
    forge = Forge()
    assert lines_of(forge.line(forge.font("Phage 42"))) == ["Phage 42"]


def test_shapes_are_read_on_a_turned_page_too():
    forge = Forge()
    data = forge.page(f"BT 0 1 -1 0 300 300 Tm {forge.font('Phage')} ET", "/Rotate 90")
    assert lines_of(data) == ["Phage"]


@both_readers
def test_what_cannot_be_recovered_is_marked(reader):
    forge = Forge()
    data = forge.line("dose in ", forge.shape(STAIRS), " units")
    assert lines_of(data, reader=reader) == ["dose in \ufffd units"]


def test_a_font_whose_signs_are_letters_is_not_believed_in_its_digits():
    forge = Forge()
    assert lines_of(forge.line(forge.font("Phone", '"7+%-', name="Cambria"))) == ["Phone"]


def test_a_logo_in_an_icon_font_is_no_text():
    forge = Forge()
    logo = forge.shape(STAIRS, font="academicons")
    assert lines_of(forge.line("Ada Okafor", logo, "and Chen Wei")) == ["Ada Okafor and Chen Wei"]


def test_a_glyph_that_claims_several_control_codes_is_marked():
    forge = Forge()
    data = forge.line("dose in ", forge.font("W", ["\x01\n\x03"]), " units")
    assert lines_of(data) == ["dose in \ufffd units"]


@pytest.mark.parametrize("code", [1, 13, 32, 50])
def test_a_type_3_glyph_is_read_whatever_its_code(code):
    forge = Forge()
    assert lines_of(forge.line("slope=", forge.shape(BAR, code=code), "5")) == ["slope=−5"]


@both_readers
def test_a_type_3_font_gets_its_size_from_its_glyphs(reader):
    forge = Forge()
    plus = "50 310 700 70 re 365 0 70 700 re f"
    glyphs = (
        read_pdf(
            forge.line("a", forge.shape(plus, scale=0.1, size=0.1, name="plus")), reader=reader
        )
        .pages[0]
        .glyphs
    )
    assert 9 < glyphs.size[1] < 17


@both_readers
def test_variant_forms_become_ordinary_characters(reader):
    forge = Forge()
    signs = forge.font("a-Ωx", ["𝛼", "‐", "\u2126", "⼈"])
    assert lines_of(forge.line(signs), reader=reader) == ["α-Ω人"]


def test_a_hyphen_at_a_line_end_is_a_hyphen_whatever_its_code():
    forge = Forge()
    data = forge.page(
        f"BT 72 700 Td {forge.font('pro-', 'pro' + chr(0xAD))} 0 -12 Td /T 10 Tf (tein) Tj ET"
    )
    assert lines_of(data) == ["pro-", "tein"]


def test_the_hook_of_an_f_does_not_close_the_gap_after_it():
    page = Page()
    page.line("of", x=72, y=100, font="Times-Italic")
    page.line("Aedes", x=72 + 7.78 + 2.1, y=100, font="Times-Italic")
    assert lines_of(pdf(page)) == ["of Aedes"]


@both_readers
def test_no_control_character_gets_out(reader):
    forge = Forge()
    data = forge.line("one two", forge.font("x", ["\x01\n\x1f\ue000"]), "three")
    assert lines_of(data, reader=reader) == ["one two\ufffdthree"]


@both_readers
def test_an_underscore_that_is_a_rule_is_text(reader):
    # The first rule is TeX's underscore; the second underlines a letter.
    rules = "78.2 700 3 0.4 re f 81.2 699.5 5.5 0.4 re f"
    data = Forge().page(f"BT /T 10 Tf 72 700 Td [(a) -360 (bc)] TJ ET {rules}")
    assert lines_of(data, reader=reader) == ["a_bc"]
    assert len(read_pdf(data, reader=reader).pages[0].graphics.rules) == 1


def test_a_squeezed_line_keeps_its_spaces():
    words = ["in", "order", "to", "avoid", "using", "animals"]
    data = Forge().page(f"BT /T 10 Tf 72 700 Td [({') -95 ('.join(words)})] TJ ET")
    assert lines_of(data) == [" ".join(words)]
    kerned = Forge().page("BT /T 10 Tf 72 700 Td [(an ant) -70 (iv) -70 (ir) -70 (al use)] TJ ET")
    assert lines_of(kerned) == ["an antiviral use"]


@both_readers
def test_raised_and_lowered_text_keeps_its_meaning(reader):
    page = Page()
    up, down = {"size": 7, "rise": 3.5}, {"size": 7, "rise": -1.5}
    page.line(
        "10", Span("-5", **up), " mol of CO", Span("2", **down), " as shown", Span("12", **up)
    )
    page.line("in the control group", Span("a", **up))
    assert lines_of(pdf(page), reader=reader) == [
        "10⁻⁵ mol of CO₂ as shown¹²",
        "in the control groupᵃ",
    ]


def test_a_raised_figure_of_the_font_itself_stays_raised():
    forge = Forge()
    assert lines_of(forge.line(forge.font("102 or 10²", "102 or 102"))) == ["102 or 10²"]


def test_vertical_writing_is_read_down_and_from_the_right():
    forge = Forge()
    first, second = (forge.font("HNDO", text, way="V") for text in ("縦書きの", "日本語文"))
    data = forge.page(f"BT 300 700 Td {first} -14 0 Td {second} ET")
    assert lines_of(data) == ["縦書きの", "日本語文"]


def test_a_ring_before_a_scale_of_temperature_is_a_degree():
    page = Page()
    page.line("kept at 37", Span("o", size=7, rise=3.5), "C or 98ºF, see nº 4")
    assert lines_of(pdf(page)) == ["kept at 37°C or 98°F, see nº 4"]


@both_readers
def test_right_to_left_text_is_in_reading_order(reader):
    forge = Forge()
    # From the left: a word, a number in brackets, a word in Arabic's joined forms.
    standing = "םולש (1387) ﻢﻠﻋ"
    data = forge.line(forge.font("abcd (1387) efg", standing))
    assert lines_of(data, reader=reader) == ["علم (1387) שלום"]


@pytest.mark.parametrize(
    ("file", "style"), [(REGULAR, (False, False)), (BOLD, (True, False)), (ITALIC, (False, True))]
)
def test_a_font_with_a_silent_name_is_measured(file, style):
    forge = Forge()
    assert read_pdf(forge.line(forge.font("Thinking", "Thinking", file=file))).fonts[0][1:] == style


@both_readers
def test_outlined_and_sheared_glyphs_are_bold_and_italic(reader):
    data = Forge().page("BT /T 10 Tf 2 Tr 72 700 Td (a) Tj 0 Tr 1 0 .25 1 90 700 Tm (b) Tj ET")
    read = read_pdf(data, reader=reader)
    assert [read.fonts[n][1:] for n in read.pages[0].glyphs.font] == [(True, False), (False, True)]


@pytest.mark.parametrize(
    ("stated", "read"),
    [
        ("ABCDEF+TimesNewRomanPS-BoldItalicMT", ("TimesNewRomanPS-BoldItalicMT", True, True)),
        ("BshykqAdvTTaf7f9f4f.B+20", ("AdvTTaf7f9f4f.B", True, False)),
        ("NimbusRomNo9L-Medi", ("NimbusRomNo9L-Medi", True, False)),
        ("CMTI10", ("CMTI10", False, True)),
    ],
)
def test_a_font_is_known_by_its_name(stated, read):
    face = describe_face(stated)
    assert (face.name, face.bold, face.italic) == read


def test_a_letter_that_is_spelt_with_a_combining_accent_does_not_break_its_word():
    accented = "/Span<</ActualText<FEFF006F0301>>>BDC (o) Tj EMC"
    data = Forge().page(f"BT /T 10 Tf 72 700 Td (Tecnol) Tj {accented} (gicas do Estado) Tj ET")
    assert lines_of(data) == ["Tecnológicas do Estado"]
