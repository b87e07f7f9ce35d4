// From one frame of a drag to the next, a part mostly keeps its tags and changes only its numbers.
// Those are then written straight into their places, and no HTML is parsed.

const VALUES = /((?:^|>)[^<]+|="[^"]+")/; // a run of text, or an attribute's value
const scratch = document.createElement("template");

/** Returns a function that brings `place`, which now shows `html`, up to date if it can. */
export function refillerOf(place, html) {
  let pieces = html.split(VALUES);
  const slots = slotsIn(place);
  const fits = (slot, k) => slot.nodeValue === plain(pieces[2 * k + 1]);
  if (pieces.length !== 2 * slots.length + 1 || !slots.every(fits)) return () => false;
  return (next) => {
    const fresh = next.split(VALUES);
    const changed = (piece, k) => k % 2 === 0 && piece !== pieces[k];
    if (fresh.length !== pieces.length || fresh.some(changed)) return false;
    for (let k = 1; k < fresh.length; k += 2)
      if (fresh[k] !== pieces[k]) slots[k >> 1].nodeValue = plain(fresh[k]);
    pieces = fresh;
    return true;
  };
}

/** The attributes and the runs of text, in the order of the HTML. */
function slotsIn(parent) {
  return [...parent.childNodes].flatMap((node) =>
    node.attributes ? [...[...node.attributes].filter((a) => a.value), ...slotsIn(node)] : [node],
  );
}

function plain(piece) {
  const text = piece.startsWith('="') ? piece.slice(2, -1) : piece.replace(/^>/, "");
  if (!text.includes("&")) return text;
  scratch.innerHTML = text.replaceAll("<", "&lt;");
  return scratch.content.textContent;
}
