/**
 * The renderer. A page is one function from state to `h()` nodes; `redraw` runs it again and patches
 * the differences in, so focus, typed text and scroll positions survive every update.
 */
import { perform } from "./feedback.js";

/** @typedef {(props: any, onRemove: (cleanup: () => void) => void) => (props: any) => Child} Setup */
/**
 * @typedef {object} Live What is on the page for one node.
 * @property {VNode} node
 * @property {string} key
 * @property {any} element
 * @property {Live[]} children
 * @property {(() => void)[]} cleanups
 * @property {(props: any) => Child} [draw]
 */

export class VNode {
  /** @param {string | Setup} tag @param {Json} props @param {Child[]} children */
  constructor(tag, props, children) {
    this.tag = tag;
    this.props = props;
    this.children = children;
  }
}

const TEXT = "#text";
const SVG = "http://www.w3.org/2000/svg";
const NO_PROPS = {};
const STREAMS = ["onpointermove", "ondragover", "onscroll"];
/** @type {(() => void)[]} */
const whenPlaced = [];
/** @type {(() => void) | undefined} */
let drawPage;
let scheduled = false;
/** Noted as they scroll, because asking every element that moves would lay the page out each time. @type {Set<Element>} */
const scrolled = new Set();
/** Where the person is on the page, as the current drawing found it. @type {Node | null | undefined} */
let attended;

/**
 * An element, such as `h("button.primary", { onclick }, "Roll")`. The props are optional. Besides attributes
 * they take `key`, `class` and `style` (objects), and `ref`, which gets the element and may return a cleanup.
 * @param {string} selector @param {Props | Child} [props] @param {Child[]} children
 */
export function h(selector, props, ...children) {
  const given = props && typeof props === "object" && !Array.isArray(props) && !(props instanceof VNode);
  return given
    ? new VNode(selector, props, children)
    : new VNode(selector, NO_PROPS, [/** @type {Child} */ (props), ...children]);
}

/**
 * A part with state of its own. `setup` runs once and returns the function that draws one element.
 * @template P
 * @param {(props: P, onRemove: (cleanup: () => void) => void) => (props: P) => Child} setup
 * @returns {(props: P & { key?: string }) => VNode}
 */
export function component(setup) {
  return (props) => new VNode(setup, props, []);
}

/** @type {Setup} */
const remembering = () => {
  /** @type {unknown[] | undefined} */
  let before;
  /** @type {Child} */
  let drawn;
  return (/** @type {{deps: unknown[] | null, draw: () => Child}} */ { deps, draw }) => {
    if (deps && (deps.length !== before?.length || deps.some((value, index) => value !== before?.[index])))
      drawn = draw();
    before = deps ?? undefined;
    return drawn;
  };
};

/**
 * Draws again only when one of `deps` is another value; with null, leaves what is there.
 * @param {string} key @param {unknown[] | null} deps @param {() => Child} draw
 */
export function memo(key, deps, draw) {
  return new VNode(remembering, { key, deps, draw }, []);
}

/** Makes `draw` the page. @param {Element} root @param {() => Child} draw */
export function mount(root, draw) {
  /** @type {Live[]} */
  let children = [];
  root.addEventListener("scroll", ({ target }) => scrolled.add(/** @type {Element} */ (target)), true);
  drawPage = () => {
    const focused = document.activeElement;
    attended = focused === document.body ? getSelection()?.anchorNode : focused;
    children = patchChildren(root, children, [draw()]);
    for (const element of scrolled) if (!element.isConnected) scrolled.delete(element);
    for (const placed of whenPlaced.splice(0)) placed();
  };
  redraw();
}

/** Fills an element that is not part of the page's tree. @param {Element} parent @param {Child} content */
export function renderOnce(parent, content) {
  patchChildren(parent, [], [content]);
}

/** Handlers and the socket call this by themselves. */
export function redraw() {
  if (scheduled) return;
  scheduled = true;
  requestAnimationFrame(() => {
    scheduled = false;
    drawPage?.();
  });
}

/**
 * A node without a key is known by its place, gaps counted, so one that comes and goes shifts no other.
 * @param {Child[]} children @param {string} path @param {Map<string, VNode>} found
 */
function flatten(children, path, found) {
  children.forEach((child, index) => {
    if (Array.isArray(child)) flatten(child, `${path}${index}.`, found);
    else if (child instanceof VNode) {
      const key = child.props.key === undefined ? "" : `${path}:${child.props.key}`;
      found.set(key && !found.has(key) ? key : path + index, child);
    } else if (isText(child)) found.set(path + index, textNode(child));
  });
  return found;
}

/** @param {Child} child */
const isText = (child) => child === 0 || Boolean(child && child !== true && !Array.isArray(child));

/** @param {Child} child */
const textNode = (child) => new VNode(TEXT, { text: isText(child) ? String(child) : "" }, []);

/** @param {Element} parent @param {Live[]} before @param {Child[]} children */
function patchChildren(parent, before, children) {
  const wanted = flatten(children, "", new Map());
  /** @type {Map<string, Live>} */
  const kept = new Map();
  for (const live of before) {
    if (wanted.get(live.key)?.tag === live.node.tag) kept.set(live.key, live);
    else discard(live).remove();
  }
  const after = [...wanted].map(([key, node]) => {
    const live = kept.get(key);
    return live ? patch(parent, live, node) : create(parent, key, node);
  });
  // Moving an element takes its focus and selection, so the others move around the one that has them.
  let next = parent.firstChild;
  for (const { element } of after) {
    if (element === next || (element.parentNode === parent && element.contains(attended)))
      next = element.nextSibling;
    else {
      if (element.isConnected) keepScroll(element);
      parent.insertBefore(element, next);
    }
  }
  return after;
}

/** A browser scrolls everything in an element back to the start when it moves. @param {Node} moving */
function keepScroll(moving) {
  for (const element of scrolled) {
    if (!moving.contains(element)) continue;
    const { scrollLeft: left, scrollTop: top } = element;
    // First in line, so that the earliest reading wins if a parent moves too, and a `ref` may scroll on.
    whenPlaced.unshift(() => element.scrollTo({ left, top, behavior: "instant" }));
  }
}

/** @param {Live} live @returns {ChildNode} */
function discard(live) {
  for (const cleanup of live.cleanups) cleanup();
  live.children.forEach(discard);
  return live.element;
}

/** @param {Element} parent @param {string} key @param {VNode} node @returns {Live} */
function create(parent, key, node) {
  /** @type {Live} */
  const live = { node: new VNode(node.tag, NO_PROPS, []), key, element: null, children: [], cleanups: [] };
  if (typeof node.tag === "function")
    live.draw = node.tag(node.props, (cleanup) => live.cleanups.push(cleanup));
  else if (node.tag === TEXT) live.element = document.createTextNode("");
  else {
    const [name, ...classes] = node.tag.split(".");
    const inSvg = name === "svg" || (parent.namespaceURI === SVG && parent.localName !== "foreignObject");
    live.element = inSvg ? document.createElementNS(SVG, name) : document.createElement(name || "div");
    if (classes.length) live.element.classList.add(...classes);
    if (node.props.ref)
      whenPlaced.push(() => {
        const cleanup = node.props.ref(live.element);
        if (typeof cleanup === "function") live.cleanups.push(cleanup);
      });
  }
  return patch(parent, live, node);
}

/** @param {Element} parent @param {Live} live @param {VNode} node @returns {Live} */
function patch(parent, live, node) {
  if (live.node === node) return live;
  const before = live.node.props;
  live.node = node;
  if (live.draw) {
    const drawn = live.draw(node.props);
    const inner = drawn instanceof VNode ? drawn : textNode(drawn);
    const [old] = live.children;
    const same = old?.node.tag === inner.tag && old.node.props.key === inner.props.key;
    live.children = [same ? patch(parent, old, inner) : create(parent, "", inner)];
    if (old && !same) discard(old).replaceWith(live.children[0].element);
    live.element = live.children[0].element;
  } else if (node.tag === TEXT) {
    if (before.text !== node.props.text) live.element.data = node.props.text;
  } else {
    if (node.children.length || live.children.length)
      live.children = patchChildren(live.element, live.children, node.children);
    for (const name in before) if (!(name in node.props)) setProp(live, name, undefined, before[name]);
    for (const name in node.props) if (name !== "value") setProp(live, name, node.props[name], before[name]);
    if ("value" in node.props) setValue(live, before);
  }
  return live;
}

/** @param {Live} live @param {string} name @param {any} value @param {any} before */
function setProp(live, name, value, before) {
  const { element } = live;
  if (name === "checked") {
    if (!element.ariaBusy) element.checked = Boolean(value);
  } else if (name === "value") {
    // Only a value that is taken away comes here, and a field's text is not its attribute.
    if (element.matches("input, textarea")) element.value = "";
    element.removeAttribute(name);
  } else if (value === before || name === "key" || name === "ref") return;
  else if (name.startsWith("on")) element[name] ??= (/** @type {Event} */ event) => handle(live, name, event);
  else if (name === "class") {
    for (const old in before)
      if (before[old] && !value?.[old] && !String(live.node.tag).split(".").includes(old, 1))
        element.classList.remove(old);
    for (const now in value) if (value[now]) element.classList.add(now);
  } else if (name === "style") {
    for (const property in { ...before, ...value }) {
      const now = value?.[property];
      if (now !== before?.[property]) element.style.setProperty(property, isText(now) ? now : "");
    }
  } else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
  else element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}

/** A field with `oninput` follows its value. Any other keeps what is being typed into it. @param {Live} live @param {Json} before */
function setValue({ element, node }, before) {
  const value = String(node.props.value ?? "");
  if (element.value === value && before !== NO_PROPS) return;
  const typing =
    element === document.activeElement &&
    element.localName !== "select" &&
    element.value !== String(before.value ?? "");
  const follows = node.props.oninput && element.type !== "number";
  if (follows || !(typing || element.ariaBusy)) element.value = value;
}

/** A handler for a stream of events returns false if nothing needs drawing. @param {Live} live @param {string} name @param {Event} event */
function handle({ element, node }, name, event) {
  if (name === "onsubmit") event.preventDefault();
  const anchor = (event instanceof SubmitEvent && event.submitter) || element;
  const once = name === "onsubmit" || (name === "onclick" && !anchor.matches("[data-counter]"));
  if (anchor.ariaBusy && once) return;
  const result = perform(anchor, () => node.props[name]?.(event, element));
  if (result instanceof Promise) result.then(redraw);
  if (result !== false || !STREAMS.includes(name)) redraw();
}
