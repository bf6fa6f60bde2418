import json
import re

import pytest
from playwright.sync_api import expect

import codex
from codex.annotation.store import open_project, project_path
from codex.annotation.suggestions import replace_suggestions
from codex.library.store import transaction
from tests.pdfs import Page, pdf

SCRIPT = "<script>alert(1)</script>"
MAP = """<map version="1.0.1"><node TEXT="Pharmacy">
<node TEXT="Drug" ID="a"><arrowlink DESTINATION="b" MIDDLE_LABEL="relieves"/></node>
<node TEXT="Illness" ID="b"/><node TEXT="To do"/></node></map>"""
PAIRS = [
    ("zorbamab", "snorkitis"),
    ("quuximab", "blargitis"),
    ("blipumab", "frobitis"),
    ("flimomab", "plonkitis"),
    ("grokimab", "zanyitis"),
]


def file(name, content):
    content = content.encode() if isinstance(content, str) else content
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def paper(*pairs, **options):
    page = Page()
    page.line("A trial of new remedies", size=20, centred=True)
    for drug, ill in pairs:
        page.line(f"In all of our wards we saw that {drug} relieves {ill} in adults.", gap=16)
    return pdf(page, **options)


def point(page, words):
    """Where some words start and end on the screen."""
    return page.evaluate(
        """(words) => {
          const walker = document.createTreeWalker(document.querySelector(".board"), 4);
          while (!walker.nextNode().data.includes(words));
          const [node, range] = [walker.currentNode, new Range()];
          range.setStart(node, node.data.indexOf(words));
          range.setEnd(node, node.data.indexOf(words) + words.length);
          const { left, right, top, height } = range.getBoundingClientRect();
          return [left + 3, right - 3, top + height / 2];
        }""",
        words,
    )


def drag(page, words):
    left, right, y = point(page, words)
    page.mouse.move(left, y)
    page.mouse.down()
    page.mouse.move(right, y)
    page.mouse.up()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def step(page, name):
    page.get_by_role("navigation", name="Steps").get_by_role("link", name=name).click()
    expect(page.locator("[aria-current=step]")).to_contain_text(name)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.fixture
def project(server, request):
    """The API's path of a project with one text and two concepts."""
    key = server.post("/v1/projects", json={"name": request.node.name[:50]}).json()["key"]
    path = f"/v1/projects/{key}"
    text = f"😀 {SCRIPT} 𝒜𝓁pha oil eases 𝔅eta pain.\nThen 𝒜𝓁pha oil was sold."
    server.post(f"{path}/papers", files={"file": ("<img src=x onerror=alert(1)>.txt", text)})
    for name in (SCRIPT, "Illness"):
        server.post(f"{path}/terms/concepts", json={"name": name, "note": SCRIPT})
    return path


def address(server, project):
    return f"{server.url}/#/annotate/{project.rpartition('/')[2]}/mark"


def stored(server, project):
    passages = server.get(f"{project}/papers/1").json()["passages"]
    return [(p["text"][s["start"] : s["end"]], s["concept"]) for p in passages for s in p["spans"]]


def test_from_an_upload_to_a_model_that_tags_a_new_paper(page, server, tmp_path):
    marks = page.locator(".board mark.marked")
    page.goto(f"{server.url}/#/annotate")
    page.get_by_label("Name of a new project").fill("New remedies")
    press(page, "Enter")
    page.locator("[name=papers]").set_input_files(
        [
            file("a.pdf", paper(*PAIRS, ("vexomab", "hubbosis"))),
            file("b.pdf", paper(("krellomab", "yonderitis"), ("aspirin", "gout"))),
            file("broken.pdf", "no PDF"),
        ]
    )
    expect(page.get_by_role("alert").filter(has_text="broken.pdf")).to_be_visible()
    expect(page.get_by_text("2 papers: 1 in development, 1 in validation")).to_be_visible()

    step(page, "Concepts")
    page.locator("[name=map]").set_input_files(file("map.mm", MAP))
    page.get_by_label("To do").uncheck()
    button(page, "Import").click()
    expect(page.get_by_role("table").locator("td:first-child")).to_have_text(
        ["Drug", "Illness", "Drug relieves → Illness"]
    )

    step(page, "Annotate")
    for words, concept in (("*mab", "Drug"), ("*itis", "Illness")):
        page.goto(f"{server.url}/#/annotate/new_remedies/mark/search?text={words}")
        expect(page.get_by_label("Words to find")).to_have_value(words)
        page.get_by_label("Concept", exact=True).select_option(label=concept)
        page.get_by_role("button", name=re.compile("Mark all [67] as")).click()
        expect(
            page.get_by_text(re.compile(r"^Saved: Mark \d hits of .* as " + concept))
        ).to_be_visible()
    page.get_by_role("link", name="Read", exact=True).last.click()
    expect(marks).to_have_count(11)
    marks.nth(0).click()
    page.get_by_role("menuitem", name="Relate to…").click()
    marks.nth(1).click()
    expect(page.locator(".statements li")).to_have_count(1)
    press(page, ". r . r " * 4)
    expect(page.locator(".statements li")).to_have_count(5)
    page.get_by_label("Paper", exact=True).select_option("2")
    expect(marks).to_have_count(2)
    drag(page, "gout")
    page.get_by_role("menuitem", name="Drug").click()  # wrong, so that the model must differ
    expect(marks).to_have_count(3)

    step(page, "Train")
    page.get_by_role("checkbox").last.uncheck()
    button(page, "Train").click()
    drugs = page.get_by_role("table", name="Scores of concepts").get_by_role("row", name="Drug")
    expect(drugs.get_by_role("cell")).to_contain_text(["Drug", "6", "2", "0.50"])
    expect(button(page, "Train")).to_be_focused()
    page.locator("summary", has_text="Drug").click()
    page.locator("details a", has=page.locator("b", has_text="gout")).click()
    page.wait_for_function("() => getSelection().toString() === 'gout'")
    page.go_back()
    expect(page.locator("details b", has_text="gout")).to_be_visible()

    step(page, "Annotate")
    page.get_by_role("link", name="Suggestions").click()
    expect(page.locator(".focus")).to_have_text(["hubbosis"])
    press(page, "n")
    expect(page.get_by_text("No suggestion is waiting")).to_be_visible()
    press(page, "Control+z")
    button(page, "Accept").click()
    expect(page.get_by_text("Saved: Mark “hubbosis” as Illness")).to_be_visible()

    step(page, "Share")
    new = paper(("oddomab", "quirkitis"))
    page.locator("[name=trial]").set_input_files(file("new.pdf", new))
    expect(page.locator(".trial li")).to_have_text(["oddomab relieves → quirkitis"])
    with page.expect_download() as saved:
        button(page, "Download the model").click()
    saved.value.save_as(model := tmp_path / saved.value.suggested_filename)
    button(page, "Use in this service").click()
    expect(page.get_by_text("can now ask for model=new_remedies")).to_be_visible()
    served = server.post("/v1/extract", files={"file": new}, data={"model": "new_remedies"}).json()
    for found in (served, codex.extract(new, models=[model], graphs=[]).model_dump()):
        entities = [(entity["text"], entity["type"]) for entity in found["entities"]]
        assert entities == [("oddomab", "drug"), ("quirkitis", "illness")]
    with page.expect_download() as saved:
        button(page, "Export JSONL").click()
    records = map(json.loads, saved.value.path().read_text("utf-8").splitlines())
    assert [(r["set"], len(r["entities"])) for r in records] == [
        ("development", 12),
        ("validation", 3),
    ]


def test_offsets_are_code_points_and_markup_stays_text(page, server, project):
    marks = page.locator(".board .marked")
    page.goto(address(server, project))
    expect(page.locator(".board .prose").first).to_contain_text(SCRIPT)
    drag(page, "𝓁pha oi")
    press(page, "1 ArrowRight ArrowRight Shift+ArrowRight Enter")
    expect(page.get_by_role("menuitem").first).to_be_focused()
    press(page, "ArrowDown Enter")
    expect(marks).to_have_text(["𝒜𝓁pha oil", "𝔅eta pain"])
    assert stored(server, project) == [("𝒜𝓁pha oil", 1), ("𝔅eta pain", 2)]
    press(page, "Delete , f")
    button(page, "Mark all 2 as").click()
    expect(marks).to_have_count(2)
    page.reload()
    button(page, "Undo").click()
    expect(marks).to_have_count(1)
    assert stored(server, project) == [("𝒜𝓁pha oil", 1)]
    for name in ("Papers", "Concepts"):
        step(page, name)
        expect(page.get_by_role("table")).to_contain_text("alert(1)")


def test_a_window_that_is_behind_is_refused_and_catches_up(page, server, project, paused):
    """With time running, it would look for changes by itself."""
    page.goto(address(server, project))
    expect(page.locator(".board .prose")).to_have_count(2)
    drag(page, "sold")
    elsewhere = {"passage": 2, "start": 15, "end": 23, "concept": 2}
    assert server.post(f"{project}/spans", json=elsewhere).status_code == 204
    press(page, "1")
    expect(page.get_by_role("alert")).to_contain_text("“was sold” is marked already")
    expect(page.locator(".board .marked")).to_have_text(["was sold"])
    assert stored(server, project) == [("was sold", 2)]


def test_a_mark_that_lost_its_place_is_shown_and_can_be_placed(page, server, project):
    server.post(f"{project}/spans", json={"passage": 2, "start": 19, "end": 23, "concept": 2})
    server.put(f"{project}/papers/1", files={"file": ("new.txt", "It is traded now.")})
    page.goto(address(server, project))
    expect(page.locator(".unplaced b")).to_have_text("sold")
    drag(page, "traded")
    button(page, "Place on the selection").click()
    expect(page.locator(".unplaced")).to_be_hidden()
    assert stored(server, project) == [("traded", 2)]


def test_the_forms_rename_and_merge_without_losing_a_mark(page, server, project):
    page.goto(address(server, project))
    expect(page.locator(".board .prose")).to_have_count(2)
    press(page, "ArrowDown End ArrowLeft 2 d")
    expect(page.locator(".line.done .marked")).to_have_text("sold")
    step(page, "Concepts")
    page.get_by_role("form", name="New concept").get_by_label("Name").fill("Trade")
    press(page, "Enter")
    button(page, "Edit Trade").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Name").fill("illness")
    press(page, "Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("There is “Illness” already")
    dialog.get_by_label("Name").fill("Commerce")
    press(page, "Enter")
    expect(dialog).to_have_count(0)
    button(page, "Delete Illness").click()
    dialog.get_by_label("It has 1 mark.").select_option(label="Move to Commerce")
    button(page, "Delete").click()
    expect(page.get_by_text("Saved: Merge “Illness” into “Commerce”")).to_be_visible()
    assert stored(server, project) == [("sold", 3)]


def test_a_change_that_cannot_be_saved_never_looks_saved(page, server, project):
    page.goto(address(server, project))
    done = page.get_by_label("Done", exact=True).first
    expect(done).to_be_visible()
    page.route("**/v1/**", lambda route: route.abort("internetdisconnected"))
    done.click()
    expect(page.get_by_role("alert")).to_contain_text("This change was not saved")
    expect(page.locator(".saved")).to_contain_text("No connection")
    expect(done).not_to_be_checked()
    page.unroute("**/v1/**")
    done.click()
    expect(done).to_be_checked()
    expect(page.locator(".saved")).to_have_text("Saved: Finish 1 passage")


def test_the_progress_of_training_is_asked_for_again_after_a_restart(page, server, project):
    run = {"id": 1, "features": [], "progress": 0.5, "message": "Learning"}
    replies = iter(["running", None])

    def answer(route):
        if status := next(replies, "stopped"):
            route.fulfill(json=[run | {"status": status}])
        else:
            route.abort("internetdisconnected")

    page.route("**/runs", answer)
    page.goto(address(server, project).replace("/mark", "/train"))
    expect(page.get_by_text("The last training was stopped")).to_be_visible()


def test_after_an_undo_the_next_key_answers_the_same_suggestion(page, server, project):
    page.goto(f"{address(server, project)}/review")
    expect(page.get_by_text("Suggestions come from a trained model")).to_be_visible()
    with open_project(project_path(project.rpartition("/")[2])) as opened, transaction(opened):
        rows = [(2, 0, 4, 0.5), (2, 15, 18, 0.6), (2, 19, 23, 0.7)]
        replace_suggestions(opened, [(*row, 2, None, None, None) for row in rows])
    page.reload()
    expect(page.locator(".focus")).to_have_text(["Then", "was", "sold"])
    press(page, "y Control+z n")
    expect(page.locator(".saved")).to_have_text("Saved: Reject “Then” as Illness")


def test_a_search_keeps_the_concept_to_mark_as(page, server, project):
    concept = page.get_by_label("Concept", exact=True)
    page.goto(address(server, project))
    expect(page.locator(".board .prose")).to_have_count(2)
    press(page, "ArrowDown End ArrowLeft 2 f")
    expect(concept).to_have_value("2")
    page.get_by_label("Words to find").fill("oil")
    press(page, "Enter")
    expect(button(page, "Mark all 2 as")).to_be_visible()
    expect(concept).to_have_value("2")


def test_a_locked_pdf_asks_for_its_password(page, server, project):
    page.goto(address(server, project).replace("/mark", "/papers"))
    page.locator("[name=papers]").set_input_files(file("a.pdf", paper(*PAIRS, encrypt="1234")))
    page.get_by_label("Password").fill("1234")
    press(page, "Enter")
    expect(page.get_by_role("link", name="A trial of new remedies")).to_be_visible()
