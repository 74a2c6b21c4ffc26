"""What carries across a room from a projector of 1920 by 1080 pixels."""

LEAST_PX = {"text": 21, "hint": 14, "peg": 22}

# A peg's marker and a row's number go by the size of the peg.
SIZES = """() => {
  const shown = [...document.querySelectorAll(".tv *")].filter((part) => part.checkVisibility());
  const hasText = (part) => [...part.childNodes].some((node) => node instanceof Text && node.data.trim());
  const fontSize = (part) => parseFloat(getComputedStyle(part).fontSize);
  const width = (part) => part.getBoundingClientRect().width;
  const texts = shown.filter((part) => hasText(part) && !part.matches(".peg, .number, .unseen"));
  return [
    ...texts.map((part) => ["text", fontSize(part), part.textContent]),
    ...shown.filter((part) => part.matches(".hint")).map((part) => ["hint", width(part), ""]),
    ...shown.filter((part) => part.matches(".played .peg")).map((part) => ["peg", width(part), ""]),
  ];
}"""


async def too_small_for_a_room(page):
    sizes = await page.evaluate(SIZES)
    assert sizes
    return sorted({(kind, round(size, 1), text) for kind, size, text in sizes if size < LEAST_PX[kind]})
