// Slides: the lecture's examples, or the lecturer's own states, kept in the link.

import { actions } from "./actions.js";
import { byId, element } from "./render.js";
import { copy, urlOf } from "./share.js";
import {
  accepted,
  boot,
  change,
  isLive,
  isSlide,
  link,
  onChange,
  only,
  prefixed,
  query,
  replace,
  under,
} from "./state.js";

const LONGEST_LINK = 30000;

function ownSlides() {
  const count = new Set(
    Object.keys(link)
      .filter(isSlide)
      .map((key) => key.split(".")[0]),
  );
  return [...count].sort((a, b) => a.slice(5) - b.slice(5)).map((name) => under(name));
}

const deck = () => (ownSlides().length ? ownSlides() : boot.lecture);
const keysOf = (slides) => Object.assign({}, ...slides.map((s, k) => prefixed(`slide${k + 1}`, s)));

function show(number, revealed = false) {
  const slide = deck()[number - 1];
  if (!slide) return;
  const shown = only(slide, (key) => !(revealed && key === "hide"));
  replace({ ...shown, present: "1", slide: String(number), ...only(link, (key) => !isLive(key)) });
}

actions.forward = () =>
  link.hide === "1" ? change({ hide: "" }) : show(Number(link.slide ?? 0) + 1);
actions.back = () => {
  const number = Number(link.slide ?? 0);
  if (link.hide !== "1" && deck()[number - 1]?.hide === "1") change({ hide: "1" });
  else show(number - 1, true);
};

addEventListener("keydown", (event) => {
  if (link.present !== "1" || event.altKey || event.metaKey) return;
  if (document.querySelector("dialog[open]")) return;
  const inControl = event.target.matches("input, select");
  const action = {
    PageDown: actions.forward,
    PageUp: actions.back,
    ArrowRight: inControl ? null : actions.forward,
    ArrowLeft: inControl ? null : actions.back,
    Escape: () => change({ present: "", slide: "", title: "" }),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});

export function showCount() {
  if (link.present !== "1") return;
  const total = deck().length;
  const counted = `${total} slide${total === 1 ? "" : "s"}`;
  byId("slide-count").textContent = link.slide ? `${link.slide}/${total}` : counted;
}
onChange((how) => how.still || showCount());

function keep(slides) {
  const cleared = Object.fromEntries(
    Object.keys(link)
      .filter(isSlide)
      .map((key) => [key, ""]),
  );
  change({ ...cleared, ...keysOf(slides), slide: "", title: "" });
  list();
}

function list() {
  const slides = ownSlides();
  const button = (textContent, ariaLabel, onclick, disabled = false) =>
    element("button", {
      type: "button",
      className: "link",
      textContent,
      ariaLabel,
      onclick,
      disabled,
    });
  byId("slide-list").replaceChildren(
    ...slides.map((slide, k) => {
      const title = slide.title ?? `Slide ${k + 1}`;
      const others = slides.filter((other) => other !== slide);
      const item = element("li");
      item.append(
        button(title, `Show ${title}`, () => (byId("slides").close(), show(k + 1))),
        button("Move up", `Move up ${title}`, () => keep(others.toSpliced(k - 1, 0, slide)), !k),
        button("Remove", `Remove ${title}`, () => keep(others)),
      );
      return item;
    }),
  );
  byId("copy-slides").disabled = !slides.length;
}

actions.slides = () => {
  list();
  byId("slides-status").textContent = "";
  byId("slides").showModal();
  byId("slide-title").focus();
};

actions.addSlide = () => {
  const skipped = ["present", "slide", "title", "hide"];
  const slide = only(accepted(), (key) => isLive(key) && !skipped.includes(key));
  const slides = [...ownSlides(), slide];
  slide.title = byId("slide-title").value.trim() || `Slide ${slides.length}`;
  if (byId("slide-hidden").checked) slide.hide = "1";
  const full =
    slides.length > boot.mostSlides || query({ ...link, ...keysOf(slides) }).length > LONGEST_LINK;
  byId("slides-status").textContent = full ? "One link holds no more slides." : "Added.";
  if (full) return;
  keep(slides);
  byId("slide-title").value = "";
};
byId("slide-title").addEventListener("keydown", ({ key }) => key === "Enter" && actions.addSlide());

actions.copySlides = async () => {
  const copied = await copy(urlOf({ present: "1", slide: "1", ...keysOf(ownSlides()) }));
  byId("slides-status").textContent = copied ? "The link is copied." : "Copy the address bar.";
};
