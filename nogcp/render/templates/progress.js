// Each player's attempts, kept in the browser's storage if it allows, and the log that is made of them.
// The page may be open in several tabs, so each reads the storage before a change and writes it after.
const STORAGE_KEY = `nogcp-play-${data.name}`;
const LISTS = ["moves", "times", "notes"];
const newAttempt = () => ({ moves: [], times: [], notes: [], hints: 0, seconds: 0, result: "" });
const isBegun = (attempt) => attempt.moves.length > 0 || attempt.hints > 0 || attempt.result !== "";

/** Null if nothing is stored, or it cannot be read. Saving will tell whether that matters. */
function stored() {
  try {
    const text = localStorage.getItem(STORAGE_KEY), { player, level, tool, zoom, players } = JSON.parse(text);
    const isWhole = (attempts) => attempts.length && attempts.every((attempt) => LISTS.every((key) => Array.isArray(attempt[key])));
    const isSound = data.boards[level] && players.every(([, own]) => Object.values(own ?? {}).every(isWhole));
    return isSound ? { text, player, level, tool, zoom: zoom > 0 ? zoom : null, players: new Map(players.filter(([, own]) => own)) } : null;
  } catch {
    return null;
  }
}

class Progress {
  constructor() {
    Object.assign(this, { player: "", level: 0, tool: null, zoom: null, isSaved: true });
    /** By player, and then by a level's key: its attempts, the latest last. */
    this.players = new Map();
    /** What the storage held when this tab last read or wrote it. */
    this.text = null;
    Object.assign(this, stored());
  }

  /** Take what another tab has stored, and return whether there was any. Each tab keeps its level. */
  catchUp() {
    const found = stored();
    if (!found || found.text === this.text || !this.isSaved) return false;
    Object.assign(this, found, { level: this.level, tool: this.tool, zoom: this.zoom });
    return true;
  }

  save() {
    const { player, level, tool, zoom } = this, text = JSON.stringify({ player, level, tool, zoom, players: [...this.players] });
    try {
      localStorage.setItem(STORAGE_KEY, text);
      Object.assign(this, { text, isSaved: true });
    } catch {
      this.isSaved = false;
    }
    $("storage").hidden = this.isSaved;
  }

  attempts(level) {
    if (!this.players.has(this.player)) this.players.set(this.player, {});
    return (this.players.get(this.player)[level.key] ??= [newAttempt()]);
  }

  result(level) {
    const results = (this.players.get(this.player)?.[level.key] ?? []).map((attempt) => attempt.result);
    return results.includes("won") ? "won" : results.at(-1);
  }

  hasPlayed(player) {
    return Object.values(this.players.get(player) ?? {}).flat().some(isBegun);
  }

  /** The present player takes another name, and keeps their progress. */
  rename(name) {
    const own = this.players.get(this.player);
    this.players.delete(this.player);
    this.players.set(name, own);
    this.player = name;
  }

  log() {
    const levels = new Map(data.boards.map((level) => [level.key, level]));
    const line = (player, level, attempt, place) => {
      const { width } = data.shapes[level.shape];
      const moves = attempt.moves.map(([action, cell]) => [action, Math.floor(cell / width), cell % width]);
      const own = { player, attempt: place + 1, moves, times: attempt.times, hints: attempt.hints };
      return `${level.record.slice(0, -1)},${JSON.stringify(own).slice(1)}\n`;
    };
    return [...this.players].flatMap(([player, own]) => Object.entries(own).flatMap(([key, attempts]) =>
      attempts.filter(isBegun).map((attempt, place) => line(player, levels.get(key), attempt, place))));
  }
}

const progress = new Progress();
