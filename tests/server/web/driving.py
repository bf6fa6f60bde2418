"""What a user does in the web app, and what the user then sees."""

from hashlib import sha256

from playwright.sync_api import expect

from codex.library.records import record_of
from codex.pipeline.inputs import Content


def choose_file(page, name, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose PDFs").click()
    chooser.value.set_files({"name": name, "mimeType": "application/pdf", "buffer": data})


def drop_files(page, files):
    carried = page.evaluate_handle(
        """(files) => {
            const transfer = new DataTransfer();
            for (const [name, bytes] of files) {
                transfer.items.add(new File([new Uint8Array(bytes)], name));
            }
            return transfer;
        }""",
        [[name, list(data)] for name, data in files.items()],
    )
    page.locator(".view > *").dispatch_event("drop", {"dataTransfer": carried})


def shelve(shelf, document, data):
    """Put a made-up document into the library as that of this PDF, and give its address."""
    checksum = document.source.sha256 = sha256(data).hexdigest()
    shelf.add(Content(data, document.source.name), checksum, record_of(document), "made up")
    return f"#/read/{checksum}"


def tab(page, name):
    return page.get_by_role("tab", name=name)


def expect_tab(page, name):
    expect(tab(page, name)).to_have_attribute("aria-selected", "true")


def chosen(page):
    return page.get_by_role("tabpanel").locator("[aria-current]")


def sheet(page, number):
    return page.get_by_role("group", name=f"Page {number}", exact=True)


def expect_drawn(page, number):
    picture = sheet(page, number).locator("img")
    expect(picture).to_have_js_property("complete", True)
    expect(picture).not_to_have_js_property("naturalWidth", 0)


def framed(page, number, page_width):
    """The first frame on a page, in points."""
    frame = sheet(page, number).locator(".frame").first
    expect(frame).to_be_in_viewport()
    box, whole = frame.bounding_box(), sheet(page, number).bounding_box()
    x, y = box["x"] - whole["x"], box["y"] - whole["y"]
    return [v * page_width / whole["width"] for v in (x, y, x + box["width"], y + box["height"])]


def click_page(page, number, page_width, bbox):
    """Click in the middle of a box that is given in points."""
    expect_drawn(page, number)
    scale = sheet(page, number).bounding_box()["width"] / page_width
    x0, top, x1, bottom = bbox
    sheet(page, number).click(
        position={"x": scale * (x0 + x1) / 2, "y": scale * (top + bottom) / 2}
    )
