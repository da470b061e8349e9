"""rdmalogd's inputs, against an rsyslog that only writes the same lines to a file."""

from __future__ import annotations

import shutil
import socket
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from . import workload
from .datagrams import Datagrams
from .measure import Daemon, Server, Setup, daemon, free_port, report, require, until

TCP_LINES = 2_000_000
DATAGRAMS = 500_000
STORM_EVENTS = 50_000
ROUNDS = 3
RSYSLOG = """
global(workDirectory="{folder}" net.enableDNS="off")
main_queue(queue.type="Direct")
module(load="{module}")
input(type="{module}" address="127.0.0.1" port="{port}" {options})
action(type="omfile" file="{folder}/messages" flushOnTXEnd="off" ioBufferSize="256k")
"""


@contextmanager
def rsyslog(setup: Setup, kind: int) -> Iterator[tuple[Server, int]]:
    with TemporaryDirectory(dir=setup.folder) as name:
        folder, port, stream = Path(name), free_port(kind), kind == socket.SOCK_STREAM
        (folder / "conf").write_text(RSYSLOG.format(folder=folder, port=port, module="imptcp" if stream else "imudp",
                                                    options="" if stream else 'rcvbufSize="32m"'))
        program = shutil.which("rsyslogd") or "/usr/sbin/rsyslogd"
        server = Server([program, "-n", "-f", folder / "conf", "-iNONE"], folder)
        try:
            sockets = Path("/proc/net", "tcp" if stream else "udp")
            until(lambda: f"0100007F:{port:04X}" in sockets.read_text(), "rsyslogd did not start")
            yield server, port
        finally:
            server.stop()


def send_file(port: int, path: Path) -> None:
    with socket.create_connection(("127.0.0.1", port)) as sender, path.open("rb") as file:
        sender.sendfile(file)


def cpu_for(server: Server, send: Callable[[], None]) -> float:
    server.settle()
    before = server.cpu()
    send()
    # The daemon saves when it last heard its hosts two seconds later.
    server.settle(2.5 if isinstance(server, Daemon) else 0.3)
    return server.cpu() - before


def lines_per_cpu_second_of_rsyslog(setup: Setup, kind: int, send: Callable[[int], None]) -> float:
    with rsyslog(setup, kind) as (server, port):
        cpu = cpu_for(server, lambda: send(port))
        server.stop()
        return (server.folder / "messages").read_bytes().count(b"\n") / cpu


def against_rsyslog(setup: Setup, name: str, lines: int, send: Callable[[int], None], target: float) -> None:
    kind = socket.SOCK_STREAM if name == "syslog-tcp" else socket.SOCK_DGRAM
    ours, theirs, lost = [], [], 0
    for _ in range(ROUNDS):
        theirs.append(lines_per_cpu_second_of_rsyslog(setup, kind, send))
        with daemon(setup, name) as server:
            cpu = cpu_for(server, lambda: send(server.ports[name]))
            stats = server.get("stats")
            ours.append(stats["lines"] / cpu)
            lost += lines - stats["lines"]
            require(bool(lost) or stats["events"] == lines // 20_000, f"{name}: {stats['events']} events")
    our_rate, their_rate = statistics.median(ours), statistics.median(theirs)
    report(f"{name}, 10,000 hosts", f"{our_rate / their_rate:.1f} times rsyslog's lines per CPU-second "
           f"({our_rate:,.0f}, {their_rate:,.0f}), {lost} lost", f"{target}",
           our_rate >= target * their_rate and not lost)


def wire(setup: Setup, lines: int, hosts: int) -> Path:
    return setup.file(f"wire-{lines}-{hosts}", workload.as_syslog(workload.fleet(lines, hosts), wire=True))


def tcp(setup: Setup) -> None:
    path = wire(setup, TCP_LINES, 10_000)
    against_rsyslog(setup, "syslog-tcp", TCP_LINES, lambda port: send_file(port, path), 5)


def udp(setup: Setup) -> None:
    messages = list(workload.fleet(DATAGRAMS))
    lines = zip((host for host, _ in messages), workload.as_syslog(messages, wire=True))
    against_rsyslog(setup, "syslog-udp", DATAGRAMS, Datagrams(lines).send, 1.5)
    against_rsyslog(setup, "netconsole", DATAGRAMS, Datagrams(workload.as_netconsole(messages)).send, 1.5)


def storm(setup: Setup) -> None:
    for events in (STORM_EVENTS // 10, STORM_EVENTS):
        path = setup.file(f"storm-{events}", workload.as_syslog(workload.storm(events), wire=True))
        with daemon(setup, "syslog-tcp") as server:
            before, start = server.cpu(), time.perf_counter()
            send_file(server.ports["syslog-tcp"], path)
            until(lambda: server.get("stats")["events"] >= events, "the storm was not stored")
            rate = events / (time.perf_counter() - start)
            server.settle()
            require(server.get("events?limit=1")["total"] == events, "the storm has too many events")
            report(f"storm of {events:,} traces", f"{rate:,.0f} events a second, "
                   f"{(server.cpu() - before) / events * 1e6:.0f} µs of CPU each, in {server.peak_mib():.0f} MiB",
                   "10,000" if events == STORM_EVENTS else "", rate >= 10_000)


def memory(setup: Setup) -> None:
    """Each host logs enough to fill its context."""
    for hosts, target in ((10_000, 128), (100_000, 512)):
        with daemon(setup, "syslog-tcp") as server:
            cpu = cpu_for(server, lambda: send_file(server.ports["syslog-tcp"], wire(setup, hosts * 100, hosts)))
            require(server.get("hosts?limit=1")["total"] == hosts, "hosts are missing")
            before = server.cpu()
            time.sleep(5)
            report(f"memory, {hosts:,} hosts, 100 lines each", f"{server.peak_mib():.0f} MiB, {cpu:.1f} s of CPU, then "
                   f"{(server.cpu() - before) / 5:.2%} idle", f"{target} MiB", server.peak_mib() <= target)
