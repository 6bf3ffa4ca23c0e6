"""How `make` gets its packages. The package tools are stand-ins, so nothing is installed."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from harness import ROOT

NOBODY = 65534
# Reports every package as installed, but for one.
DPKG_QUERY = 'case "$*" in *libjansson-dev*) exit 1 ;; *) printf "installed " ;; esac'


@pytest.fixture
def machine():
    """A copy of the script, and a PATH with only the plain tools that it needs."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        path = Path(name)
        (path / "bin").mkdir()
        for tool in ("bash", "awk", "dirname", "flock"):
            (path / "bin" / tool).symlink_to(shutil.which(tool))
        shutil.copy(ROOT / "deploy/packages.txt", path)
        shutil.copy(ROOT / "deploy/scripts/packages.sh", path / "bin")
        for each in (path, path / "bin", path / "packages.txt", path / "bin/packages.sh"):
            each.chmod(0o755)
        yield path


def ask_for_build_packages(machine, **tools):
    """Never as root, who would go on to prepare the real machine for an installation."""
    for name, body in tools.items():
        tool = machine / "bin" / name.replace("_", "-")
        tool.write_text(f"#!/bin/sh\n{body}\n")
        tool.chmod(0o755)
    done = subprocess.run([machine / "bin/packages.sh", "build"], env={"PATH": machine / "bin"},
                          user=NOBODY if os.geteuid() == 0 else None, cwd=machine, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=60)
    return done.returncode, done.stdout


def test_without_apt_it_lists_what_is_needed_and_goes_on(machine):
    status, output = ask_for_build_packages(machine)
    assert status == 0 and "libjansson-dev" in output and "libpq-dev" in output


def test_it_installs_only_what_is_missing_and_says_so_first(machine):
    status, output = ask_for_build_packages(machine, apt_get="exit 1", dpkg_query=DPKG_QUERY)
    assert status == 0 and output.endswith("As root, run: apt-get install libjansson-dev\n")

    status, output = ask_for_build_packages(machine, sudo='shift 2; echo "sudo: $*"')
    assert (status, output.splitlines()) == (0, [
        "Installing missing packages with sudo apt-get: libjansson-dev",
        "sudo: --install libjansson-dev"])

    status, output = ask_for_build_packages(machine, sudo="exit 1")
    assert status == 1 and "Could not install" in output

    assert ask_for_build_packages(machine, dpkg_query='printf "installed "') == (0, "")


@pytest.mark.parametrize("apt_status", [0, 100])
def test_the_size_comes_first_then_progress_and_the_log_only_on_failure(machine, apt_status):
    (machine / "bin/policy").touch()  # stands for policy-rc.d, which then is left alone
    script = machine / "bin/packages.sh"
    script.write_text(script.read_text().replace("/usr/sbin/policy-rc.d", f"{machine}/bin/policy"))
    apt_get = f"""case "$*" in *--print-uris*) echo "'a' a.deb 1200000 x"; echo "'b' b 2e6 x" ;;
                  *install*) printf 'Unpacking a\\n%.0s' {'x ' * 30}; exit {apt_status} ;; esac"""
    status, output = ask_for_build_packages(machine, apt_get=apt_get, dpkg_query=DPKG_QUERY,
                                            sudo='exec "$@"', rm=":")
    assert output.splitlines()[1:3] == ["Downloading 3 MB in 2 packages.", "Unpacked 25 packages."]
    assert (status, output.count("Unpacking a")) == ((1, 30) if apt_status else (0, 0))


def test_make_run_asks_once_for_all_it_needs_and_for_no_large_font():
    plan = subprocess.run(["make", "--dry-run", "-o", "all", "run"], cwd=ROOT, text=True,
                          env={"PATH": os.environ["PATH"]}, stdout=subprocess.PIPE).stdout
    assert "packages.sh build run\n" in plan
    first_choices = [entry.partition("|")[0]
                     for line in (ROOT / "deploy/packages.txt").read_text().splitlines()
                     if line.startswith(("build", "run")) for entry in line.split()]
    assert [name for name in first_choices if "font" in name] == ["fonts-dejavu-core"]
