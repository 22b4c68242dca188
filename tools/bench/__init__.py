"""`make bench`: the figures of docs/performance.md. It needs Linux, and an idle machine with two cores or more."""
