"""The host's Prometheus meters."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

REGISTRY = CollectorRegistry()
_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3, 10, 60)

MOVES = Counter("paizhuo_moves", "Moves stored", ["game"], registry=REGISTRY)
ERRORS = Counter("paizhuo_errors", "Failures, by where they arose", ["part"], registry=REGISTRY)
LATENCY = Histogram(
    "paizhuo_event_seconds",
    "From a command or press to its stored answer",
    buckets=_SECONDS,
    registry=REGISTRY,
)
TIMER_LAG = Histogram(
    "paizhuo_timer_lag_seconds", "How late a table was woken", buckets=_SECONDS, registry=REGISTRY
)
PAGES = Gauge("paizhuo_pages", "Table pages that are connected", registry=REGISTRY)
COMPUTER_LAG = Histogram(
    "paizhuo_computer_lag_seconds",
    "From the end of a computer player's pause to its stored move",
    buckets=_SECONDS,
    registry=REGISTRY,
)
OUTBOX_DEPTH = Gauge("paizhuo_outbox_depth", "Messages waiting", registry=REGISTRY)
OUTBOX_AGE = Gauge("paizhuo_outbox_age_seconds", "The oldest message's wait", registry=REGISTRY)
CALLS = Counter("paizhuo_calls", "Calls that use the allowance", ["platform"], registry=REGISTRY)
REFUSED_CALLS = Counter(
    "paizhuo_refused_calls", "Calls answered with a 429", ["platform"], registry=REGISTRY
)
PLATFORM_UP = Gauge("paizhuo_platform_up", "0 during an outage", ["platform"], registry=REGISTRY)
PLATFORM_LOAD = Gauge(
    "paizhuo_platform_load",
    "The share of the allowance that prompts, settlements and answers use",
    ["platform"],
    registry=REGISTRY,
)
