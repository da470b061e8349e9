"""Holds a daemon's replies to the OpenAPI document that it serves."""

import json
import re

import jsonschema
import pytest

from support import Daemon

METHODS = ("get", "post", "put", "patch", "delete")


def resolved(node, document):
    """With every reference replaced by what it names."""
    if isinstance(node, list):
        return [resolved(item, document) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, section, group, name = node["$ref"].split("/")
        return resolved(document[section][group][name], document)
    return {key: resolved(value, document) for key, value in node.items()}


def operations(document):
    return {(method.upper(), path): {**item[method],
                                     "parameters": item.get("parameters", []) + item[method].get("parameters", [])}
            for path, item in resolved(document["paths"], document).items() for method in METHODS if method in item}


def undescribed(value, schema, path=""):
    """Members that the document lacks. Clients must allow for such, but this release should have none."""
    parts = [schema]
    for part in parts:
        parts += part.get("allOf", []) + part.get("anyOf", [])
    if isinstance(value, list):
        for part in parts:
            for item in value if "items" in part else []:
                yield from undescribed(item, part["items"], f"{path}[]")
    elif isinstance(value, dict) and any("properties" in part for part in parts):
        for name, member in value.items():
            described = [part["properties"][name] for part in parts if name in part.get("properties", {})]
            if described:
                yield from undescribed(member, {"allOf": described}, f"{path}.{name}")
            elif not any(part.get("additionalProperties") for part in parts):
                yield f"{path}.{name}"


class CheckedDaemon(Daemon):
    """Checks every reply of a documented route, and notes which have succeeded."""

    operations = None

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.answered = set()
        CheckedDaemon.operations = self.operations or operations(json.loads(super().fetch("/openapi.json")[2]))

    def fetch(self, path, body=None, method=None, headers=()):
        status, reply_headers, data = super().fetch(path, body, method, headers)
        address = (path if path.startswith("/") else f"/api/v1/{path}").partition("?")[0]
        method = method or ("GET" if body is None else "POST")
        for (verb, pattern), operation in self.operations.items():
            if verb == method and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", pattern), address):
                self.check(operation["responses"], status, reply_headers.get_content_type(), data)
                self.answered |= {(verb, pattern)} if status < 300 else set()
        return status, reply_headers, data

    @staticmethod
    def check(responses, status, content_type, data):
        response = responses["default" if status >= 400 and str(status) not in responses else str(status)]
        if "content" in response:
            schema = response["content"][content_type].get("schema", {})
            value = json.loads(data) if content_type.endswith("json") else data.decode()
            jsonschema.Draft202012Validator(schema).validate(value)
            assert not list(undescribed(value, schema))


@pytest.fixture(name="checked")
def checked_fixture(tmp_path):
    """Like `start`."""
    daemons = []

    def start_daemon(*arguments, **options):
        daemons.append(CheckedDaemon(tmp_path, *arguments, **options))
        return daemons[-1]

    yield start_daemon
    for daemon in daemons:
        daemon.stop()
