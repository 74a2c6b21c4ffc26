"""A walk through every screen of the real command at 80 by 24, in any language."""

import asyncio
import re

from logik_protocol.lesson import TIPS
from tests.support.host import BLACK_CODE, WHITE_CODE
from tests.support.screen import Screen
from tests.support.terminal import ESC, F2, F5, F9

_TRIES = 40
_SPACE = r"(?:\s+| *│.*\n.*│ ?)"


def pattern_of(message):
    """Matches a whole message however it is wrapped, and whatever fills its placeholders."""
    pieces = re.split(r"\{\w+\}", message)
    return ".+?".join(_SPACE.join(map(re.escape, re.split(r"\s+", piece))) for piece in pieces)


async def tour(host, cleanup, env, gettext, check):
    """`gettext` gives the message that is expected for an English one. `check` gets the text of each screen."""
    bo = await host.player("Bo")
    screen = await Screen.start(cleanup, env=env | {"LOGIK_SERVER": host.url})

    async def see(english, *keys):
        """Waits for a screen, checks it, and then types."""
        await screen.shows(pattern_of(gettext(english)))
        for tries_left in reversed(range(_TRIES)):  # A frame may have come in part.
            await asyncio.sleep(0.05)
            try:
                check(screen.text)
                break
            except AssertionError:
                if not tries_left:
                    raise
        screen.type(*keys)

    await see("A guided game of two minutes", "enter")
    await see("Type the colours' digits, or click them. Then press Enter.", "111", "enter")
    await see(TIPS["solo"][2], "/resign\r")
    await see("It counts as a loss.", "y\r")
    await see("That one got away, but you know how hints work. Now try it against an opponent.", "enter")
    await see("Now for a duel. Set a code of three different colours, which the bot will try to crack.", "/quit\r")

    await see("One try, the same code for everyone.", "down", "enter")
    await see("Turn {turn} of {rows}.", "11223\r11223\r")
    await screen.shows(" 3>")
    await see("Turn {turn} of {rows}.", "/resign\r")
    await see("You have only one try, and a code that you give up ends your streak.", "escape")
    for row in range(3, 11):
        await screen.shows(f"{row:2}>")
        await see("Turn {turn} of {rows}.", "11223\r")
    await see("Next code in {time}.", F5)
    await see("Copied, if your terminal allows it. It is also printed when you quit.", "/analysis\r")
    await see("Replay", "end")
    await see("Try that row again", "t")
    await see("The same position, with colours and slots shuffled.", "/quit\r")
    await see("Not cracked.", "p")
    await see("Latest games", "escape")

    await see("Play anyone", "s")
    await see("Enter done", " ")
    await see("Codebreaker Master, Extreme", "escape")
    await see("Enter done", "enter", "?")
    await see("Hints never say which slots earned them.", "escape")
    await see("New match", "down", "enter")
    await see("It works only on this machine. To let others in, run {command}", "/resign\r")
    await see("Withdraw the invitation?", "y\r")
    await see("The invitation was withdrawn.", "escape")
    await see("Get a private link to send to a friend.", "down", "enter")
    await see("Leave the queue")

    await bo.ok("queue")
    match = (await bo.next("paired"))["match"]
    await bo.set_code(match, WHITE_CODE)
    await see("Set your code.", "765", "enter")
    await see("Fill the row first: it has {filled} of {count} pegs.", "53", "enter")
    await see("Turn {turn} of {rows}.", F2, "14482\r11223\r1")
    await see("Your guess is locked in.", ESC, ESC, ESC)
    await see("Your guess is locked in.", "\t")
    await see("leave the chat", "escape")
    await bo.guess(match, 1, BLACK_CODE)
    await see("/{analysis} shows where it was decided.", "/hint\r")
    await see("Every peg is the right colour in the right slot: that is the code.", "/analysis\r")
    await see("Chances after row", "b")
    await see("No guess was clearly better.", "?")
    await see("Points are hundredths of a match: a win is 100, and a draw is 50.", "escape", "escape")
    await see("Every code and hint was verified.", "right", "escape")

    await see("Your last matches")
    (sam,) = (await bo.ok("players", name="sam"))["players"]
    await bo.create(opponent=sam["tag"], settings={"bank": 180, "variant": "master-intermediate"})
    await see("F9: inbox {count}", F9)
    await see("Challenges to you", "escape", "f")
    await see("Type a name or a tag:", "Bo", "enter")
    await see("Challenge, rated", "escape")
    await see("find a player", "home", "down", "down", "down", "right", "right", "enter")
    await see("enough for a winner", "Cy", "enter")
    await see("Press j to play in it yourself, and s once everyone is in.", "jo")
    await see("it leaves the lists", "enter")
    await screen.shows(pattern_of(gettext("{count} players have joined.").format(count=2)))
    await see("{count} players have joined.", "s")
    await see("Start with {count} players?", "y\r")
    await see("Set your code.")
    screen.type("\x03")
    assert await screen.program.exit_code() == 130
