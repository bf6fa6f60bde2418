// Figures, each a window on the picture of its page.

import { url } from "../../lib/api.js";
import { el, empty } from "../../lib/dom.js";
import { callers, caption, item, placed } from "../parts.js";

const PIXELS_A_POINT = 1.4; // at which a figure is shown, room permitting
const PAGE_PIXELS = 1600;

export function figures(paper) {
  const found = paper.document.figures;
  if (!found.length)
    return empty("No figures were found", "Figures are found by their captions and drawings.");
  return found.map((figure) =>
    item(
      paper,
      figure.id,
      picture(paper, figure),
      caption(paper, figure),
      callers(paper, figure.id, "Mentioned on"),
    ),
  );
}

function picture(paper, { page, bbox: [x0, top, x1, bottom], label }) {
  const [width, height] = [x1 - x0, bottom - top];
  const frame = el("div", {
    class: "picture",
    style: { "aspect-ratio": width / height, width: `${PIXELS_A_POINT * width}px` },
  });
  paper.sizes.then((sizes) => {
    const [pageWidth, pageHeight] = sizes[page - 1];
    const style = placed([-x0, -top, pageWidth - x0, pageHeight - top], [width, height]);
    const src = url(`${paper.path}/pages/${page}`, { width: PAGE_PIXELS });
    frame.append(el("img", { loading: "lazy", src, alt: label ?? "Figure", style }));
  });
  return frame;
}
