// Which part of the board is in view, and how large. The browser pans it, by scrolling.
// A scale is the pixels across a cell, and the drawing's own unit is one cell.
const LARGEST_SCALE = 64, CLOSEST_SCALE = 120, ZOOM_STEP = 1.3, WHEEL_PIXELS_TO_DOUBLE = 200;
// A board is shown whole if its cells are then at least this share of the size that is wanted.
const NEARLY = 0.75, NEARLY_WITH_LESSONS = 0.55;
// In cells: the room around what is brought into view, which also clears a pinned edge.
const MARGIN = 1.5, EDGE_PADDING = 0.08;
const BORDER_PIXELS = 2, LEAST_FONT_PIXELS = 12;
// In cells: how far inside the view a line's count stays, and how much may be cut off unremarked.
const COUNT_INSET = 0.5, SLIVER = 0.3;
const pane = $("board");

function paper(box) {
  const rect = document.createElementNS(view.svg.namespaceURI, "rect");
  for (const key of ["x", "y", "width", "height"]) rect.setAttribute(key, box[key]);
  return rect;
}

function pin(part, right, down) {
  part.setAttribute("transform", `translate(${right} ${down})`);
  part.classList.toggle("pinned", right !== 0 || down !== 0);
}

class Camera {
  /** Cells are `wanted` pixels across. If it `shrinks`, they get smaller to show a whole step. */
  constructor(wanted, shrinks, chosen = null) {
    const fontOf = (cell) => Number(view.places.get(cell).lastChild.getAttribute("font-size"));
    const smallestFont = view.cells.reduce((least, cell) => Math.min(least, fontOf(cell)), Infinity);
    this.readable = Math.min(LEAST_FONT_PIXELS / smallestFont, CLOSEST_SCALE);
    Object.assign(this, { wanted, shrinks, whole: view.svg.viewBox.baseVal, scale: 1 });
    /** The scale that the user has zoomed to. */
    this.chosen = chosen;
    this.edges = [...view.svg.querySelectorAll("[data-edge]")].map((group) => this.backed(group));
    const [upright, level] = [true, false].map((wanted) => this.edges.filter((edge) => edge.isUpright === wanted));
    this.corners = upright.flatMap((one) => level.map((other) => this.corner(one, other)));
    this.lines = [...view.svg.querySelectorAll("[data-line]")].map((group) => this.line(group));
    this.setScale(this.chosen ?? this.usual);
    pane.scrollTo(0, 0);
  }

  /** Lift the labels or counts of one edge above the cells, on a strip of paper. */
  backed(group) {
    const { whole } = this, box = group.getBBox(), side = group.dataset.edge, isUpright = ["left", "right"].includes(side);
    const strip = isUpright
      ? new DOMRect(box.x - EDGE_PADDING, whole.y, box.width + 2 * EDGE_PADDING, whole.height)
      : new DOMRect(whole.x, box.y - EDGE_PADDING, whole.width, box.height + 2 * EDGE_PADDING);
    group.prepend(paper(strip));
    view.svg.append(group);
    return { group, side, strip, isUpright, shift: 0 };
  }

  /** Where two edges cross, a number could be of either, so none shows. */
  corner(upright, level) {
    const rect = paper(new DOMRect(upright.strip.x, level.strip.y, upright.strip.width, level.strip.height));
    return { rect: view.svg.appendChild(rect), upright, level };
  }

  /** The count of a line of cells, with the direction of that line. It is lifted above the cells. */
  line(group) {
    const [x, y] = view.centre(Number(group.dataset.clue)), [aimX, aimY] = group.dataset.line.split(" ").map(Number);
    const cells = view.pointers.get(Number(group.dataset.clue)).lastChild.getBBox();
    return { group: view.svg.appendChild(group), x, y, right: aimX - x, down: aimY - y, cells };
  }

  /** A count that is out of view slides along its line, to where that comes into view. */
  pinLine({ group, x, y, right, down, cells }, seen) {
    const toReach = (from, speed, low, high) => (Math.abs(speed) < SLIVER ? 0 : (clamped(from, low + COUNT_INSET, high - COUNT_INSET) - from) / speed);
    const steps = Math.max(toReach(x, right, seen.left, seen.right), toReach(y, down, seen.top, seen.bottom), 0);
    const isIn = (box) => [[x + steps * right, "left", "right"], [y + steps * down, "top", "bottom"]].every(([at, low, high]) => at >= box[low] && at <= box[high]);
    const [across, below] = [cells.x + cells.width / 2 - x, cells.y + cells.height / 2 - y];
    const isBeforeItsEnd = steps * Math.hypot(right, down) < 2 * Math.hypot(across, below) - 1;
    const moves = this.isCutOff && isIn(seen) && isBeforeItsEnd;
    pin(group, moves ? steps * right : 0, moves ? steps * down : 0);
  }

  fitting({ width, height }) {
    return Math.min((pane.clientWidth - BORDER_PIXELS) / width, (pane.clientHeight - BORDER_PIXELS) / height);
  }

  get usual() {
    const all = this.fitting(this.whole);
    const wanted = Math.max(this.wanted, this.shrinks ? 0 : this.readable), least = this.shrinks ? 0 : NEARLY * this.readable;
    const share = view.shape.pieces ? NEARLY_WITH_LESSONS : NEARLY;
    return all >= Math.max(share * this.wanted, least) ? Math.min(all, Math.max(LARGEST_SCALE, wanted)) : wanted;
  }

  /** The part of the drawing that the pane covers. */
  get seen() {
    const drawn = view.svg.getBoundingClientRect(), frame = pane.getBoundingClientRect(), { whole, scale } = this;
    const [x, y] = [whole.x + (frame.x - drawn.x) / scale, whole.y + (frame.y - drawn.y) / scale];
    return new DOMRect(x, y, pane.clientWidth / scale, pane.clientHeight / scale);
  }

  /** The point of the pane that is given, or else its middle, keeps its place on the board. */
  setScale(scale, [x, y] = [pane.clientWidth / 2, pane.clientHeight / 2]) {
    if (scale !== this.scale) {
      const before = this.seen, [across, down] = [before.x + x / this.scale, before.y + y / this.scale];
      this.scale = scale;
      view.svg.style.width = `${this.whole.width * scale}px`;
      view.svg.style.height = `${this.whole.height * scale}px`;
      const after = this.seen;
      pane.scrollBy((across - after.x) * scale - x, (down - after.y) * scale - y);
    }
    this.pinEdges();
  }

  zoom(factor, point) {
    this.chosen = clamped(this.scale * factor, Math.min(this.fitting(this.whole), this.usual), CLOSEST_SCALE);
    this.setScale(this.chosen, point);
    this.onzoom?.(this.chosen);
  }

  pinEdges() {
    const { seen } = this;
    for (const edge of this.edges) {
      const gap = seen[edge.side] - edge.strip[edge.side];
      edge.shift = ["left", "top"].includes(edge.side) ? Math.max(gap, 0) : Math.min(gap, 0);
      if (edge.isUpright) pin(edge.group, edge.shift, 0);
      else pin(edge.group, 0, edge.shift);
    }
    for (const { rect, upright, level } of this.corners) pin(rect, upright.shift, level.shift);
    this.showWhatIsBeyond(seen);
    this.lines.forEach((line) => this.pinLine(line, seen));
  }

  get isCutOff() {
    return this.scale > this.fitting(this.whole) * (1 + SLIVER / this.whole.width);
  }

  /** A glow on each side where there is more, and words on how to reach it. */
  showWhatIsBeyond(seen) {
    const whole = DOMRect.fromRect(this.whole), outwards = { left: -1, right: 1, top: -1, bottom: 1 };
    for (const [side, sign] of Object.entries(outwards)) $(`more-${side}`).hidden = sign * (whole[side] - seen[side]) < SLIVER;
    $("partly").hidden = !this.isCutOff;
  }

  /** Null if none of the clues has a place that can leave the view. */
  around(clues) {
    const places = clues.filter((clue) => view.places.has(clue) && !view.places.get(clue).closest("[data-edge]"));
    if (!places.length) return null;
    const centres = places.map((clue) => view.centre(clue));
    const extreme = (pick, axis) => centres.map((centre) => centre[axis]).reduce((one, other) => pick(one, other));
    const [left, top] = [extreme(Math.min, 0) - MARGIN, extreme(Math.min, 1) - MARGIN];
    return new DOMRect(left, top, extreme(Math.max, 0) + MARGIN - left, extreme(Math.max, 1) + MARGIN - top);
  }

  /** Bring these clues into view, or the first if they do not all fit. */
  show(clues) {
    const box = this.around(clues);
    if (!box) return;
    if (this.shrinks && !this.chosen) this.setScale(Math.min(this.usual, Math.max(this.fitting(box), this.fitting(this.whole))));
    this.scrollTo(box);
    this.scrollTo(this.around(clues.slice(0, 1)) ?? box);
    this.pinEdges();
  }

  scrollTo(box) {
    const { seen, scale } = this;
    const shift = (from, to) => {
      const isInView = box[from] >= seen[from] && box[to] <= seen[to];
      return isInView ? 0 : (scale * (box[from] + box[to] - seen[from] - seen[to])) / 2;
    };
    pane.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }
}

function inPane({ clientX, clientY }) {
  const frame = pane.getBoundingClientRect();
  return [clientX - frame.x, clientY - frame.y];
}

/** How far apart two fingers were when last seen. */
let pinched = 0;

function pinch(event) {
  if (event.touches.length !== 2) return;
  if (event.cancelable) event.preventDefault();
  const [[x1, y1], [x2, y2]] = [...event.touches].map(inPane), apart = Math.hypot(x2 - x1, y2 - y1);
  if (event.type === "touchmove" && pinched) camera.zoom(apart / pinched, [(x1 + x2) / 2, (y1 + y2) / 2]);
  pinched = apart;
}

function zoomByWheel(event) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  camera.zoom(2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE), inPane(event));
}

pane.addEventListener("touchstart", pinch, { passive: false });
pane.addEventListener("touchmove", pinch, { passive: false });
pane.addEventListener("wheel", zoomByWheel, { passive: false });
pane.addEventListener("scroll", () => camera.pinEdges());
const refit = () => camera.setScale(camera.chosen ?? camera.usual);
addEventListener("resize", refit);
$("lessons").ontoggle = refit;
$("fit").onclick = (event) => {
  event.preventDefault();
  camera.zoom(0);
};
bind([
  ["zoom-out", ["-"], () => camera.zoom(1 / ZOOM_STEP)],
  ["zoom-in", ["+", "="], () => camera.zoom(ZOOM_STEP)],
]);
