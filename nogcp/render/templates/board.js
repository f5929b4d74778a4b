// Painting the cells and counts of a board's drawing.
const MINE = "\u25cf", SAFE = "\u2713", FLAG = "\u2691", CROSS = "\u2717", BLAST = "\u2739";
/** The count in a number that may bear a mark, as {3} and -3- do. */
const countIn = (number) => (typeof number === "string" ? Number(number.match(/[0-9]+/)) : number);
const MARKED = { together: (count) => `{${count}}`, apart: (count) => `-${count}-` };
// So many characters fit a cell in the usual font.
const CHARACTERS = 2.4;

class BoardView {
  constructor(board) {
    this.shape = data.shapes[board.shape];
    $("board").innerHTML = this.shape.drawing;
    this.svg = $("board").firstChild;
    const byClue = (selector, key) =>
      new Map([...this.svg.querySelectorAll(selector)].map((group) => [Number(group.dataset[key]), group]));
    this.places = byClue("[data-clue]", "clue");
    this.pointers = byClue("[data-counts]", "counts");
    this.cells = [...this.places.keys()].filter((clue) => clue < this.shape.size);
    this.mineNumbers = new Map(board.mineNumbers);
    for (const [clue, number] of Object.entries(board.counts)) this.writeCount(Number(clue), number, board.marks?.[clue]);
    this.svg.onpointerover = (event) => this.pointAt(event.target.closest("[data-edge]") && this.clueAt(event));
    this.svg.onpointerleave = (event) => event.pointerType === "mouse" && this.pointAt(null);
  }

  writeCount(clue, number, mark) {
    const { lastChild: text, dataset } = this.places.get(clue), { caption } = text.dataset;
    if (caption) text.textContent = caption + counted(number, "mine") + (mark ? `, ${mark}` : "");
    else text.textContent = mark ? MARKED[mark](number) : number;
    // The picture gives a line of cells no name but its count.
    if ("line" in dataset) dataset.label = `the line marked ${text.textContent} from ${dataset.ends}`;
  }

  clear() {
    for (const [clue, place] of this.places) {
      const isCell = clue < this.shape.size;
      place.classList.value = isCell ? "closed" : `count${place.classList.contains("pinned") ? " pinned" : ""}`;
      place.style.removeProperty("--fill");
      if (isCell) place.lastChild.textContent = "";
    }
    $("total").className = "";
    this.pointers.forEach((pointer) => pointer.classList.remove("ng-shown"));
  }

  paint(cell, text, look) {
    const place = this.places.get(cell);
    place.lastChild.textContent = text;
    place.classList.value = look;
    place.lastChild.style.fontSize = look.startsWith("open") ? this.fontFor(text) : "";
  }

  fontFor(text) {
    const share = CHARACTERS / `${text}`.length;
    return share < 1 ? `calc(var(--font) * ${share}px)` : "";
  }

  /** A mine that is known shows its number, if it has one. */
  showMineNumbers(mines) {
    for (const cell of mines) if (this.mineNumbers.has(cell)) this.paint(cell, this.mineNumbers.get(cell), "mine found numbered");
  }

  /** A cell that is open and shows no number is a question mark only where zeros could be expected. */
  open(cell, number, blank = "") {
    this.paint(cell, number ?? blank, `open n${countIn(number) ?? 0}`);
  }

  is(cell, look) {
    return this.places.get(cell).classList.contains(look);
  }

  add(clue, look) {
    (this.places.get(clue) ?? $("total")).classList.add(look);
  }

  /** Mark a clue of a step. A region's cells could be anywhere, so they are outlined. A piece of a law
      has nothing but its cells. */
  cite(clue, look) {
    if (this.shape.pieces?.[clue]) this.cellsOfPiece(clue).forEach((cell) => this.add(cell, look === "used" ? "cited" : "at-fault"));
    else this.add(clue, look);
    if (this.places.get(clue)?.dataset.name.startsWith("region ")) this.pointers.get(clue).classList.add("ng-shown");
  }

  cellsOfPiece(clue) {
    return this.shape.pieces?.[clue]?.cells ?? [];
  }

  /** Ring one cell, or one count and the cells that it counts. Null rings nothing. */
  pointAt(clue) {
    this.svg.querySelectorAll(".pointed").forEach((each) => each.classList.remove("pointed"));
    this.places.get(clue)?.classList.add("pointed");
    if (clue >= this.shape.size) this.pointers.get(clue)?.classList.add("pointed");
  }

  /** Null if the event is on no cell or count. */
  clueAt(event) {
    const found = event.target.closest("[data-clue], [data-counts]")?.dataset;
    return found ? Number(found.clue ?? found.counts) : null;
  }

  showTotal(total, found) {
    $("total").textContent = total === null ? "" : `${total - found} of ${counted(total, "mine")} left`;
  }

  centre(clue) {
    const box = this.places.get(clue).firstChild.getBBox();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }
}
