// The end of a proof: the chances where it stalls, and the layouts that show why it does.
const [COLDEST, HOTTEST] = [{ hue: 55, light: 86 }, { hue: 5, light: 62 }];

/** The colours span the chances that are on this board, so that close ones differ. */
function paintHeat(chances, lowestLook) {
  const levels = [...new Set(chances.map(([, chance]) => chance))].sort((a, b) => a - b);
  const rank = new Map(levels.map((chance, place) => [chance, place / Math.max(levels.length - 1, 1)]));
  for (const [cell, chance] of chances) {
    const heat = (rank.get(chance) + (chance - levels[0]) / (levels.at(-1) - levels[0] || 1)) / 2;
    const between = (key) => COLDEST[key] + heat * (HOTTEST[key] - COLDEST[key]);
    view.paint(cell, `${clamped(Math.round(100 * chance), 1, 99)}%`, "heat");
    view.places.get(cell).style.setProperty("--fill", `hsl(${between("hue")} 95% ${between("light")}%)`);
    if (levels.length > 1 && [0, 1].includes(heat)) view.add(cell, heat ? "highest" : lowestLook);
  }
}

/** Returns the cells to keep in view. */
function drawChances(board) {
  const chances = board.chances.filter(([cell]) => view.is(cell, "closed"));
  const least = chances.reduce((least, [, chance]) => Math.min(least, chance), 1);
  const safest = chances.filter(([, chance]) => chance === least && least < 1).map(([cell]) => cell);
  paintHeat(chances.filter(([, chance]) => chance > 0 && chance < 1), least > 0 ? "lowest" : "next-lowest");
  for (const [cell, chance] of chances) {
    if (chance === 0) view.paint(cell, SAFE, "proved safe");
    if (chance === 1) view.paint(cell, MINE, "proved mine");
  }
  if (least > 0 && !board.witnesses.length) safest.filter((cell) => view.is(cell, "lowest")).forEach((cell) => view.add(cell, "safest"));
  board.best?.forEach((cell) => view.add(cell, "best"));
  return board.best ?? safest.slice(0, 1);
}

const undecidedCells = () => view.cells.filter((cell) => view.is(cell, "closed"));

/** The undecided cells on which two layouts differ. They are counted from 1. */
function differences(board, one, other) {
  const [mines, others] = [one, other].map((number) => new Set(board.witnesses[number - 1]));
  return undecidedCells().filter((cell) => mines.has(cell) !== others.has(cell));
}

function drawEnd(board) {
  board.lastMines.forEach((cell) => view.paint(cell, MINE, "mine found"));
  const certain = board.chances.filter(([cell, chance]) => chance === 1 && view.is(cell, "closed"));
  const differing = board.witnesses.length ? differences(board, 1, 2) : [], focus = drawChances(board);
  differing.forEach((cell) => view.add(cell, "differs"));
  say(board.title, board.summary, board.witnesses.length && board.chances.length ? "A percentage is the chance of a mine." : "");
  return { mines: board.lastMines.length + certain.length, focus: differing.length ? [...board.asked, ...differing] : focus };
}

function drawExample(board, number) {
  const other = number === 1 ? 2 : number - 1, mines = new Set(board.witnesses[number - 1]);
  const placed = undecidedCells().filter((cell) => mines.has(cell)), differing = differences(board, number, other);
  placed.forEach((cell) => view.paint(cell, MINE, "guessed"));
  differing.forEach((cell) => view.add(cell, "differs"));
  const where = `It differs from layout ${other} in the ${counted(differing.length, "outlined cell")}.`;
  say(`Layout ${number} of ${board.witnesses.length}`, `These mines fit every visible clue. ${where}`, "There may be many more such layouts.");
  return { mines: placed.length, focus: number <= 2 ? [...board.asked, ...differing] : differing.slice(0, 1) };
}
