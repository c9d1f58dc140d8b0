"""Discord's error answers and its rate limits."""

import time

# Discord announces these in headers and may change them; they are the ones commonly seen.
_PER_CHANNEL = {"send": (5, 5.0), "edit": (5, 5.0), "delete": (5, 1.0)}
_GLOBAL = (50, 1.0)


class Refusal(Exception):
    """With a `violation`, it is one that a correct bot never earns."""

    def __init__(self, status, code, message, *, violation=False):
        self.status = status
        self.body = {"code": code, "message": message}
        self.headers = {}
        self.violation = violation


def too_fast(seconds, *, everywhere=False, code=0):
    refusal = Refusal(429, code, "You are being rate limited.")
    refusal.body |= {"retry_after": seconds, "global": everywhere}
    refusal.headers = {"Retry-After": str(int(seconds + 0.999))}
    return refusal


def refuse_any(problems):
    if problems:
        raise Refusal(400, 50035, f"Invalid Form Body: {'; '.join(problems)}", violation=True)


class RateLimits:
    def __init__(self, server):
        self.server = server
        self._windows = {}

    def spend(self, call, chat):
        """The headers for the answer, unless it raises a 429."""
        enforced = self.server.flood_limits
        if enforced:
            self._take("global", *_GLOBAL)
        if call not in _PER_CHANNEL:
            return {}
        # Without headers the library would allow itself one call at a time in each channel.
        limit, seconds = _PER_CHANNEL[call] if enforced else (10_000, 1.0)
        left, reset = self._take((call, chat), limit, seconds) if enforced else (limit, seconds)
        return {
            "X-RateLimit-Bucket": call,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(left),
            "X-RateLimit-Reset": f"{time.time() + reset:.3f}",
            "X-RateLimit-Reset-After": f"{reset + 0.001:.3f}",
        }

    def _take(self, bucket, limit, seconds):
        now = time.monotonic()
        used, ends = self._windows.get(bucket, (0, 0))
        if now >= ends:
            used, ends = 0, now + seconds
        if used >= limit:
            self.server.flood_refusals += 1
            raise too_fast(round(ends - now + 0.001, 3), everywhere=bucket == "global")
        self._windows[bucket] = (used + 1, ends)
        return limit - used - 1, ends - now
