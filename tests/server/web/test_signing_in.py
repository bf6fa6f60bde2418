from playwright.sync_api import expect

from codex.pipeline.options import Options
from tests.server.serving import serving


def test_a_deep_link_outlasts_a_wrong_token_and_an_ended_session(page, own_home):
    def sign_in(token):
        page.get_by_label("Token").fill(token)
        page.get_by_role("button", name="Sign in").click()

    with serving(token="sesame", options=Options(structure_only=True)) as server:
        link = f"{server.url}/#/search?q=cells"
        page.goto(link)
        expect(page.get_by_role("alert")).to_be_hidden()
        sign_in("guess")
        expect(page.get_by_role("alert")).to_have_text("That is not this server’s token.")
        sign_in("sesame")
        expect(page).to_have_url(link)
        page.wait_for_load_state("networkidle")

        page.context.clear_cookies()
        page.evaluate("location.hash = '#/search?q=light'")
        sign_in("sesame")
        expect(page).to_have_url(f"{server.url}/#/search?q=light")
        page.goto("about:blank")
