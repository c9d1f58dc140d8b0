"""The host under load, beside a bare bot that makes the same calls: `python -m benchmarks.load`."""
