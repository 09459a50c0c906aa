"""What the operator allows."""

from dataclasses import dataclass, field

from nonosolve.options import available_cores

DEFAULT_TIME_LIMIT = 10.0
MEGABYTE = 2**20


@dataclass(frozen=True)
class Policy:
    time_limit: float = 60.0  # the most that a request may ask for
    max_bytes: int = 16 * MEGABYTE
    workers: int = field(default_factory=available_cores)
    queue: int = 16
    origins: tuple[str, ...] = ()  # whose pages may call the service
    upload_seconds: float = 30.0

    def seconds(self, asked: float = DEFAULT_TIME_LIMIT) -> float:
        return min(asked, self.time_limit)
