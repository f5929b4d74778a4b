// Pointing at a cell: by mouse, by touch, or with the arrow keys.
const LONG_PRESS_MS = 400, LONGEST_TAP_MS = 250, DRAG_PIXELS = 10;
// Low enough that on hexagons an arrow key reaches the next row, and not the one after it.
const SIDEWAYS_COST = 1.4;
// A cell that is less far ahead than this, in cells, lies level with the cursor.
const LEVEL = 0.1;

function cellAt(event) {
  const clue = view.clueAt(event);
  return clue < view.shape.size ? clue : null;
}

/** A click or a tap calls `primary` with its cell. A right click or a long press calls `secondary`,
    once, though a phone may follow it with both a context menu and a click. A press that is
    too long for a tap and too short for that could be meant as either, so it calls `doubtful`. */
function watchPointer(primary, secondary, doubtful) {
  let touch = null;
  const endTouch = (act) => {
    clearTimeout(touch.timer);
    view.places.get(touch.cell)?.classList.remove("held");
    if (!touch.isSpent) act?.(touch.cell);
    touch.isSpent = true;
  };
  pane.onpointerdown = (event) => {
    if (touch) endTouch();
    if (!event.isPrimary) return;
    touch = null;
    if (event.pointerType === "mouse") return;
    touch = { cell: cellAt(event), x: event.clientX, y: event.clientY, since: event.timeStamp, timer: setTimeout(endTouch, LONG_PRESS_MS, secondary) };
    if (touch.cell !== null) view.add(touch.cell, "held");
  };
  pane.onpointermove = (event) => {
    if (touch && Math.hypot(event.clientX - touch.x, event.clientY - touch.y) > DRAG_PIXELS) endTouch();
  };
  pane.onpointercancel = () => touch && endTouch();
  pane.onpointerup = (event) => {
    clearTimeout(touch?.timer);
    if (touch && event.timeStamp - touch.since > LONGEST_TAP_MS) endTouch(doubtful);
  };
  pane.onclick = (event) => (touch ? endTouch(primary) : primary(cellAt(event)));
  pane.oncontextmenu = (event) => {
    event.preventDefault();
    if (touch) endTouch(secondary);
    else secondary(cellAt(event));
  };
}

/** The nearest cell that lies that way, or the same one if there is none. */
function cellBeside(cell, right, down) {
  const [x, y] = view.centre(cell);
  let nearest = cell, least = Infinity;
  for (const other of view.cells) {
    const [otherX, otherY] = view.centre(other), [across, below] = [otherX - x, otherY - y];
    const ahead = across * right + below * down, cost = ahead + SIDEWAYS_COST * Math.abs(across * down + below * right);
    if (ahead > LEVEL && cost < least) [nearest, least] = [other, cost];
  }
  return nearest;
}
