// The page of a proof. A frame is one view: the start, each link and step, the end, and each example layout.
const CELL_PIXELS = 30, HEAT_CELL_PIXELS = 36;
let board, frames, frame;

const framesOf = ({ steps, witnesses }) => [
  ...(steps.length ? [{}] : []),
  ...steps.flatMap((step, place) =>
    [...(step.chain ?? []).keys()].map((link) => ({ step: place + 1, link: link + 1 })).concat({ step: place + 1 })),
  { end: 1 },
  ...witnesses.map((_, place) => ({ example: place + 1 })),
];
const weightOf = (step) => data.rules[step.rule].weight;
const firstFrameOf = (place) => frames.findIndex((each) => each.step === place + 1);
const endFrame = () => frames.findIndex((each) => each.end);

function build(index) {
  board = data.boards[index];
  drawLessons(board);
  view = new BoardView(board);
  frames = framesOf(board);
  $("choice").selectedIndex = index;
  $("name").textContent = board.id;
  $("slider").max = frames.length - 1;
  $("controls").hidden = frames.length === 1;
  $("jumps").hidden = !board.steps.some(isHard);
  camera = new Camera(board.chances.length ? HEAT_CELL_PIXELS : CELL_PIXELS, true);
  listRules();
}

function listRules() {
  const rules = [...new Set(board.steps.map((step) => step.rule))];
  rules.sort((a, b) => data.rules[a].weight - data.rules[b].weight);
  $("overview").replaceChildren(...rules.map((rule) => {
    const isIt = (step) => step.rule === rule;
    const onclick = () => show(nextStep(isIt) ?? firstFrameOf(board.steps.findIndex(isIt)));
    return element("button", { onclick }, `${data.rules[rule].title}: ${counted(board.steps.filter(isIt).length, "step")}`);
  }));
}

/** Where play stalls: a button for the chances, and for each of the two layouts that disagree. */
function listLayouts({ end, example }) {
  const names = board.witnesses.length && (end || example) ? ["Chances", "If a mine", "If safe"] : [];
  if ($("layouts").children.length !== names.length) {
    $("layouts").replaceChildren(...names.map((name, place) => element("button", { onclick: () => show(endFrame() + place) }, name)));
  }
  [...$("layouts").children].forEach((button, place) => button.setAttribute("aria-pressed", frame === endFrame() + place));
}

/** Draws the position after some steps, and returns its mines. */
function drawPosition(steps) {
  view.clear();
  const mines = [...board.flags, ...steps.flatMap((step) => step.mines)];
  mines.forEach((cell) => view.paint(cell, MINE, "mine found"));
  board.trusted.forEach((cell) => view.paint(cell, FLAG, "trusted found"));
  view.showMineNumbers(mines);
  steps.forEach((step) => step.safe.forEach((cell) => view.open(cell, null)));
  [...board.clues, ...steps.flatMap((step) => step.opened)].forEach(([cell, number]) => view.open(cell, number));
  return mines.length;
}

const isTheAnswer = (step) => board.isAsked && step === board.steps.length;

function answerInWords(step) {
  const flooded = board.asked.filter((cell) => !cellsOf(step).includes(cell));
  return flooded.map((cell) => `That opens a zero, and its flood reaches ${nameOf(cell)}. `).join("") + board.summary;
}

function drawFrame({ step, link, end, example }) {
  if (step) {
    const goToLink = (place) => show(firstFrameOf(step - 1) + place);
    const shown = board.steps[step - 1], note = isTheAnswer(step) ? answerInWords(shown) : "";
    return drawStep({ ...shown, note, title: data.rules[shown.rule].title }, link ? link - 1 : Infinity, goToLink);
  }
  listChain([]);
  if (end) return drawEnd(board);
  if (example) return drawExample(board, example);
  const how = "Step through the proof with the buttons or the arrow keys.";
  if (board.witnesses.length) say("The start", `From here, ${counted(board.steps.length, "step")} can be proved before play stalls.`, how);
  else say(board.title, board.summary, how);
  return { mines: 0, focus: [...board.steps[0].clues, ...cellsOf(board.steps[0])] };
}

function show(wanted) {
  frame = clamped(wanted, 0, frames.length - 1);
  const shown = frames[frame], count = board.steps.length;
  const found = drawPosition(board.steps.slice(0, shown.step ? shown.step - 1 : shown.end || shown.example ? count : 0));
  const { mines, focus } = drawFrame(shown);
  const asked = shown.end || shown.example || (isTheAnswer(shown.step) && !shown.link) ? board.asked : [];
  asked.forEach((cell) => view.add(cell, "asked"));
  view.showTotal(board.total, found + mines);
  listLayouts(shown);
  drawLegend();
  camera.show([...asked, ...focus]);
  $("counter").textContent = shown.step ? `Step ${shown.step} of ${count}` : "";
  $("slider").value = frame;
  ["first", "back"].forEach((id) => enable(id, frame > 0));
  ["last", "next"].forEach((id) => enable(id, frame < frames.length - 1));
  enable("hard", nextStep(isHard) !== undefined);
  const place = new URLSearchParams({ board: $("choice").selectedIndex + 1, ...shown });
  try {
    history.replaceState(null, "", `#${place}`);
  } catch {} // A browser may refuse, in a preview or when keys repeat quickly.
}

/** The page opens on the stall, or on the step that was asked for, or else at the start. */
function openingFrame() {
  if (board.witnesses.length) return endFrame();
  return board.isAsked && board.steps.length ? endFrame() - 1 : 0;
}

const isHard = (step) => weightOf(step) > 1;

/** The first frame of the next such step. */
function nextStep(isWanted) {
  const after = frames[frame].step ?? (frame ? Infinity : 0);
  const place = board.steps.findIndex((step, at) => at >= after && isWanted(step));
  return place < 0 ? undefined : firstFrameOf(place);
}

function hardest() {
  const size = (step) => (step.chain?.length ?? 0) + step.clues.length;
  const [step] = [...board.steps].sort((a, b) => weightOf(b) - weightOf(a) || size(b) - size(a));
  return step && isHard(step) ? firstFrameOf(board.steps.indexOf(step)) : undefined;
}

function followAddress() {
  const { board: number, ...wanted } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  build(data.boards[number - 1] ? number - 1 : 0);
  const named = frames.findIndex((each) => ["step", "link", "end", "example"].every((key) => `${each[key]}` === `${wanted[key]}`));
  show(number && named >= 0 ? named : openingFrame());
}

bind([
  ["first", ["Home"], () => show(0)],
  ["back", ["ArrowLeft"], () => show(frame - 1)],
  ["next", ["ArrowRight"], () => show(frame + 1)],
  ["hard", ["ArrowDown"], () => show(nextStep(isHard) ?? frame)],
  ["hardest", ["ArrowUp"], () => show(hardest() ?? frame)],
  ["last", ["End"], () => show(frame < endFrame() ? endFrame() : frames.length - 1)],
]);
$("slider").oninput = (event) => show(Number(event.target.value));
offerBoards((index) => {
  build(index);
  show(openingFrame());
});
addEventListener("hashchange", followAddress);
followAddress();
