// What a row's state is called, and which rows a filter or a search shows.

export const STATES = {
  ambiguous: ["Ambiguous", "Attested, but other forms compete or the evidence is thin."],
  guessed: ["Guessed", "Spelled by the name model. No source attests it."],
  not_found: ["Not found", "The sources hold nothing usable. Type a translation, or reject the row."],
  failed: ["Failed", "The lookup did not finish. Build again to retry it, or type a translation."],
  found: ["Found", "Attested in the sources, and very likely right."],
  yours: ["Yours", "Your own term, from the overrides."],
  approved: ["Approved", "You approved this translation. Every export will have it."],
  rejected: ["Rejected", "You rejected this row. Glossaries will leave it out."],
};

export function stateOf(row) {
  if (row.action !== "clear") return row.action === "approve" ? "approved" : "rejected";
  return row.yours && row.status === "found" ? "yours" : row.status;
}

export const translationOf = (row) => row.approved || row.proposed;
export const isDoubtful = (row) => row.status !== "found";
export const isOpen = (row) => isDoubtful(row) && row.action === "clear";

export const FILTERS = new Map([
  ["All", () => true],
  ["To review", isOpen],
  ...Object.entries(STATES).map(([state, [label]]) => [label, (row) => stateOf(row) === state]),
]);

const searchKey = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

export function matching(rows, filter, search) {
  const words = searchKey(search).split(/\s+/).filter(Boolean);
  const hasWord = (row, word) => (row.key ??= searchKey(`${row.name} ${row.proposed} ${row.approved}`)).includes(word);
  const passes = FILTERS.get(filter);
  return rows.filter((row) => passes(row) && words.every((word) => hasWord(row, word)));
}
