/**
 * Makes `shown` look like `fresh`, and keeps the nodes that they share. So focus, typed text and
 * scrolling survive, and only what is new is animated. Nodes match by tag and id.
 * @param {Node} shown
 * @param {Node} fresh
 */
export function morph(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (!(shown instanceof Element && fresh instanceof Element)) {
    shown.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of shown.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  let next = shown.firstChild;
  for (const child of [...fresh.childNodes]) {
    const match = find(child, next);
    if (match) {
      removeUpTo(next, match);
      next = match.nextSibling;
      morph(match, child);
    } else {
      shown.insertBefore(child, next);
    }
  }
  removeUpTo(next, null);
}

/**
 * The node from `first` on that stands for `fresh`. Only a node with an id is looked for further
 * ahead, because the nodes that are passed over are dropped.
 * @param {Node} fresh
 * @param {ChildNode | null} first
 */
function find(fresh, first) {
  const id = (/** @type {Node} */ node) => (node instanceof Element ? node.id : "");
  for (let node = first; node; node = node.nextSibling) {
    if (node.nodeName === fresh.nodeName && id(node) === id(fresh)) return node;
    if (!id(fresh)) break;
  }
  return null;
}

/**
 * @param {ChildNode | null} first
 * @param {ChildNode | null} end
 */
function removeUpTo(first, end) {
  for (let node = first; node && node !== end; ) {
    const gone = node;
    node = node.nextSibling;
    gone.remove();
  }
}
