"""What is typed is what is played."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.match.seats import Duel
from tests.support.host import BLACK_CODE, MISS, WHITE_CODE, turn


async def test_rows_that_are_typed_early_wait_their_turn(host, browse):
    duel = await Duel.begin(host, browse, codes=None)
    await duel.tab.type("14482\n11223\n34455\n66778\n")
    await expect(duel.tab.waiting).to_have_text(["ReReYeYeBl", "BlOrOrPuPu", "GrGrBrBrBk"])
    await duel.black.set_code(duel.match, BLACK_CODE)
    await duel.answer(1, 2, 3)
    assert (await duel.code(), await duel.guesses()) == ("14482", ["11223", "34455", "66778"])


async def test_escape_takes_back_a_row_that_waits(host, browse):
    duel = await Duel.begin(host, browse)
    await duel.tab.type("11223\n34455\n")
    await duel.tab.press("Escape")
    await duel.tab.holds("Bl Or Or Pu Pu")
    await duel.answer(1)
    assert await duel.guesses() == ["11223"]


async def test_digits_overwrite_a_copied_row_from_its_first_slot(host, browse):
    duel = await Duel.begin(host, browse)
    await duel.tab.type("11223\n")
    await duel.tab.press("ArrowUp")
    await duel.tab.type("456\n")
    await duel.answer(1, 2)
    assert await duel.guesses() == ["11223", "45623"]


@pytest.mark.parametrize(
    ("keys", "markers", "extra", "reason"),
    [
        ("123445", "Re Ye Bl Or Or", "5", "more than fits"),
        ("1t482", "Re - - - -", "t482", "not a colour"),
        ("quick game", "- - - - -", "quick game", "not a colour"),
        ("123", "Re Ye Bl - -", "", "it has 3 of 5 pegs"),
        ("12349", "Re Ye Bl Or Gy", "", "grey (9) is not among them"),
        ("/nonsense", "- - - - -", "/nonsense", "There is no such word"),
    ],
)
async def test_what_is_no_row_stays_with_the_reason(host, browse, keys, markers, extra, reason):
    duel = await Duel.begin(host, browse)
    await duel.tab.type(f"{keys}\n\n")
    await expect(duel.tab.advice).to_contain_text(reason)
    await duel.tab.holds(markers)
    await expect(duel.tab.extra).to_have_text([extra] if extra else [])
    assert await duel.guesses() == []


async def test_a_row_is_the_same_however_it_is_spelt(host, browse):
    duel = await Duel.begin(host, browse)
    ada = duel.tab
    await ada.type("Re Ye B")
    await expect(ada.extra).to_have_text("b")
    await ada.type("l Or Gr\nred, yellow blue 4 vert\n1 2 3 4 6\n")
    for key, code in ("&", "Digit1"), ("é", "Digit2"), ("3", "Numpad3"), ("'", "Digit4"), ("-", "Digit6"):  # AZERTY
        await ada.page.dispatch_event("body", "keydown", {"key": key, "code": code})
    await ada.press("Enter")
    await ada.page.evaluate("""() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", "[１, ２, ３, ４, ６]\\r\\n");
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }""")
    await ada.holds("Re Ye Bl Or Gr")
    await ada.press("Enter")
    await duel.answer(1, 2, 3, 4, 5)
    assert await duel.guesses() == ["12346"] * 5


async def test_gaps_are_shown_as_dashes_before_they_are_played(host, browse):
    duel = await Duel.begin(host, browse, codes=([0] * 4, [5] * 4), variant="mastermind-advanced")
    await duel.tab.type("\n12")
    await duel.tab.page.keyboard.down("Enter")
    await duel.tab.page.keyboard.down("Enter")
    await duel.tab.page.keyboard.up("Enter")
    await expect(duel.tab.page.locator(".slots .empty")).to_have_count(2)
    assert await duel.guesses() == []
    await duel.tab.type("\n1-3.\n")
    await duel.answer(1, 2, guess=[2] * 4)
    assert await duel.guesses() == ["12--", "1-3-"]


async def test_a_guess_for_a_round_that_has_ended_never_becomes_a_code(host, browse):
    duel = await Duel.begin(host, browse, codes=[WHITE_CODE], mode="alternating", rounds=4)
    ada, card = duel.tab, duel.tab.page.locator(".halt")
    await duel.black.guess(duel.match, 1, WHITE_CODE)
    await card.click()
    await ada.type("76553\n11223\n")
    await duel.black.set_code(duel.match, BLACK_CODE, 2)
    await expect(card).to_contain_text("Round 2 is over. 1 row that waited was not played.")
    await ada.type("34455\n")
    await expect(ada.advice).to_have_text("The keys do nothing until you press Esc.")
    await ada.press("Escape")
    await ada.holds("- - - - -")
    await ada.says("set your secret code")
    assert len((await duel.white.state(duel.match))["boards"]) == 2


async def test_a_rematch_that_begins_while_the_player_types_greets_them_with_a_card(host, browse):
    duel = await Duel.begin(host, browse)
    await turn(duel.match, duel.white, duel.black, 1, (BLACK_CODE, MISS))
    await duel.tab.says("You win")
    await duel.tab.type("nice game\n")
    await expect(duel.tab.advice).to_contain_text("You have no row to make now")
    await duel.tab.press("Escape")
    await duel.tab.type("/rematch\n")
    await duel.black.next("rematch")
    rematch = (await duel.black.ok("rematch", match=duel.match))["match"]
    await expect(duel.tab.page.locator(".halt")).to_contain_text("Your match against Bo has started.")
    await duel.tab.type("11223\n")
    await duel.tab.press("Escape")
    await duel.tab.holds("- - - - -")
    assert (await duel.white.state(rematch))["boards"] == []


async def test_a_rematch_that_the_player_accepts_is_ready_for_their_code(host, browse):
    duel = await Duel.begin(host, browse)
    await turn(duel.match, duel.white, duel.black, 1, (BLACK_CODE, MISS))
    await duel.black.ok("rematch", match=duel.match)
    await duel.tab.click("Accept rematch")
    await duel.tab.play(0, "12345")
    await duel.tab.says("Your code is locked in")


async def test_a_board_that_missed_keys_while_it_loaded_shows_a_card(host, gateway, browse):
    match, white, _ = await host.duel(codes=None)
    ada = await browse(f"{gateway.url}m/{match}#player={white.token}")
    await ada.says("set your secret code")
    await ada.visit("Logik")
    await expect(ada.card("Your matches")).to_be_visible()
    gateway.cut()
    await ada.card("Your matches").locator(".match-link").click()
    await ada.type("14482\n")
    gateway.mend()
    await expect(ada.page.locator(".halt")).to_be_visible()
    await ada.type("11223\n")
    assert (await white.state(match))["boards"] == []


async def test_nothing_that_is_said_of_a_hidden_code_gives_it_away(host, browse):
    duel = await Duel.begin(host, browse, codes=None, variant="master-easy", mode="alternating")
    await duel.tab.type("/code\n1123\n")
    await expect(duel.tab.advice).to_have_text("That is not a legal code.")
    await duel.tab.press("Escape")
    await duel.tab.type("1234\n1234")
    await expect(duel.tab.extra).to_have_text("****")


async def test_a_draft_of_a_code_never_becomes_a_guess(host, browse):
    duel = await Duel.begin(host, browse, codes=None)
    await duel.tab.type("12")
    await duel.white.set_code(duel.match, MISS)
    await duel.tab.says("Your code is locked in")
    await expect(duel.tab.right.locator(".slots")).to_have_text("")


async def test_a_click_on_a_button_leaves_the_keys_with_the_row(host, browse):
    duel = await Duel.begin(host, browse, codes=None)
    await duel.tab.type("1448")
    await duel.tab.click("Hide my code")
    await duel.tab.type("2")
    await expect(duel.tab.page.locator(".slots")).to_have_text("?????")
    await duel.tab.press("Enter")
    await duel.tab.says("Your code is locked in")
    await expect(duel.tab.left.locator(".code .pegs")).to_have_text("?????")
    await expect(duel.tab.page.get_by_role("application")).to_be_focused()


async def test_enter_presses_a_button_that_was_reached_by_keyboard(host, browse):
    duel = await Duel.begin(host, browse)
    await duel.tab.type("12345")
    await duel.tab.press("Shift+Tab", "Shift+Tab", "Enter")
    await expect(duel.tab.page.get_by_role("group", name="Notes")).to_be_visible()
    assert await duel.guesses() == []


async def test_escape_never_leaves_a_running_match(host, browse):
    duel = await Duel.begin(host, browse)
    await duel.tab.press(*["Escape"] * 4, "1")
    await duel.tab.holds("Re - - - -")


async def test_a_row_that_was_waiting_at_a_reload_is_played_only_on_request(host, browse):
    duel = await Duel.begin(host, browse)
    await duel.tab.type("11223\n34455\n67")
    await duel.tab.says("locked in")
    await duel.tab.page.reload()
    await duel.answer(1)
    await expect(duel.tab.page.locator(".halt")).to_contain_text("This row was still waiting when you left.")
    await duel.tab.holds("Gr Br - - -")
    await duel.tab.press("F8")
    await duel.answer(2)
    assert await duel.guesses() == ["11223", "34455"]


async def test_rows_that_are_typed_during_an_outage_are_played_after_it(host, gateway, browse):
    duel = await Duel.begin(host, browse, url=gateway.url)
    gateway.cut()
    await duel.tab.type("11223\n34455\n")
    await expect(duel.tab.waiting).to_have_count(2)
    gateway.mend()
    await duel.answer(1, 2)
    assert await duel.guesses() == ["11223", "34455"]


async def test_words_after_a_slash_are_commands(host, browse):
    duel = await Duel.begin(host, browse)
    ada = duel.tab
    await ada.type("12/say well played\n")
    await duel.black.next("chat", text="well played")
    await ada.holds("Re Ye - - -")
    await ada.type("/random\n")
    await expect(ada.page.locator(".slots .hole")).to_have_count(0)
    await ada.type("/claim\n")
    await expect(ada.advice).to_have_text("That cannot be done now.")
    await ada.type("/block\n")
    await expect(ada.advice).to_have_text("You have blocked Bo.")
    for word, title in ("help", "Rules"), ("link", "Link"), ("inbox", "Inbox"), ("resign", "Resign the match?"):
        await ada.type(f"/{word}\n")
        await expect(ada.dialog).to_have_accessible_name(title)
        await ada.press("Escape")
        await expect(ada.dialog).to_be_hidden()
    await ada.type("/quit\n")
    await expect(ada.card("Your matches")).to_contain_text("Your move")


async def test_a_screen_reader_hears_each_hint_once(host, browse):
    duel = await Duel.begin(host, browse)
    await duel.tab.type("/hint\n")
    await duel.tab.page.evaluate("""() => {
      window.heard = [];
      new MutationObserver((changes) => {
        for (const { target, addedNodes, type } of changes) {
          const [element, nodes] = type === "childList" ? [target, addedNodes] : [target.parentElement, [target]];
          const isLive = element?.closest("[aria-live], [role=status], [role=alert]");
          if (isLive) for (const node of nodes) heard.push(node.textContent);
        }
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
    }""")
    await duel.tab.type("11223\n56113\n")
    await duel.answer(1, 2)
    hints = [said for said in await duel.tab.page.evaluate("heard") if re.search(r"Your row \d", said)]
    assert hints == ["Your row 1: 1 black, 0 white.", "Your row 2: 2 black, 1 white."]
