"""As much of the Hugging Face Hub as its client needs to upload a folder and fetch it again."""

import base64
import hashlib
import json
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

COMMIT = "a" * 40


@contextmanager
def serving(folder):
    """The real client reads its endpoint at import, so `python` runs it in a process of its own."""
    with Hub() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        settings = {
            "HF_ENDPOINT": server.url,
            "HF_HOME": str(folder / ".hf"),
            "HF_TOKEN": "test",
            "HF_HUB_DISABLE_XET": "1",
        }
        server.python = lambda *arguments: subprocess.run(
            [sys.executable, *arguments],
            env=os.environ | settings,
            cwd=folder,
            capture_output=True,
            text=True,
        )
        yield server
        server.shutdown()


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos = {}  # "models/owner/name" to its files


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, path = self.rfile.read(int(self.headers["Content-Length"])), urlsplit(self.path).path
        if path == "/api/validate-yaml":
            return self.reply({})
        if path == "/api/repos/create":
            asked = json.loads(body)
            kind, name = asked.get("type") or "model", f"{asked['organization']}/{asked['name']}"
            self.server.repos.setdefault(f"{kind}s/{name}", {})
            return self.reply({"url": f"{self.server.url}/{'datasets/' * (kind == 'dataset')}{name}"})
        repo, action = re.fullmatch(r"/api/(.+)/(preupload|commit)/main", path).groups()
        if action == "preupload":
            files = json.loads(body)["files"]
            return self.reply(
                {
                    "files": [
                        {"path": f["path"], "uploadMode": "regular", "shouldIgnore": False} for f in files
                    ]
                }
            )
        for line in map(json.loads, body.splitlines()):
            if line["key"] == "file":
                self.server.repos[repo][line["value"]["path"]] = base64.b64decode(line["value"]["content"])
        return self.reply(
            {
                "commitUrl": f"{self.server.url}/{repo.removeprefix('models/')}/commit/{COMMIT}",
                "commitOid": COMMIT,
            }
        )

    def do_GET(self):
        match = re.match(
            r"(?:/api/models)?/([^/]+/[^/]+)/(revision|tree|resolve)/[^/]+/?(.*)", urlsplit(self.path).path
        )
        files = self.server.repos.get(f"models/{match[1]}") if match else None
        if files is None:
            return self.reply({"error": "Repository not found"}, 404)
        if match[2] == "revision":
            return self.reply(
                {"id": match[1], "sha": COMMIT, "siblings": [{"rfilename": name} for name in files]}
            )
        if match[2] == "tree":
            return self.reply(
                [
                    {"type": "file", "path": name, "size": len(data), "oid": etag(data)}
                    for name, data in files.items()
                ]
            )
        return self.reply(files[match[3]])

    do_HEAD = do_GET

    def reply(self, content, status=200):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        headers = {"Content-Length": len(data), "ETag": f'"{etag(data)}"', "X-Repo-Commit": COMMIT}
        for name, value in (headers | ({"X-Error-Code": "RepoNotFound"} if status == 404 else {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def log_message(self, *_):
        pass


def etag(data):
    return hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()
