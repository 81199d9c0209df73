// Cards in flight. Nothing waits for these, so with reduced motion they are simply left out.

import { options } from "./options.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(.2, .7, .2, 1)";

const duration = (ms) => (reduced.matches || document.hidden ? 0 : ms * Math.min(options.pace, 1.2));

function offset(element, box) {
  const own = element.getBoundingClientRect();
  const x = box.x + box.width / 2 - own.x - own.width / 2;
  const y = box.y + box.height / 2 - own.y - own.height / 2;
  return `translate(${x}px, ${y}px)`;
}

export function flyIn(element, fromBox, delay = 0) {
  if (!duration(1)) return;
  const start = { transform: `${offset(element, fromBox)} scale(.8)`, opacity: 0, offset: 0 };
  element.animate([start, { opacity: 1, offset: 0.25 }], {
    duration: duration(340),
    delay: duration(delay),
    easing: EASE,
    fill: "backwards",
  });
}

export function flyAway(element, toBox) {
  if (!duration(1)) return element.remove();
  element.setAttribute("aria-hidden", "true");
  const end = { transform: `${offset(element, toBox)} scale(.35)`, opacity: 0 };
  element.animate([{ opacity: 1, offset: 0.6 }, end], { duration: duration(420), easing: "ease-in-out" }).onfinish =
    () => element.remove();
}

export function shake(element) {
  const steps = [0, -4, 4, -3, 0].map((x) => ({ transform: `translateX(${x}px)` }));
  element.animate(steps, { duration: duration(260) });
}
