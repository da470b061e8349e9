"""The index of texts gives what reading them all would."""

import contextlib
import random
import sqlite3
import urllib.parse

from support import CAPTURES, ROOT, dated, oops, stamped, until

PLAIN = """SELECT e.id FROM events AS e JOIN problems AS p ON p.id = e.problem LEFT JOIN texts AS t ON t.id = e.text
           WHERE instr(lower(title), lower(?1)) OR instr(lower(body), lower(?1)) ORDER BY e.id DESC"""


def read(daemon, query, *values):
    with contextlib.closing(sqlite3.connect(f"file:{daemon.database}?mode=ro", uri=True)) as database:
        return [row[0] for row in database.execute(query, values)]


def check(daemon, *strings):
    for wanted in strings:
        page = daemon.request(f"events?limit=20&brief=true&q={urllib.parse.quote(wanted)}")
        plain = read(daemon, PLAIN, wanted)
        assert (page["total"], [event["id"] for event in page["items"]]) == (len(plain), plain[:20]), wanted


def test_any_part_of_any_text_is_found_and_nothing_else(start):
    daemon = start()
    for number, path in enumerate(sorted([*(ROOT / "examples").glob("*.log"), *(CAPTURES / "dmesg").glob("*.log")])):
        daemon.ingest(path.read_bytes(), f"n{number}")
    for number in range(30):
        daemon.ingest(stamped(oops("broken", "caller"), 100 * number), "storm")
    rng, bodies = random.Random(1), read(daemon, "SELECT body FROM texts")
    for _ in range(200):
        body = rng.choice(bodies)
        part = body[(at := rng.randrange(len(body))):at + rng.choice((1, 2, 4, 7, 12, 20, 40, 120))]
        check(daemon, part.swapcase(), part.replace(rng.choice(part), rng.choice("0af x"), 1))
    check(daemon, "bad page", "ead", "0x", "\\n", "\nRIP", "PID: \x01 Comm", "é", "NULL pointer dereference in broken")
    for query, count in (("q=broken&host=storm", 30), ("q=broken&host=n1", 0), ("q=broken&kind=lbug", 0),
                         ("q=broken&since=-1h&sort=seen", 30), ("q=broken&after=0&kind=oops", 30)):
        page = daemon.request(f"events?{query}")
        assert page["total"] == len(page["items"]) == count, query


def test_the_search_follows_texts_that_grow_move_and_go(start):
    daemon = start("--max-db-mib=1")
    text = stamped(oops("broken", "caller"))
    strings = ("caller", "broken", "NULL", "Oops: 0000", "Fatal exception", "i")
    for host, part in (("n1", text.partition("RIP")[0]), ("n2", text.partition("RIP")[0]), ("n1", text),
                       ("n1", stamped(oops("broken", "caller") + "Kernel panic - not syncing: Fatal exception\n"))):
        daemon.ingest(part, host)
        check(daemon, *strings)
    assert daemon.request("problems?q=fatal+exception")["total"] == 1
    daemon.ingest("".join(stamped(oops("broken", "caller"), 1000 + number) for number in range(2000)), "n3")
    daemon.restart()
    until(lambda: read(daemon, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0] <= 1 << 20)
    assert daemon.request("events?limit=1")["total"] < 2000
    check(daemon, *strings)


def test_hosts_affected_since_a_time_are_told_to_the_second(start):
    daemon, minute = start(), 1772338320
    for host, seconds in (("a", 200), ("a", 5), ("b", 10), ("b", 30), ("c", 20), ("d", -1)):
        daemon.request("ingest", dated(stamped(oops("broken", "caller"), 1000 + seconds), host, minute + seconds))
    for seconds, hosts in ((-1, "abcd"), (0, "abc"), (20, "abc"), (21, "ab"), (31, "a"), (200, "a"), (201, "")):
        for others in ("", "&kind=oops"):
            found = daemon.items(f"hosts?affected_since=@{minute + seconds}{others}")
            assert "".join(host["name"] for host in found) == hosts, seconds


def test_a_search_that_finds_thousands_of_texts_counts_them_all(start):
    daemon = start()
    for number in range(6):
        daemon.request("ingest", "".join(dated(stamped(oops(f"broken_{'abcdef'[number]}", "caller"), number + 1),
                                               f"n{host}", 1772338320) for host in range(1100)))
    assert read(daemon, "SELECT count(*) FROM texts")[0] > 5000
    check(daemon, "kthread", "broken_", "broken_c", "PID: 7")
