#!/usr/bin/env python3
"""Answers a Jira webhook: where a ticket or a comment holds a kernel trace, adds rdmalogd's answer as a comment.

$WEBHOOK_SECRET is the webhook's secret. $JIRA_TOKEN is a personal access token or, with $JIRA_USER, an API token.
$RDMALOG_TOKEN is the daemon's read token, if it needs one. docs/ticketing.md has the rest.
"""

import argparse
import base64
import hmac
import http.client
import json
import os
import re
import socketserver
import sys
import threading
import urllib.parse
import urllib.request
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any, Dict, Optional, Set, Tuple

# Begins each answer, before its fingerprints. So the tickets themselves record what has been answered.
MARK = "Answer from rdmalog for"
BODY_MAX_BYTES = 8 << 20
FINGERPRINTS_MAX = 100
TIMEOUT_SECONDS = 20


class NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would take the token along, and a login page would pass for success."""

    def redirect_request(self, *arguments: Any, **options: Any) -> None:
        return None


class Service:
    def __init__(self, url: str, authorization: Optional[str]) -> None:
        self.url = url.rstrip("/")
        self.headers = {"Content-Type": "application/json"}
        if authorization:
            self.headers["Authorization"] = authorization

    def call(self, path: str, body: Optional[Dict[str, Any]] = None) -> str:
        request = urllib.request.Request(self.url + path, json.dumps(body).encode() if body else None, self.headers)
        try:
            with urllib.request.build_opener(NoRedirects).open(request, timeout=TIMEOUT_SECONDS) as reply:
                return str(reply.read().decode())
        except (OSError, http.client.HTTPException) as error:
            raise OSError(f"{self.url}{path}: {error}") from error


def member(value: Any, *names: str) -> Any:
    for name in names:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def new_text(delivery: Any) -> str:
    """What someone has just written. Our own comments come back as deliveries too, and must not be answered."""
    event, comment = member(delivery, "webhookEvent"), member(delivery, "comment", "body")
    changes = member(delivery, "changelog", "items")
    is_edited = isinstance(changes, list) and any(member(change, "field") == "description" for change in changes)
    parts = []
    if event == "jira:issue_created" or (event == "jira:issue_updated" and is_edited):
        parts.append(member(delivery, "issue", "fields", "description"))
    if event in ("comment_created", "comment_updated", "jira:issue_updated") and not str(comment).startswith(MARK):
        parts.append(comment)
    return "\n\n".join(part for part in parts if isinstance(part, str))


class Responder:
    def __init__(self, rdmalog: Service, jira: Service) -> None:
        self.rdmalog, self.jira = rdmalog, jira
        self.lock = threading.Lock()

    def answered(self, comments_path: str) -> Set[str]:
        fingerprints: Set[str] = set()
        start = 0
        while True:
            page = json.loads(self.jira.call(f"{comments_path}?startAt={start}"))
            for comment in page["comments"]:
                if comment["body"].startswith(MARK):
                    fingerprints.update(re.findall("[0-9a-f]{16}", comment["body"].splitlines()[0]))
            start += len(page["comments"])
            if not page["comments"] or start >= page["total"]:
                return fingerprints

    def respond(self, key: str, text: str, visibility: Any) -> str:
        events = json.loads(self.rdmalog.call("/api/v1/match", {"text": text}))["events"]
        found = sorted({event["fingerprint"] for event in events})[:FINGERPRINTS_MAX]
        if not found:
            return "no trace"
        path = f"/rest/api/2/issue/{key}/comment"
        # Jira may send one change as two events at once.
        with self.lock:
            if self.answered(path).issuperset(found):
                return "answered before"
            answer = self.rdmalog.call("/api/v1/match?format=jira", {"text": text})
            comment = {"body": f"{MARK} {' '.join(found)}\n\n{answer}"}
            self.jira.call(path, {**comment, "visibility": visibility} if visibility else comment)
        return "answered"


class Server(socketserver.ThreadingMixIn, HTTPServer):
    daemon_threads = True
    secret: bytes
    responder: Responder


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = TIMEOUT_SECONDS

    def is_authentic(self, body: bytes) -> bool:
        """By the signature or, for a Jira that cannot sign, by ?secret= in the address."""
        signature = "sha256=" + hmac.new(self.server.secret, body, "sha256").hexdigest()
        given = urllib.parse.parse_qs(self.path.partition("?")[2]).get("secret", [""])[0]
        return (hmac.compare_digest(self.headers.get("X-Hub-Signature", "").encode(), signature.encode())
                or hmac.compare_digest(given.encode(), self.server.secret))

    def decide(self) -> Tuple[int, str]:
        length = self.headers.get("Content-Length", "")
        if not re.fullmatch("[0-9]{1,12}", length):
            return 411, "Content-Length is needed"
        if int(length) > BODY_MAX_BYTES:
            return 413, "the body is too large"
        body = self.rfile.read(int(length))
        if not self.is_authentic(body):
            return 401, "the secret is wrong or missing"
        try:
            delivery = json.loads(body)
        except ValueError:
            return 400, "the body is not JSON"
        key, text = member(delivery, "issue", "key"), new_text(delivery)
        if not text:
            return 200, "nothing to answer"
        if not isinstance(key, str) or not re.fullmatch("[A-Za-z][A-Za-z0-9_]*-[0-9]+", key):
            return 400, "issue.key is not a ticket's key"
        try:
            return 200, f"{key}: {self.server.responder.respond(key, text, member(delivery, 'comment', 'visibility'))}"
        except (OSError, ValueError, KeyError, TypeError) as error:
            return 502, f"{key}: {error!r}"

    def do_POST(self) -> None:
        status, outcome = self.decide()
        print(status, outcome, file=sys.stderr, flush=True)
        self.send_response(status)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.end_headers()
        self.wfile.write(f"{outcome}\n".encode())

    def log_message(self, format: str, *arguments: Any) -> None:
        """The usual line has the address, and so may have the secret."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jira", required=True, metavar="URL")
    parser.add_argument("--server", default=os.environ.get("RDMALOG_SERVER", "http://127.0.0.1:7514"), metavar="URL")
    parser.add_argument("--address", default="127.0.0.1", help="to listen on (%(default)s)")
    parser.add_argument("--port", type=int, default=7515, help="to listen on (%(default)s)")
    options = parser.parse_args()
    secret, user, token, read_token = (os.environ.get(name, "")
                                       for name in ("WEBHOOK_SECRET", "JIRA_USER", "JIRA_TOKEN", "RDMALOG_TOKEN"))
    if len(secret) < 16 or not token:
        parser.error("set $WEBHOOK_SECRET, of at least 16 characters, and $JIRA_TOKEN")
    login = "Basic " + base64.b64encode(f"{user}:{token}".encode()).decode() if user else f"Bearer {token}"

    server = Server((options.address, options.port), Handler)
    server.secret = secret.encode()
    server.responder = Responder(Service(options.server, read_token and f"Bearer {read_token}"),
                                 Service(options.jira, login))
    print(f"listening on {options.address}:{server.server_port}", file=sys.stderr, flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
