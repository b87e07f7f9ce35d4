// Bring an element up to date with new HTML, touching only what differs. In a drag that is a few
// numbers and paths, so the browser has far less to style, lay out and paint again.

const scratch = document.createElement("template");

export function patch(place, html) {
  scratch.innerHTML = html;
  patchChildren(place, scratch.content);
}

function patchChildren(old, fresh) {
  let there = old.firstChild;
  for (let node = fresh.firstChild, next; node; node = next) {
    next = node.nextSibling;
    if (!there) old.append(node);
    else if (!isSameThing(there, node)) {
      there.replaceWith(node);
      there = node.nextSibling;
    } else {
      if (!there.isEqualNode(node)) patchNode(there, node);
      there = there.nextSibling;
    }
  }
  for (let next; there; there = next) {
    next = there.nextSibling;
    there.remove();
  }
}

/** A control that has the focus, or typed text, must not turn into one that does something else. */
const actsByItself = (node) => node.nodeName === "BUTTON" || node.dataset?.takesText;
const isSameThing = (one, other) =>
  one.nodeName === other.nodeName &&
  `${one.getAttributeNames?.()}` === `${other.getAttributeNames?.()}` &&
  (!actsByItself(one) || one.isEqualNode(other));

function patchNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name);
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}
