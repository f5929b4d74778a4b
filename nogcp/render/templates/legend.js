// The legend. Each sample is copied from the board, so it has just the marks that are on show.
const LEGEND = {
  ".used": "clue used",
  ".cited": "cells of the law used",
  ".broken": "cannot be met",
  ".at-fault": "cells of the law broken",
  ".proved.safe": "proved safe",
  ".proved.mine": "proved mine",
  ".mine.found": "known mine",
  ".trusted": "your flag",
  ".assumed": "supposed",
  ".follows.if-safe": "then safe",
  ".follows.if-mine": "then a mine",
  ".guessed": "mine in this layout",
  ".differs": "layouts differ",
  ".asked": "cell in question",
  ".noted": "marked safe",
  ".flag": "flag",
  ".wrong": "mistake",
  ".blast": "mine opened",
  ".safest": "safest",
  ".best": "best to open",
  ".lowest": "lowest chance of a mine",
  ".next-lowest": "lowest of the others",
  ".highest": "highest",
};
// These are drawn over another look, so a sample has none but its own.
const RINGS = ["cursor", "pointed", "asked", "differs", "safest", "best", "cited", "at-fault", "held"];

function sampleOf(look, place) {
  if (RINGS.includes(look.slice(1))) return element("i", { className: look.slice(1) });
  const hasMark = place.dataset.clue && !place.dataset.letter;
  const sample = element("i", { className: place.classList.value }, hasMark ? place.lastChild.textContent : "");
  sample.classList.remove(...RINGS);
  sample.style.cssText = place.style.cssText;
  return sample;
}

/** It takes its room from the words, so the link of a chain that is on show is then scrolled to. */
function drawLegend() {
  const entries = Object.entries(LEGEND).map(([look, words]) => {
    const place = document.querySelector(`#board ${look}, #total${look}`);
    return place && element("span", {}, sampleOf(look, place), ` ${words}`);
  });
  $("legend").replaceChildren(...entries.filter(Boolean));
  $("chain").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}
