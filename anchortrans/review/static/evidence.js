// A row's candidates, their anchors, and why the first one won.

import { bar, directionOf, element, inLanguage, isWeb, link, number, percent } from "./dom.js";
import { STANDINGS, TYPES } from "./rows.js";

const KINDS = {
  anchor: "Link text",
  title: "Page title",
  redirect: "Redirect",
  url: "Address",
  gloss: "Gloss",
  aside: "Before name",
  crosslink: "Cross link",
  sitelink: "Sitelink",
  label: "Label",
  alias: "Alias",
  part: "Part of name",
  text: "In text",
  segment: "Translation",
  analogy: "Built from",
};

const IN_THE_GROUP = ["count", "fullest name", "gender", "forms", "fiction"];

export function evidenceFor(result, chosen) {
  const candidates = result.candidates.map((each, rank) => candidate(each, rank, result, chosen));
  const list = candidates.length
    ? element("ol", { class: "card" }, candidates)
    : element("p", { class: "card muted" }, result.error || "There are no candidates.");
  const aside = element(
    "aside",
    {},
    entities("Taken to mean", result.entity ? [result.entity] : [], result),
    entities("Other senses", result.senses, result),
    why(result),
    variants(result),
    facts(result),
  );
  const first = !Object.keys(result.kin).length && sentence(result.context, [result.name], result.from, "card sentence");
  return [earlierDecision(result), first, section("Candidates", list), aside].filter(Boolean);
}

const section = (title, content) => element("section", {}, element("h2", {}, title), content);

function candidate({ text, confidence, evidence }, rank, result, chosen) {
  const standing =
    result.method !== "override" && element("small", { class: "muted" }, STANDINGS[result.standings[rank]][0]);
  const pick = element(
    "button",
    { class: "pick", title: "Approve this candidate", value: text },
    element(rank < 9 ? "kbd" : "span", { class: "rank" }, rank < 9 && `${rank + 1}`),
    element("span", { class: "text" }, inLanguage(text, result.to), standing),
    bar(confidence),
    element("span", { class: "figure" }, percent(confidence)),
  );
  const anchors =
    evidence.length &&
    element(
      "ul",
      { class: "anchors" },
      evidence.map((each) => anchor(each, result)),
    );
  return element("li", { class: text === chosen ? "candidate chosen" : "candidate" }, pick, anchors);
}

function anchor({ kind, text, count, target, source, quote, original, language: stated }, { from, to }) {
  const language = stated || to;
  const page = (word, address) =>
    address && element("span", { class: "muted" }, word, link(addressOf(address), pageName(address)));
  const namesItsPage = isWeb(target) && pageName(target) === text;
  return element(
    "li",
    {},
    element("span", { class: "muted" }, KINDS[kind] ?? kind),
    element(
      "span",
      { class: "uses", lang: language },
      namesItsPage ? link(target, text, language) : inLanguage(text, language),
      (kind === "anchor" || count > 1) && element("span", { class: "count" }, `×${number(count)}`),
      !namesItsPage && page("→ ", target),
      source !== target && page("on ", source),
      original && element("q", {}, inLanguage(original, from)),
      quote && element("q", {}, inLanguage(quote, language)),
    ),
  );
}

const addressOf = (id) => (/^Q\d+$/.test(id) ? `https://www.wikidata.org/wiki/${id}` : id);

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

function why({ reasons, against, candidates, to }) {
  if (!reasons.length) return null;
  const [first, second] = candidates.map(({ text }) => text);
  const side = (kind, one, other, sentences) =>
    sentences.length > 0 &&
    element(
      "div",
      { class: kind },
      element("p", { class: "muted" }, "For ", inLanguage(one, to), ", against ", inLanguage(other, to)),
      element("ul", {}, sentences.map((sentence) => element("li", { class: "reason" }, sentence))),
    );
  const sides = [side("for", first, second, reasons), side("against", second, first, against)];
  return section("Why the first one won", element("div", { class: "card" }, sides));
}

/** A sentence, with the first of these forms that it holds marked. */
export function sentence(context, forms, from, kind) {
  const name = forms.find((form) => context.includes(form));
  const mark = (part, place) => (place ? [element("mark", {}, name), part] : [part]);
  const parts = name ? context.split(name).flatMap(mark) : [context];
  return context && element("p", { class: kind, lang: from, dir: directionOf(context, from) }, parts);
}

function earlierDecision({ leftBehind, to }) {
  if (!leftBehind) return null;
  const { action, translation } = leftBehind;
  const deed = action === "approve" ? ["approved ", inLanguage(translation, to)] : ["rejected this name"];
  const rest = " before, on a row that is gone. That may not be this one, so decide it again.";
  return element("p", { class: "card earlier" }, "You ", deed, rest);
}

function entities(title, identities, { from, to }) {
  const items = identities.map(({ id, title: local, label, type, confidence }) => {
    const address = addressOf(id);
    const [text, lang] = label ? [label, from] : [local || pageName(id), to];
    const facts = [TYPES[type], confidence > 0 && percent(confidence)].filter(Boolean).join(" · ");
    return element(
      "li",
      { class: "entity" },
      isWeb(address) ? link(address, text, lang) : inLanguage(text, lang),
      label && local && inLanguage(local, to),
      element("span", { class: "muted" }, facts),
    );
  });
  return items.length > 0 && section(title, element("ul", { class: "card" }, items));
}

function variants({ variants: forms, to }) {
  const lines = forms.map(({ text, count }) => [`×${number(count)}`, inLanguage(text, to)]);
  return pairs("Also written", lines);
}

function facts({ type, hint, document, columns, notes, proposal, finding, kin }) {
  const given = [
    ["Type", TYPES[type]],
    ["Hint", hint],
    ["Document", document],
    ["Proposed", proposal && `${proposal.text}. ${finding}`],
    ...Object.entries(columns).filter(([name]) => !(Object.keys(kin).length && IN_THE_GROUP.includes(name))),
    ...notes.map((note) => ["Note", note]),
  ];
  return pairs(
    "About this row",
    given.filter(([, value]) => value).map(([label, value]) => [label, inLanguage(value)]),
  );
}

function pairs(title, lines) {
  const items = lines.flatMap(([label, value]) => [element("dt", {}, inLanguage(label)), element("dd", {}, value)]);
  return items.length > 0 && section(title, element("dl", { class: "card" }, items));
}
