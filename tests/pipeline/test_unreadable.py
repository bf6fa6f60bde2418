import codex
from codex.document import Block, Label
from codex.pipeline.unreadable import unreadable_notices
from tests.pdf.forged import Forge
from tests.pdf.test_characters import STAIRS


def test_a_lost_character_is_reported():
    forge = Forge()
    line = f"/T 10 Tf (The dose was given in ) Tj {forge.shape(STAIRS)} /T 10 Tf ( units.) Tj"
    data = forge.page(f"BT 72 400 Td {line} ET")
    [warning] = codex.extract(data, structure_only=True).warnings
    assert (warning.code, warning.page) == ("unreadable-text", 1)
    assert warning.message.startswith("1 character could not be read")


def test_a_logo_in_the_running_foot_is_not_counted():
    def block(label, page):
        return Block(label=label, text="\ufffd\ufffd", page=page, bbox=(0, 0, 9, 9))

    feet = [block(Label.FURNITURE, page) for page in (1, 2, 3)]
    assert unreadable_notices(feet) == []
    [warning] = unreadable_notices([*feet, block(Label.PARAGRAPH, 2), block(Label.TABLE, 3)])
    assert warning.page == 2
    assert warning.message.startswith("4 characters on 2 pages")
