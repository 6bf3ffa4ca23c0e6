"""`make bench-guess`."""
