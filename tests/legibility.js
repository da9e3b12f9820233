// Measures whether a page can be read. Tests add it with `page.add_init_script`.
const [LEAST_CONTRAST, SMALLEST_TEXT, NARROWEST_COLUMN] = [4.5, 12, 110];

// WCAG's ratio for two CSS colours.
window.contrast = (...colours) => {
  const linear = (value) => (value <= 10 ? value / 3294 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const [a, b] = colours.map((colour) => {
    const [red, green, blue] = colour.match(/[\d.]+/g).map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(a / b, b / a);
};

window.behind = (element) => {
  const colour = getComputedStyle(element).backgroundColor;
  return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
};

// Each text that a person could not read, and why.
window.illegible = () => {
  const found = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  const [texts, range] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), new Range()];
  while (texts.nextNode()) {
    const [node, element] = [texts.currentNode, texts.currentNode.parentElement];
    if (!node.data.trim() || !element.checkVisibility() || element.closest("svg, select")) continue;
    const style = getComputedStyle(element);
    const fault = (what) => found.push(`${what}: ${node.data.trim().slice(0, 40)}`);
    let block = element;
    while (getComputedStyle(block).display === "inline") block = block.parentElement;
    range.selectNode(node);
    const lines = new Set([...range.getClientRects()].map((box) => box.top)).size;
    const overrun = range.getBoundingClientRect().right - block.getBoundingClientRect().right;
    if (lines > 2 && block.clientWidth < NARROWEST_COLUMN) fault("its column is narrow");
    if (overrun > 1 && style.textOverflow !== "ellipsis" && style.whiteSpace !== "pre-wrap") fault("it runs over");
    if (parseFloat(style.fontSize) < SMALLEST_TEXT) fault("it is small");
    if (contrast(style.color, behind(element)) < LEAST_CONTRAST) fault("it is faint");
    for (const word of lines > 1 ? node.data.matchAll(/(?<!\S)[A-Za-z]{2,14}(?!\S)/g) : []) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (range.getClientRects().length > 1) fault("a word is broken");
    }
  }
  return found;
};
