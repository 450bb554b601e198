// What a row's state is called, and which rows a filter shows.

export const STATES = {
  ambiguous: ["Ambiguous", "Other forms compete, or the evidence is thin."],
  guessed: ["Guessed", "Spelled or composed by us. No source has it."],
  not_found: ["Not found", "The sources hold nothing usable. Type a translation, or reject the row."],
  failed: ["Failed", "The lookup did not finish. Build again to retry it, or type a translation."],
  found: ["Found", "Very likely right."],
  yours: ["Yours", "Your own term, from the overrides."],
  approved: ["Approved", "You approved this translation. Exports will have it."],
  rejected: ["Rejected", "You rejected this row. Exports will leave it out."],
  ignored: ["No name", "You marked this as no name. It is left out of every export, also after a new build."],
};

export const TYPES = { PER: "Person", LOC: "Place", ORG: "Organisation", PRODUCT: "Product", WORK: "Work", EVENT: "Event" };

/** How a form stands to the name: a word for a candidate, and a sentence for the answer. */
export const STANDINGS = {
  attested: ["attested", "Attested: a source ties this form to the name."],
  aligned: ["in your memory", "It stands in your translations of sentences with the name."],
  aside: ["before the name", "A text has it just before the name in brackets. It may be a description."],
  same: ["the name itself", "The sources have the name as it is."],
  similar: ["similar spelling", "A similar spelling is in the sources, but nothing ties it to this name."],
  unattested: ["no source", ""],
};

export function stateOf(row) {
  if (row.action !== "clear") return { approve: "approved", reject: "rejected", ignore: "ignored" }[row.action];
  return row.yours && row.status === "found" ? "yours" : row.status;
}

export const translationOf = (row) => row.approved || row.proposed;
// An unsettled row has a decision on its name that could not be applied.
export const isDoubtful = (row) => row.status !== "found" || row.unsettled;
export const isOpen = (row) => row.unsettled || (isDoubtful(row) && row.action === "clear");
export const isEdited = (row) => row.draft !== undefined;

export const FILTERS = new Map([
  ["All", () => true],
  ["To review", isOpen],
  ["New", (row) => row.new],
  ...Object.entries(STATES).map(([state, [label]]) => [label, (row) => stateOf(row) === state]),
  ["Unsaved", isEdited],
]);
