// The pages. Only those near the window hold a picture and links, so a thesis costs what a letter does.

import { url } from "../lib/api.js";
import { el, fill, setStyle } from "../lib/dom.js";
import { placed } from "./parts.js";
import { reveal } from "./reveal.js";

const SETTLE_MS = 80; // a page that is scrolled past sooner is never drawn
const PIXEL_STEP = 400; // few widths, so that the browser's cache mostly has the picture
const MOST_PIXELS = 3200;
const ZOOMS = [0.5, 0.75, 1, 1.25, 1.5, 2, 3];
const LABEL_LENGTH = 80;

export function pages(paper, sizes) {
  const sheets = sizes.map(([width, height], n) =>
    el("div", {
      class: "sheet",
      role: "group",
      "aria-label": `Page ${n + 1}`,
      "data-page": n + 1,
      style: { "aspect-ratio": width / height },
    }),
  );
  const scroller = el(
    "div",
    { class: "sheets", tabindex: 0, role: "region", "aria-label": "Pages" },
    sheets,
  );
  const spots = spotsByPage(paper);
  const near = new Map(); // sheet -> the timer that draws it
  let frames = [];

  const box = ({ page, bbox }) => placed(bbox, sizes[page - 1]);

  function draw(sheet) {
    const page = Number(sheet.dataset.page);
    const width = Math.min(
      Math.ceil((sheet.clientWidth * devicePixelRatio * 1.25) / PIXEL_STEP) * PIXEL_STEP,
      MOST_PIXELS,
    );
    const src = url(`${paper.path}/pages/${page}`, { width });
    const drawn = sheet.querySelector(".drawn");
    if (drawn) return drawn.querySelector("img")?.setAttribute("src", src);
    const link = ({ item, place }) =>
      el("a", {
        href: paper.address({ at: item.id }),
        style: box(place),
        tabindex: item.cell ? -1 : null,
        "aria-label": `${item.name}: ${item.text ?? ""}`.slice(0, LABEL_LENGTH),
      });
    const onerror = ({ target }) =>
      target.replaceWith(el("p", { class: "notice bad" }, "This page cannot be drawn."));
    sheet.prepend(
      el(
        "div",
        { class: "drawn" },
        el("img", { src, alt: "", onerror }),
        (spots.get(page) ?? []).map(link),
      ),
    );
  }

  function drawSoon(sheet) {
    clearTimeout(near.get(sheet));
    near.set(
      sheet,
      setTimeout(() => sheet.isConnected && draw(sheet), SETTLE_MS),
    );
  }

  const watcher = new IntersectionObserver(
    (changes) => {
      for (const { target, isIntersecting } of changes) {
        if (isIntersecting) {
          drawSoon(target);
        } else if (near.has(target)) {
          clearTimeout(near.get(target));
          near.delete(target);
          target.querySelector(".drawn")?.remove();
        }
      }
    },
    { root: scroller, rootMargin: "75% 0px" },
  );
  for (const sheet of sheets) watcher.observe(sheet);
  new ResizeObserver(() => [...near.keys()].forEach(drawSoon)).observe(sheets[0]);

  function frame(places) {
    for (const old of frames) old.remove();
    frames = places.map((place) =>
      sheets[place.page - 1].appendChild(el("div", { class: "frame", style: box(place) })),
    );
    if (frames.length) reveal(frames, scroller);
  }

  const turnTo = (page) => sheets[page - 1]?.scrollIntoView({ block: "start" });
  return { nodes: [scroller, controls(scroller, sheets, turnTo)], frame, turnTo };
}

/** What is printed on each page, in reading order. A cell comes after its table, so lies over it. */
function spotsByPage(paper) {
  const printed = [...paper.items.values()].filter((item) => !item.inline);
  return Map.groupBy(
    printed.flatMap((item) => item.places.map((place) => ({ item, place }))),
    ({ place }) => place.page,
  );
}

function controls(scroller, sheets, turnTo) {
  const number = el("input", {
    type: "number",
    min: 1,
    max: sheets.length,
    value: 1,
    "aria-label": "Page",
    onchange: () => turnTo(number.valueAsNumber),
  });
  const scale = el("output", { "aria-label": "Zoom" }, "Fit");
  let zoom = ZOOMS.indexOf(1);

  function zoomBy(step) {
    const middle = (scroller.scrollTop + scroller.clientHeight / 2) / scroller.scrollHeight;
    zoom = Math.max(0, Math.min(zoom + step, ZOOMS.length - 1));
    setStyle(scroller, { "--zoom": ZOOMS[zoom] });
    fill(scale, ZOOMS[zoom] === 1 ? "Fit" : `${100 * ZOOMS[zoom]}%`);
    scroller.scrollTo(
      (scroller.scrollWidth - scroller.clientWidth) / 2,
      middle * scroller.scrollHeight - scroller.clientHeight / 2,
    );
  }

  scroller.addEventListener("scroll", () => {
    const line = scroller.scrollTop + scroller.clientHeight / 3;
    number.value =
      Math.max(
        sheets.findLastIndex((sheet) => sheet.offsetTop <= line),
        0,
      ) + 1;
  });
  return el(
    "div",
    { class: "page-controls", role: "group", "aria-label": "Page and zoom" },
    number,
    el("span", { class: "muted" }, `of ${sheets.length}`),
    el(
      "button",
      { class: "quiet small", "aria-label": "Zoom out", onclick: () => zoomBy(-1) },
      "−",
    ),
    scale,
    el("button", { class: "quiet small", "aria-label": "Zoom in", onclick: () => zoomBy(1) }, "+"),
  );
}
