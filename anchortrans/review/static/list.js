// The list draws only the rows in sight, so its length does not matter.

import { byId, element, inLanguage, percent } from "./dom.js";
import { STATES, isEdited, stateOf, translationOf } from "./rows.js";

const ROW_HEIGHT = 56;
const SPARE_ROWS = 6;

export class List {
  rows = [];
  position = 0;
  #viewport = byId("list");
  #canvas = byId("rows");

  constructor(onClick) {
    this.#viewport.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => (this.position < 0 ? this.draw() : this.select(this.position))).observe(this.#viewport);
    this.#canvas.addEventListener("click", (event) => {
      const item = event.target.closest(".row");
      if (item) onClick(item.ariaPosInSet - 1);
    });
  }

  get current() {
    return this.rows[this.position];
  }

  get pageSize() {
    return Math.max(1, Math.floor(this.#viewport.clientHeight / ROW_HEIGHT));
  }

  /** Select a row and keep it in sight, with its neighbours. */
  select(position) {
    this.position = Math.max(0, Math.min(position, this.rows.length - 1));
    this.#fitCanvas();
    const { scrollTop, clientHeight } = this.#viewport;
    const top = this.position * ROW_HEIGHT;
    const margin = this.pageSize > 3 ? ROW_HEIGHT : 0;
    this.#viewport.scrollTop = Math.min(top - margin, Math.max(scrollTop, top + ROW_HEIGHT + margin - clientHeight));
    this.#viewport.setAttribute("aria-activedescendant", `row-${this.position}`);
    this.draw();
  }

  deselect() {
    this.position = -1;
    this.#fitCanvas();
    this.#viewport.removeAttribute("aria-activedescendant");
    this.draw();
  }

  #fitCanvas() {
    this.#canvas.style.height = `${this.rows.length * ROW_HEIGHT}px`;
  }

  draw() {
    const first = Math.max(0, Math.floor(this.#viewport.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const inSight = this.rows.slice(first, first + this.pageSize + 2 * SPARE_ROWS);
    this.#canvas.replaceChildren(...inSight.map((row, offset) => this.#item(row, first + offset)));
  }

  #item(row, position) {
    const state = stateOf(row);
    const target = row.draft ?? translationOf(row);
    const detail = [...(row.count > 1 ? [`×${row.count}`] : []), ...row.detail].flatMap((text) => [" · ", inLanguage(text, row.from)]).slice(1);
    const item = element(
      "div",
      {
        id: `row-${position}`,
        class: `row ${isEdited(row) ? "edited" : state}`,
        title: [row.name, ...row.detail, target].filter(Boolean).join("\n"),
        role: "option",
        "aria-selected": position === this.position,
        "aria-posinset": position + 1,
        "aria-setsize": this.rows.length,
      },
      element("span", { class: "name" }, inLanguage(row.name, row.from), detail.length && element("small", {}, detail)),
      element("span", { class: "state" }, isEdited(row) ? "Unsaved" : [state === "approved" && "✓ ", STATES[state][0]]),
      element("span", { class: "target" }, inLanguage(target || "—", row.to)),
      element("span", { class: "figure" }, state === row.status && row.proposed && percent(row.confidence)),
    );
    item.style.top = `${position * ROW_HEIGHT}px`;
    item.style.height = `${ROW_HEIGHT}px`;
    return item;
  }
}
