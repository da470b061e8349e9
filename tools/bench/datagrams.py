"""Sends datagrams at an even rate, each from its host's own address on loopback."""

from __future__ import annotations

import ctypes
import socket
import struct
import time
from collections.abc import Iterable

from .measure import report, require

PER_SECOND = 100_000
AT_ONCE = 10  # by sendmmsg(), since Python cannot make 100,000 calls a second
IP_PKTINFO = 8
FIRST_ADDRESS = 0x7f010001

CONTROL = struct.Struct("Niii4s4s0P")  # cmsghdr and in_pktinfo
VECTOR = struct.Struct("PN")  # iovec
HEADER = struct.Struct("PIPNPNi0PI0P")  # mmsghdr


class Datagrams:
    def __init__(self, messages: Iterable[tuple[int, str]]) -> None:
        items = [(host, text.encode()) for host, text in messages]
        self.count = len(items)
        self.data = ctypes.create_string_buffer(b"".join(data for _, data in items))
        self.controls, self.vectors, self.headers = (ctypes.create_string_buffer(part.size * self.count)
                                                     for part in (CONTROL, VECTOR, HEADER))
        address = ctypes.addressof(self.data)
        for index, (host, data) in enumerate(items):
            control, vector = index * CONTROL.size, index * VECTOR.size
            CONTROL.pack_into(self.controls, control, socket.CMSG_LEN(12), socket.IPPROTO_IP, IP_PKTINFO, 0,
                              (FIRST_ADDRESS + host).to_bytes(4, "big"), b"")
            VECTOR.pack_into(self.vectors, vector, address, len(data))
            HEADER.pack_into(self.headers, index * HEADER.size, 0, 0, ctypes.addressof(self.vectors) + vector, 1,
                             ctypes.addressof(self.controls) + control, CONTROL.size, 0, 0)
            address += len(data)

    def send(self, port: int) -> None:
        sendmmsg = ctypes.CDLL(None).sendmmsg
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            sender.connect(("127.0.0.1", port))
            start = time.perf_counter()
            for first in range(0, self.count, AT_ONCE):
                while time.perf_counter() < start + first / PER_SECOND:
                    pass
                count = min(AT_ONCE, self.count - first)
                sent = sendmmsg(sender.fileno(), ctypes.byref(self.headers, first * HEADER.size), count, 0)
                require(sent == count, "datagrams could not be sent")
        rate = self.count / (time.perf_counter() - start)
        if rate < 0.97 * PER_SECOND:
            report("  (the sender fell behind)", f"{rate:,.0f} datagrams a second")
