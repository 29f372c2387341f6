"""Reading the KIBITZ_* variables."""

import os
import subprocess

import pytest

from kibitz_worker.cores import usable_cores
from kibitz_worker.jobs import QUEUES
from kibitz_worker.settings import VARIABLES, Settings, SettingsError, warn_of_misspellings
from tests.servers import BIN, ROOT, environment


def read(**variables):
    return Settings.from_environment({f"KIBITZ_{name}": text for name, text in variables.items()})


def test_values_are_read_kindly_and_an_empty_one_is_unset():
    settings = read(API_KEYS=" a, b,", CORS_ORIGINS="HTTPS://Game.example/", REDIS_URL=" ")
    assert settings == Settings(api_keys=("a", "b"), cors_origins=("https://game.example",))
    assert [rate.amount for rate in read(RATE_LIMIT="5/second,600/minute").rate_limit] == [5, 600]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("RATE_LIMIT", "600", "like 600/minute"),
        ("RATE_LIMIT", "0/minute", "at least one"),
        ("REDIS_URL", "localhost:6379", "redis://"),
        ("REDIS_URL", "redis://localhost:port", "redis://"),
        ("REDIS_URL", "redis://localhost?sokcet_timeout=1", "the option sokcet_timeout"),
        (
            "REDIS_URL",
            "redis://localhost?socket_timeout=soon",
            "value for the option socket_timeout",
        ),
        ("REDIS_URL", "redis://localhost?ssl_cert_reqs=none", "the option ssl_cert_reqs"),
        (
            "REDIS_URL",
            "rediss://localhost?ssl_cert_reqs=maybe",
            "value for the option ssl_cert_reqs",
        ),
        ("REDIS_URL", "redis://localhost?decode_responses=1", "the option decode_responses"),
        ("REDIS_URL", "redis://localhost?retry=3", "the option retry"),
        ("REDIS_URL", "redis://localhost?encoding=morse", "value for the option encoding"),
        ("REDIS_URL", "redis://localhost?protocol=5", "value for the option protocol"),
        ("REDIS_URL", "redis://localhost?sentinel_password=x", "the option sentinel_password"),
        ("REDIS_URL", "redis+sentinel://localhost:26379", "master-name"),
        ("REDIS_URL", "redis+sentinel://localhost:port/main", "master-name"),
        ("API_KEYS", ",", "nothing but commas"),
        ("API_KEYS", "a b", "without spaces"),
        ("CORS_ORIGINS", "game.example", "https://example.com"),
        ("CORS_ORIGINS", "https://*.example", "https://example.com"),
        ("TRUSTED_PROXIES", "1", "addresses or networks"),
        ("SOLVERS", "0", "from 1 to"),
        ("MEMORY_MB", "2G", "whole number"),
        ("LOG_LEVEL", "loud", "one of debug"),
        ("PROCESSES", "2", "needs KIBITZ_REDIS_URL"),
        ("SOLVERS", "1000", "KIBITZ_MEMORY_MB"),
    ],
)
def test_a_wrong_value_is_named(name, text, words):
    with pytest.raises(SettingsError, match=f"KIBITZ_{name}") as caught:
        read(**{name: text})
    assert words in str(caught.value)


def test_secrets_are_never_repeated():
    with pytest.raises(SettingsError) as caught:
        read(REDIS_URL="http://:hunter2@localhost", API_KEYS="hunter2 x")
    assert len(str(caught.value).splitlines()) == 2
    good = read(REDIS_URL="redis://:hunter2@localhost", API_KEYS="hunter2")
    assert "hunter2" not in f"{caught.value} {good}"


def test_one_memory_setting_sizes_the_pool():
    small = Settings(memory_mb=512)
    assert (small.pool, small.table_mb) == (dict.fromkeys(QUEUES, 1), 256)
    assert sum(map(small.table_mb_for, QUEUES)) == 512
    assert Settings(memory_mb=4096, solvers=3, background_solvers=1).table_mb == 1024
    assert Settings(memory_mb=600, solvers=3).table_mb == 100


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, 2),
        ("0::/", {"cpu.max": "max 100000"}, 64),
        ("0::/pod/app", {"pod/cpu.max": "50000 100000", "pod/app/cpu.max": "max 100000"}, 1),
        (
            "5:memory:/docker/1\n4:cpu,cpuacct:/docker/1",
            {"cpu,cpuacct/cpu.cfs_quota_us": "300000", "cpu,cpuacct/cpu.cfs_period_us": "100000"},
            3,
        ),
        ("4:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
    ],
)
def test_a_containers_cpu_quota_counts_as_its_cores(monkeypatch, tmp_path, groups, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": groups}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert usable_cores(tmp_path) == cores


def test_a_misspelt_variable_gets_a_warning(caplog):
    names = ["KIBITZ_API_KEY", "KIBITZ_SERVICE_HOST", "KIBITZ_CORE_CACHE", "KIBITZ_SOLVERS", "PATH"]
    warn_of_misspellings(dict.fromkeys(names, "1"))
    assert caplog.messages == ["KIBITZ_API_KEY is not a setting. Did you mean KIBITZ_API_KEYS?"]


@pytest.mark.parametrize(
    ("command", "settings", "words"),
    [
        ("kibitz-service", {"rate_limit": "often"}, "KIBITZ_RATE_LIMIT must look like 600/minute"),
        ("kibitz-worker", {}, "KIBITZ_REDIS_URL is not set"),
    ],
)
def test_a_command_with_wrong_settings_ends_with_one_line(command, settings, words):
    env = environment(**settings)
    run = subprocess.run([BIN / command], env=env, capture_output=True, text=True, timeout=60)
    assert (run.returncode, len(run.stderr.splitlines())) == (1, 1)
    assert words in run.stderr


@pytest.mark.parametrize("file", ["docs/operating.md", "docker-compose.yml"])
def test_every_setting_is_listed(file):
    text = (ROOT / file).read_text("utf-8")
    assert [name for name in VARIABLES if name not in text] == []
