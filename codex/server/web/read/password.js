import { el } from "../lib/dom.js";

/** Asks for a PDF's password. `again` is after a wrong one. */
export function passwordForm(onpassword, again) {
  const input = el("input", {
    type: "password",
    "aria-label": "Password",
    placeholder: "Password",
    required: true,
    autocomplete: "off",
    class: "grow",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    onpassword(input.value);
  };
  return el(
    "form",
    { class: "password stack", onsubmit },
    el(
      "p",
      { class: again ? "notice bad" : "notice", role: "alert" },
      again ? "That password is wrong." : "This PDF needs a password.",
    ),
    el("div", { class: "row" }, input, el("button", { class: "primary" }, "Unlock")),
  );
}
