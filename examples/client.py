#!/usr/bin/env python3
"""Runs one prompt through `holdfast serve` and prints the answer, through any death of the server or the daemon."""

import argparse
import http.client
import json
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
import uuid
from pathlib import Path

RETRY_SECONDS = 60
# The server sends a comment every 15 s, so a longer silence is a dead connection.
SILENCE_SECONDS = 45


class Problem(Exception):
    """The server's problem details."""

    def __init__(self, details):
        super().__init__(f"{details['code']}: {details['detail']}")
        self.status = details["status"]


class Client:
    def __init__(self, url, token):
        self.url = url.rstrip("/") + "/v1"
        self.token = token
        self.failing_since = None
        # The token must not go to a proxy that the environment names.
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def post(self, path, body, headers=None):
        """Repeats the request until it is answered, so it must have a session's name or an Idempotency-Key."""
        while True:
            try:
                with self._open(path, json.dumps(body).encode(), headers or {}) as response:
                    return json.load(response)
            except (OSError, http.client.HTTPException, Problem) as error:
                self._wait_or_raise(error)

    def events(self, path, cursor):
        """Yields each event after the cursor once, until the session closes."""
        while True:
            try:
                with self._open(path, None, {"Last-Event-ID": cursor}) as response:
                    if response.status == 204:
                        return
                    for fields in server_sent_events(response):
                        if fields.get("event") == "error":
                            raise Problem(json.loads(fields["data"]))
                        cursor = fields["id"]
                        yield json.loads(fields["data"])
                raise ConnectionError("The stream ended")
            except (OSError, http.client.HTTPException, Problem) as error:
                self._wait_or_raise(error)

    def _open(self, path, data, headers):
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json", **headers}
        try:
            response = self.opener.open(urllib.request.Request(self.url + path, data, headers), timeout=SILENCE_SECONDS)
        except urllib.error.HTTPError as error:
            if error.headers.get_content_type() != "application/problem+json":
                raise
            raise Problem(json.load(error)) from None
        self.failing_since = None
        return response

    def _wait_or_raise(self, error):
        if isinstance(error, Problem) and error.status != 503:
            raise error
        if self.failing_since is None:
            self.failing_since = time.monotonic()
            print(f"{error}. Trying again.", file=sys.stderr)
        if time.monotonic() - self.failing_since > RETRY_SECONDS:
            raise error
        time.sleep(0.25)


def server_sent_events(lines):
    """An event counts only at its empty line, so one that was cut short is left for the next connection."""
    fields = {}
    for line in lines:
        if line == b"\n":
            if "data" in fields:
                yield fields
            fields = {}
        elif line.endswith(b"\n"):
            name, _, value = line[:-1].decode().partition(": ")
            fields[name] = value


def run(args):
    """Gives nothing if the turn ended well, and else the reason."""
    client = Client(args.url, Path(args.token_file).read_text().strip())
    client.post("/sessions", {"name": args.session, "agent": args.agent, "approve": "reads"})
    path = "/sessions/" + urllib.parse.quote(args.session, safe="")
    prompt = client.post(f"{path}/prompts", {"text": args.text}, {"Idempotency-Key": args.key})
    for event in client.events(f"{path}/events", prompt["cursor"]):
        if event.get("id") != prompt["id"]:
            continue
        if event["type"] == "update" and event["update"]["sessionUpdate"] == "agent_message_chunk":
            print(event["update"]["content"].get("text", ""), end="", flush=True)
        elif event["type"] == "turn_ended":
            outcome = event["outcome"]
            if outcome["status"] == "completed" and outcome.get("stopReason") == "end_turn":
                return None
            return f"The turn did not end well: {json.dumps(outcome)}"
    return "The session closed before the turn ended."


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--url", default="http://127.0.0.1:4790")
    parser.add_argument("--token-file", required=True)
    parser.add_argument("--agent", required=True)
    parser.add_argument("--key", default=str(uuid.uuid4()), help="the same key again prints the first turn")
    parser.add_argument("session")
    parser.add_argument("text")
    try:
        sys.exit(run(parser.parse_args()))
    except (OSError, http.client.HTTPException, Problem) as error:
        sys.exit(str(error))
