// A row's candidates, their anchors, and why the first one won.

import { bar, element, inLanguage, isWeb, link, number, percent } from "./dom.js";

const KINDS = {
  anchor: "Link text",
  title: "Page title",
  redirect: "Redirect",
  url: "Address",
  gloss: "Gloss",
  aside: "Before name",
  crosslink: "Cross link",
  sitelink: "Sitelink",
  label: "Wikidata",
};
const TYPES = { PER: "Person", LOC: "Place", ORG: "Organisation" };

export function evidenceFor(result, chosen, onPick) {
  const candidates = result.candidates.map((each, rank) => candidate(each, rank, result, chosen, onPick));
  const list = candidates.length
    ? element("ol", { class: "card" }, candidates)
    : element("p", { class: "card muted" }, result.error || "There are no candidates.");
  return [section("Candidates", list), element("aside", {}, why(result), variants(result), facts(result))];
}

const section = (title, content) => element("section", {}, element("h2", {}, title), content);

function candidate({ text, confidence, evidence }, rank, result, chosen, onPick) {
  const unattested =
    !evidence.length && result.method !== "override" && element("small", { class: "muted" }, "no source");
  const pick = element(
    "button",
    { class: "pick", title: "Approve this candidate" },
    element(rank < 9 ? "kbd" : "span", {}, rank < 9 && `${rank + 1}`),
    element("span", { class: "text" }, inLanguage(text, result.to), unattested),
    bar(confidence),
    element("span", { class: "figure" }, percent(confidence)),
  );
  pick.addEventListener("click", () => onPick(text));
  const anchors =
    evidence.length &&
    element(
      "ul",
      { class: "anchors" },
      evidence.map((each) => anchor(each, result.to)),
    );
  return element("li", { class: text === chosen ? "candidate chosen" : "candidate" }, pick, anchors);
}

function anchor({ kind, text, count, target, source }, language) {
  const page = (word, address) =>
    address && element("span", { class: "muted" }, word, link(address, pageName(address)));
  const namesItsPage = isWeb(target) && pageName(target) === text;
  return element(
    "li",
    {},
    element("span", { class: "muted" }, KINDS[kind] ?? kind),
    element(
      "span",
      { class: "uses", lang: language },
      namesItsPage ? link(target, text) : inLanguage(text),
      (kind === "anchor" || count > 1) && element("span", { class: "count" }, `×${number(count)}`),
      !namesItsPage && page("→ ", target),
      source !== target && page("on ", source),
    ),
  );
}

/** A wiki page's title, or else the host and path. */
function pageName(address) {
  try {
    const { host, pathname } = new URL(address);
    const path = decodeURIComponent(pathname);
    const name = path.startsWith("/wiki/") ? path.slice(6).replaceAll("_", " ") : host + path.replace(/\/$/, "");
    return name.length > 48 ? `${name.slice(0, 47)}…` : name;
  } catch {
    return address;
  }
}

function why({ reasons, candidates, to }) {
  if (!reasons.length) return null;
  const largest = Math.max(...reasons.map(([, lead]) => Math.abs(lead)));
  const [first, second] = candidates.map(({ text }) => inLanguage(text, to));
  const lines = reasons.map(([label, lead]) =>
    element(
      "div",
      { class: lead > 0 ? "reason" : "reason against" },
      label,
      element("span", { class: "muted" }, `${lead > 0 ? "+" : "−"}${Math.abs(lead).toFixed(2)}`),
      bar(Math.abs(lead) / largest),
    ),
  );
  const caption = element("p", { class: "caption muted" }, "Lead in score of ", first, " over ", second);
  return section("Why the first one won", element("div", { class: "card" }, lines, caption));
}

function variants({ variants: forms, to }) {
  const lines = forms.map(({ text, count }) => [`×${number(count)}`, inLanguage(text, to)]);
  return pairs("Also written", lines);
}

function facts({ type, hint, columns, notes }) {
  const given = [
    ["Type", TYPES[type]],
    ["Hint", hint],
    ...Object.entries(columns),
    ...notes.map((note) => ["Note", note]),
  ];
  return pairs(
    "About this row",
    given.filter(([, value]) => value).map(([label, value]) => [label, inLanguage(value)]),
  );
}

function pairs(title, lines) {
  const items = lines.flatMap(([label, value]) => [element("dt", {}, label), element("dd", {}, value)]);
  return items.length > 0 && section(title, element("dl", { class: "card" }, items));
}
