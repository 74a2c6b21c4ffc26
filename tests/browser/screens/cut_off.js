// Gives each piece of text that is clipped, spills out of its box or leaves the screen. What scrolls is not cut off.
() => {
  const SLACK = 2;
  const found = [];
  const wider = (inner, outer) => inner.left < outer.left - SLACK || inner.right > outer.right + SLACK;
  const lower = (inner, outer) => inner.bottom - inner.height / 4 > outer.bottom + SLACK;

  function isCutOff(text) {
    const range = new Range();
    range.selectNodeContents(text);
    const lines = [...range.getClientRects()].filter(({ width }) => width > 0);
    let ownBox = true;
    for (let frame = text.parentElement; frame !== document.documentElement; frame = frame.parentElement) {
      const { display, overflowX, overflowY } = getComputedStyle(frame);
      if (display === "inline" || display === "contents") continue;
      const box = frame.getBoundingClientRect();
      if (box.width === 0 || overflowX === "auto" && !frame.matches("dialog")) return false;
      const bounds = ownBox || overflowX !== "visible" || frame.matches("button, .card, .dock");
      if (bounds && lines.some((line) => wider(line, box))) return true;
      if (overflowY === "auto") return false;
      if (bounds && lines.some((line) => lower(line, box))) return true;
      ownBox = false;
    }
    return lines.some((line) => wider(line, { left: 0, right: screen.width }));
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const shown = text.data.trim() && text.parentElement.checkVisibility({ visibilityProperty: true });
    if (shown && !text.parentElement.closest(".unseen, svg, option") && isCutOff(text)) found.push(text.data);
  }

  // A field draws its own text, which has to be measured.
  const ruler = document.createElement("canvas").getContext("2d");
  for (const field of document.querySelectorAll("select:not(.described), input[placeholder]")) {
    const { font, paddingLeft, paddingRight } = getComputedStyle(field);
    const arrow = field.options ? 16 : 0;
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - arrow;
    const labels = field.options ? [...field.options].map(({ text }) => text) : [field.placeholder];
    ruler.font = font;
    if (field.checkVisibility()) found.push(...labels.filter((label) => ruler.measureText(label).width > room + SLACK));
  }
  if (document.documentElement.scrollWidth > screen.width) found.push("The page scrolls sideways.");
  return found;
}
