// Everything that changes a problem.

import { redraw } from "../core/address.js";
import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { counted, fromClock } from "../core/format.js";
import { setting } from "../core/settings.js";
import { openDialog } from "./dialog.js";
import { requireAdmin } from "./token.js";
import { choice, field, toast } from "./widgets.js";

/**
 * @param {Problem[]} problems @param {string} method @param {string[]} below The path below each problem.
 * @param {object} body @param {string} done
 */
async function change(problems, method, below, body, done) {
  await requireAdmin();
  try {
    for (const { fingerprint } of problems)
      await request(method, ["problems", fingerprint, ...below], {
        body: { ...body, by: setting("name") || undefined },
      });
    toast(problems.length > 1 ? `${done}: ${counted(problems.length, "problem")}` : done);
  } finally {
    redraw();
  }
}

/** @param {Problem[]} problems @param {object} body @param {string} done */
const patch = (problems, body, done) => change(problems, "PATCH", [], body, done);

/** @param {Problem[]} problems */
const subject = (problems) =>
  h("p.subject", problems.length > 1 ? counted(problems.length, "problem") : problems[0].title);

/** @param {Problem[]} problems */
function mute(problems) {
  const spans = {
    "+2h": "2 hours",
    "+24h": "A day",
    "+7d": "A week",
    "+30d": "30 days",
    "": "Until someone reopens it",
  };
  const fields = [
    subject(problems),
    field("For", choice("span", spans, "+24h")),
    field(
      "Or until",
      h("input", { name: "until", type: "datetime-local" }),
      "Its events are still stored, but send no alerts.",
    ),
  ];
  return openDialog("Mute", fields, "Mute", ({ span, until }) =>
    patch(problems, { state: "muted", muted_until: until ? fromClock(until) : span || null }, "Muted"),
  );
}

/** @param {Problem[]} problems */
function resolve(problems) {
  const products = { kernel: "Kernel", lustre: "Lustre", ofed: "OFED", nvidia: "NVIDIA driver" };
  const fields = [
    subject(problems),
    h(
      "div.pair",
      field("Fixed in version (optional)", h("input", { name: "version" })),
      field("Of", choice("product", products, problems[0].kind === "lbug" ? "lustre" : "kernel")),
    ),
    h("p.dim", "If it returns, it is reopened as a regression, unless that host runs an older version than this."),
  ];
  return openDialog("Resolve", fields, "Resolve", ({ product, version }) =>
    patch(problems, { state: "resolved", resolved_in: version ? { product, version } : null }, "Resolved"),
  );
}

/** @param {Problem[]} problems */
export function editTicket(problems) {
  const input = h("input", { name: "ticket", value: problems.length === 1 ? problems[0].ticket : "" });
  const fields = [
    subject(problems),
    field(
      "Address or id",
      input,
      "A problem with a ticket keeps its events for good. Leave it empty to remove the ticket.",
    ),
  ];
  return openDialog("Ticket", fields, "Save", ({ ticket }) =>
    patch(problems, { ticket: ticket || null }, "Ticket saved"),
  );
}

/** @param {Problem} problem */
export const editNote = (problem) =>
  openDialog(
    "Note",
    field("What the next person should know", h("textarea", { name: "note", rows: 7 }, problem.note)),
    "Save",
    ({ note }) => patch([problem], { note: note || null }, "Note saved"),
  );

/** @param {Problem} problem @param {string} comment */
export const addComment = (problem, comment) => patch([problem], { comment }, "Comment added");

/** @param {Problem} problem @param {string} issue @param {Match["verdict"]} verdict */
export const judge = (problem, issue, verdict) =>
  change([problem], "PUT", ["matches", issue], { verdict }, verdict ? `Match ${verdict}` : "Verdict withdrawn");

/** @param {Problem} problem */
export const nameIssue = (problem) =>
  openDialog(
    "Name the known issue",
    field("The issue's id", h("input", { name: "issue", required: true }), "As the list of known issues shows it."),
    "Confirm",
    ({ issue }) => judge(problem, issue, "confirmed"),
  );

/** @param {Problem} target @param {string[]} fingerprints */
export const merge = (target, fingerprints) => change([target], "POST", ["merge"], { fingerprints }, "Merged");

/** @param {Problem} problem @param {string} fingerprint */
export const unmerge = (problem, fingerprint) =>
  change([problem], "POST", ["unmerge"], { fingerprints: [fingerprint] }, "Unmerged");

/** @param {Problem[]} problems */
export function mergeAll(problems) {
  const titles = Object.fromEntries(problems.map((problem, index) => [index, problem.title]));
  const fields = field(
    "Into",
    choice("target", titles, "0"),
    "It keeps its title and state. Its page can unmerge the others again.",
  );
  return openDialog(`Merge ${counted(problems.length, "problem")}`, fields, "Merge", (values) => {
    const target = problems[Number(values.target)];
    return merge(
      target,
      problems.filter((problem) => problem !== target).map((problem) => problem.fingerprint),
    );
  });
}

/** @type {{state: State, label: string, key: string, icon: string, act: (problems: Problem[]) => Promise<unknown>}[]} */
export const STATE_CHANGES = [
  {
    state: "acknowledged",
    label: "Acknowledge",
    key: "a",
    icon: "M1 8q7-10 14 0q-7 10-14 0M6.5 8a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0",
    act: (problems) => patch(problems, { state: "acknowledged" }, "Acknowledged"),
  },
  { state: "muted", label: "Mute", key: "m", icon: "M2 6h2l4-3v10l-4-3H2zM11 6l4 4M15 6l-4 4", act: mute },
  { state: "resolved", label: "Resolve", key: "r", icon: "M3 8.5l3.5 3.5L13 4.5", act: resolve },
  {
    state: "new",
    label: "Reopen",
    key: "u",
    icon: "M5 3L2 6l3 3M2 6h8a3.5 3.5 0 0 1 0 7H6",
    act: (problems) => patch(problems, { state: "new" }, "Reopened"),
  },
];
