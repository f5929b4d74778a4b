// The small pictures: the lessons above the board, and the ways in which a clue can still be met.
const FEWEST_WAYS_DRAWN = 2, MOST_WAYS_DRAWN = 8, WAY_MINE = 0.28, WAY_FONT = 0.7, WAY_CHARACTERS = 1.8;

let lessonsDrawn = null;

/** If they have been folded away, they open again for a level with other rules. */
function drawLessons(board) {
  const lessons = (board.lessons ?? []).map((place) => data.lessons[place]);
  const figure = ([picture, caption]) => {
    const made = element("figure", { innerHTML: picture });
    if (caption) made.append(element("figcaption", {}, caption));
    return made;
  };
  $("lessons").hidden = !lessons.length;
  if (board.teaches || `${board.lessons}` !== lessonsDrawn) $("lessons").open = true;
  lessonsDrawn = `${board.lessons}`;
  $("lesson-list").replaceChildren(...lessons.map(({ words, pictures }) => element("li", {}, ...pictures.map(figure), element("span", {}, words))));
}

function shapeIn(picture, tag, attributes, text = "") {
  const made = document.createElementNS(view.svg.namespaceURI, tag);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.textContent = text;
  picture.append(made);
}

/** The cells of a step's clues, with the mines that are known and those of one way. */
function wayPicture({ clues, among }, way, cellsIn) {
  const picture = document.createElementNS(view.svg.namespaceURI, "svg");
  const numbers = clues.filter((clue) => clue < view.shape.size);
  const cells = [...new Set([...among, ...numbers, ...(clues.length === 1 ? cellsIn(clues[0]) : [])])];
  for (const cell of cells) {
    const { firstChild: outline, lastChild: text } = view.places.get(cell), [x, y] = view.centre(cell);
    const look = numbers.includes(cell) ? "clue" : among.includes(cell) ? "way" : "cell";
    shapeIn(picture, "path", { d: outline.getAttribute("d"), class: `lesson-${look}` });
    const isKnownMine = !among.includes(cell) && (view.is(cell, "found") || view.is(cell, "if-mine") || text.textContent === MINE);
    if (numbers.includes(cell)) {
      const size = WAY_FONT * Math.min(WAY_CHARACTERS / text.textContent.length, 1);
      shapeIn(picture, "text", { x, y, "font-size": size, "dominant-baseline": "central" }, text.textContent);
    } else if (way.includes(cell) || isKnownMine) shapeIn(picture, "circle", { cx: x, cy: y, r: WAY_MINE });
  }
  $("ways").append(picture);
  const { x, y, width, height } = picture.getBBox();
  picture.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
}

/** Of a step or a link, if it has a few. */
function drawWays(step, cellsIn) {
  const count = step?.ways?.length ?? 0;
  $("ways").replaceChildren();
  if (count >= FEWEST_WAYS_DRAWN && count <= MOST_WAYS_DRAWN) step.ways.forEach((way) => wayPicture(step, way, cellsIn));
}
