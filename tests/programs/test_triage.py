"""A problem's life: states, regressions, merges and verdicts."""

import itertools
import json
import signal
import time

import pytest

from contract import checked_fixture  # noqa: F401
from support import crashes, dated, example, oops, stamped, syslog, until, write_dump, write_journal

UPTIMES = itertools.count(100, 100)
KNOWN = example("mlx5-lag-oops")


def crash(daemon, host, *functions, query="", **options):
    """Stores one more occurrence, and returns its fingerprint."""
    text = stamped(oops(*functions or ("broken", "caller"), **options), next(UPTIMES))
    return daemon.request(f"ingest?host={host}&{query}", text)["events"][0]["fingerprint"]


def problem(daemon, fingerprint, *members):
    found = daemon.request(f"problems/{fingerprint}")
    return tuple(found[member] for member in members) if members else found


def history(daemon, fingerprint):
    return [(entry["action"], entry["value"], entry["detail"]) for entry in problem(daemon, fingerprint)["history"]]


def regroup(daemon, action, head, *others, status=200):
    return daemon.request(f"problems/{head}/{action}", json.dumps({"fingerprints": others}), status)


def judge(daemon, fingerprint, issue, verdict, status=200):
    return daemon.request(f"problems/{fingerprint}/matches/{issue}", json.dumps({"verdict": verdict}), status, "PUT")


def test_triage_is_kept_with_its_history_and_repeating_it_changes_nothing(checked):
    daemon = checked()
    name = crash(daemon, "n1")
    first = daemon.patch(name, state="acknowledged", ticket="OPS-1", by="ops")
    assert daemon.patch(name, state="acknowledged", ticket="OPS-1")["change"] == first["change"]
    daemon.patch(name, ticket=None, note="bad cable?", comment="swapped it")
    daemon.restart(signal.SIGKILL)
    assert history(daemon, name) == [("state", "acknowledged", None), ("ticket", "OPS-1", None), ("ticket", None, None),
                                     ("note", "bad cable?", None), ("comment", "swapped it", None)]
    assert [entry["by"] for entry in problem(daemon, name)["history"]][1:3] == ["ops", None]


def test_a_wrong_change_is_named_and_changes_nothing(checked):
    daemon = checked()
    name = crash(daemon, "n1")
    for change in ({"state": None}, {"muted_until": "+2h"}, {"state": "muted", "muted_until": "2020-01-01"},
                   {"state": "muted", "muted_until": "2h"}, {"resolved_in": "6.2"}, {"by": 1}, {"colour": "red"},
                   *({"state": "resolved", "resolved_in": wrong} for wrong in (
                       "soon", 6, {"product": "lustre"},
                       {"product": 1, "version": "2.1"}, {"version": "2.1", "x": 1}))):
        assert list(change)[-1] in daemon.patch(name, 400, note="lost", **change)["detail"]
    daemon.patch("0123456789abcdef", 404, state="muted")
    assert history(daemon, name) == []


def test_a_mute_lapses_by_itself_also_across_a_restart(checked):
    daemon = checked()
    short, long = crash(daemon, "n1"), crash(daemon, "n1", "other")
    assert daemon.patch(long, state="muted", muted_until="+7d")["muted_until"]
    for interruption in (lambda: None, daemon.restart):
        daemon.patch(short, state="muted", muted_until="+1s")
        interruption()
        until(lambda: problem(daemon, short, "state", "muted_until") == ("new", None))
        assert history(daemon, short)[-1][0] == "mute_lapsed"
    crash(daemon, "n2", "other")
    assert problem(daemon, long, "state") == ("muted",)
    daemon.patch(short, state="muted", muted_until="+3s")
    change = regroup(daemon, "merge", long, short)["change"]
    until(lambda: problem(daemon, long)["change"] > change)
    assert regroup(daemon, "unmerge", long, short)["state"] == "muted"
    assert problem(daemon, short, "state") == ("new",)


def test_a_resolved_problem_that_returns_is_a_regression_once(checked):
    daemon = checked()
    name = crash(daemon, "n0")
    daemon.patch(name, state="resolved", ticket="OPS-1")
    now = time.strftime("1 %Y-%m-%dT%H:%M:%SZ", time.gmtime())
    daemon.send("syslog-tcp", [f"<4>{now} n{host} kernel - - - {line}\n".encode()
                               for host in range(1, 6) for line in stamped(oops("broken", "caller")).splitlines()])
    daemon.wait_for_crashes(6)
    assert problem(daemon, name, "state", "regression", "resolved_at", "ticket") == ("new", True, None, "OPS-1")
    (entry,) = (entry for entry in problem(daemon, name)["history"] if entry["action"] == "regression")
    assert daemon.request(f"events/{entry['event']}")["host"] == entry["value"]
    assert [daemon.request(f"problems?regression={flag}")["total"] for flag in ("true", "false")] == [1, 0]
    assert daemon.patch(name, state="acknowledged")["regression"]
    assert not daemon.patch(name, state="resolved")["regression"]


@pytest.mark.parametrize("resolution, old, returning, detail", [
    ("5.14.0-427.el9", {"kernel": "5.14.0-362.8.1.el9_3.x86_64"}, {"kernel": "5.14.0-427.el9.x86_64"},
     "kernel 5.14.0-427.el9.x86_64"),
    ({"product": "lustre", "version": "2.15.10"}, {"query": "lustre=2.15.9"}, {"query": "lustre=2.16.0"},
     "lustre 2.16.0"),
    ({"product": "lustre", "version": "2.15.5"}, {"query": "lustre=2.12.9"}, {}, None)])
def test_only_a_host_that_is_known_to_run_an_older_version_does_not_reopen(checked, resolution, old, returning, detail):
    daemon = checked()
    name = crash(daemon, "n1")
    daemon.patch(name, state="resolved", resolved_in=resolution)
    crash(daemon, "n2", **old)
    assert problem(daemon, name, "state", "count") == ("resolved", 2)
    crash(daemon, "n3", **returning)
    assert history(daemon, name)[-1] == ("regression", "n3", detail)


def test_old_events_do_not_reopen(checked, tmp_path):
    daemon = checked("--issues", tmp_path)
    text = stamped(oops("broken", "caller"), 7)
    daemon.ingest(text.partition("Call Trace")[0], "cut")
    name = daemon.ingest(text, "n1")[0]["fingerprint"]
    daemon.patch(name, state="resolved")
    crash(daemon, "n2", query="backfill=true")
    daemon.request("ingest", dated(text, "n3", time.time() - 60))
    daemon.ingest(text, "n1")
    daemon.ingest(text, "cut")
    (tmp_path / "site.yaml").write_text(daemon.request(f"problems/{name}/draft")["yaml"])
    daemon.reload()
    until(lambda: problem(daemon, name)["issue"])
    assert problem(daemon, name, "state", "count") == ("resolved", 4)


def test_the_first_read_of_a_journal_or_of_dumps_does_not_reopen_but_a_later_dump_does(checked, tmp_path):
    daemon = checked()
    name = crash(daemon, "n1")
    daemon.patch(name, state="resolved")
    daemon.stop()
    text, written = stamped(oops("broken", "caller")), int(time.time())
    write_journal(tmp_path / "journal" / "a.journal", text, "n2", start=written)
    write_dump(tmp_path / "crash", time.strftime("192.0.2.3-%F-%T/vmcore-dmesg.txt", time.localtime(written)), text)
    until(lambda: time.time() > written + 1)
    daemon = checked(f"--journal={tmp_path / 'journal'}", "--watch", tmp_path / "crash")
    daemon.wait_for_crashes(3)
    assert problem(daemon, name, "state") == ("resolved",)
    later = time.strftime("192.0.2.4-%F-%T/vmcore-dmesg.txt")
    write_dump(tmp_path / "crash", later, text)
    daemon.wait_for_crashes(4)
    assert problem(daemon, name, "regression") == (True,)
    assert problem(daemon, name)["dumps"][0] == {"event": 4, "host": "192.0.2.4",
                                                 "path": str(tmp_path / "crash" / later)}


def test_merging_and_unmerging_keep_counts_hosts_and_names_right(checked):
    daemon = checked()
    a, _, b, _, c = (crash(daemon, host, function, "caller") for host, function in
                     (("n1", "a"), ("n2", "a"), ("n2", "b"), ("n3", "b"), ("n9", "c")))
    daemon.patch(b, state="acknowledged", ticket="OPS-2")
    figures = ("fingerprint", "count", "host_count", "hostlist", "aliases", "state")
    merged = regroup(daemon, "merge", a, b)
    assert ([member["fingerprint"] for member in merged["merged"]], merged["ticket"]) == ([b], "OPS-2")
    crash(daemon, "n4", "b", "caller")
    assert problem(daemon, b, *figures) == (a, 5, 4, "n[1-4]", [b], "new")
    assert sum(problem(daemon, a)["timeline"]["counts"]) == 5
    assert [event["problem"] for event in daemon.items(f"events?problem={b}")] == [a] * 5
    assert [(p["fingerprint"], p["on_host"]["count"]) for p in daemon.request("hosts/n2")["problems"]] == [(a, 2)]
    assert daemon.request("match", oops("b", "caller"))["events"][0]["problem"] == a

    regroup(daemon, "merge", c, b)
    assert [(p["fingerprint"], p["count"], p["host_count"]) for p in daemon.items("problems")] == [(c, 6, 5)]
    daemon.restart()
    regroup(daemon, "unmerge", c, a)
    assert problem(daemon, b, "fingerprint", "count") == (a, 5)
    regroup(daemon, "unmerge", a, b)
    assert [problem(daemon, name, *figures) for name in (a, b, c)] == [
        (a, 2, 2, "n[1-2]", [], "new"), (b, 3, 3, "n[2-4]", [], "acknowledged"), (c, 1, 1, "n9", [], "new")]
    assert [entry[0] for entry in history(daemon, a)] == ["merge", "merged_into", "unmerged_from", "unmerge"]

    for action, others in (("merge", (b, a)), ("merge", (b, "nothing")), ("unmerge", (b,)),
                           ("merge", ()), ("merge", (1,))):
        assert regroup(daemon, action, a, *others, status=400)["detail"].startswith("fingerprints")
    assert daemon.request("problems")["total"] == 3


def test_a_merge_keeps_the_heads_own_issue_where_that_is_as_sure(checked):
    daemon = checked()
    events = [crashes(daemon.ingest(example(name), "n1"))[-1] for name in ("mlx5-lag-oops", "svcrdma-oops")]
    for head, member in (events, events[::-1]):
        merged = regroup(daemon, "merge", head["fingerprint"], member["fingerprint"])
        assert merged["issue"] == head["matches"][0]["id"]
        regroup(daemon, "unmerge", head["fingerprint"], member["fingerprint"])


def test_a_cut_copy_is_answered_with_the_problem_of_its_event(checked):
    daemon = checked()
    text = stamped(oops("broken", "caller"))
    (whole,), (cut,) = (daemon.ingest(part, "n1") for part in (text, text.partition("RIP")[0]))
    assert (cut["id"], cut["problem"]) == (whole["id"], whole["fingerprint"])


def test_a_list_of_kinds_and_a_version_that_is_a_number_are_refused(checked):
    daemon = checked()
    assert daemon.request("problems?kind=oops,lbug", status=400)["detail"].startswith("kind")
    body = json.dumps({"text": KNOWN, "versions": {"lustre": 2.15}})
    assert daemon.request("match", body, 400)["detail"].startswith("lustre")


def test_an_event_of_a_merged_problem_reopens_the_whole(checked):
    daemon = checked()
    a, b = crash(daemon, "n1", "a"), crash(daemon, "n1", "b")
    regroup(daemon, "merge", a, b)
    daemon.patch(b, state="resolved")
    crash(daemon, "n2", "b")
    assert problem(daemon, a, "state", "regression") == ("new", True)


@pytest.mark.parametrize("partial_is_head", [True, False])
@pytest.mark.parametrize("fuller", ["new", "merged"])
def test_a_merge_and_its_triage_outlast_a_fuller_report(checked, partial_is_head, fuller):
    daemon = checked()
    other = crash(daemon, "n1", "other", "caller")
    whole = stamped(oops("broken", "caller") if fuller == "new" else oops("other", "caller"))
    start = whole.partition("Call Trace" if fuller == "new" else "RIP")[0]
    partial = daemon.ingest(start, "n2")[0]["fingerprint"]
    head, member = (partial, other) if partial_is_head else (other, partial)
    regroup(daemon, "merge", head, member)
    daemon.patch(head, state="resolved", ticket="OPS-3")
    name = daemon.ingest(whole, "n2")[0]["fingerprint"]
    (only,) = daemon.items("problems")
    assert (only["count"], only["hostlist"], only["state"], only["ticket"]) == (2, "n[1-2]", "resolved", "OPS-3")
    assert {only["fingerprint"], *only["aliases"]} == {other, partial, name}
    assert history(daemon, name)[-1] == ("ticket", "OPS-3", None)


def test_a_verdict_lasts_and_holds_everywhere(checked, tmp_path):
    daemon = checked("--issues", tmp_path)
    (event,) = daemon.ingest(KNOWN, "n1")
    name, issue = event["fingerprint"], event["matches"][0]["id"]
    assert daemon.request(f"problems?issue={issue}")["total"] == 1
    judge(daemon, name, issue, "rejected")
    (tmp_path / "site.yaml").write_text(
        "{id: site-1, title: Ours, workaround: Reseat it, signatures: [{frames: [zz]}]}")
    daemon.reload()
    daemon.restart()
    daemon.send("syslog-tcp", syslog(KNOWN, "n2"))
    for item in (*daemon.wait_for_crashes(2), problem(daemon, name), problem(daemon, name)["example"],
                 *crashes(daemon.request("match", KNOWN)["events"]), *crashes(daemon.ingest(KNOWN, "n3"))):
        assert issue not in [match["id"] for match in item["matches"]]
        assert [(match["id"], match["verdict"]) for match in item["rejected_matches"]] == [(issue, "rejected")]
    assert daemon.request(f"problems?issue={issue}")["total"] == daemon.request(f"issues/{issue}")["problem_count"] == 0
    assert issue not in daemon.fetch("match?format=markdown", KNOWN)[2].decode()

    assert judge(daemon, name, "site-1", "confirmed")["issue"] == "site-1"
    best = daemon.request("match", KNOWN)["events"][0]["matches"][0]
    assert (best["id"], best["confidence"], best["workaround"]) == ("site-1", "confirmed", "Reseat it")
    assert daemon.request("events?issue=site-1")["total"] == 3
    judge(daemon, name, "site-1", None)
    assert judge(daemon, name, issue, None)["issue"] == issue
    judge(daemon, name, "no-such-issue", "confirmed", 404)
    judge(daemon, name, issue, "maybe", 400)
