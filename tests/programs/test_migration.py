"""A database of an earlier release opens whole."""

import json
import sqlite3

from contract import checked_fixture  # noqa: F401
from support import ROOT, dated, oops, stamped

FIXTURES = ROOT / "tests" / "fixtures"
BEFORE = json.loads((FIXTURES / "schema-1.json").read_text())


def restore(folder):
    database = sqlite3.connect(folder / "rdmalog.db")
    database.executescript((FIXTURES / "schema-1.sql").read_text())
    return database


def upgraded(checked, folder):
    restore(folder).close()
    return checked("--retain-days=36500")


def test_every_value_of_schema_1_stays_in_its_place(checked, tmp_path):
    (tmp_path / "old").mkdir()
    old = restore(tmp_path / "old")
    upgraded(checked, tmp_path).stop()
    new = sqlite3.connect(tmp_path / "rdmalog.db")
    assert new.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    # Reassessment with today's rules and issues may rewrite these.
    derived = {"matches", "merit", "example_merit"}
    for (table,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'positions'"):
        columns = ", ".join(row[1] for row in old.execute(f"PRAGMA table_info({table})") if row[1] not in derived)
        query = f"SELECT {columns} FROM {table}"
        assert set(old.execute(query)) <= set(new.execute(query)), table


def test_the_api_gives_what_it_gave(checked, tmp_path):
    daemon = upgraded(checked, tmp_path)
    for resource in ("problems", "events", "hosts"):
        page = daemon.request(resource)
        assert page["total"] == len(page["items"]) == len(BEFORE[resource])
        for old, new in zip(BEFORE[resource], page["items"]):
            for name, value in old.items():
                if name == "matches":
                    assert [match["id"] for match in new[name][:len(value)]] == [match["id"] for match in value]
                elif name != "severity":
                    assert new[name] == value, (resource, name)
    for fingerprint, aliases in BEFORE["aliases"].items():
        for name in (fingerprint, *aliases):
            assert daemon.request(f"problems/{name}")["fingerprint"] == fingerprint
    for host, boots in BEFORE["boots"].items():
        assert daemon.request(f"hosts/{host}")["boots"] == boots


def test_what_schema_2_adds_is_filled_in_from_the_old_events(checked, tmp_path):
    daemon = upgraded(checked, tmp_path)
    (resolved,) = daemon.items("problems?state=resolved")
    name = resolved["fingerprint"]
    assert (resolved["hostlist"], resolved["resolved_at"]) == ("n[1-3]", None)
    assert daemon.request(f"problems/{name}/timeline?step=3600")["counts"] == [1, 1, 1, 1]
    assert [daemon.request(f"events?{query}")["total"]
            for query in ("host=n1", "until=2026-03-02T00:00:00Z", "known=true")] == [2, 4, 3]
    assert [(peer["nid"], peer["hostlist"]) for peer in daemon.items("peers?host=n2")] == [("192.0.2.7@o2ib", "n2")]
    host = daemon.items(f"hosts?problem={name}")[0]
    assert (host["hardware"], host["out_of_tree_modules"]) == ("Example R640", ["lnet"])
    assert (host["in_problem"]["count"], host["in_problem"]["versions"]) == (2, {"kernel": "6.1.0"})

    daemon.request("ingest", dated(stamped(oops("first_fn", "caller")), "n1", "2026-03-01T04:12:09Z"))
    assert daemon.request(f"problems/{name}")["count"] == 4
    daemon.ingest(oops("first_fn", "caller"), "n9")
    assert daemon.request(f"problems/{name}")["regression"]
