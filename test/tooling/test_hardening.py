"""The release programs, which `make` builds, are hardened and link only what they need."""
import os
import re
import subprocess
from pathlib import Path

import pytest

BUILD = Path(__file__).resolve().parents[2] / "build"


@pytest.fixture(scope="module")
def programs():
    """What readelf says of each program, by name."""
    found = {
        path.name: subprocess.check_output(
            ["readelf", "--wide", "--program-headers", "--dynamic", "--dyn-syms", path],
            env={**os.environ, "LC_ALL": "C"}, text=True)
        for path in BUILD.glob("wordle-golf*") if path.is_file() and not path.suffix
    }
    assert found, "run `make` first"
    return found


@pytest.mark.parametrize("evidence", [
    pytest.param(r"Flags:.* PIE", id="position-independent"),
    pytest.param(r"GNU_RELRO", id="read-only-relocations"),
    pytest.param(r"BIND_NOW", id="bound-at-start"),
    pytest.param(r"GNU_STACK.* RW ", id="stack-not-executable"),
    pytest.param(r"__stack_chk_fail", id="stack-protector"),
    pytest.param(r"__\w+_chk@", id="fortified"),
])
def test_release_is_hardened(programs, evidence):
    assert [name for name, elf in programs.items() if not re.search(evidence, elf)] == []


def test_only_the_scorecard_program_loads_drawing_libraries(programs):
    drawing = {name for name, elf in programs.items() if re.search("lib(cairo|pango)", elf)}
    assert drawing <= {"wordle-golf-scorecard"}


def test_only_the_reader_loads_the_libraries_that_parse_files(programs):
    libraries = "lib(csv|zip|expat|yajl|icu)"
    parsing = {name for name, elf in programs.items() if re.search(libraries, elf)}
    assert parsing == {"wordle-golf-reader"}
