"use strict";

const main = document.querySelector("main");
const placed = [...main.querySelectorAll("[data-at]")];

function boxesOf(item) {
  return item.dataset.at.split(";").map((box) => {
    const [page, x0, top, x1, bottom] = box.split(" ").map(Number);
    return { sheet: document.getElementById(`page${page}`), x0, top, x1, bottom };
  }).filter((box) => box.sheet);
}

function frame({ sheet, x0, top, x1, bottom }) {
  const rect = document.createElementNS(sheet.namespaceURI, "rect");
  const shape = { x: x0 - 2, y: top - 2, width: x1 - x0 + 4, height: bottom - top + 4 };
  for (const [name, value] of Object.entries(shape)) rect.setAttribute(name, value);
  rect.classList.add("frame");
  return sheet.appendChild(rect);
}

// Marks an item, frames the places where it is printed, and returns the first frame.
function choose(item) {
  document.querySelectorAll(".frame").forEach((rect) => rect.remove());
  document.querySelector(".chosen")?.classList.remove("chosen");
  item.classList.add("chosen");
  const holder = item.closest("[data-at]");
  return holder ? boxesOf(holder).map(frame)[0] : undefined;
}

function showOnPage(item) {
  choose(item)?.scrollIntoView({ block: "center" });
}

function goTo(item) {
  item.scrollIntoView({ block: item.matches("mark") ? "center" : "start" });
  showOnPage(item);
}

// Each click on an entity of the index moves on to its next mention.
function nextMention(key) {
  const marks = [...main.querySelectorAll("mark")].filter((mark) => mark.dataset.key === key);
  return marks[(marks.indexOf(document.querySelector(".chosen")) + 1) % marks.length];
}

// The smallest item that is printed under the pointer.
function itemAt(sheet, event) {
  const toPoints = sheet.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPoints);
  const hits = placed.flatMap((item) => boxesOf(item)
    .filter((b) => b.sheet === sheet && b.x0 <= x && x <= b.x1 && b.top <= y && y <= b.bottom)
    .map((b) => ({ item, area: (b.x1 - b.x0) * (b.bottom - b.top) })));
  return hits.sort((a, b) => a.area - b.area)[0]?.item;
}

document.addEventListener("click", (event) => {
  const hit = event.target.closest("a, button, svg, main mark, [data-at]");
  if (!hit) return;
  if (hit.matches("a, button")) {
    const item = hit.matches("a")
      ? document.getElementById(hit.getAttribute("href").slice(1))
      : nextMention(hit.dataset.key);
    if (item) goTo(item);
  } else if (hit.matches("svg")) {
    const item = itemAt(hit, event);
    if (item) {
      choose(item);
      item.scrollIntoView({ block: "center" });
    }
  } else {
    showOnPage(hit);
  }
});

// A figure is a window on its page's picture, so the file holds no picture twice.
for (const figure of main.querySelectorAll("figure.picture")) {
  for (const { sheet, x0, top, x1, bottom } of boxesOf(figure)) {
    const crop = document.createElementNS(sheet.namespaceURI, "svg");
    crop.setAttribute("viewBox", `${x0} ${top} ${x1 - x0} ${bottom - top}`);
    crop.setAttribute("width", 1.4 * (x1 - x0));
    crop.append(sheet.querySelector("image").cloneNode());
    figure.prepend(crop);
  }
}
