"""Boots that a stored log tells of."""

from support import dated, until


def test_each_boot_in_one_log_is_recorded_by_an_idle_daemon(start):
    daemon = start()
    days = ["2026-03-01", "2026-03-04", "2026-03-09"]
    banner = "[    0.000000] Linux version 6.1.0 (builder@example.org) #1 SMP"
    daemon.ingest("".join(dated(banner, "oss1", f"{day}T04:00:00Z") for day in days), "oss1")
    until(lambda: len(daemon.request("hosts/oss1")["boots"]) == len(days))
    assert sorted(boot["started"][:10] for boot in daemon.request("hosts/oss1")["boots"]) == days
