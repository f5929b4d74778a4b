// A deduction in words that are true of the position on the screen.
const MOST_CELLS_NAMED = 8, FIRST_FEW = 3, MOST_WAYS_LISTED = 2, MOST_WAYS_COUNTED = 20;
const listed = (names, word = "and") => (names.length > 1 ? `${names.slice(0, -1).join(", ")} ${word} ${names.at(-1)}` : names[0]);

class Phrases {
  constructor(game) {
    this.game = game;
  }

  subject(clue) {
    const number = this.game.numbers.get(clue) ?? view.mineNumbers.get(clue);
    return number === undefined ? nameOf(clue) ?? view.shape.pieces?.[clue]?.subject ?? "the whole board" : `the ${number} at ${nameOf(clue)}`;
  }

  subjects({ clues }) {
    return listed(clues.map((clue) => this.subject(clue)));
  }

  facts({ safe, mines }) {
    const stated = (cells, one, many) => {
      const names = [...cells].sort((a, b) => a - b).map(nameOf);
      if (names.length > MOST_CELLS_NAMED) names.splice(FIRST_FEW, Infinity, `${names.length - FIRST_FEW} more cells`);
      return `${listed(names)} ${names.length === 1 ? `is ${one}` : `are ${many}`}`;
    };
    return [mines.length && stated(mines, "a mine", "mines"), safe.length && stated(safe, "safe", "safe")].filter(Boolean).join(", and ");
  }

  inWords(step) {
    if (!step.clues.length) return `Suppose that ${this.facts(step)}.`;
    if (!step.safe.length && !step.mines.length) return `Now ${this.whyBroken(step)}: a contradiction.`;
    return step.ways ? this.byPatterns(step) : `${capitalised(this.why(step))}, so ${this.facts(step)}.`;
  }

  byPatterns(step) {
    const { ways, clues } = step, tally = this.tally(step, "and");
    if (tally) {
      const choice = this.game.diagramOf(clues[0]).counts.length > 1 ? ` it must be ${this.minesFound(step) + step.mines.length}, and` : "";
      return `${capitalised(tally)}. So${choice} ${this.facts(step)}.`;
    }
    const many = ways.length > MOST_WAYS_COUNTED ? "many" : ways.length;
    const each = ways.length <= MOST_WAYS_LISTED ? `: ${ways.map((mines) => this.way(mines)).join("; or ")}` : "";
    const [howMany, then] = ways.length === 1 ? ["just one way", "So"] : [`${many} ways`, "In each,"];
    return `${this.opening(step)} in ${howMany}${each}. ${then} ${this.facts(step)}.`;
  }

  opening(step) {
    const subjects = this.subjects(step);
    if (step.clues.length > 1) return `On the cells that matter to both, ${subjects} agree`;
    if (step.among.length === step.left) return `${capitalised(subjects)} can still be met`;
    return `Of its cells, ${subjects} now depends only on ${listed(step.among.map(nameOf))}, and can be met there`;
  }

  minesFound({ clues: [clue], found }) {
    return found + this.game.minesIn(this.game.near[clue], this.game.flags);
  }

  /** For a lone diagram to which only the number of mines matters; otherwise null. */
  tally(step, word) {
    const { counts } = this.game.diagramOf(step.clues[0]);
    if (!counts || step.clues.length > 1) return null;
    const isARange = counts.length > 2 && counts.at(-1) - counts[0] < counts.length;
    const allowed = `${isARange ? `${counts[0]} to ${counts.at(-1)}` : listed(counts, "or")} ${`${counts}` === "1" ? "mine" : "mines"}`;
    const left = step.left ? counted(step.left, "cell") : "no cells";
    return `${this.subjects(step)} allows ${allowed}, ${word} has ${this.minesFound(step)} with ${left} left`;
  }

  way(mines) {
    return mines.length ? `with ${mines.length === 1 ? "a mine" : "mines"} at ${listed(mines.map(nameOf))}` : "with no more mines";
  }

  why({ clues, needs, mines }) {
    const [heavy, light] = clues.map((clue) => this.subject(clue)), wants = `${heavy} needs ${counted(needs[0], "more mine")}`;
    if (!light) return mines.length ? `${wants} and has just ${counted(mines.length, "cell")} left` : `${heavy} has all its mines`;
    const limit = `${light} has room for just ${needs[1]}`;
    if (!mines.length) return `${wants}, all among cells where ${limit}`;
    return `${wants}; ${limit} in the cells that they share, and ${heavy} has just ${counted(mines.length, "other cell")}`;
  }

  whyBroken(step) {
    if (step.ways) return this.tally(step, "but") ?? `there is no way to meet ${this.subjects(step)}`;
    const { clues, needs } = step;
    const [heavy, light] = clues.map((clue) => this.subject(clue));
    if (needs[0] < 0) return `${heavy} has too many mines`;
    const wants = `${heavy} needs ${counted(needs[0], "more mine")}`;
    return light ? `${wants}, which do not fit, as ${light} has room for only ${needs[1]}` : `${wants} but has too few cells left`;
  }
}
