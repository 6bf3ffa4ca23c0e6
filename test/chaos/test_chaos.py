"""A short chaos run, and proof that its judge notices each kind of fault."""

from copy import deepcopy

import pytest
from chaos_model import judge
from chaos_run import SHORT, SLACK_FAULTS, Run


def first_result(evidence):
    return next(post for post in evidence.posts
                if post["metadata"]["event_type"] == "round_finished")


def submissions(evidence):
    return evidence.export["channels"][0]["submissions"]


def misprint(post):
    post["text"] += "0"


PLANTED = [
    ("scores lost", lambda evidence: submissions(evidence).pop()),
    ("scores wrong", lambda evidence: submissions(evidence)[0].update(score=0)),
    ("scores wrong", lambda evidence: evidence.export["channels"][0]["rounds"].pop()),
    ("scores wrong", lambda evidence: misprint(first_result(evidence))),
    ("posts missing", lambda evidence: evidence.posts.remove(first_result(evidence))),
    ("posts doubled", lambda evidence: evidence.posts.append(evidence.posts[-1])),
]


@pytest.mark.concurrent
@pytest.mark.parametrize("socket", [False, pytest.param(True, marks=pytest.mark.slow)],
                         ids=["http", "socket"])
def test_nothing_is_lost_wrong_missing_or_doubled(private_stack, cluster, socket):
    run = Run(private_stack, cluster, SHORT, seed=1, socket=socket)
    evidence = run.play()
    findings = judge(evidence)
    assert not any(findings.counts().values()), findings
    assert {"servers killed", "Postgres restarts", "events delivered never",
            *(f"Slack faults: {kind}" for kind in SLACK_FAULTS)} <= run.mishaps.keys()

    for count, plant in PLANTED:
        tampered = deepcopy(evidence)
        plant(tampered)
        assert judge(tampered).counts() == {**findings.counts(), count: 1}
