// Drawing one step of a proof over a position. A what-if is drawn a link at a time, and then its result.

const cellsOf = ({ safe, mines }) => [...safe, ...mines];

/** What holds at a link: each supposed cell's value, and which of them are the assumptions. */
function supposedAt(chain, at) {
  const levels = [{ values: new Map(), assumed: [] }];
  for (const link of chain.slice(0, at + 1)) {
    const cells = [...link.safe.map((cell) => [cell, 0]), ...link.mines.map((cell) => [cell, 1])];
    const assumes = !link.clues.length && link.depth === levels.length;
    levels.length = Math.min(levels.length, link.depth + 1);
    const outer = levels.at(-1);
    if (assumes) levels.push({ values: new Map(outer.values), assumed: [...outer.assumed, cells[0][0]] });
    for (const [cell, value] of cells) levels.at(-1).values.set(cell, value);
  }
  return levels.at(-1);
}

/** `at` is the link to show; past the last one it is the step's result. Returns the clues to keep in
    view, and the mines that it adds to those found. */
function drawStep(step, at, goToLink) {
  const chain = step.chain ?? [], link = chain[at];
  let mines = 0;
  if (link) {
    const { values, assumed } = supposedAt(chain, at);
    for (const [cell, value] of values) {
      mines += value && !view.is(cell, "found");
      view.paint(cell, value ? MINE : SAFE, assumed.includes(cell) ? "supposed assumed" : `supposed follows if-${value ? "mine" : "safe"}`);
    }
    const breaks = !link.safe.length && !link.mines.length;
    link.clues.forEach((clue) => view.cite(clue, breaks ? "broken" : "used"));
  } else {
    mines = step.mines.filter((cell) => !view.is(cell, "found")).length;
    step.safe.filter((cell) => !step.isDone?.(cell)).forEach((cell) => view.paint(cell, SAFE, "proved safe"));
    step.mines.filter((cell) => !step.isDone?.(cell)).forEach((cell) => view.paint(cell, step.mark ?? MINE, "proved mine"));
    step.clues.forEach((clue) => view.cite(clue, "used"));
  }
  say(step.title, link ? "" : step.text, link ? "" : step.note);
  listChain(chain, at, goToLink);
  const shown = link ?? step;
  return { mines, focus: [...cellsOf(shown), ...shown.clues, ...shown.clues.flatMap((clue) => view.cellsOfPiece(clue))] };
}

let listedChain = null;

/** The buttons of one chain stay, so that the one in focus does. */
function listChain(chain, at, goToLink) {
  if (chain !== listedChain) {
    listedChain = chain;
    $("chain").replaceChildren(...chain.map((link, place) => {
      const item = element("li", {}, element("button", { onclick: () => goToLink(place) }, ...withPointers(link.text)));
      item.style.marginLeft = `${link.depth - 1}em`;
      return item;
    }));
  }
  $("chain").querySelectorAll("button").forEach((button, place) => button.setAttribute("aria-current", place === at));
}
