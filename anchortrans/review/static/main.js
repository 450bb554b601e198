// The page's state, its commands and their keys.

import { Outdated, request } from "./api.js";
import { byId, counted, element, inLanguage, number } from "./dom.js";
import { evidenceFor } from "./evidence.js";
import { openExport } from "./export.js";
import { List } from "./list.js";
import { FILTERS, STATES, isDoubtful, isOpen, matching, stateOf, translationOf } from "./rows.js";

const list = new List((position) => run(() => select(position)));
const [search, translation] = [byId("search"), byId("translation")];
const offered = new Set(["Approved", "Rejected"]); // a filter never goes away, so the list below it stays put
let rows = [];
let edition = "";
let filter = "All";
let undoable = [];
let queue = Promise.resolve();

/** Commands run in turn, so fast typing acts on the right rows. After a failure, those still waiting are dropped. */
function run(command) {
  const turn = (queue = queue.then(() => {
    byId("problem").hidden = true;
    return command();
  }));
  turn.catch((error) => {
    if (queue === turn) queue = report(error);
  });
}

async function report(error) {
  let message = error.message;
  if (error instanceof Outdated) {
    message += await load().then(
      () => " The page now shows the new ones; repeat your last step.",
      (next) => ` ${next.message}`,
    );
  }
  byId("saved").replaceChildren();
  Object.assign(byId("problem"), { textContent: message, hidden: false });
}

async function load() {
  const overview = await request("rows");
  [edition, undoable] = [overview.edition, []];
  rows = overview.rows.map((row, id) => Object.assign(row, { id }));
  const languages = new Intl.DisplayNames("en", { type: "language" });
  document.title = `${overview.file} · anchortrans review`;
  byId("file").textContent = overview.file;
  byId("direction").textContent = `${languages.of(rows[0].from)} → ${languages.of(rows[0].to)}`;
  refilter(rows.find(isOpen));
}

/** Decided rows stay in the list until this runs, so that nothing moves under the reviewer's hands. */
function refilter(wanted = undefined) {
  list.rows = matching(rows, filter, search.value);
  drawCounts();
  select(list.rows.indexOf(wanted));
}

function drawCounts() {
  const chips = [...FILTERS].flatMap(([label, passes]) => {
    const count = rows.reduce((sum, row) => sum + passes(row), 0);
    if (count) offered.add(label);
    if (!offered.has(label)) return [];
    const chip = element(
      "button",
      { value: label, "aria-pressed": label === filter },
      label,
      element("span", {}, number(count)),
    );
    chip.disabled = !count && label !== filter;
    chip.addEventListener("click", () => run(() => setFilter(label)));
    return [chip];
  });
  byId("filters").replaceChildren(...chips);
  const doubtful = rows.filter(isDoubtful);
  const decided = doubtful.filter((row) => !isOpen(row)).length;
  Object.assign(byId("progress"), { max: doubtful.length || 1, value: doubtful.length ? decided : 1 });
  byId("progress-text").textContent = `${number(decided)} of ${counted(doubtful.length, "doubtful row")} decided`;
  byId("undo").disabled = !undoable.length;
}

function setFilter(label) {
  filter = label;
  refilter();
}

function nextFilter(step) {
  const labels = [...byId("filters").querySelectorAll(":enabled")].map((chip) => chip.value);
  setFilter(labels.at((labels.indexOf(filter) + step) % labels.length));
}

const details = (row) => request(`rows/${edition}/${row.id}`);

function select(position) {
  list.select(position);
  const row = list.current;
  byId("empty").hidden = Boolean(row);
  byId("detail").hidden = !row;
  if (!row) return;
  const state = stateOf(row);
  Object.assign(byId("name"), { textContent: row.name, lang: row.from });
  Object.assign(byId("state"), { textContent: STATES[state][0], className: `badge ${state}` });
  Object.assign(translation, { value: translationOf(row), lang: row.to });
  byId("meaning").textContent = STATES[state][1];
  byId("clear").hidden = row.action === "clear";
  byId("evidence").inert = true; // it still shows the row before
  byId("main").scrollTop = 0;
  details(row).then(
    (result) => drawEvidence(row, result),
    (error) => {
      if (row !== list.current || !rows.includes(row)) return;
      byId("evidence").replaceChildren();
      run(() => Promise.reject(error));
    },
  );
}

function drawEvidence(row, result) {
  if (row !== list.current) return;
  const pick = (text) => run(() => row === list.current && decide("approve", text));
  byId("evidence").replaceChildren(...evidenceFor(result, translationOf(row), pick));
  byId("evidence").inert = false;
}

/** The page changes only after the server has the decision on disk. */
async function save(row, action, text) {
  const saved = await request(`rows/${edition}/${row.id}/decision`, "PUT", { action, translation: text }).catch(
    (error) => {
      error.message = `Not saved. ${error.message}`;
      throw error;
    },
  );
  Object.assign(row, saved, { key: undefined });
  const outcome = {
    approve: [" → ", inLanguage(row.approved, row.to)],
    reject: [" is rejected"],
    clear: [" is open again"],
  };
  byId("saved").replaceChildren("Saved: ", inLanguage(row.name, row.from), ...outcome[action]);
}

async function decide(action, text = "") {
  const row = list.current;
  if (!row) return;
  const before = [row, row.action, row.approved];
  await save(row, action, text);
  undoable.push(before);
  drawCounts();
  byId("list").focus();
  select(list.position + (action !== "clear"));
}

const accept = () => (translation.value.trim() ? decide("approve", translation.value) : edit());
const reject = () => decide("reject");
const reopen = () => list.current?.action !== "clear" && decide("clear");

async function pick(rank) {
  const candidate = list.current && (await details(list.current)).candidates[rank];
  if (candidate) await decide("approve", candidate.text);
}

function edit() {
  translation.focus();
  translation.select();
}

async function undo() {
  if (!undoable.length) return;
  const [row, action, text] = undoable.at(-1);
  await save(row, action, text);
  undoable.pop();
  if (list.rows.includes(row)) {
    drawCounts();
    return select(list.rows.indexOf(row));
  }
  [filter, search.value] = ["All", ""];
  refilter(row);
}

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
};
const COMMANDS = {
  enter: accept,
  a: accept,
  e: edit,
  x: reject,
  c: reopen,
  u: undo,
  s: openExport,
  f: (event) => nextFilter(event.shiftKey ? -1 : 1),
  "/": () => search.select(),
  ...Object.fromEntries([..."123456789"].map((digit, rank) => [digit, () => pick(rank)])),
};

/** With a Hebrew or Russian layout the letter is not Latin, so the key's place counts. */
function keyOf(event) {
  const key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace(/^(Key|Digit)/, "");
  return key.toLowerCase();
}

function onKey(event) {
  if (byId("export").open || event.isComposing || event.altKey) return;
  const key = keyOf(event);
  if (event.target instanceof HTMLInputElement) return onKeyInField(event, key);
  if (key === "enter" && event.target.closest("a, button")) return;
  const command = event.ctrlKey || event.metaKey ? key === "z" && undo : (MOVES[key] ?? COMMANDS[key]);
  if (!command) return;
  event.preventDefault();
  if (!event.repeat || key in MOVES) run(() => command(event));
}

function onKeyInField(event, key) {
  if (key === "escape" && event.target === translation) translation.value = translationOf(list.current);
  if (key === "escape" || (event.target === search && ["enter", "arrowdown"].includes(key))) {
    event.preventDefault();
    byId("list").focus();
  }
}

document.addEventListener("keydown", onKey);
search.addEventListener("input", () => run(() => refilter()));
byId("answer").addEventListener("submit", (event) => {
  event.preventDefault();
  run(accept);
});
for (const [id, command] of Object.entries({ reject, clear: reopen, undo, "open-export": openExport })) {
  byId(id).addEventListener("click", () => run(command));
}
byId("list").focus();
run(load);
