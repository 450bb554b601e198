// Joins the keys and the mouse to the page's commands.

import { offerGroups } from "./cast.js";
import { accept, decide, edit, ignore, merge, redo, reject, reopen, split, undo } from "./decisions.js";
import { field, scrollEvidence, shownCandidates } from "./detail.js";
import { byId } from "./dom.js";
import { openExport } from "./export.js";
import { hideProblem } from "./notices.js";
import { busy, inTurn, waiting } from "./queue.js";
import { isEdited, translationOf } from "./rows.js";
import { keepEdit, list, load, nextFilter, refilter, report, reveal, rows, select, setFilter } from "./view.js";

const [search, mergeWith] = [byId("search"), byId("merge-with")];
let composing = false;

async function run(command) {
  try {
    await command();
  } catch (error) {
    report(error);
  }
}

function pick(rank) {
  const candidate = shownCandidates()[rank];
  return candidate && decide("approve", candidate.text);
}

const startExport = () => openExport(rows.filter(isEdited).length);
const move = (step) => () => select(list.position + step);

const MOVES = {
  arrowdown: move(1),
  j: move(1),
  arrowup: move(-1),
  k: move(-1),
  pagedown: () => select(list.position + list.pageSize),
  pageup: () => select(list.position - list.pageSize),
  home: () => select(0),
  end: () => select(Infinity),
  " ": () => scrollEvidence(1),
  "shift+ ": () => scrollEvidence(-1),
  "shift+arrowdown": () => scrollEvidence(1),
  "shift+arrowup": () => scrollEvidence(-1),
};
const COMMANDS = {
  enter: accept,
  a: accept,
  e: edit,
  x: reject,
  n: ignore,
  m: merge,
  "shift+m": split,
  c: reopen,
  u: undo,
  "shift+u": redo,
  s: startExport,
  f: () => nextFilter(1),
  "shift+f": () => nextFilter(-1),
  "/": () => search.select(),
  escape: hideProblem,
  ...Object.fromEntries([..."123456789"].map((digit, rank) => [digit, () => pick(rank)])),
};
const WITH_CONTROL = { z: undo, "shift+z": redo, y: redo };

/** With a Hebrew or Russian layout the letter is not Latin, so the key's place counts. */
function keyOf(event) {
  const key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace(/^(Key|Digit)/, "");
  return key.toLowerCase();
}

const isField = (node) => node.matches("input, textarea, select");
const isText = (event) => !event.ctrlKey && !event.metaKey && ([...event.key].length === 1 || event.key === "Backspace");

/** What a key does with the focus on `target`. Nothing, where that is the browser's business. */
function commandFor(event, target) {
  const key = keyOf(event);
  if (target === field && key === "enter") return accept;
  if (target === field && key === "escape") return discardEdit;
  if (target === search && ["escape", "enter", "arrowdown"].includes(key)) return () => byId("list").focus();
  if (target === mergeWith && ["enter", "escape"].includes(key)) return key === "enter" ? merge : () => byId("list").focus();
  if (isField(target)) return undefined;
  const table = event.ctrlKey || event.metaKey ? WITH_CONTROL : { ...MOVES, ...COMMANDS };
  return (event.shiftKey && table[`shift+${key}`]) || table[key];
}

function onKey(event) {
  // Safari ends a composition before it sends the key that did so, and marks that key with 229.
  if (byId("export").open || composing || event.isComposing || event.keyCode === 229 || event.altKey) return;
  if (["Enter", " "].includes(event.key) && event.target.closest("a, button")) return;
  // Behind a waiting E or /, a letter is text, and it must keep its place among the steps.
  const mayBeText = waiting.length > 0 && isText(event);
  if (!mayBeText && !commandFor(event, event.target)) return;
  event.preventDefault();
  inTurn(() => run(() => obey(event)));
}

function obey(event) {
  const target = document.activeElement;
  if (byId("export").open) return undefined;
  if (target.matches("select")) return undefined;
  if (isField(target) && isText(event)) return type(target, event.key);
  return (!event.repeat || keyOf(event) in MOVES) && commandFor(event, target)?.();
}

function type(target, key) {
  const [start, end, erases] = [target.selectionStart, target.selectionEnd, key === "Backspace"];
  const last = erases && start === end ? [...target.value.slice(0, start)].at(-1) : "";
  target.setRangeText(erases ? "" : key, start - (last?.length ?? 0), end, "end");
  return target === field ? keepEdit() : target === search && refilter();
}

function discardEdit() {
  field.value = translationOf(list.current);
  keepEdit();
  byId("list").focus();
}

/** The candidate is of the row that was on the screen at the click. */
async function approveOn(row, text) {
  if (row !== list.current) await reveal(row);
  return decide("approve", text);
}

/** A button hands the keys back to the list. The second half of a double click would act on another row. */
function onButton(container, command) {
  byId(container).addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    if (!byId("export").open) byId("list").focus();
    const row = list.current;
    if (event.detail < 2 || container === "filters") inTurn(() => run(() => command(button.value, row)));
  });
}

const BUTTONS = {
  accept,
  reject,
  ignore,
  merge,
  split,
  members: (id) => reveal(rows[id]),
  clear: reopen,
  undo,
  redo,
  done: startExport,
  "open-export": startExport,
  filters: setFilter,
  evidence: (text, row) => approveOn(row, text),
};
for (const [container, command] of Object.entries(BUTTONS)) onButton(container, command);
document.addEventListener("keydown", onKey);
document.addEventListener("compositionstart", () => (composing = true));
document.addEventListener("compositionend", () => (composing = false));
field.addEventListener("input", keepEdit);
field.addEventListener("beforeinput", (event) => event.inputType === "insertLineBreak" && event.preventDefault());
search.addEventListener("input", () => run(refilter));
mergeWith.addEventListener("focus", () => offerGroups(list.current, rows));
byId("choices").addEventListener("change", () => inTurn(() => run(refilter)));
window.addEventListener("beforeunload", (event) => (busy || rows.some(isEdited)) && event.preventDefault());
byId("list").focus();
run(load);
