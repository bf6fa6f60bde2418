const ENOUGH = 120; // pixels of a tall node that count as seeing it

/** Scrolls to the first node, unless one of them is in sight: what was just clicked must not move. */
export function reveal(nodes, scroller) {
  const view = scroller.getBoundingClientRect();
  const seen = (node) => {
    const { top, bottom, height, left, right } = node.getBoundingClientRect();
    const shown = Math.min(bottom, view.bottom) - Math.max(top, view.top);
    return shown >= Math.min(height, ENOUGH) - 1 && right > view.left && left < view.right;
  };
  if (nodes.some(seen)) return;
  const tall = nodes[0].getBoundingClientRect().height > 0.8 * view.height;
  nodes[0].scrollIntoView({ block: tall ? "start" : "center", inline: "nearest" });
}
