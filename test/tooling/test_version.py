"""The version that a build gets."""

import os
import subprocess

from harness import ROOT


def version(tree):
    return subprocess.check_output([ROOT / "deploy/scripts/version.sh", "0.2.0"], cwd=tree,
                                   text=True).strip()


def git(tree, *arguments, seconds=0):
    subprocess.run(["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *arguments],
                   cwd=tree, check=True, capture_output=True,
                   env={"PATH": os.environ["PATH"],
                        "GIT_COMMITTER_DATE": f"{1798221600 + seconds} +0900"})


def test_apt_orders_commits_after_the_bare_release(tmp_path):
    versions = ["0.1.0", version(tmp_path)]
    assert versions[1] == "0.2.0"
    git(tmp_path, "init")
    for seconds in [0] * 10 + [1]:  # a rebase makes many in one second
        git(tmp_path, "commit", "--allow-empty", "-m", "a", seconds=seconds)
        versions.append(version(tmp_path))
    assert versions[2].startswith("0.2.0+20261225180000.1.g")

    git(tmp_path, "commit", "--allow-empty", "-m", "a", seconds=2)
    git(tmp_path, "clone", "--depth", "1", f"file://{tmp_path}", "shallow")
    versions += [version(tmp_path / "shallow"), "0.2.1"]
    for older, newer in zip(versions, versions[1:]):
        subprocess.run(["dpkg", "--compare-versions", older, "lt", newer], check=True)

    (tmp_path / "unpacked").mkdir()
    assert version(tmp_path / "unpacked") == "0.2.0"  # someone else's history is not its own
