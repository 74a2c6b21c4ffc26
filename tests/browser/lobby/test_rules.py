from playwright.async_api import expect

from tests.browser.tab import site


async def test_a_word_is_listed_beside_its_function_key(host, browse):
    tab = await browse(site(host))
    await tab.click("Rules")
    await expect(tab.dialog.get_by_role("term").filter(has_text="/notes").locator("kbd")).to_have_text(["/notes", "F2"])


async def test_learn_leaves_the_rules_for_the_lesson(host, browse):
    tab = await browse(site(host))
    await tab.click("Rules")
    await tab.dialog.get_by_role("link", name="Learn").click()
    await expect(tab.dialog).to_have_count(0)
    await expect(tab.page.get_by_label("Your name", exact=True)).to_be_focused()
