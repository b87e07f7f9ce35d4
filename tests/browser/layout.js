// What a reader could not read on the page as it stands, one sentence to a fault.
// It goes by geometry and computed style, so a new feature needs no entry here.
({ allInView }) => {
  const SLACK = 1; // px
  const LEAST_CURVES = { px: 110, em: 8 };
  const LEAST_TEXT = 11; // px
  const NUMBER = /[-−+]?\d[\d.]*(e[-−+]?\d+)?%?/g;

  const faults = new Set();
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const screen = document.documentElement;
  const remembered = (find, known = new Map()) => (element) =>
    known.get(element) ?? known.set(element, find(element)).get(element);
  const style = remembered((element) => getComputedStyle(element));
  const boxOf = remembered((element) => element.getBoundingClientRect().toJSON());
  const em = (element) => parseFloat(style(element).fontSize);
  const nameOf = (element) => [element.localName, ...element.classList].join(".");
  const lineage = (element) => (element === scope ? [scope] : [element, ...lineage(element.parentElement)]);
  const isForScreenReaders = remembered((element) => style(element).clipPath !== "none");
  const isForEyes = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !lineage(element).some(isForScreenReaders);
  const shown = (selector) => [...scope.querySelectorAll(selector)].filter(isForEyes);

  const outSideways = (a, b) => a.left < b.left - SLACK || a.right > b.right + SLACK;
  const outUpright = (a, b) => a.top < b.top - SLACK || a.bottom > b.bottom + SLACK;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const around = ({ left, right, top, bottom }, height, width = right - left) => ({
    left: (left + right - width) / 2,
    right: (left + right + width) / 2,
    top: (top + bottom - height) / 2,
    bottom: (top + bottom + height) / 2,
  });

  function linesOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((line) => line.width > SLACK);
  }

  // Each line of text, in a box about as high as its ink.
  const texts = [];
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const [element, text] = [node.parentElement, node.data.trim()];
    if (!text || !isForEyes(element)) continue;
    const isMaths = element instanceof MathMLElement;
    const lines = linesOf(node);
    for (const line of lines) {
      texts.push({ element, text, box: isMaths ? boxOf(element) : around(line, 0.8 * em(element)) });
    }
    if (!isMaths && em(element) < LEAST_TEXT) faults.add(`“${text}” is too small`);
    for (const { 0: number, index } of lines.length > 1 ? node.data.matchAll(NUMBER) : []) {
      if (linesOf(node, index, index + number.length).length > 1) faults.add(`${number} is split`);
    }
  }

  const pen = document.createElement("canvas").getContext("2d");
  for (const element of shown("input:is([type=text], [type=number]), select, textarea")) {
    const { fontSize, fontFamily, paddingLeft, paddingRight } = style(element);
    const text = element.selectedOptions?.[0]?.text ?? element.value;
    const arrow = element.matches("select") ? 16 : 0;
    const room = element.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - arrow;
    pen.font = `${fontSize} ${fontFamily}`;
    const isForCopying = element.readOnly || element.matches("textarea");
    if (!isForCopying && pen.measureText(text).width > room + SLACK) {
      faults.add(`“${text}” is cut by its box, #${element.id}`);
    }
    if (matchMedia("(pointer: coarse)").matches && em(element) < 16) {
      faults.add(`an iPhone would zoom in on ${nameOf(element)}#${element.id}`);
    }
    texts.push({ element, text: `${text} in #${element.id}`, box: boxOf(element) });
  }

  const isPainted = remembered((element) => {
    const { backgroundColor, borderLeftWidth, borderLeftStyle } = style(element);
    const hasBorder = borderLeftStyle !== "none" && parseFloat(borderLeftWidth) > 0;
    return hasBorder || backgroundColor !== "rgba(0, 0, 0, 0)" || element.matches("img, input, td, th");
  });
  const clips = remembered(
    (element) => style(element).overflowX !== "visible" || /paint|strict|content/.test(style(element).contain),
  );

  function checkWhole({ element, text, box }) {
    let scrolls = false;
    for (const holder of lineage(element)) {
      if (holder instanceof SVGElement || holder === document.body) continue;
      if (!clips(holder) && !isPainted(holder)) continue;
      scrolls ||= /auto|scroll/.test(style(holder).overflowY);
      if (outSideways(box, boxOf(holder)) || (!scrolls && outUpright(box, boxOf(holder)))) {
        faults.add(`“${text}” runs out of ${nameOf(holder)}`);
      }
    }
    if (outSideways(box, { left: 0, right: screen.clientWidth })) faults.add(`“${text}” is off the side`);
    if (allInView && element.closest(allInView) && box.bottom > innerHeight) {
      faults.add(`“${text}” is below the screen`);
    }
  }

  /** What has scrolled out of sight is in nothing's way. */
  function inSight({ element, box }) {
    let { left, right, top, bottom } = box;
    for (const holder of lineage(element).slice(1)) {
      if (!/auto|scroll/.test(style(holder).overflowY)) continue;
      [top, bottom] = [Math.max(top, boxOf(holder).top), Math.min(bottom, boxOf(holder).bottom)];
    }
    return { left, right, top, bottom };
  }

  const covers = [
    ...shown(":not(svg *, math *)").filter(isPainted).map((element) => ({ element, box: boxOf(element) })),
    ...shown("[data-handle]").map((element) => {
      const ring = parseFloat(getComputedStyle(element, "::after").width);
      return { element, box: around(boxOf(element), 0.8 * ring, 0.8 * ring) };
    }),
  ];

  texts.forEach(checkWhole);
  for (const part of [...texts, ...covers]) part.box = inSight(part);
  texts.forEach((one, k) => {
    for (const other of texts.slice(k + 1)) {
      if (!overlap(one.box, other.box)) continue;
      const maths = one.element.closest("math");
      const isKerned = maths && maths === other.element.closest("math");
      if (!isKerned) faults.add(`“${one.text}” and “${other.text}” are overprinted`);
    }
    for (const { element, box } of covers) {
      if (overlap(one.box, box) && !element.contains(one.element)) {
        faults.add(`“${one.text}” collides with ${nameOf(element)}`);
      }
    }
  });

  if (screen.scrollWidth > screen.clientWidth) faults.add("the page scrolls sideways");
  if (allInView && screen.scrollHeight > innerHeight) faults.add("the page scrolls");
  for (const element of shown("section")) {
    const { width, height } = boxOf(element);
    const fillsScreen = width > 0.9 * innerWidth && height > 0.7 * innerHeight;
    if (style(element).position === "sticky" && fillsScreen) faults.add(`${nameOf(element)} hides the rest`);
  }

  /** Points along a curve, a few pixels apart, wherever it is inside the axes. */
  function pointsOf(path, frame) {
    const numbers = path.getAttribute("d").match(/-?\d+/g).map(Number);
    const grid = path.ownerSVGElement.viewBox.baseVal;
    const corner = (k) => [
      frame.left + (numbers[k] / grid.width) * frame.width,
      frame.top + (Math.max(numbers[k + 1], -grid.height) / grid.height) * frame.height,
    ];
    const points = [];
    for (let k = 2; k < numbers.length; k += 2) {
      const [[x0, y0], [x1, y1]] = [corner(k - 2), corner(k)];
      const steps = Math.ceil(Math.hypot(x1 - x0, y1 - y0) / 3) || 1;
      for (let i = 0; i <= steps; i++) points.push([x0 + ((x1 - x0) * i) / steps, y0 + ((y1 - y0) * i) / steps]);
    }
    return points.filter((point) => gap(frame, point) <= SLACK);
  }

  const gap = ({ left, right, top, bottom }, [x, y]) =>
    Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));

  const lookOf = (line) => `${style(line).stroke} ${style(line).strokeDasharray}`;

  function checkLabels(frame) {
    const curves = [...frame.querySelectorAll("[data-curve]")].map((path) => ({
      role: path.classList[0],
      look: lookOf(path),
      points: pointsOf(path, boxOf(frame)),
    }));
    // The lines of one label share a place.
    const lines = texts.filter(({ element }) => element.matches(".label") && frame.contains(element));
    const place = ({ element }) => ["class", "x", "y"].map((name) => element.getAttribute(name)).join();
    const labels = [...Map.groupBy(lines, place).values()].map((own) => ({
      role: own[0].element.classList[1],
      text: own.map((line) => line.text).join(" "),
      boxes: own.map((line) => line.box),
      sample: own[0].element.previousElementSibling?.querySelector(":scope:is(svg) > line"),
    }));
    function distance({ boxes }, role) {
      let least = Infinity;
      for (const { points } of curves.filter((curve) => curve.role === role)) {
        for (const box of boxes) for (const point of points) least = Math.min(least, gap(box, point));
      }
      return least;
    }
    // A straight rule is never mistaken for a curve.
    const named = labels.filter((label) => label.role !== "rule");
    for (const label of named) {
      if (/[←→]|off the plot/.test(label.text)) continue; // its curve is outside the window
      if (label.sample) {
        // Where curves coincide no place is nearest to one, so the label shows a piece of its line.
        const matches = curves.some(({ role, look }) => role === label.role && look === lookOf(label.sample));
        if (!matches) faults.add(`label “${label.text}” shows a line unlike its curve`);
        continue;
      }
      const own = distance(label, label.role);
      if (own > 3 * em(frame)) faults.add(`label “${label.text}” is far from its curve`);
      const rival = named.find(({ role }) => distance(label, role) < own - 0.25 * em(frame));
      if (rival) faults.add(`label “${label.text}” is nearer the curve of “${rival.text}”`);
    }
  }

  for (const frame of shown("[data-plot] .frame")) {
    const height = Math.round(boxOf(frame).height);
    if (height < Math.max(LEAST_CURVES.px, LEAST_CURVES.em * em(frame))) {
      faults.add(`the ${frame.closest("[data-plot]").dataset.plot} plot's curves are ${height} px high`);
    }
    checkLabels(frame);
  }
  return [...faults];
}
