// Hints for any game of mines and clues. It has no dependencies and knows no geometry.
// It is part of nogcp, under the MIT licence.
//
// A "squeeze" is the one deduction behind count, subset and pair. If a heavy clue needs as many
// mines more than a light one as it has cells of its own, those are mines and the light clue's own
// cells are safe. If it needs more than that, the two cannot be met. Either clue may be missing.
// A clue that is no count has a diagram. It proves the cells on which all its patterns agree.

const NO_CLUE = { cells: new Set(), need: 0 };
/** It stands for the second clue, where a diagram is read alone. */
const ANYTHING = { order: [], holds: () => true };
/** More than any diagram's nodes in a layer, so that two nodes make one key. */
const WIDEST = 2 ** 20;
const MOST_WAYS = 20;

/** The clues as they stand, with a trail by which decided cells can be taken back. */
class Position {
  constructor(clues) {
    this.clues = clues.map(({ name, cells, need, diagram }, id) => ({ id, name, cells: new Set(cells), order: [...cells], need, diagram, state: null }));
    this.holders = new Map();
    /** The cells that have been decided, each with 1 for a mine. */
    this.values = new Map();
    this.states = new Map();
    for (const clue of this.clues) {
      for (const cell of clue.cells) this.holders.set(cell, [...(this.holders.get(cell) ?? []), clue]);
    }
  }

  /** Returns the clues that this changed. */
  decide({ safe, mines }) {
    const decided = [...safe.map((cell) => [cell, 0]), ...mines.map((cell) => [cell, 1])];
    for (const [cell, mine] of decided) {
      this.values.set(cell, mine);
      for (const clue of this.holders.get(cell)) {
        clue.cells.delete(cell);
        clue.need -= mine;
        clue.state = null;
      }
    }
    return decided.flatMap(([cell]) => this.holders.get(cell));
  }

  takeBack() {
    for (const [cell, mine] of this.values) {
      for (const clue of this.holders.get(cell)) {
        clue.cells.add(cell);
        clue.need += mine;
        clue.state = null;
      }
    }
    this.values.clear();
  }

  /** Each other clue that shares cells with this one, and how many. */
  overlaps(clue) {
    const shared = new Map();
    for (const cell of clue.cells) {
      for (const other of this.holders.get(cell)) if (other !== clue) shared.set(other, (shared.get(other) ?? 0) + 1);
    }
    return shared;
  }

  /** That of a diagram, alone or with another clue. Assumptions meet the same ones again and again. */
  survey(clue, other) {
    const known = this.stateOf(clue), key = other ? this.stateOf(other) : null;
    if (!known.has(key)) known.set(key, survey(clue, other, this.values));
    return known.get(key);
  }

  /** One object for a clue with its cells as they stand, in which its surveys are kept. */
  stateOf(clue) {
    if (!clue.state) {
      const key = `${clue.id}:${clue.order.map((cell) => this.values.get(cell) ?? "-").join("")}`;
      if (!this.states.has(key)) this.states.set(key, new Map());
      clue.state = this.states.get(key);
    }
    return clue.state;
  }
}

/** A clue as something that reads cells in order. A count takes its order from the `diagram` clue. */
function readerOf(clue, diagram) {
  if (clue.diagram) {
    const { layers, holds } = clue.diagram;
    return { order: clue.order, next: (place, node, mine) => layers[place][node][mine], holds: (node) => holds.includes(node) };
  }
  const order = [...new Set([...diagram.order.filter((cell) => clue.cells.has(cell)), ...clue.cells])];
  return { order, next: (_, mines, mine) => Math.min(mines + mine, clue.need + 1), holds: (mines) => mines === clue.need };
}

/** The cells of two readers, each with its place in either order, or -1, and with room for a survey. */
function merged(one, other, values) {
  const cells = [];
  for (let here = 0, there = 0; here < one.length || there < other.length;) {
    const cell = here < one.length && (there === other.length || !other.includes(one[here])) ? one[here] : other[there];
    const value = values.get(cell), known = value === undefined ? new Map() : null;
    cells.push({ cell, value, known, here: one[here] === cell ? here++ : -1, there: other[there] === cell ? there++ : -1, possible: [false, false] });
  }
  return cells;
}

/** The cells that a diagram forces, with another clue if there is one. Null if they cannot be met. */
function survey(clue, otherClue, values) {
  const one = readerOf(clue), other = otherClue ? readerOf(otherClue, clue) : ANYTHING;
  const cells = merged(one.order, other.order, values);
  let isIdle = true;
  const canBeMetWith = (mine, at, node, otherNode) => {
    const { here, there } = cells[at];
    return canBeMet(at + 1, here < 0 ? node : one.next(here, node, mine), there < 0 ? otherNode : other.next(there, otherNode, mine));
  };
  const canBeMet = (at, node, otherNode) => {
    if (at === cells.length) return one.holds(node) && other.holds(otherNode);
    const { value, known, possible } = cells[at], key = node * WIDEST + otherNode;
    if (value !== undefined) return canBeMetWith(value, at, node, otherNode);
    let found = known.get(key);
    if (found === undefined) {
      const ifSafe = canBeMetWith(0, at, node, otherNode), ifMine = canBeMetWith(1, at, node, otherNode);
      possible[0] ||= ifSafe;
      possible[1] ||= ifMine;
      isIdle &&= ifSafe && ifMine;
      known.set(key, (found = ifSafe || ifMine));
    }
    return found;
  };
  if (!canBeMet(0, 0, 0)) return null;
  const without = (mine) => cells.filter(({ cell, possible }) => !values.has(cell) && !possible[mine]).map(({ cell }) => cell);
  return { safe: without(1), mines: without(0), isIdle };
}

function byPatterns(position, ...clues) {
  const found = position.survey(...clues);
  if (found && !found.safe.length && !found.mines.length) return null;
  return { safe: found?.safe ?? [], mines: found?.mines ?? [], clues: clues.map((clue) => clue.name) };
}

/** Neither forces a cell alone. So they must share two, and each must be able to bind those. */
function byTwoWithADiagram(position, clue, other, shared) {
  const binds = (each) => (each.diagram ? !position.survey(each)?.isIdle : Math.min(each.need, each.cells.size - each.need) <= shared);
  if (shared < 2 || !binds(clue) || !binds(other)) return null;
  const isFirst = clue.diagram && (!other.diagram || clue.id < other.id);
  return isFirst ? byPatterns(position, clue, other) : byPatterns(position, other, clue);
}

/** A diagram's step with its reason: the `ways` that are left, as mines `among` the cells that matter
    to the clue or that two clues share. `found` are the mines that a what-if has given it so far. */
function withWays(position, step) {
  const [clue, other] = step.clues.map((name) => position.clues.find((each) => each.name === name));
  if (!clue?.diagram) return step;
  const shared = clue.order.filter((cell) => clue.cells.has(cell) && (other?.cells.has(cell) ?? true));
  const among = shared.filter((cell) => [clue, other].every((each) => !each?.diagram || matters(each, cell, position.values)));
  const ways = [], extend = (values, at) => {
    if (ways.length > MOST_WAYS || !survey(clue, other, values)) return;
    if (at === among.length) ways.push(among.filter((cell) => values.get(cell)));
    else [1, 0].forEach((mine) => extend(new Map(values).set(among[at], mine), at + 1));
  };
  extend(position.values, 0);
  return { ...step, ways, among, left: clue.cells.size, found: clue.order.filter((cell) => position.values.get(cell)).length };
}

/** Whether a cell's value can make a difference to a diagram. */
function matters({ order, diagram: { layers, holds } }, cell, values) {
  let pairs = [[0, 0]];
  order.forEach((each, place) => {
    const choices = each === cell ? [[0, 1]] : (values.has(each) ? [values.get(each)] : [0, 1]).map((mine) => [mine, mine]);
    const next = pairs.flatMap((pair) => choices.map((mines) => pair.map((node, side) => layers[place][node][mines[side]])));
    pairs = [...new Map(next.map((pair) => [`${pair}`, pair])).values()];
  });
  return pairs.some(([one, other]) => holds.includes(one) !== holds.includes(other));
}

function squeeze(heavy, light, shared) {
  const own = heavy.cells.size - shared, excess = heavy.need - light.need;
  if (excess < own || (excess === 0 && light.cells.size === shared)) return null;
  const outside = (clue, other) => (excess > own ? [] : [...clue.cells].filter((cell) => !other.cells.has(cell)));
  const used = [heavy, light].filter((clue) => clue !== NO_CLUE);
  return {
    safe: outside(light, heavy),
    mines: outside(heavy, light),
    clues: used.map((clue) => clue.name),
    needs: used.map((clue) => clue.need),
  };
}

const isContradiction = (step) => step.safe.length + step.mines.length === 0;

const byOneCount = (clue) => (clue.need > 0 ? squeeze(clue, NO_CLUE, 0) : squeeze(NO_CLUE, clue, 0));

function* byOneClue(position, clues) {
  for (const clue of clues) {
    const step = clue.diagram ? byPatterns(position, clue) : byOneCount(clue);
    if (step) yield step;
  }
}

function* byTwoClues(position, clues, nestedOnly) {
  for (const clue of clues) {
    for (const [other, shared] of position.overlaps(clue)) {
      const areCounts = !clue.diagram && !other.diagram;
      if (nestedOnly && (!areCounts || shared < Math.min(clue.cells.size, other.cells.size))) continue;
      const step = areCounts ? squeeze(clue, other, shared) ?? squeeze(other, clue, shared) : byTwoWithADiagram(position, clue, other, shared);
      if (step) yield step;
    }
  }
}

/** A broken clue comes first. A clue that has nothing to say leaves its set until it changes. */
function nextStep(position, unread, unpaired) {
  const steps = [];
  for (const clue of unread) {
    const [step] = byOneClue(position, [clue]);
    if (step) steps.push(step);
    else unread.delete(clue);
  }
  if (steps.length) return steps.find(isContradiction) ?? steps[0];
  for (const clue of unpaired) {
    const [step] = clue.diagram && position.survey(clue).isIdle ? [] : byTwoClues(position, [clue], false);
    if (step) return step;
    unpaired.delete(clue);
  }
  return null;
}

/** The steps from an assumption to a contradiction. If it leads to none, the result is null, and the
    values that it led to are added to the `harmless` ones. */
function refutation(position, assumed, harmless) {
  const chain = [], unread = new Set(), unpaired = new Set();
  for (let step = assumed; step; step = isContradiction(step) ? null : nextStep(position, unread, unpaired)) {
    chain.push(step);
    for (const clue of position.decide(step)) [unread, unpaired].forEach((clues) => clues.add(clue));
  }
  const isRefuted = isContradiction(chain.at(-1));
  if (!isRefuted) position.values.forEach((mine, cell) => harmless[mine].add(cell));
  position.takeBack();
  return isRefuted ? withoutIdleSteps(position, chain) : null;
}

/** A step is idle if no later step that is kept uses a clue that holds one of its cells. */
function withoutIdleSteps(position, [assumed, ...steps]) {
  const kept = [steps.pop()], used = new Set(kept[0].clues);
  const matters = (cell) => position.holders.get(cell).some((clue) => used.has(clue.name));
  for (const step of steps.reverse()) {
    if (![...step.safe, ...step.mines].some(matters)) continue;
    kept.unshift(step);
    step.clues.forEach((name) => used.add(name));
  }
  return [assumed, ...kept];
}

/** The one with the shortest chain. Of cells that lie in the same counts, one stands for all. */
function byWhatIf(position) {
  const keyOf = (cell, clues) => (clues.some((clue) => clue.diagram) ? [cell] : `${clues.map((clue) => clue.id)}`);
  const alike = new Map([...position.holders].map(([cell, clues]) => [keyOf(cell, clues), cell]));
  const harmless = [new Set(), new Set()];
  let shortest = null;
  for (const [cell, mine] of [...alike.values()].flatMap((each) => [[each, 1], [each, 0]])) {
    const assumed = { safe: mine ? [] : [cell], mines: mine ? [cell] : [], clues: [], needs: [] };
    const chain = harmless[mine].has(cell) ? null : refutation(position, assumed, harmless);
    if (chain && chain.length < (shortest?.length ?? Infinity)) shortest = chain;
  }
  if (!shortest) return undefined;
  const chain = shortest.map((step) => {
    const link = withWays(position, step);
    position.decide(step);
    return link;
  });
  position.takeBack();
  return { safe: chain[0].mines, mines: chain[0].safe, clues: [...new Set(chain.flatMap((step) => step.clues))], chain };
}

function freesACell(position, step) {
  const changed = position.decide(step), frees = [...byOneClue(position, changed)].some((each) => each.safe.length);
  position.takeBack();
  return frees;
}

/** Of a rule's steps: the first with a safe cell, or the first that leads straight to one, or the first. */
function best(position, steps) {
  const all = [...steps];
  if (all.some(isContradiction)) throw new RangeError("the clues contradict each other");
  const chosen = all.find((step) => step.safe.length) ?? all.find((step) => freesACell(position, step)) ?? all[0];
  return chosen && withWays(position, chosen);
}

/**
 * One deduction by the first of count, subset, pair and whatif:1 that proves anything, or null.
 *
 * `clues` is [{name, cells, need}]: exactly `need` of each visible clue's undecided `cells` are
 * mines. Names must differ. The result is {rule, safe, mines, clues}, where `clues` are names. That
 * of a what-if also has a `chain` of such steps, from its assumption to one that has no cells.
 *
 * In place of `need`, a clue may have a `diagram`: {layers, holds}, with a layer for each cell. From
 * node 0, `layers[k][node][mine]` is the node after cell k, where `mine` is 0 or 1. A pattern is
 * allowed if it ends at a node in `holds`. Such clues must list their cells in one common order.
 */
export function hint(clues) {
  const position = new Position(clues);
  const rules = {
    count: () => best(position, byOneClue(position, position.clues)),
    subset: () => best(position, byTwoClues(position, position.clues, true)),
    pair: () => best(position, byTwoClues(position, position.clues, false)),
    "whatif:1": () => byWhatIf(position),
  };
  for (const [rule, find] of Object.entries(rules)) {
    const step = find();
    if (step) return { rule, ...step };
  }
  return null;
}
