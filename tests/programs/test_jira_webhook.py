"""examples/jira-webhook.py between the real daemon and a mock Jira."""

import hmac
import json
import subprocess
import sys
import urllib.error
import urllib.request

import pytest
from mock_server import serving
from support import PATIENCE, ROOT, example, oops

SCRIPT = [sys.executable, ROOT / "examples/jira-webhook.py"]
SECRET, READ_TOKEN, ADMIN_TOKEN = "a-secret-of-the-webhook", "a-token-for-reading", "a-token-for-the-admin"
CRASH = example("mlx5-lag-oops")
TICKET = f"Hello, oss1 went down last night:\n{{noformat}}\n{CRASH}{{noformat}}\nPlease advise."


class Jira:
    def __init__(self):
        self.comments, self.is_down, self.hook = [], False, None

    def answer(self, request, body):
        path, _, start = request.path.partition("?startAt=")
        if self.is_down or (path, request.headers["Authorization"]) != ("/rest/api/2/issue/OPS-7/comment", "Bearer j"):
            return 503, {}
        if body:
            self.comments.append(json.loads(body))
            return 201, {}
        return 200, {"comments": self.comments[int(start):][:2], "total": len(self.comments)}

    def deliver(self, event, secret=SECRET, query="", key="OPS-7", description=None, raw=None, **members):
        body = raw or json.dumps({"webhookEvent": event, "issue": {"key": key, "fields": {"description": description}},
                                  **members}).encode()
        headers = secret and {"X-Hub-Signature": "sha256=" + hmac.new(secret.encode(), body, "sha256").hexdigest()}
        try:
            reply = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                urllib.request.Request(self.hook + query, body, headers or {}), timeout=PATIENCE)
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            return reply.status, reply.read().decode().strip()


@pytest.fixture
def jira(start, tmp_path):
    (tmp_path / "rdmalogd.yaml").write_text(f"read-token: {READ_TOKEN}\nadmin-token: {ADMIN_TOKEN}\n")
    jira = Jira()
    jira.daemon = start("--config", tmp_path / "rdmalogd.yaml")
    jira.daemon.headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    with serving(jira.answer) as url, subprocess.Popen(
            [*SCRIPT, "--jira", url, "--server", jira.daemon.url, "--port", "0"], stderr=subprocess.PIPE, text=True,
            env={"WEBHOOK_SECRET": SECRET, "JIRA_TOKEN": "j", "RDMALOG_TOKEN": READ_TOKEN}) as script:
        jira.hook = f"http://{script.stderr.readline().split()[-1]}/"
        yield jira
        script.terminate()
        assert SECRET not in script.stderr.read()


def test_a_ticket_gets_the_workaround_and_the_fleets_ticket(jira):
    (event,) = jira.daemon.ingest(CRASH, "oss2")
    jira.daemon.patch(event["fingerprint"], ticket="https://jira.example.org/browse/OPS-1")
    assert jira.deliver("jira:issue_created", description=TICKET) == (200, "OPS-7: answered")
    (comment,) = jira.comments
    for part in ("mlx5-lag-port-select", "Take the bond down", "oss2", "browse/OPS-1", event["fingerprint"]):
        assert part in comment["body"].replace("\\", "")


def test_it_answers_each_trace_once_and_never_itself(jira):
    jira.comments += [{"body": "Any news?"}] * 3
    jira.deliver("jira:issue_created", description=TICKET)
    for event in ("comment_created", "jira:issue_updated"):
        own = {"body": jira.comments[-1]["body"] + oops("quoted", "caller")}
        assert jira.deliver(event, description=TICKET, comment=own) == (200, "nothing to answer")
    assert jira.deliver("jira:issue_created", description=TICKET) == (200, "OPS-7: answered before")
    assert jira.deliver("comment_created", comment={"body": "Thanks!"}) == (200, "OPS-7: no trace")
    assert len(jira.comments) == 4

    staff = {"type": "role", "value": "Staff"}
    jira.deliver("comment_created", comment={"body": example("svcrdma-oops"), "visibility": staff})
    jira.deliver("jira:issue_updated", description=oops("edited", "caller"),
                 changelog={"items": [{"field": "description"}]})
    assert [comment.get("visibility") for comment in jira.comments[4:]] == [staff, None]


def test_only_who_has_the_secret_is_heard(jira):
    for secret, query in [("wrong", ""), (None, ""), (None, "?secret=wrong"), (None, "?secret=%C3%A9")]:
        assert jira.deliver("jira:issue_created", secret, query, description=TICKET)[0] == 401
    assert jira.deliver("jira:issue_created", key="../../myself", description=TICKET)[0] == 400
    assert jira.deliver(None, raw=b"{")[0] == 400 and jira.deliver(None, raw=b"[]")[0] == 200
    assert jira.comments == []
    assert jira.deliver("jira:issue_created", None, f"?secret={SECRET}", description=TICKET) == (200, "OPS-7: answered")


def test_a_failure_asks_for_another_delivery(jira):
    jira.is_down = True
    assert jira.deliver("jira:issue_created", description=TICKET)[0] == 502
    jira.is_down = False
    assert jira.deliver("jira:issue_created", description=TICKET) == (200, "OPS-7: answered")
    jira.daemon.stop()
    assert jira.deliver("comment_created", comment={"body": CRASH})[0] == 502


def test_it_does_not_start_without_a_secret():
    done = subprocess.run([*SCRIPT, "--jira", "http://127.0.0.1:1", "--port", "0"], env={"JIRA_TOKEN": "j"},
                          capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 2 and "WEBHOOK_SECRET" in done.stderr
