// The rows of the results, which of them are listed, and which one is selected.

import { Outdated, request, watched } from "./api.js";
import { field, showRow, showState } from "./detail.js";
import { byId, counted, element, inLanguage, number } from "./dom.js";
import { List } from "./list.js";
import { hideProblem, showProblem, showStatus } from "./notices.js";
import { inTurn } from "./queue.js";
import { FILTERS, TYPES, isDoubtful, isOpen, translationOf } from "./rows.js";

const READING_SECONDS = 120; // the server may have a large file to go through

export const list = new List((position) => inTurn(() => select(position)));
export let rows = [];
let hits = []; // the rows that fit the search
export let edition = "";
let filter = "All";
let searches = 0;
let loading;
const offered = new Set(["Approved", "Rejected"]); // a filter never goes away, so the list below it stays put

export const pathOf = (row) => `rows/${row.edition}/${row.id}`;

/** Read the newest build. A row that it still has stays the same object, with its edit and its place in the history. */
export const load = () => (loading ??= readRows().finally(() => (loading = undefined)));

async function readRows() {
  const overview = await watched(request("rows", { seconds: READING_SECONDS }), () => showStatus("Loading…"));
  const [before, selected] = [rows, list.current];
  const earlier = successors(before, overview.rows);
  edition = overview.edition;
  rows = overview.rows.map((row, id) => Object.assign(earlier.get(row.key) ?? {}, row, { id, edition }));
  const languages = new Intl.DisplayNames("en", { type: "language" });
  document.title = `${overview.file} · anchortrans review`;
  byId("file").replaceChildren(inLanguage(overview.file));
  byId("direction").textContent = `${languages.of(rows[0].from)} → ${languages.of(rows[0].to)}`;
  offerChoices();
  showStatus();
  await refilter(selected ?? rows.find(isOpen));
  return before.filter((row) => row.edition !== edition && (row === selected || row.draft));
}

/** Only what these rows can be sorted and filtered by. */
function offerChoices() {
  const [types, chosen] = [new Set(rows.map((row) => row.type)), byId("type").value];
  const present = Object.entries({ ...TYPES, none: "No type" }).filter(([type]) => types.has(type === "none" ? "" : type));
  const options = [["", "All types"], ...present].map(([value, label]) => element("option", { value }, label));
  byId("type").replaceChildren(...options);
  byId("type").value = present.some(([type]) => type === chosen) ? chosen : "";
  byId("type").hidden = types.size < 2;
  byId("order").hidden = !rows.some((row) => row.count);
  byId("choices").hidden = byId("type").hidden && byId("order").hidden;
}

/** The most mentioned group first, with its rows together. */
function byCount(some) {
  const totals = new Map();
  for (const { group, count } of rows) totals.set(group, (totals.get(group) ?? 0) + count);
  const lead = (a, b) => totals.get(b.group) - totals.get(a.group);
  return some.toSorted((a, b) => lead(a, b) || a.group.localeCompare(b.group) || b.count - a.count);
}

/** The old rows by their new keys. A row whose type or hint changed is known by its name, if no other has it. */
function successors(before, after) {
  const [byKey, keys] = [new Map(before.map((row) => [row.key, row])), new Set(after.map((row) => row.key))];
  const byName = (some) => Map.groupBy(some, (row) => row.name);
  const gone = byName(before.filter((row) => !keys.has(row.key)));
  for (const [name, added] of byName(after.filter((row) => !byKey.has(row.key)))) {
    if (added.length === 1 && gone.get(name)?.length === 1) byKey.set(added[0].key, gone.get(name)[0]);
  }
  return byKey;
}

/** Tell the reviewer what went wrong. If the results were built again, first catch up with them. */
export async function report(error, lead = "") {
  if (!(error instanceof Outdated)) return showProblem(lead, error.message);
  try {
    const gone = (await load()).flatMap((row) => [
      " ",
      inLanguage(row.name, row.from),
      " is no longer among them",
      ...(row.draft ? ["; your edit was ", inLanguage(row.draft, row.to), "."] : ["."]),
    ]);
    showProblem(lead, error.message, ...(gone.length ? gone : [" The page shows the new ones, and keeps your place."]));
  } catch (next) {
    showProblem(lead, error.message, " ", next.message);
  }
}

/** Decided rows stay in the list until this runs, so that nothing moves under the reviewer's hands. */
export async function refilter(wanted = undefined) {
  const [turn, query] = [++searches, byId("search").value.trim()];
  const asked = query && request(`search/${edition}?${new URLSearchParams({ q: query })}`, { seconds: READING_SECONDS });
  const found = asked ? (await watched(asked, () => showStatus("Searching…"))).map((id) => rows[id]) : rows;
  if (turn !== searches) return;
  const type = byId("type").value;
  hits = type ? found.filter((row) => (row.type || "none") === type) : found;
  if (byId("order").value === "count") hits = byCount(hits);
  if (byId("saved").textContent === "Searching…") showStatus();
  const passes = FILTERS.get(filter);
  list.rows = hits.filter((row) => row === wanted || passes(row));
  drawCounts();
  if (!wanted || list.rows.includes(wanted)) return select(list.rows.indexOf(wanted));
  list.deselect(); // or the next key would decide a row that the reviewer never chose
  drawRow();
}

/** Select a row, even if the filter or the search hides it. */
export function reveal(row) {
  if (list.rows.includes(row)) return select(list.rows.indexOf(row));
  [filter, byId("search").value, byId("type").value] = ["All", "", ""];
  return refilter(row);
}

export function select(position) {
  list.select(position);
  drawRow();
}

function drawRow() {
  const row = list.current;
  byId("empty").hidden = Boolean(row);
  byId("empty").textContent = list.rows.length
    ? "Choose a row in the list."
    : "No rows match. Clear the search, or choose another filter.";
  showRow(row, rows, () => request(pathOf(row))).catch(report);
}

/** Keep what is in the field with its row, until it is saved or discarded. */
export function keepEdit() {
  const row = list.current;
  row.draft = field.value === translationOf(row) ? undefined : field.value;
  showState();
  list.draw();
  drawCounts();
}

export function drawCounts() {
  const chips = [...FILTERS].flatMap(([label, passes]) => {
    const count = hits.reduce((sum, row) => sum + passes(row), 0);
    if (rows.some(passes)) offered.add(label);
    if (!offered.has(label)) return [];
    const attributes = { value: label, "aria-pressed": label === filter };
    const chip = element("button", attributes, label, element("span", {}, number(count)));
    chip.disabled = !count && label !== filter;
    return [chip];
  });
  byId("filters").replaceChildren(...chips);
  const doubtful = rows.filter(isDoubtful);
  const decided = doubtful.filter((row) => !isOpen(row)).length;
  Object.assign(byId("progress"), { max: doubtful.length || 1, value: doubtful.length ? decided : 1 });
  byId("progress-text").textContent = doubtful.length
    ? `${number(decided)} of ${counted(doubtful.length, "doubtful row")} decided`
    : "No doubtful rows";
  byId("done").hidden = decided < doubtful.length;
}

export function setFilter(label) {
  filter = label;
  hideProblem();
  return refilter();
}

export function nextFilter(step) {
  const labels = [...byId("filters").querySelectorAll(":enabled")].map((chip) => chip.value);
  return setFilter(labels.at((labels.indexOf(filter) + step) % labels.length));
}
