// The rules of play, as nogcp.Game states them. A game is worked out from an attempt's moves.
// Marks for "safe" are the player's own notes: they are no moves, and nothing checks them.

/** A diagram of the cells that have no value, from one of all its cells. Null stands for no value. */
function reduced({ layers, holds }, values) {
  const kept = [];
  let nodes = [0];
  layers.forEach((layer, place) => {
    if (values[place] !== null) nodes = nodes.map((node) => layer[node][values[place]]);
    else {
      const following = [...new Set(nodes.flatMap((node) => layer[node]))];
      kept.push(nodes.map((node) => layer[node].map((next) => following.indexOf(next))));
      nodes = following;
    }
  });
  return { layers: kept, holds: [...nodes.keys()].filter((place) => holds.includes(nodes[place])) };
}

class Game {
  constructor(level, attempt) {
    Object.assign(this, { level, attempt, near: data.shapes[level.shape].near });
    this.mines = new Set(level.mines);
    this.blanks = new Set(level.blanks);
    this.numbers = new Map(level.clues);
    this.shows = new Map(level.shows);
    this.mineNumbers = new Map(level.mineNumbers);
    this.flags = new Set();
    /** The mines that were opened, or on a puzzle the safe cells that were picked. */
    this.wrong = new Set();
    /** The moves that claimed what is false. Each spoils a rating, even if it is taken back. */
    this.mistakes = 0;
    if (!attempt.moves.length) level.given.forEach((cell) => this.flags.add(cell));
    attempt.moves.forEach(([action, cell]) => this.apply(action, cell));
  }

  /** The position that some steps of the level's proof lead to. */
  static afterSteps(level, steps) {
    const movesOf = ({ safe, mines }) => [...safe.map((cell) => ["open", cell]), ...mines.map((cell) => ["flag", cell])];
    return new Game(level, { moves: steps.flatMap(movesOf) });
  }

  /** "won", "lost" or "", on a board of so many cells. */
  resultOn(cells) {
    if (!this.level.classic) return this.flags.size === this.mines.size ? "won" : "";
    if (this.wrong.size) return "lost";
    return this.numbers.size === cells - this.mines.size ? "won" : "";
  }

  /** A result stands once it is stored, even if an earlier release's flood gave it. */
  noteResult(cells) {
    this.attempt.result ||= this.resultOn(cells);
  }

  get wrongFlags() {
    return [...this.flags].filter((cell) => !this.mines.has(cell));
  }

  /** Where the player last moved, or else the first click. */
  get lastCell() {
    return this.attempt.moves.at(-1)?.[1] ?? this.level.start[0];
  }

  isClosed(cell) {
    return !this.numbers.has(cell) && !this.flags.has(cell) && !this.wrong.has(cell);
  }

  isMarked(cell) {
    return this.isClosed(cell) && this.notes.has(cell);
  }

  minesIn(cells, mines) {
    return cells.filter((cell) => mines.has(cell)).length;
  }

  chorded(cell) {
    const near = this.near[cell], isMet = this.minesIn(near, this.flags) === countIn(this.numbers.get(cell));
    return isMet && this.level.chords !== false ? near.filter((each) => this.isClosed(each)) : [];
  }

  apply(action, cell) {
    if (action === "unflag") this.flags.delete(cell);
    else if (action === "flag") this.flag(cell);
    else {
      const cells = action === "chord" ? this.chorded(cell) : [cell];
      if (this.minesIn(cells, this.mines)) this.mistakes += 1;
      this.open(cells);
    }
  }

  flag(cell) {
    this.flags.add(cell);
    if (this.mines.has(cell)) return;
    this.mistakes += 1;
    if (!this.level.classic) this.wrong.add(cell);
  }

  /** What a safe cell shows when it opens. On a puzzle that is nothing, as it is for a blank. */
  numberAt(cell) {
    if (!this.level.classic || this.blanks.has(cell)) return null;
    return this.shows.get(cell) ?? this.minesIn(this.near[cell], this.mines);
  }

  open(waiting) {
    while (waiting.length) {
      const cell = waiting.pop();
      if (this.mines.has(cell)) this.wrong.add(cell);
      else if (!this.numbers.has(cell)) {
        const number = this.numberAt(cell);
        this.numbers.set(cell, number);
        this.flags.delete(cell);
        if (countIn(number) === 0 && this.level.floods !== false) waiting.push(...this.near[cell].filter((each) => !this.flags.has(each)));
      }
    }
  }

  /** The log begins with flags on the mines that the level gives, as a chord may count those. */
  move(action, cell) {
    const { moves, times, seconds } = this.attempt, given = moves.length ? [] : this.level.given;
    for (const move of [...given.map((mine) => ["flag", mine]), [action, cell]]) {
      moves.push(move);
      times.push(Math.round(100 * seconds) / 100);
    }
    this.apply(action, cell);
  }

  /** Returns whether anything changed. A puzzle confirms a right flag for good, and takes a wrong
      one off again. */
  use(tool, cell, chords) {
    const { classic, given } = this.level, isChord = chords && classic && tool === "open" && this.numbers.has(cell);
    if (isChord && this.chorded(cell).length) this.move("chord", cell);
    else if (classic && tool === "flag" && this.flags.has(cell) && !given.includes(cell)) this.move("unflag", cell);
    else if (!this.isClosed(cell)) return false;
    else if (tool === "note") this.attempt.notes.push(cell);
    else this.move(tool, cell);
    if (!classic && this.wrong.has(cell) && this.flags.has(cell)) this.move("unflag", cell);
    return true;
  }

  /** The cells that have been marked an odd number of times. */
  get notes() {
    const marked = new Set();
    for (const cell of this.attempt.notes) if (!marked.delete(cell)) marked.add(cell);
    return marked;
  }

  /** Take a flag or a mark off a cell. */
  clear(cell) {
    if (this.flags.has(cell)) this.move("unflag", cell);
    if (this.isMarked(cell)) this.attempt.notes.push(cell);
  }

  /** Take back the last mark that still shows, or all those of the hint that is on show. Returns
      their cells. */
  undo() {
    const { attempt } = this, { notes } = attempt, hinted = attempt.hint?.safe.filter((cell) => this.isMarked(cell)) ?? [];
    while (notes.length && !this.isClosed(notes.at(-1))) notes.pop();
    const cells = hinted.length ? hinted : notes.slice(-1);
    cells.forEach((cell) => notes.splice(notes.lastIndexOf(cell), 1));
    attempt.hint = null;
    return cells;
  }

  get canUndo() {
    return !this.attempt.result && this.attempt.notes.some((cell) => this.isClosed(cell));
  }

  /** Those that a clue reads. A number on a mine has the mine's index, as any other number has. */
  cellsIn(clue, allCells) {
    const { total, mineClues } = data.shapes[this.level.shape];
    return clue === total ? allCells : this.near[this.mineNumbers.has(clue) ? mineClues + clue : clue];
  }

  /** Each clue on the screen as hints.mjs takes it, with flags as mines and marks as safe. One whose
      diagram is too large for the page is left out. */
  clues(allCells) {
    const { level, notes } = this, { total, pieces = {} } = data.shapes[level.shape];
    const shown = [
      ...[...this.numbers].filter(([, number]) => number !== null),
      ...[...this.mineNumbers].filter(([mine]) => this.flags.has(mine)),
      ...Object.entries(level.counts).map(([clue, count]) => [Number(clue), count]),
      ...Object.keys(pieces).map((clue) => [Number(clue), level.lawCounts[clue]]),
      ...(level.total === null ? [] : [[total, level.total]]),
    ];
    const isUndecided = (cell) => this.isClosed(cell) && !notes.has(cell);
    return shown.filter(([name]) => level.patterns?.[name] !== null).map(([name, number]) => {
      const own = this.cellsIn(name, allCells), cells = own.filter(isUndecided), whole = this.diagramOf(name);
      if (!whole) return { name, cells, need: countIn(number) - this.minesIn(own, this.flags) };
      return { name, cells, diagram: reduced(whole, own.map((cell) => (isUndecided(cell) ? null : Number(this.flags.has(cell))))) };
    });
  }

  diagramOf(clue) {
    return data.diagrams[this.level.patterns?.[clue]];
  }

  /** After a move, a hint stays on show for as long as any of it is left to do. */
  reviewHint() {
    const { attempt } = this, { hint } = attempt;
    if (!hint) return;
    const isLeft = this.level.classic ? hint.safe.some((cell) => this.isMarked(cell)) : hint.mines.some((cell) => this.isClosed(cell));
    attempt.hint = isLeft ? { ...hint, link: null } : null;
  }

  /** Its safe cells get marks. In a classic game its mines get flags, which a chord then counts.
      To ask again for the hint that is on show costs nothing. */
  takeHint(hint) {
    const { attempt } = this;
    if (hint.text !== attempt.hint?.text) attempt.hints += 1;
    attempt.hint = hint;
    attempt.notes.push(...hint.safe);
    if (this.level.classic) hint.mines.forEach((cell) => this.move("flag", cell));
  }
}
