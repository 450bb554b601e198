// The row under review: its name, the field with its translation, and its evidence.

import { watched } from "./api.js";
import { showGroup } from "./cast.js";
import { byId, directionOf, element, inLanguage } from "./dom.js";
import { evidenceFor } from "./evidence.js";
import { STANDINGS, STATES, isEdited, stateOf, translationOf } from "./rows.js";

export const field = byId("translation");
let shown = {};

/** The candidates that are on the screen. None while they load, so a key cannot pick one unseen. */
export const shownCandidates = () => shown.result?.candidates ?? [];

/** Ends when the evidence is on the screen, or cannot be had. */
export const evidenceLoaded = () => Promise.allSettled([shown.drawing]);

export function showRow(row, rows, fetchResult) {
  shown = { row, rows };
  return (shown.drawing = draw(shown, fetchResult));
}

async function draw(turn, fetchResult) {
  const { row } = turn;
  byId("detail").hidden = !row;
  if (!row) return;
  byId("name").replaceChildren(inLanguage(row.name, row.from));
  field.value = row.draft ?? translationOf(row);
  showState();
  byId("evidence").inert = byId("group").inert = true; // it still shows the row before
  byId("main").scrollTop = 0;
  const say = (text) => turn === shown && byId("evidence").replaceChildren(element("p", { class: "muted" }, text));
  try {
    turn.result = await watched(fetchResult(), () => say("Loading the evidence…"));
  } catch (error) {
    say("The evidence could not be loaded.");
    if (turn === shown) throw error;
  }
  if (turn !== shown) return;
  showState();
  byId("evidence").replaceChildren(...evidenceFor(turn.result, translationOf(row)));
  showGroup(row, turn.rows, turn.result.kin);
  byId("evidence").inert = byId("group").inert = false;
}

/** All that a decision or an edit changes, but the text in the field. */
export function showState() {
  const { row, result } = shown;
  const state = stateOf(row);
  const rank = ["found", "ambiguous"].includes(state) && result?.candidates.findIndex(({ text }) => text === row.proposed);
  const [, standing] = (!row.yours && STANDINGS[result?.standings[rank]]) || [];
  Object.assign(byId("state"), { textContent: STATES[state][0], className: `badge ${state}` });
  byId("meaning").textContent = isEdited(row)
    ? "Your edit is not saved yet. Enter approves it, and Esc in the field discards it."
    : [standing, STATES[state][1]].filter(Boolean).join(" ");
  byId("ignore").hidden = !row.group;
  byId("clear").disabled = row.action === "clear";
  Object.assign(field, { lang: row.to, dir: directionOf(field.value, row.to) });
  fitField();
}

/** A long name wraps, so that all of it can be read. */
function fitField() {
  field.style.height = "0";
  field.style.height = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`;
}

export function scrollEvidence(direction) {
  byId("main").scrollBy(0, 0.6 * direction * byId("main").clientHeight);
}

window.addEventListener("resize", fitField);
