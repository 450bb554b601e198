// Names and anchors are strangers' text. They enter the page only here, as text nodes.

export const byId = (id) => document.getElementById(id);

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}

/** Text in its own direction, and in its language's glyphs. */
export const inLanguage = (text, lang = undefined) => element("bdi", lang ? { lang } : {}, text);

export const isWeb = (address) => /^https?:\/\//i.test(address);

/** A link if the address is on the web, and otherwise plain text. */
export function link(address, label) {
  if (!isWeb(address)) return element("span", { class: "muted" }, inLanguage(address));
  return element(
    "a",
    { href: address, title: address, target: "_blank", rel: "noopener noreferrer" },
    inLanguage(label),
  );
}

export function bar(fraction) {
  const fill = element("span");
  fill.style.width = `${100 * fraction}%`;
  return element("span", { class: "bar" }, fill);
}

export const number = (value) => value.toLocaleString("en");
export const counted = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** A confidence. Rounding must not turn it into a certainty. */
export const percent = (value) => (value < 0.005 ? "<1%" : value >= 0.995 ? ">99%" : `${Math.round(100 * value)}%`);
