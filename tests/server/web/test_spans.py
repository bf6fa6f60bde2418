"""The script that marks spans, against Python's own idea of offsets."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

COVERED = """async ([text, spans]) => {
    const { marked, selectedSpan } = await import("/lib/spans.js");
    const { el } = await import("/lib/dom.js");
    const wrap = (span, content) => el("mark", { "data-n": span.n }, content);
    const node = document.body.appendChild(el("pre", {}, marked(text, spans, wrap)));
    const selected = spans.map(({ n }) => {
        const pieces = [...node.querySelectorAll(`[data-n="${n}"]`)];
        const last = pieces.at(-1);
        getSelection().setBaseAndExtent(pieces[0], 0, last, last.childNodes.length);
        return { n, ...selectedSpan(node), text: pieces.map((p) => p.textContent).join("") };
    });
    node.remove();
    return [node.textContent, selected];
}"""


@st.composite
def marked_texts(draw):
    text = draw(st.text("a <é𝛼🙂", min_size=1, max_size=12))
    ends = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    spans = draw(st.lists(ends, max_size=5))
    return text, [{"n": n, "start": start, "end": end} for n, (start, end) in enumerate(spans)]


def test_spans_that_nest_or_cross_cover_exactly_their_code_points(page, server):
    page.goto(f"{server.url}/#/nowhere")

    @settings(
        max_examples=80,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(marked_texts())
    def check(case):
        text, spans = case
        covered = [span | {"text": text[span["start"] : span["end"]]} for span in spans]
        assert page.evaluate(COVERED, [text, spans]) == [text, covered]

    check()
