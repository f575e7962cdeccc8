/* global WORDS */
/* exported make, number, bytes, share, button, section */

/**
 * The only way in which the page makes an element. A string child is always text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string | null | false)[]} children
 */
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) if (child) element.append(child);
  return element;
}

const NUMBER_FORMAT = new Intl.NumberFormat("en-US");

/** @param {number} value */
function number(value) {
  return NUMBER_FORMAT.format(value);
}

/** @param {number} count */
function bytes(count) {
  return WORDS.bytes(number(count));
}

/**
 * A CSS length.
 * @param {number} part
 * @param {number} whole
 */
function share(part, whole) {
  return `${(100 * part) / whole}%`;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 */
function button(label, onClick, className = "") {
  const element = make("button", { type: "button", class: className }, label);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @param {string} id
 * @param {string} title
 * @param {(Node | null | false)[]} children
 */
function section(id, title, ...children) {
  return make("section", { id }, make("h2", {}, title), ...children);
}
