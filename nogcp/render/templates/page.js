// What every script of a page uses: its data, its elements, and its buttons and keys.
// Cells and clues are numbers, and a cell's number is also that of its clue.
// A user's text reaches the page as a text node, or escaped inside the drawing.
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const clamped = (value, least, most) => Math.min(Math.max(value, least), most);
/** The keys that go on working while they are held. */
const REPEATING = /^(Arrow.*|[-+=])$/;
/** The board that is on show, and the camera on it. */
let view, camera;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** It keeps the focus, which a button that is really disabled would drop. */
const enable = (id, isOn) => $(id).setAttribute("aria-disabled", !isOn);

const focusBoard = () => $("board").focus({ preventScroll: true });

/** Each action has a button, keys, or both. */
function bind(actions) {
  for (const [id, , act] of actions) if (id) $(id).onclick = act;
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("select, input[type=text]") || document.querySelector("dialog[open]");
    const pressing = event.target.matches("button") && ["Enter", " "].includes(event.key);
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const action = actions.find(([, keys]) => keys.includes(key));
    if (!action || typing || pressing || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.test(key)) action[2]();
  });
}

/** After a choice the keys go back to the board. One who walks down the closed list ends with Enter. */
function offerBoards(choose) {
  let isWalking = false;
  $("choice").onpointerdown = $("choice").onblur = () => (isWalking = false);
  $("choice").onkeydown = (event) => {
    if (event.key === "Enter" && isWalking) {
      event.preventDefault();
      focusBoard();
    } else isWalking = event.key.startsWith("Arrow") && !event.altKey;
  };
  $("choice").onchange = () => {
    choose($("choice").selectedIndex);
    if (!isWalking) focusBoard();
  };
}
