from playwright.sync_api import expect


def test_an_unknown_address_says_so_and_leads_back(page, server):
    page.goto(f"{server.url}/#/nowhere")
    expect(page.get_by_role("heading", name="There is no such page")).to_be_visible()
    expect(page.get_by_role("link", name="Read a paper")).to_have_attribute("href", "#/read")
