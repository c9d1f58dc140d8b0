"""The host as a long-running process: wiring, supervision, logs, health and metrics."""
