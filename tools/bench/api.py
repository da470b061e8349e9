"""The API's answers from a large database, during intake."""

from __future__ import annotations

import http.client
import itertools
import json
import random
import re
import shutil
import socket
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from . import workload
from .measure import Daemon, Setup, daemon, report, require

EVENTS = 1_000_000
HOSTS = 10_000
PROBLEMS = 1000
TEXTS_PER_PROBLEM = 1000  # as the daemon keeps them
DAYS = 30
INTAKE_PER_SECOND = 200
REQUESTS = 100  # of each route, with the most events


@dataclass
class Timing:
    """Of one request, in milliseconds. The CPU is the whole daemon's."""

    median: float
    p99: float
    cpu: float


def ask(server: Daemon, route: str, body: bytes | None = None) -> bytes:
    with closing(http.client.HTTPConnection("127.0.0.1", server.ports["http"])) as connection:
        connection.request("POST" if body else "GET", f"/api/v1/{route}", body)
        reply = connection.getresponse()
        require(reply.status == 200, f"{route}: status {reply.status}")
        return reply.read()


def seed(setup: Setup, path: Path) -> None:
    """One real event of each problem: the examples, and the captured traces in made-up functions."""
    examples, traces = sorted((workload.ROOT / "examples").glob("*.log")), workload.traces()
    with daemon(setup) as server:
        for example in examples:
            ask(server, "ingest?host=seed", example.read_bytes())
        ask(server, "ingest?host=seed", "".join(
            re.sub(r"(RIP: 0010:)\w+", rf"\1driver{number}_handle_request", f"[{number:5}.000000] {line}\n")
            for number in range(PROBLEMS - server.get("problems?limit=1")["total"])
            for line in workload.occurrence(traces[number % len(traces)], number)).encode())
        server.settle()
        server.stop()
        shutil.copy(server.folder / "rdmalog.db", path)


def fill(path: Path, seeds: Path, events: int) -> None:
    """In schema 1, so that the daemon's migration works out all that is derived. A few problems have most of the
    events, as after a storm."""
    rng, now = random.Random(1), int(time.time() * 1e6)
    schema = (workload.ROOT / "tests" / "fixtures" / "schema-1.sql").read_text()
    with closing(sqlite3.connect(path)) as database:
        database.executescript(schema)
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000")
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            database.execute(f"DELETE FROM {table}")
        database.execute("ATTACH ? AS seed", (str(seeds),))
        for table in ("problems", "fingerprints", "positions"):
            columns = ", ".join(row[1] for row in database.execute(f"PRAGMA main.table_info({table})"))
            database.execute(f"INSERT INTO {table} SELECT {columns} FROM seed.{table}")
        database.executemany("INSERT INTO hosts (id, name, first_heard, last_heard, versions) VALUES (?, ?, ?3, ?3, ?)",
                             ((host + 1, f"node{host:05}", now, '{"kernel":"6.12.0"}') for host in range(HOSTS)))
        bodies = dict(database.execute("SELECT p.id, body FROM seed.problems AS p JOIN seed.events AS e"
                                       " ON e.id = example JOIN seed.texts AS t ON t.id = text"))
        problems = rng.sample(list(bodies), len(bodies))
        weights = [rank ** -1.6 for rank in range(1, len(bodies) + 1)]
        drawn = problems + rng.choices(problems, weights, k=events - len(bodies))
        owners: dict[int, list[int]] = {problem: [] for problem in problems}
        texts: list[tuple[int, int]] = []
        rows = []
        for event, problem in enumerate(drawn, 1):
            if len(owners[problem]) < TEXTS_PER_PROBLEM:
                texts.append((event, problem))
                owners[problem].append(len(texts))
            rows.append((event, rng.randrange(HOSTS) + 1, problem, owners[problem][-1],
                         now - (events - event) * DAYS * 86400 * 10**6 // events))
        database.executemany("INSERT INTO texts VALUES (NULL, ?, ?, ?)", (
            (event, problem, bodies[problem].replace(" ffff", f" {rng.getrandbits(48):012x}"))
            for event, problem in texts))
        database.execute("CREATE TEMP TABLE drawn (id INTEGER PRIMARY KEY, host, problem, text, seen)")
        database.executemany("INSERT INTO drawn VALUES (?, ?, ?, ?, ?)", rows)
        database.executescript("""
            INSERT INTO events SELECT d.id, d.host, d.problem, d.text, header, place, pid, boot, d.seen, uptime, d.seen,
                d.seen, skipped, may_be_fatal, fullness, merit, summary, matches FROM drawn AS d
                CROSS JOIN (SELECT id AS p, example FROM problems) ON p = d.problem CROSS JOIN seed.events AS e
                ON e.id = example;
            INSERT INTO sightings SELECT id, 'syslog-tcp', id << 40, 1 FROM drawn;
            INSERT INTO problem_hosts SELECT problem, host, count(*), min(seen), max(seen) FROM drawn GROUP BY 1, 2;
            UPDATE problems SET (count, host_count, first_seen, last_seen) = (SELECT sum(count), count(*),
                min(first_seen), max(last_seen) FROM problem_hosts WHERE problem = id),
                example = (SELECT min(id) FROM events WHERE problem = problems.id);
            UPDATE problems SET text_count = min(count, 1000)""")


@contextmanager
def intake(server: Daemon) -> Iterator[None]:
    done = threading.Event()
    bursts = ["".join(lines).encode() for lines in (
        workload.as_syslog(((number % HOSTS, f"kernel: [{number + 10000}.000000] {line}")
                            for line in workload.occurrence(trace, number)), wire=True)
        for number, trace in zip(range(100), itertools.cycle(workload.traces())))]

    def send() -> None:
        with socket.create_connection(("127.0.0.1", server.ports["syslog-tcp"])) as sender:
            for number in itertools.count():
                sender.sendall(bursts[number % 100].replace(b"kernel: [", b"kernel: [%d" % (number // 100 + 1)))
                if done.wait(1 / INTAKE_PER_SECOND):
                    return

    thread = threading.Thread(target=send)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def routes(server: Daemon) -> dict[str, str]:
    """By names that are the same for every size. Each filter is tried with a common value and a rare one."""
    largest, smallest = (server.get(f"problems?sort=count&order={order}&limit=1")["items"][0]
                         for order in ("desc", "asc"))
    issue = server.get("issues?seen=true")["items"][0]
    text = server.get(f"events/{largest['example_event']}")["text"]
    values = {"LARGEST": largest["fingerprint"], "SMALLEST": smallest["fingerprint"], "ISSUE": issue["id"],
              "COMPONENT": issue["component"], "FUNCTION": smallest["function"],
              "ADDRESS": re.findall(r"\b[0-9a-f]{24}\b", text)[0][:16]}
    common = ("", "host=node00042", "kind=oops", "kind=lbug", "since=-1h", "since=-20d", "until=-29d", "until=-1h",
              "problem=LARGEST", "problem=SMALLEST", "state=new", "state=muted", "issue=ISSUE", "component=COMPONENT",
              "known=true", "known=false", "q=FUNCTION", "q=general+protection", "q=nowhere", "q=ADDRESS")
    own = {"problems": ("period=24h", "sort=count", "changed_after=0", "regression=true"),
           "events": ("sort=seen", "after=50000", "q=lustre", "q=call+trace"),
           "hosts": ("affected_since=-1h", "affected_since=-20d", "sort=last_heard", "fold=true", "q=node004")}
    names = [f"{resource}?{query}" for resource in own for query in common + own[resource]] + ["issues", "peers"]
    return {name: name.replace(key := name.rpartition("=")[2], values.get(key, key)) for name in names}


def time_route(server: Daemon, requests: int, route: str, body: bytes | None = None) -> Timing:
    times, before = [], server.cpu()
    for _ in range(requests):
        start = time.perf_counter()
        ask(server, route, body)
        times.append((time.perf_counter() - start) * 1e3)
    times.sort()
    return Timing(times[requests // 2], times[requests * 99 // 100 - 1], (server.cpu() - before) * 1e3 / requests)


def time_all(folder: Path, setup: Setup, events: int) -> dict[str, Timing]:
    start = time.perf_counter()
    server = Daemon(setup.build, folder, ["syslog-tcp"])
    try:
        ready, upgrading = time.perf_counter(), server.cpu()
        require(server.get("events?limit=1&q=%22text%22")["total"] == events, "the search misses events")
        report(f"api, {events:,} events", f"{(folder / 'rdmalog.db').stat().st_size >> 20:,} MiB, upgraded in "
               f"{ready - start:.1f} s ({upgrading:.1f} s of CPU), indexed in {time.perf_counter() - ready:.1f} s "
               f"({server.cpu() - upgrading:.1f} s), at most {server.peak_mib():.0f} MiB")
        trace = (workload.ROOT / "examples" / "mlx5-lag-oops.log").read_bytes()
        require(bool(json.loads(ask(server, "match", trace))["problems"]), "match finds no problem")
        named, requests = routes(server), REQUESTS * events // EVENTS
        with intake(server):
            times = {name: time_route(server, requests, route) for name, route in named.items()}
            times["match"] = time_route(server, requests, "match", trace)
        require(server.get("stats")["events"] > 0, "there was no intake")
        return times
    finally:
        server.stop()


def api(setup: Setup) -> None:
    results = []
    for events in (EVENTS // 10, EVENTS):
        with TemporaryDirectory(dir=setup.folder) as name:
            folder = Path(name)
            seed(setup, folder / "seed.db")
            fill(folder / "rdmalog.db", folder / "seed.db", events)
            results.append(time_all(folder, setup, events))
    small, large = results
    for name, timing in large.items():
        target = 5 if name == "match" else 50
        report(f"  {name}", f"{timing.cpu:.1f} ms of CPU, median {timing.median:.1f} ms, p99 {timing.p99:.1f} ms",
               f"{target} ms", timing.p99 <= target)
    growth, name = max((large[name].cpu / small[name].cpu, name) for name in large)
    report("api, ten times the events", f"at most {growth:.1f} times the CPU ({name})", "10", growth <= 10)
