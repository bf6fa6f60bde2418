from hypothesis import given, settings
from hypothesis import strategies as st

from codex.entities.tokens import MAX_SENTENCE_TOKENS, sentences


def words(text):
    return [sentence.words for sentence in sentences(text)]


def test_punctuation_and_citations_are_tokens_but_charges_are_not():
    assert words("Ca²⁺-induced asthma¹².") == [["Ca²⁺", "-", "induced", "asthma", "¹²", "."]]


def test_initials_and_abbreviations_end_no_sentence():
    found = words("Li et al. Used J. Smith's E. coli. It grew.\nwell")
    assert [sentence[0] for sentence in found] == ["Li", "It", "well"]


def test_an_endless_sentence_is_cut():
    assert list(map(len, words("a " * (MAX_SENTENCE_TOKENS + 1)))) == [MAX_SENTENCE_TOKENS, 1]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("Ab2 .\n\t(²⁺_é\u0301😀\u00a0", max_size=40))
def test_tokens_cover_the_text_at_their_offsets(text):
    found = list(sentences(text))
    assert "".join(word for sentence in found for word in sentence.words) == "".join(text.split())
    for sentence in found:
        for stop in range(1, len(sentence.words) + 1):
            for first in (0, stop - 1):
                assert text[slice(*sentence.span(first, stop))] == sentence.text(first, stop)
