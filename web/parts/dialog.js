import { messageOf } from "../core/api.js";
import { h, valuesOf } from "../core/dom.js";
import { capitalized } from "../core/format.js";
import { button } from "./widgets.js";

/** @typedef {(values: Record<string, string>) => unknown} Submit */

/**
 * A form that shows why its submission failed, and keeps what was typed.
 * @param {Child} fields @param {Child} buttons @param {Submit} submit
 */
export function form(fields, buttons, submit) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    if (element.ariaBusy === "true") return;
    const complaint = /** @type {Element} */ (element.querySelector(".complaint"));
    element.ariaBusy = "true";
    try {
      await submit(valuesOf(element));
      complaint.textContent = "";
      element.reset();
    } catch (error) {
      complaint.textContent = capitalized(messageOf(error));
    }
    element.ariaBusy = "false";
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey))
      /** @type {HTMLFormElement} */ (event.currentTarget).requestSubmit();
  }
  return h(
    "form.fields",
    { onsubmit, onkeydown },
    fields,
    h("p.complaint", { role: "alert" }),
    h("div.tools", buttons),
  );
}

/**
 * @param {string} title @param {Child} content @param {string} [verb] @param {Submit} [submit]
 * @returns {Promise<boolean>} Whether it was submitted.
 */
export function openDialog(title, content, verb, submit) {
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog", { "aria-label": title }, h("h2", title)));
  return new Promise((resolve) => {
    /** @param {boolean} submitted */
    function finish(submitted) {
      dialog.close();
      dialog.remove();
      resolve(submitted);
    }
    const buttons = [button(verb ? "Cancel" : "Close", () => finish(false)), verb && h("button.primary", verb)];
    dialog.append(
      form(content, buttons, async (values) => {
        await submit?.(values);
        finish(true);
      }),
    );
    dialog.onclose = () => finish(false);
    document.body.append(dialog);
    dialog.showModal();
  });
}
