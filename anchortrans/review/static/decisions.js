// Saving decisions, and taking them back. The queue runs them one at a time.

import { Overtaken, Unanswered, request, watched } from "./api.js";
import { typedGroup } from "./cast.js";
import { evidenceLoaded, field, showState } from "./detail.js";
import { byId, counted, inLanguage } from "./dom.js";
import { hideProblem, showProblem, showStatus } from "./notices.js";
import { dropWaiting } from "./queue.js";
import { drawCounts, list, pathOf, report, reveal, rows, select } from "./view.js";

const [undoable, redoable] = [[], []];

function outcome(row) {
  const words = {
    approve: [" → ", inLanguage(row.approved, row.to)],
    reject: [" is rejected"],
    ignore: [" is no name"],
    clear: [" is open again"],
  };
  return [inLanguage(row.name, row.from), ...words[row.action]];
}

/** Whether it was saved. The page changes only after the server has the decision on disk. */
async function save(row, action, translation) {
  hideProblem();
  try {
    const body = { action, translation, seen: row.revision };
    const saving = request(`${pathOf(row)}/decision`, { method: "PUT", body });
    const { namesakes, ...saved } = await watched(saving, () => {
      showStatus("Saving…");
      showProblem("Waiting for the server to save ", inLanguage(row.name, row.from), "…");
    });
    Object.assign(row, saved);
    for (const [id, namesake] of Object.entries(namesakes)) Object.assign(rows[id], namesake);
    hideProblem();
    showStatus("Saved: ", ...outcome(row));
    return true;
  } catch (error) {
    showStatus();
    await explain(error, row);
    const dropped = dropWaiting();
    if (dropped) byId("problem").append(` The page has ignored ${counted(dropped, "later key")}.`);
    return false;
  }
}

async function explain(error, row) {
  if (!(error instanceof Overtaken)) {
    return report(error, error instanceof Unanswered ? "This may not be saved. " : "Not saved. ");
  }
  Object.assign(row, error.row);
  // This tab's steps on the row led to a state that is gone.
  for (const steps of [undoable, redoable]) steps.splice(0, Infinity, ...steps.filter((step) => step.row !== row));
  await reveal(row);
  redraw();
  showProblem("Not saved. ", error.message, " Now ", ...outcome(row), ". Decide again to replace that.");
}

function redraw() {
  byId("undo").disabled = !undoable.length;
  byId("redo").disabled = !redoable.length;
  list.draw();
  drawCounts();
}

const stepBackTo = (row) => ({ row, action: row.action, translation: row.approved });

export async function decide(action, translation = "") {
  const row = list.current;
  if (!row) return;
  const [step, revision, draft] = [stepBackTo(row), row.revision, row.draft];
  byId("list").focus(); // the next keys are steps, and no more of the translation
  if (!(await save(row, action, translation))) return;
  if (row.revision !== revision) {
    undoable.push(step);
    redoable.length = 0;
  }
  // A reviewer who clicked into a field during the save is left there.
  const stays = row !== list.current || row.draft !== draft || document.activeElement.matches("input, textarea");
  if (row.draft === draft) row.draft = undefined;
  redraw();
  if (stays) return list.current && showState();
  select(list.position + (action !== "clear"));
  await evidenceLoaded();
}

export function edit() {
  field.focus();
  field.select();
}

export const accept = () => (field.value.trim() ? decide("approve", field.value) : edit());
export const reject = () => decide("reject");
export const ignore = () => list.current?.group && decide("ignore");
export const reopen = () => list.current?.action !== "clear" && decide("clear");

/** Whether it was saved. */
async function saveGroup({ row, action, other = row }) {
  hideProblem();
  try {
    const groups = await request(`${pathOf(row)}/group`, { method: "PUT", body: { action, other: other.id } });
    for (const each of rows) each.group = groups[each.id];
    const isAlone = !rows.some((each) => each !== row && each.group === row.group);
    const place = isAlone ? [" stands alone"] : [" is in the group ", inLanguage(row.group, row.from)];
    showStatus("Saved: ", inLanguage(row.name, row.from), ...place);
    return true;
  } catch (error) {
    await report(error, error instanceof Unanswered ? "This may not be saved. " : "Not saved. ");
    return false;
  }
}

async function regroup(change) {
  byId("list").focus();
  if (!(await saveGroup(change))) return;
  undoable.push({ row: change.row, change: { row: change.row, action: "revert" }, back: change });
  redoable.length = 0;
  redraw();
  await reveal(change.row);
  await evidenceLoaded();
}

export function merge() {
  const row = list.current;
  if (!row?.group) return undefined;
  const other = typedGroup(row, rows);
  if (other) return regroup({ row, action: "merge", other });
  if (byId("merge-with").value.trim()) showProblem("No other group has that name. Choose one from the list.");
  return byId("merge-with").focus();
}

export const split = () => list.current?.group && !byId("split").disabled && regroup({ row: list.current, action: "split" });

async function travel(from, to) {
  while (from.length && !rows.includes(from.at(-1).row)) from.pop(); // a new build has dropped the row
  if (!from.length) return redraw();
  const { row, action, translation, change, back: undone } = from.at(-1);
  const back = change ? { row, change: undone, back: change } : stepBackTo(row);
  if (!(await (change ? saveGroup(change) : save(row, action, translation)))) return;
  from.pop();
  to.push(back);
  if (!document.activeElement.matches("input, textarea")) await reveal(row);
  redraw();
}

export const undo = () => travel(undoable, redoable);
export const redo = () => travel(redoable, undoable);
