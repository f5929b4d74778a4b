// Drawing a game, and saying how it stands.
const BY_TOUCH = matchMedia("(pointer: coarse)").matches;

const clock = (seconds) => `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;

/** Returns the clues to keep in view. */
function drawGame(game, goToLink) {
  const { level, attempt: { result, hint } } = game;
  drawCells(game);
  dimDoneClues(game);
  const shown = hint && !result ? drawHint(game, goToLink) : sayHowItStands(game);
  drawWays(hint && !result ? hint.chain?.[hint.link] ?? hint : null, (clue) => game.cellsIn(clue, view.cells));
  const found = result === "won" ? level.mines.length : game.flags.size;
  view.showTotal(level.total, found + (shown?.mines ?? 0));
  listRegions(game);
  return shown?.focus ?? [];
}

function drawCells(game) {
  const { level, attempt: { result } } = game;
  const paintFlag = (cell) => (level.classic ? view.paint(cell, FLAG, "flag found") : view.paint(cell, MINE, "mine found"));
  view.clear();
  game.notes.forEach((cell) => view.paint(cell, SAFE, "noted"));
  if (result === "lost") level.mines.forEach((cell) => view.paint(cell, MINE, "mine found"));
  (result === "won" ? level.mines : game.flags).forEach(paintFlag);
  view.showMineNumbers(game.flags);
  game.numbers.forEach((number, cell) => view.open(cell, number, level.classic ? "?" : ""));
  if (result === "lost") game.wrongFlags.forEach((cell) => view.paint(cell, CROSS, "wrong"));
  game.wrong.forEach((cell) => (level.classic ? view.paint(cell, BLAST, "blast") : view.paint(cell, CROSS, "wrong")));
}

/** A count with nothing left to say fades, and in a classic game such a zero is left blank. */
function dimDoneClues(game) {
  if (game.attempt.result === "won" && !game.level.classic) return;
  for (const { name, cells, need } of game.level.patterns ? [] : game.clues(view.cells)) {
    if (!cells.length && !need && view.places.has(name)) view.add(name, "done");
  }
  for (const [cell, number] of game.level.classic && game.level.floods !== false ? game.numbers : []) {
    if (number === 0 && game.near[cell].every((each) => game.numbers.has(each))) view.open(cell, null);
  }
}

/** The key under the board may be out of view, so the mines left in each of its regions are here. */
function listRegions(game) {
  const keyed = Object.keys(game.level.counts).map(Number).filter((clue) => view.places.get(clue).dataset.letter);
  $("regions").replaceChildren(...keyed.map((clue) => {
    const left = game.level.counts[clue] - game.minesIn(game.near[clue], game.flags);
    const words = `${view.places.get(clue).dataset.letter}: ${left} left`;
    return element("span", { className: "name", onpointerenter: () => view.pointAt(clue) }, words);
  }));
}

function drawHint(game, goToLink) {
  const { level, attempt: { hint } } = game;
  const isDone = (cell) => game.numbers.has(cell) || (!level.classic && game.flags.has(cell));
  if (hint.wrong === undefined) {
    const flagged = level.classic && hint.mines.length ? { mark: FLAG, note: "The hint has flagged what it proved to be a mine." } : {};
    return drawStep({ ...hint, ...flagged, isDone }, hint.link ?? Infinity, goToLink);
  }
  listChain([]);
  view.add(hint.wrong, "wrong");
  say(hint.title, hint.text);
  return { mines: 0, focus: [hint.wrong] };
}

function sayHowItStands(game) {
  const { level, attempt: { result } } = game;
  listChain([]);
  if (result === "won") return sayCleared(game);
  if (result === "lost") {
    const flags = game.wrongFlags.length ? "A cross marks a flag that was wrong. " : "";
    return say("That was a mine", `${flags}Restart for another attempt, or go on to another level.`);
  }
  const taught = data.rules[level.teaches]?.title.toLowerCase() ?? "the rule above the board";
  const news = data.rules[level.teaches] || (level.teaches && level.lessons) ? ` New here: ${taught}.` : "";
  say(level.classic ? "Open every safe cell" : "Find every mine", howToPlay(level) + news, controlsInWords(level));
}

function howToPlay({ classic, chords, lessons }) {
  if (chords === false) return `What a number means is shown above the board.${classic ? "" : " Choose only a proved mine."}`;
  const more = lessons ? " The other rules are above the board." : "";
  if (classic) return `A number counts the mines around it. With all its flags, the Open tool opens its other cells.${more}`;
  return `A number counts the mines around it, and one at the edge those in its line. Choose only a proved mine.${more}`;
}

function sayCleared({ attempt: { seconds, hints }, mistakes }) {
  const facts = `It took ${clock(seconds)}, with ${counted(mistakes, "mistake")} and ${counted(hints, "hint")}.`;
  const rating = mistakes || hints
    ? "A rating credits only a clear with neither. A wrong flag is a mistake even if it is taken back."
    : "A rating credits a first attempt in which no move was a guess.";
  const isLast = progress.level + 1 === data.boards.length;
  say("Level cleared", facts, rating + (isLast ? " That was the last level, so download the log to have it rated." : ""));
}

function controlsInWords({ classic }) {
  const second = classic ? "flag a cell" : "mark a cell as safe";
  if (BY_TOUCH) return `The buttons below choose what a tap does. Hold to ${second}, pinch to zoom, and drag to pan.`;
  return `Right-click to ${second}. Arrows move, Enter uses the chosen tool, F ${classic ? "flags" : "picks a mine"}, S marks safe, U undoes a mark, and H hints.`;
}
