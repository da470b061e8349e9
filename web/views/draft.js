import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { button, card, copyButton, heading, link } from "../parts/widgets.js";

const editedText = () => document.querySelector("textarea")?.value ?? "";

/** @param {string} name */
function download(name) {
  const href = URL.createObjectURL(new Blob([editedText()], { type: "application/yaml" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @param {Route} route @returns {Promise<View>} */
export async function draftView(route) {
  /** @type {{file_name: string, yaml: string}} */
  const draft = await get(["problems", route.name, "draft"]);
  return {
    title: "Draft issue",
    content: [
      h(
        "nav.crumbs",
        { "aria-label": "Breadcrumbs" },
        link("Problems", ["problems"]),
        " / ",
        link(h("span.mono", route.name), ["problems", route.name]),
      ),
      heading(
        "Draft issue",
        "A record that matches this problem. Edits here are not saved until you copy or download it.",
      ),
      h(
        "div.columns",
        h(
          "div",
          card(
            draft.file_name,
            [
              copyButton("Copy", editedText),
              button("Download", () => download(draft.file_name), { class: "small primary" }),
            ],
            h(
              "textarea.mono",
              { rows: 30, wrap: "off", spellcheck: "false", "aria-label": "The issue in YAML" },
              draft.yaml,
            ),
          ),
        ),
        h(
          "aside",
          card(
            "To finish it",
            null,
            h(
              "ol.steps",
              h("li", "Fill in the title, cause and workaround."),
              h("li", "Save it in a folder that the daemon has as ", h("code", "--issues"), "."),
              h("li", "Run ", h("code", "rdmalog issues check FOLDER"), "."),
              h("li", "Run ", h("code", "systemctl reload rdmalogd"), ". This problem then has its answer."),
            ),
          ),
        ),
      ),
    ],
  };
}
