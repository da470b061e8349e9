import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { capitalized } from "../core/format.js";
import { background, workaround } from "../parts/advice.js";
import { PROBLEM_COLUMNS, severityMark } from "../parts/labels.js";
import { card, facts, heading, link, logText, table } from "../parts/widgets.js";

/** @param {Issue["signatures"][number]} signature */
const conditions = (signature) =>
  facts(
    Object.fromEntries(
      Object.entries(signature).map(([key, value]) => [
        capitalized(key).replace("_", " "),
        value?.length ? [value].flat().map((item) => h("div.mono", item)) : null,
      ]),
    ),
  );

/** @param {Route} route @returns {Promise<View>} */
export async function issueView(route) {
  /** @type {[Issue, Page<Problem>]} */
  const [issue, problems] = await Promise.all([
    get(["issues", route.name]),
    get(["problems"], { issue: route.name, limit: 10, fold: true }),
  ]);
  const { summary, events, hosts, seen } = PROBLEM_COLUMNS;
  const samples = issue.samples?.match ?? [];
  return {
    title: issue.title,
    content: [
      h(
        "nav.crumbs",
        { "aria-label": "Breadcrumbs" },
        link("Known issues", ["issues"]),
        " / ",
        h("span.mono", issue.id),
      ),
      heading(
        [severityMark(issue.severity), issue.title],
        [
          issue.severity && h("span", issue.severity),
          issue.component && link(issue.component, ["issues"], { component: issue.component }),
          h("span", issue.imported ? "imported from a fix" : issue.built_in ? "built in" : "this site's"),
        ],
      ),
      h(
        "div.columns",
        h(
          "div",
          card("Workaround", null, workaround(issue), facts(background(issue))),
          card(
            "In this fleet",
            problems.total > 0 && link("In the problem list", ["problems"], { issue: issue.id, state: "all" }),
            problems.total === 0
              ? h("p.dim", "No problem here matches it.")
              : table("Problems", problems.items, [summary, events, hosts, seen]),
          ),
          samples.length > 0 &&
            card(
              "How it looks",
              null,
              samples.map((sample) => logText(sample, "Sample")),
            ),
        ),
        h(
          "aside",
          card(
            "Signatures",
            issue.signatures.length > 1 && h("span.dim", "Any one may match"),
            h(
              "ul.items",
              issue.signatures.map((signature) => h("li", conditions(signature))),
            ),
          ),
        ),
      ),
    ],
  };
}
