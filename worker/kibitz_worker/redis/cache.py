"""The answer cache in Redis.

Redis must not evict, or it could drop a job, so the cache holds itself under its own size.
"""

import hashlib
from contextlib import suppress
from typing import cast

from kibitz_worker.cache import ENTRY_OVERHEAD, AnswerCache
from kibitz_worker.problems import UnavailableError
from kibitz_worker.redis import PREFIX
from kibitz_worker.redis.connection import Connection

_ENTRY = f"{PREFIX}cache:"
_BOOKS = (f"{PREFIX}cache-order", f"{PREFIX}cache-bytes")
_SEAL_BYTES = 16

# The oldest entries go first. One that expired or was replaced counts until its turn comes.
_SHRINK = """
local function shrink(capacity)
  local used = tonumber(redis.call('GET', KEYS[2])) or 0
  for _ = 1, 2000 do
    if used <= capacity then break end
    local oldest = redis.call('LPOP', KEYS[1])
    if not oldest then return redis.call('DEL', KEYS[2]) end
    local size, key = string.match(oldest, '^(%d+) (.+)$')
    if size then
      redis.call('DEL', key)
      used = redis.call('DECRBY', KEYS[2], size)
    end
  end
end
"""
_KEEP = """
if redis.call('TYPE', KEYS[1]).ok ~= 'list' or not tonumber(redis.pcall('GET', KEYS[2])) then
  -- Lost or damaged books start afresh; the entries they listed will expire.
  redis.call('SET', KEYS[2], 0)
  redis.call('DEL', KEYS[1])
end
redis.call('SET', KEYS[3], ARGV[1], 'EX', ARGV[2])
redis.call('RPUSH', KEYS[1], ARGV[3] .. ' ' .. KEYS[3])
redis.call('INCRBY', KEYS[2], ARGV[3])
shrink(tonumber(ARGV[4]))
"""


class RedisCache(AnswerCache):
    def __init__(self, connection: Connection, size_mb: int) -> None:
        super().__init__(size_mb)
        self._connection = connection
        self._keep = connection.redis.register_script(_SHRINK + _KEEP)
        self._shrink = connection.redis.register_script(_SHRINK + "shrink(0)")

    def give_way(self) -> None:
        """Drop the oldest entries, to make room for jobs in a Redis that is full."""
        with suppress(UnavailableError), self._connection.guard():
            self._shrink(_BOOKS)

    def _read(self, keys: list[str]) -> list[bytes | None]:
        try:
            with self._connection.guard():
                entries = cast(
                    list[bytes | None], self._connection.redis.mget(_ENTRY + k for k in keys)
                )
        except UnavailableError:
            return [None] * len(keys)
        return [_unseal(key, entry) for key, entry in zip(keys, entries, strict=True)]

    def _write(self, key: str, body: bytes, lifetime_s: int) -> None:
        entry, size = _seal(key, body) + body, len(body) + ENTRY_OVERHEAD
        with suppress(UnavailableError), self._connection.guard():
            self._keep((*_BOOKS, _ENTRY + key), (entry, lifetime_s, size, self.capacity))


def _seal(key: str, body: bytes) -> bytes:
    """Covers the key too, so that a sound entry under the wrong key is damage as well."""
    return hashlib.sha256(key.encode() + body).hexdigest()[:_SEAL_BYTES].encode()


def _unseal(key: str, entry: bytes | None) -> bytes | None:
    if entry and entry[:_SEAL_BYTES] == _seal(key, body := entry[_SEAL_BYTES:]):
        return body
    return None
