import json
import re
import threading
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from benchmarks.planning import trial
from pointing_zoo import PointingZooError
from pointing_zoo.robot.endpoint import EndpointPlanner
from pointing_zoo.robot.engine import Limits, run
from pointing_zoo.robot.home import SimulatedHome
from pointing_zoo.robot.skills import Task
from tests.conftest import ROOT


@pytest.fixture(scope="module")
def knowledge():
    return SimulatedHome(1000).knowledge()


@pytest.fixture
def home():
    return SimulatedHome(failure_rate=0)


@pytest.fixture
def task(knowledge, home):
    return Task.of("それを取って", knowledge, category="cup", referent=home.position("cup"))


def test_the_default_planner_delivers_and_concepts_shorten_the_search(knowledge):
    blind = replace(knowledge, objects={name: [1.0] * 5 for name in knowledge.objects})
    (delivered, rooms, _), (_, blind_rooms, _) = (
        np.mean([trial(each, seed) for seed in range(200)], 0) for each in (knowledge, blind)
    )
    assert delivered >= 0.95 and rooms < 0.6 * blind_rooms


def test_a_referent_sends_the_robot_straight_there(task, home):
    outcome = run(task, home)
    skills = ["navigation(referent)", "object_detection(cup)", "pick(cup)", "navigation(user)", "place(user)"]
    assert [turn.reply for turn in outcome.turns] == skills and outcome.delivered


def test_named_places_come_first_and_last(knowledge, home):
    home.rooms["cup"] = 4
    outcome = run(Task.of("お風呂場にあるコップを寝室に運んで", knowledge), home)
    assert (home.visited, home.rooms["cup"], outcome.reason) == ({4}, 2, "finished")


def test_an_object_that_is_nowhere_ends_the_search(knowledge, home):
    del home.rooms["cup"]
    outcome = run(Task.of("Bring the cup", knowledge), home)
    assert (outcome.delivered, outcome.reason, len(home.visited)) == (False, "the planner gave up", 5)


def test_the_command_says_how_it_went(cli):
    assert cli("plan", "あの本を持ってきて").out.splitlines()[-2:] == ["place(user): succeeded", "finished"]
    assert cli("plan", "Fetch the cup", "--failure-rate", "1").status == 1
    for words, message in (("Fetch the piano", "knows no 'piano'"), ("Nice day", "names no object")):
        assert message in cli("plan", words).errors[0]


class Stuck(SimulatedHome):
    def __init__(self, obedient):
        super().__init__()
        self.obedient, self.stopped, self.calls = obedient, threading.Event(), 0

    def navigation(self, place):
        self.calls += 1
        self.stopped.wait(30)
        self.stopped.clear()
        return False

    def stop(self):
        if self.obedient:
            self.stopped.set()


def test_a_skill_that_overruns_is_stopped_and_none_starts_beside_it(task):
    outcome = run(task, Stuck(obedient=True), limits=Limits(steps=2, skill_seconds=0.05))
    assert [turn.outcome for turn in outcome.turns] == ["failed"] * 2 and "2 steps" in outcome.reason
    robot = Stuck(obedient=False)
    assert "did not stop" in run(task, robot, limits=Limits(skill_seconds=0.05, stop_seconds=0.05)).reason
    assert robot.calls == 1


def test_the_caller_stops_a_moving_robot(task):
    robot, stop = Stuck(obedient=True), threading.Event()
    threading.Timer(0.2, stop.set).start()
    assert (run(task, robot, stop=stop).reason, robot.calls) == ("stopped", 1)


def test_retries_are_bounded_whatever_the_planner_wants(task):
    outcome = run(task, SimulatedHome(failure_rate=1), lambda *_: "navigation(user)")
    assert [turn.outcome[:7] for turn in outcome.turns] == ["failed"] * 4 + ["refused"] * 4


@contextmanager
def endpoint(replies):
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(
                (self.path, self.headers, json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            )
            reply = replies.pop(0)
            self.send_response(reply if isinstance(reply, int) else 200)
            self.end_headers()
            body = json.dumps({"choices": [{"message": {"content": reply}}]}).encode()
            self.wfile.write(reply if isinstance(reply, bytes) else body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield EndpointPlanner(f"http://127.0.0.1:{server.server_port}/v1", "local"), requests
        server.shutdown()


def test_an_endpoint_s_bad_replies_move_nothing(task, home, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "another service's")
    bad = [
        ["navigation(garage)", b"<html>", "pick(cup)"],
        [None, "stop()", "navigation(user)\npick(cup)"],
        ["pick(book)", b'{"choices": []}'],
        ["place(user)"],
        ["Sure! I will now place it."],
    ]
    good = [
        "`navigation (Referent)`",
        'object_detection("cup")',
        "pick(cup).",
        "navigation(user)",
        "place(user)",
    ]
    with endpoint(
        [*(each for wrong, right in zip(bad, good, strict=True) for each in (*wrong, right)), "Finished"]
    ) as (planner, requests):
        outcome = run(task, home, planner)
    refused = [turn.outcome.startswith("refused") for turn in outcome.turns]
    assert refused == [flag for wrong in bad for flag in [True] * len(wrong) + [False]]
    assert outcome.delivered and home.rooms["cup"] == 0
    path, headers, body = requests[-1]
    assert path == "/v1/chat/completions" and "Authorization" not in headers
    assert task.knowledge.object_prompt() in body["messages"][0]["content"]
    assert [each["content"] for each in body["messages"][-2:]] == ["place(user)", "succeeded"]


def test_an_endpoint_is_not_believed_and_its_errors_are_named(task, home):
    with endpoint(["finished", 401]) as (planner, _):
        assert not run(task, home, planner).delivered
        with pytest.raises(PointingZooError, match="401"):
            run(task, home, planner)


def test_the_documented_example_goes_from_a_clip_to_a_finished_plan():
    example = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "robot.md").read_text("utf-8"), re.DOTALL)[
        0
    ]
    names = {}
    exec(example, names)
    left, top, right, bottom = names["event"].box
    assert left < 115 < right and top < 256 < bottom and "って" in names["event"].transcript
    assert names["outcome"].delivered and names["home"].rooms["lamp"] == 0
