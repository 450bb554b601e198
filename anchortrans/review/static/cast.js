// The forms of one character or entity, with their sentences, and the controls that say who is who.

import { byId, counted, element, inLanguage } from "./dom.js";
import { sentence } from "./evidence.js";
import { translationOf } from "./rows.js";

/** `kin` has the sentences of each row of the group, by its number. */
export function showGroup(row, rows, kin) {
  byId("group").hidden = !row.group;
  if (!row.group) return;
  const members = rows.filter((other) => other.group === row.group);
  const mentions = members.reduce((sum, { count }) => sum + count, 0);
  const gender = members.find((member) => member.gender)?.gender;
  byId("group-title").replaceChildren(
    inLanguage(row.group, row.from),
    ` · ${[counted(mentions, "mention"), gender].filter(Boolean).join(" · ")}`,
  );
  byId("members").replaceChildren(...members.toSorted((a, b) => (b === row) - (a === row)).map((member) => item(member, row, kin[member.id] ?? {})));
  byId("split").disabled = members.length < 2;
  byId("merge-with").value = "";
}

function item(member, current, { sentences = [], forms = [] }) {
  const show = element(
    "button",
    { class: "member", value: member.id, title: "Go to this row", "aria-current": member === current },
    inLanguage(member.name, member.from),
    element("span", { class: "muted" }, inLanguage(translationOf(member) || "—", member.to)),
    element("span", { class: "muted" }, `×${member.count}`),
  );
  const others = forms.length && element("p", { class: "muted" }, "Also ", inLanguage(forms.join(", "), member.from));
  const quoted = sentences.map((text) => sentence(text, [...forms, member.name], member.from, "quoted"));
  return element("li", {}, show, others, quoted);
}

/** The other groups, the most mentioned first, as the field's suggestions. */
export function offerGroups(row, rows) {
  const others = rows.filter(({ group }) => group && group !== row.group).toSorted((a, b) => b.count - a.count);
  const names = new Set(others.map(({ group }) => group));
  byId("groups").replaceChildren(...[...names].map((value) => element("option", { value })));
}

/** A row of the group that the reviewer typed, by the group's name or by any of its rows'. */
export function typedGroup(row, rows) {
  const typed = byId("merge-with").value.trim().toLowerCase();
  const others = rows.filter(({ group }) => group && group !== row.group);
  const having = (field) => others.find((other) => other[field].toLowerCase() === typed);
  return having("group") ?? having("name");
}
