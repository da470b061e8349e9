import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { ago, number } from "../core/format.js";
import { countLabel } from "../parts/labels.js";
import { badge, facts, heading, table } from "../parts/widgets.js";

/** @returns {Promise<View>} */
export async function inputsView() {
  /** @type {Stats} */
  const stats = await get(["stats"]);
  return {
    title: "Inputs",
    refreshSeconds: 5,
    content: [
      heading("Inputs", "Since the daemon started."),
      facts(
        {
          Lines: number(stats.lines),
          Events: number(stats.events),
          Dropped: number(stats.dropped),
          Started: ago(stats.started),
        },
        "figures",
      ),
      h(
        "div.card.list",
        table("Inputs", stats.inputs, [
          [
            "Input",
            "wide",
            (input) => [input.name, " ", input.address, input.dropped > 0 && badge("Losing lines", "bad")],
          ],
          ["Lines", "count", (input) => countLabel(input.lines)],
          ["Last activity", "when", (input) => input.last_activity && ago(input.last_activity)],
        ]),
      ),
    ],
  };
}
