/** @file Finding and making elements, and telling the user things. */

/**
 * The element of the page with this id.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  /** @type {unknown} */
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (found);
}

/**
 * A new element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[K]>>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * A new SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => action());
}

/**
 * Calls `action` with the value of each radio button of this name that the user picks.
 * @param {string} name
 * @param {(value: string) => unknown} action
 */
export function onPick(name, action) {
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === name) action(target.value);
  });
}

/**
 * Calls `look` whenever anything on the page may have moved, before the next tap can reach it.
 * @param {(isByPlayer: boolean) => void} look is told if it was only scrolled or resized
 */
export function onRedraw(look) {
  const all = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(() => look(false)).observe(document.body, all);
  document.addEventListener("load", () => look(false), { capture: true });
  document.addEventListener("scroll", () => look(true), { capture: true, passive: true });
  addEventListener("resize", () => look(true));
  look(true);
}

/**
 * Checks the radio button of this name and value.
 * @param {string} name
 * @param {string} value
 */
export function pick(name, value) {
  const radio = document.querySelector(`input[name="${name}"][value="${value}"]`);
  if (radio instanceof HTMLInputElement) radio.checked = true;
}

/**
 * Of the elements with a `data-KEY` attribute, shows only those where it is `value`.
 * @param {string} key
 * @param {string} value
 */
export function showOnly(key, value) {
  for (const element of document.querySelectorAll(`[data-${key}]`)) {
    element.toggleAttribute("hidden", element.getAttribute(`data-${key}`) !== value);
  }
}

/**
 * Sets the text only if it differs, so that a screen reader does not repeat it.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Says `text` to a screen reader.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").textContent = text;
}

/**
 * Shows what went wrong until it is dismissed. Work that was called off is no fault.
 * @param {unknown} error
 */
export function complain(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  tell(explain(error), "bad");
}

/**
 * Shows `text` until it is dismissed, or the game moves on.
 * @param {string} text
 * @param {string} [tone]
 */
export function tell(text, tone = "") {
  byId("toast").hidden = false;
  byId("toast").dataset.tone = tone;
  byId("toast-text").textContent = text;
}

export function dismissComplaint() {
  byId("toast").hidden = true;
}

/** @param {unknown} error */
export function explain(error) {
  return sentence(error instanceof Error ? error.message : `${error}`);
}

/**
 * `text` with a capital and a full stop. A cell's name keeps its case.
 * @param {string} text
 */
export function sentence(text) {
  const capital = text.replace(/^(?!r\dc\d)\p{Ll}/u, (letter) => letter.toUpperCase());
  return /[.!?…]$/.test(capital) ? capital : `${capital}.`;
}

/**
 * `1 cell`, `2 cells`.
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
