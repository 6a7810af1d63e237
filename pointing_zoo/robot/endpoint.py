"""A language model as the planner, through any OpenAI-compatible endpoint."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from http.client import HTTPException
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from pointing_zoo.errors import PointingZooError
from pointing_zoo.robot.skills import FAILED, FINISHED, REFERENT, SKILLS, SUCCEEDED, Task, Turn

KEY = "POINTING_ZOO_API_KEY"  # never another service's key: the address may be anybody's
LARGEST_REPLY = 1_000_000  # bytes


@dataclass(frozen=True)
class EndpointPlanner:
    """The instruction and the home's places and objects are sent to `url`, such as http://localhost:8080/v1."""

    url: str
    model: str
    timeout: float = 60.0

    def __call__(self, task: Task, turns: Sequence[Turn]) -> str:
        if urlsplit(self.url).scheme not in ("http", "https"):
            raise PointingZooError("the endpoint's address must start with http:// or https://")
        said = [("system", prompt(task)), ("user", task.instruction)]
        said += [each for turn in turns for each in zip(("assistant", "user"), turn, strict=True)]
        body = {
            "model": self.model,
            "temperature": 0,
            "messages": [{"role": r, "content": c} for r, c in said],
        }
        address = f"{self.url.rstrip('/').removesuffix('/chat/completions')}/chat/completions"
        request = Request(address, json.dumps(body).encode(), {"Content-Type": "application/json"})
        if key := os.environ.get(KEY, "").strip():
            request.add_unredirected_header("Authorization", f"Bearer {key}")
        try:
            with urlopen(request, timeout=self.timeout) as response:
                content = response.read(LARGEST_REPLY)
        except (OSError, HTTPException) as error:
            raise PointingZooError(f"the planner at {urlsplit(self.url).hostname} failed: {error}") from error
        try:
            reply = json.loads(content)["choices"][0]["message"]["content"]
        except (ValueError, LookupError, TypeError, RecursionError):
            reply = None
        return reply if isinstance(reply, str) and reply.strip() else "(no reply)"  # refused, and asked again


def prompt(task: Task) -> str:
    skills = ", ".join(f"{name}({kind})" for name, kind in SKILLS.items())
    pointed = f" The user pointed at it: go first to the place called {REFERENT}." * (REFERENT in task.places)
    return "\n\n".join(
        [
            f"You control a service robot with these skills: {skills}. Reply with one skill and nothing else."
            f" You then hear {SUCCEEDED} or {FAILED}. Detect an object before you pick it, and go to a place"
            f" before you put it down there. When the task is done, reply {FINISHED}.",
            task.knowledge.place_prompt(),
            task.knowledge.object_prompt(),
            f"The object wanted is {task.object}. Take it to the place called {task.destination.name}."
            + pointed,
        ]
    )
