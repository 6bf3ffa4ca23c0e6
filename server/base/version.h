#pragma once

/* In a generated file of its own, so that a new commit compiles nothing else. */
extern const char BUILD_VERSION[];
