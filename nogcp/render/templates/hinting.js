// Choosing a hint for the position on the screen.
const findHint = (() => {
  {% filter replace("export ", "") %}{% include "hints.mjs" %}{% endfilter %}
  return hint;
})();

class Hinter {
  constructor(game) {
    Object.assign(this, { game, level: game.level, words: new Phrases(game) });
    this.marked = new Set([...game.notes].filter((cell) => game.isClosed(cell)));
  }

  /** A step with its `title`, or a `wrong` cell on which no hint may be built. Null if there is none. */
  hint() {
    const wrong = this.game.wrongFlags[0] ?? [...this.marked].find((cell) => this.game.mines.has(cell));
    if (wrong !== undefined) {
      const what = this.game.flags.has(wrong) ? "flag" : "mark";
      return { wrong, title: `This ${what} is wrong`, text: `Take the ${what} off ${nameOf(wrong)}, and ask again. Choosing that cell takes it off, with any tool.`, safe: [], mines: [] };
    }
    const step = this.easiestStep();
    return step && { ...step, title: data.rules[step.rule].title };
  }

  whyNone() {
    if (this.hasCellsToOpen) return "Open the cells that are marked safe. Their numbers may lead on.";
    return "The page finds no deduction here. This level may need a guess.";
  }

  isUndecided(cell) {
    return this.game.isClosed(cell) && !this.marked.has(cell);
  }

  get hasCellsToOpen() {
    return this.level.classic && this.marked.size > 0;
  }

  /** The stored proof serves where deeper logic is needed, or a clue is too large for the page. */
  easiestStep() {
    const found = this.foundStep(), weightOf = (step) => data.rules[step.rule].weight;
    if (found && !Object.values(this.level.patterns ?? {}).includes(null)) return found;
    const stored = this.hasCellsToOpen ? null : this.storedStep();
    if (!found || !stored) return found ?? stored;
    return weightOf(stored) < weightOf(found) ? stored : found;
  }

  foundStep() {
    const found = findHint(this.nearestFirst(this.game.clues(view.cells)));
    if (!found?.chain) return found && { ...found, text: this.words.inWords(found) };
    return this.whatIf(found, found.chain.map((link) => ({ ...link, depth: 1, text: this.words.inWords(link) })));
  }

  /** Of equal hints, the one near the last move comes first. The total comes last. */
  nearestFirst(clues) {
    const [x, y] = view.centre(this.game.lastCell ?? view.cells[0]);
    const distanceOf = ({ name }) => {
      const place = view.places.has(name) ? name : view.cellsOfPiece(name)[0];
      if (place === undefined) return Infinity;
      const [clueX, clueY] = view.centre(place);
      return Math.hypot(clueX - x, clueY - y);
    };
    const live = clues.filter((clue) => clue.cells.length).map((clue) => ({ ...clue, distance: distanceOf(clue) }));
    return live.sort((one, other) => one.distance - other.distance);
  }

  /** The first step of the proof with something left to do. All that it rests on is then known.
      Its own words are kept only if the player knows no more of its clues' cells than the proof did. */
  storedStep() {
    const { game, level } = this, isUndecided = (cell) => this.isUndecided(cell);
    const place = level.steps.findIndex((step) => cellsOf(step).some(isUndecided));
    if (place < 0) return null;
    const step = level.steps[place], proof = Game.afterSteps(level, level.steps.slice(0, place));
    const cells = step.clues.flatMap((clue) => [clue, ...game.cellsIn(clue, view.cells)]);
    const isAsInTheProof = (cell) => cell >= view.shape.size || isUndecided(cell) === proof.isClosed(cell);
    if ([...cells, ...cellsOf(step)].every(isAsInTheProof)) return step;
    const left = this.restated(step), chain = this.restatedChain(step.chain);
    return chain ? this.whatIf(left, chain) : left;
  }

  /** A stored step or link, less the cells that are decided, in words that need no count. */
  restated(step) {
    const isUndecided = (cell) => this.isUndecided(cell);
    const left = { ...step, chain: undefined, safe: step.safe.filter(isUndecided), mines: step.mines.filter(isUndecided) };
    return { ...left, text: `In every way to meet ${this.words.subjects(step)}, ${this.words.facts(left)}.` };
  }

  /** It ends early if a link goes against what is decided. Null if it nests, or its assumption is decided. */
  restatedChain(links) {
    if (!links || links.some((link) => link.depth > 1) || !cellsOf(links[0]).every((cell) => this.isUndecided(cell))) return null;
    const chain = [links[0]], { flags } = this.game;
    for (const link of links.slice(1, -1)) {
      const denied = { safe: link.safe.filter((cell) => flags.has(cell)), mines: link.mines.filter((cell) => !this.isUndecided(cell) && !flags.has(cell)) };
      if (cellsOf(denied).length) {
        return [...chain, { ...link, safe: [], mines: [], text: `It would follow from ${this.words.subjects(link)} that ${this.words.facts(denied)}, which is not so.` }];
      }
      if (cellsOf(link).some((cell) => this.isUndecided(cell))) chain.push(this.restated(link));
    }
    return [...chain, { ...links.at(-1), text: `Now there is no way to meet ${this.words.subjects(links.at(-1))}: a contradiction.` }];
  }

  whatIf(step, chain) {
    return { ...step, chain, text: `Supposing that ${this.words.facts(chain[0])} leads to a contradiction. So ${this.words.facts(step)}.` };
  }
}
