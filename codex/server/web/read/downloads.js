import { api, download } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { el } from "../lib/dom.js";

/** A dialog with a button for each format that the service writes. */
export async function offerDownloads(paper) {
  const choice = ({ name, ending, summary, several }) => {
    const onclick = () => {
      dialog.close();
      return download(paper.path, { to: name, zip: several || null });
    };
    return el(
      "button",
      { class: "choice", onclick },
      el("code", {}, ending),
      el("span", { class: "grow summary" }, summary),
    );
  };
  const formats = await api.get("v1/formats");
  if (document.querySelector("dialog")) return; // the second half of a double click
  const dialog = openDialog(
    "Download",
    el("div", { class: "choices formats" }, formats.map(choice)),
  );
}
