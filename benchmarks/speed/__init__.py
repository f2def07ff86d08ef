"""Whole-process timings of every command, and of peers on the same work. Run: python -m benchmarks.speed."""
