"use strict";
// A frame is one view: the start, then each step, then the end, then each witness.
// A user's text reaches the page through textContent, or escaped inside the drawing.
const boards = JSON.parse(document.getElementById("data").textContent);
const $ = (id) => document.getElementById(id);
const MINE = "\u25cf", SAFE = "\u2713";
const nameOf = ([row, col]) => `r${row}c${col}`;
let board, places, pointers, frame;

const endFrame = () => (board.steps.length ? board.steps.length + 1 : 0);
const lastFrame = () => endFrame() + board.witnesses.length;

function build(index) {
  board = boards[index];
  $("name").textContent = board.id;
  $("board").innerHTML = board.drawing;
  const groups = [...$("board").querySelectorAll("[data-name]")];
  const counts = groups.splice(groups.length - board.counts.length);
  places = new Map(groups.map((group) => [group.dataset.name, group]));
  board.counts.forEach((name, at) => places.set(name, counts[at]));
  places.set("total", $("total"));
  const pointing = $("board").querySelectorAll(".ng-point");
  pointers = new Map(board.counts.map((name, at) => [name, pointing[at]]));
  $("slider").max = lastFrame();
  $("controls").hidden = $("legend").hidden = lastFrame() === 0;
  show(0);
}

function paint(cell, text, style) {
  const place = places.get(nameOf(cell));
  place.lastChild.textContent = text ?? "";
  place.classList.value = style;
}

function drawPosition(steps) {
  for (const [name, place] of places) {
    const isCell = /^r\d/.test(name);
    place.classList.value = isCell ? "closed" : "count";
    place.style.removeProperty("--fill");
    if (isCell) place.lastChild.textContent = "";
  }
  pointers.forEach((pointer) => pointer.classList.remove("ng-shown"));
  const mines = [...board.flags, ...steps.flatMap((step) => step.mines)];
  mines.forEach((cell) => paint(cell, MINE, "mine"));
  const opened = [...board.clues, ...steps.flatMap((step) => [...step.safe, ...step.opened])];
  opened.forEach((cell) => paint(cell, cell[2], `open n${cell[2] ?? 0}`));
  $("total").hidden = board.total === null;
  $("total").textContent = `${board.total - mines.length} of ${board.total} mines left`;
}

function drawStep(step) {
  for (const link of step.chain.filter((each) => each.depth === 1)) {
    link.safe.forEach((cell) => paint(cell, SAFE, "supposed"));
    link.mines.forEach((cell) => paint(cell, MINE, "supposed"));
  }
  step.safe.forEach((cell) => paint(cell, SAFE, "proved safe"));
  step.mines.forEach((cell) => paint(cell, MINE, "proved mine"));
  step.clues.forEach((name) => places.get(name).classList.add("used"));
  const regions = step.clues.filter((name) => name.startsWith("region "));
  regions.forEach((name) => pointers.get(name).classList.add("ng-shown"));
  for (const link of step.chain) {
    const item = $("chain").appendChild(document.createElement("li"));
    item.textContent = link.text;
    item.style.marginLeft = `${link.depth - 1}em`;
    const names = [...link.clues, ...[...link.safe, ...link.mines].map(nameOf)];
    const point = (on) => names.forEach((name) => places.get(name).classList.toggle("pointed", on));
    item.onmouseenter = () => point(true);
    item.onmouseleave = () => point(false);
  }
  say(step.rule, step.text, `Clues used: ${step.clues.join(", ")}`);
}

function drawHeat() {
  board.heat.forEach((chances, row) => chances.forEach((chance, col) => {
    const place = places.get(nameOf([row, col]));
    if (chance === null || !place.classList.contains("closed")) return;
    if (chance === 0) return paint([row, col], SAFE, "proved safe");
    if (chance === 1) return paint([row, col], MINE, "proved mine");
    paint([row, col], `${Math.min(Math.max(Math.round(100 * chance), 1), 99)}%`, "heat");
    place.style.setProperty("--fill", `hsl(${50 - 45 * chance} 95% ${85 - 27 * chance}%)`);
  }));
}

function drawWitness(number) {
  const undecided = (cell) => places.get(nameOf(cell)).classList.contains("closed");
  board.witnesses[number - 1].filter(undecided).forEach((cell) => paint(cell, MINE, "guessed"));
  say(`Layout ${number} of ${board.witnesses.length}`, "With mines on the purple cells, every visible clue is met.");
}

function say(heading, text, note = "") {
  $("rule").textContent = heading;
  $("text").textContent = text;
  $("clues").textContent = note;
}

function show(wanted) {
  frame = Math.min(Math.max(wanted, 0), lastFrame());
  const count = board.steps.length, isStep = frame > 0 && frame <= count;
  drawPosition(board.steps.slice(0, isStep ? frame - 1 : frame));
  $("chain").replaceChildren();
  if (isStep) drawStep(board.steps[frame - 1]);
  else if (frame > endFrame()) drawWitness(frame - endFrame());
  else if (frame < endFrame()) say("The start", "Step through the proof with the buttons or the arrow keys.");
  else {
    if (board.heat) drawHeat();
    say("Result", board.summary, board.witnesses.length ? "Percentages are chances of a mine. Step on to see the layouts." : "");
  }
  $("counter").textContent = isStep ? `Step ${frame} of ${count}` : "";
  $("slider").value = frame;
  $("first").disabled = $("back").disabled = frame === 0;
  $("last").disabled = $("next").disabled = frame === lastFrame();
}

function nextHardStep() {
  const place = board.steps.findIndex((step, at) => at >= frame && step.rule !== "count");
  return place < 0 ? Math.max(endFrame(), frame) : place + 1;
}

const moves = [
  ["first", "Home", () => 0],
  ["back", "ArrowLeft", () => frame - 1],
  ["next", "ArrowRight", () => frame + 1],
  ["hard", "ArrowDown", nextHardStep],
  ["last", "End", () => (frame < endFrame() ? endFrame() : lastFrame())],
];
moves.forEach(([id, , target]) => ($(id).onclick = () => show(target())));
document.addEventListener("keydown", (event) => {
  const move = moves.find(([, key]) => key === event.key);
  if (!move || event.target === $("choice") || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(move[2]());
});
$("slider").oninput = (event) => show(Number(event.target.value));
$("choice").onchange = (event) => build(event.target.selectedIndex);
build(0);
