// The page of play: what each button, key and tap does.
const TOUCH_PIXELS = 44, MOUSE_PIXELS = 26, TICK_MS = 250, TOOLS = ["open", "flag", "note"];
const RESULT_MARKS = { won: `${SAFE} `, lost: `${CROSS} ` };
let level, game, cursor, ticked;

function nameLevel(place) {
  const mark = RESULT_MARKS[progress.result(data.boards[place])] ?? "";
  $("choice").options[place].textContent = `${mark}Level ${place + 1}: ${data.boards[place].name}`;
}

const firstTool = () => (level.classic ? "open" : "flag");

function begin(place, tool = null, zoom = null) {
  progress.level = $("choice").selectedIndex = place;
  level = data.boards[place];
  drawLessons(level);
  view = new BoardView(level);
  camera = new Camera(BY_TOUCH ? TOUCH_PIXELS : MOUSE_PIXELS, false, (progress.zoom = zoom));
  camera.onzoom = keepZoom;
  cursor = null;
  progress.tool = TOOLS.includes(tool) ? tool : firstTool();
  $("choice").title = level.id;
  $("tool-open").hidden = !level.classic;
  $("tool-flag").textContent = level.classic ? "Flag" : "Mine";
  const focus = restage();
  camera.show(focus.length ? focus : [game.lastCell ?? view.cells[0]]);
}

function keepZoom(scale) {
  catchUp();
  progress.zoom = scale;
  progress.save();
}

/** Take up the attempt that the progress holds for this level. */
function restage() {
  game = new Game(level, progress.attempts(level).at(-1));
  game.noteResult(view.cells.length);
  ticked = performance.now();
  $("player").value = progress.player;
  data.boards.forEach((_, place) => nameLevel(place));
  return draw();
}

/** Returns the clues to keep in view. */
function draw() {
  const { result } = game.attempt, focus = drawGame(game, showLink);
  if (cursor !== null) view.add(cursor, "cursor");
  drawLegend();
  tick();
  TOOLS.forEach((each) => $(`tool-${each}`).setAttribute("aria-pressed", each === progress.tool));
  enable("undo", game.canUndo);
  enable("hint", !result);
  enable("onward", progress.level + 1 < data.boards.length);
  $("onward").classList.toggle("main", result === "won");
  $("restart").classList.toggle("main", result === "lost");
  placeButtons(result);
  return focus;
}

/** Once a level is over, the way on takes the place of the tools, which are always in view. */
function placeButtons(result) {
  const home = $(result ? "controls" : "more");
  if ($("onward").parentElement !== home) home.prepend($("restart"), $("onward"));
  $("controls").classList.toggle("over", Boolean(result));
}

/** The clock runs while the level is in view and not over. A puzzle shows its mistakes at once. */
function tick() {
  const now = performance.now(), attempts = progress.attempts(level).length;
  if (!game.attempt.result && !document.hidden) game.attempt.seconds += (now - ticked) / 1000;
  ticked = now;
  const mistakes = !level.classic && game.mistakes ? `${counted(game.mistakes, "mistake")}, ` : "";
  $("counter").textContent = `Attempt ${attempts}, ${mistakes}${clock(game.attempt.seconds)}`;
}

/** Another tab may have played, on this level or another. */
function catchUp() {
  const before = game.attempt, { player } = progress;
  if (!progress.catchUp()) return;
  const after = progress.attempts(level).at(-1), isSame = `${before.moves}` === `${after.moves}`;
  if (isSame) after.seconds = Math.max(after.seconds, before.seconds);
  restage();
  if (player !== progress.player) notify(`In another tab, you have become ${called(progress.player)}.`);
  else if (!isSame) notify("This level has moved on in another tab, and is shown as it now stands.");
}

/** Every change to the progress goes through here. */
function change(act) {
  notify("");
  catchUp();
  tick();
  act();
  game.noteResult(view.cells.length);
  nameLevel(progress.level);
  progress.save();
  return draw();
}

/** One that a game which is over does not allow. */
const whilePlaying = (act) => change(() => game.attempt.result || act());

function use(tool, cell, chords = true) {
  if (cell === null) return;
  whilePlaying(() => {
    if (cell === game.attempt.hint?.wrong) {
      game.clear(cell);
      game.attempt.hint = null;
    } else if (tool === "flag" && game.isMarked(cell)) notify("That cell is marked safe. Take the mark off first, with Safe or Undo.");
    else if (game.use(tool, cell, chords) && game.attempt.hint?.wrong === undefined) game.reviewHint();
  });
}

function hold(cell) {
  const moves = () => game.attempt.moves.length + game.attempt.notes.length, before = moves();
  use(level.classic ? "flag" : "note", cell, false);
  if (!BY_TOUCH || moves() === before) return;
  const what = level.classic ? "flag" : "safe mark", isOn = game.flags.has(cell) || game.isMarked(cell);
  notify(isOn ? `Holding put a ${what} on ${nameOf(cell)}.` : `Holding took the ${what} off ${nameOf(cell)}.`);
}

function holdBriefly(cell) {
  if (cell !== null) notify(`That was between a tap and a hold, so nothing was done. Hold longer to ${level.classic ? "flag" : "mark"} a cell.`);
}

function undo() {
  if (game.canUndo) notify(`Undo took back the marking of ${listed(game.undo().map(nameOf))}.`);
  else if (!game.attempt.result) notify("There is no safe mark to take back. Undo leaves flags and open cells as they are.");
}

function showLink(link) {
  camera.show(whilePlaying(() => {
    const { hint } = game.attempt;
    if (hint) hint.link = link === hint.link ? null : link;
  }));
}

/** On a phone, the lessons fold away if its words need the room. */
function giveHint() {
  camera.show(whilePlaying(() => {
    const hinter = new Hinter(game), hint = hinter.hint();
    if (hint) game.takeHint(hint);
    else notify(hinter.whyNone());
  }));
  if (BY_TOUCH && $("words").offsetHeight > $("scroller").clientHeight) $("lessons").open = false;
}

function restart() {
  const afresh = () => change(() => {
    if (isBegun(game.attempt)) progress.attempts(level).push(newAttempt());
    else game.attempt.notes = [];
    begin(progress.level, progress.tool, progress.zoom);
  });
  const hasWork = isBegun(game.attempt) || game.notes.size > 0;
  if (game.attempt.result || !hasWork) afresh();
  else ask("Give up this attempt, and start the level again?", [["Keep playing", () => {}], ["Restart", afresh]]);
}

function choose(tool) {
  if (level.classic || tool !== "open") change(() => (progress.tool = tool));
}

function moveCursor(right, down) {
  cursor = cursor === null ? game.lastCell ?? view.cells[0] : cellBeside(cursor, right, down);
  focusBoard();
  draw();
  camera.show([cursor]);
}

const goTo = (place) => place < data.boards.length && change(() => begin(place));

/** The keys go back to the board, or the next Enter would press this button again. */
function goOn() {
  goTo(progress.level + 1);
  focusBoard();
}

watchPointer((cell) => use(progress.tool, cell), hold, holdBriefly);
bind([
  ...TOOLS.map((tool, place) => [`tool-${tool}`, [`${place + 1}`], () => choose(tool)]),
  [null, ["ArrowLeft"], () => moveCursor(-1, 0)],
  [null, ["ArrowRight"], () => moveCursor(1, 0)],
  [null, ["ArrowUp"], () => moveCursor(0, -1)],
  [null, ["ArrowDown"], () => moveCursor(0, 1)],
  [null, ["Enter", " "], () => use(progress.tool, cursor)],
  [null, ["f"], () => use("flag", cursor, false)],
  [null, ["s"], () => use("note", cursor)],
  ["undo", ["u"], () => change(undo)],
  ["hint", ["h"], giveHint],
  ["restart", ["r"], restart],
  ["onward", ["n"], goOn],
  ["download", ["d"], () => change(download)],
]);
// After a click on a button, Enter should play a cell, and not press that button again.
$("controls").onclick = (event) => event.detail && focusBoard();
$("choice").append(...data.boards.map(() => new Option()));
offerBoards(goTo);
$("player").onchange = () => changeName($("player").value.trim(), restage);
$("player").onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  event.stopPropagation();
  focusBoard();
};
setInterval(tick, TICK_MS);
document.addEventListener("visibilitychange", () => (ticked = performance.now()));
addEventListener("storage", catchUp);
addEventListener("pagehide", () => change(() => {}));
begin(progress.level, progress.tool, progress.zoom);
progress.save();
