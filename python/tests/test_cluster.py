import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import dask
import psutil
import pytest
from conftest import SCRIPTS, command, rows
from distributed import Client, LocalCluster, WorkerPlugin

from killer_batch import cluster

LOOPBACK = ["--host=127.0.0.1", "--dashboard-address=127.0.0.1:0", "--no-dashboard"]


def parts(folder):
    return sorted(Path(folder).glob("part-*.csv"))


def joined(folder):
    return [row for part in parts(folder) for row in rows(part.read_text())]


def listening_addresses():
    family = [psutil.Process(), *psutil.Process().children(recursive=True)]
    sockets = [socket for process in family for socket in process.net_connections()]
    return {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"}


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return value


def start(stack, folder, *args):
    child = subprocess.Popen([SCRIPTS / "dask", *args, *LOOPBACK], cwd=folder)
    stack.enter_context(child)
    stack.callback(child.kill)
    return child


def test_a_worker_killed_in_mid_part_costs_no_row(book, tmp_path):
    header, *lines = book.read_text().splitlines(keepends=True)
    # Each part counts a blank grid's solutions, which keeps its worker busy in it.
    book.write_text(header + "".join([*lines[-7:], f",{'.' * 81},,,,\n"]) * 12)
    options = {"max_solutions": 30000, "timeout": None}
    whole = ["--max-solutions=30000", "--timeout=0", "--threads=1", "--strategy=dlx"]
    expected = rows(command("killer-batch", book, *whole, code=1).stdout)

    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    with ExitStack() as stack:
        start(stack, elsewhere, "scheduler", "--port=0", "--scheduler-file=at.json")
        at = elsewhere / "at.json"
        address = json.loads(wait_for(lambda: at.exists() and at.read_text()))["address"]
        worker = ["worker", address, "--nthreads=1", "--no-nanny"]
        victim, _ = [start(stack, elsewhere, *worker) for _ in range(2)]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        assert listening_addresses() == {"127.0.0.1"}

        def kill_in_mid_part(done):
            if done.finished_parts == 1:
                files = psutil.Process(victim.pid).open_files
                wait_for(lambda: any(file.path.endswith(".tmp") for file in files()))
                victim.kill()

        done = cluster.run(
            book,
            "out",
            scheduler=address,
            parts=12,
            strategy="dlx",
            progress=kill_in_mid_part,
            **options,
        )
        assert victim.wait(timeout=10) == -9
    assert joined("out") == expected
    assert sum(done.counts.values()) == done.puzzles == len(expected)
    assert sorted(Path("out").iterdir()) == [Path("out/job.json"), *parts("out")]


@contextmanager
def dying_cluster(folder, deaths):
    """A client of one worker, which dies the first so many times that it takes up part 1."""
    graves = folder / "graves"
    graves.mkdir()

    class Die(WorkerPlugin):
        def setup(self, worker):
            finish_part = cluster._job.finish_part

            def die_or_finish(part, job):
                count = len(list(graves.iterdir()))
                if part.path.name.startswith("part-00001") and count < deaths:
                    (graves / str(count)).touch()
                    os._exit(1)
                return finish_part(part, job)

            cluster._job.finish_part = die_or_finish

    ports = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        # Dask blames a death on every task that waits at the worker, so let none wait.
        dask.config.set({"distributed.scheduler.worker-saturation": 1.0}),
        LocalCluster(host="127.0.0.1", n_workers=1, threads_per_worker=1, **ports) as workers,
        Client(workers) as client,
    ):
        client.register_plugin(Die())
        yield client
    assert len(list(graves.iterdir())) == deaths


def test_a_part_that_dask_gives_up_is_finished(book, tmp_path):
    with dying_cluster(tmp_path, deaths=4) as client:
        done = cluster.run(book, "out", scheduler=client, parts=3)
    assert done.finished_parts == 3
    assert joined("out") == rows(command("killer-batch", book, code=1).stdout)


def test_a_part_that_kills_every_worker_is_named_and_costs_no_other(book, tmp_path):
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        dying_cluster(tmp_path, deaths=5) as client,
        pytest.raises(RuntimeError, match=r"keep dying on part-00001-of-00003\.csv"),
    ):
        cluster.run(book, "out", scheduler=client, parts=3)
    assert [part.name[:10] for part in parts("out")] == ["part-00002", "part-00003"]


def test_the_local_cluster_stays_on_loopback_and_redoes_only_what_is_missing(book):
    seen = set()
    options = {"parts": 4, "workers": 2, "threads": 2, "rate": True}
    cluster.run(book, "out", progress=lambda _: seen.update(listening_addresses()), **options)
    assert seen == {"127.0.0.1"}

    first, second, third, _ = parts("out")
    kept = first.stat().st_mtime_ns
    second.unlink()
    third.write_bytes(third.read_bytes()[:-20])
    ran = command("killer-batch-cluster", book, "-o", "out", "--rate", code=1)
    assert "4 parts, 2 of them finished earlier" in ran.stderr
    assert "1 invalid, 1 multiple, 16 unique, 1 unsolvable" in ran.stderr
    assert first.stat().st_mtime_ns == kept
    assert joined("out") == rows(command("killer-batch", book, "--rate", code=1).stdout)
    assert "19" in command("killer-batch", "summary", "out").stdout


@pytest.fixture
def old_job(tmp_path, monkeypatch):
    """A job of format 1, of which one part in two is finished."""
    shutil.copytree(Path(__file__).parents[2] / "tests/stored/job-v1", tmp_path / "old")
    monkeypatch.chdir(tmp_path / "old")


def test_a_job_of_format_1_goes_on(old_job):
    done = cluster.run("in.txt", "out", threads=1)
    assert (done.skipped_parts, done.counts) == (1, {"unique": 2})


def test_a_job_of_rating_version_1_goes_on_with_a_warning(old_job):
    job = Path("out/job.json")
    job.write_text(json.dumps(json.loads(job.read_text()) | {"rate": True, "rating_version": 1}))
    Path("out/part-00001-of-00002.csv").unlink()
    with pytest.warns(UserWarning, match="older rating scale"):
        assert cluster.run("in.txt", "out", threads=1, rate=True).counts == {"unique": 2}


@pytest.mark.parametrize(
    ("output", "options", "words"),
    [
        ("out", {"max_solutions": 3}, "`max_solutions` was 2 and is now 3"),
        ("out", {"parts": 5}, "`parts` was 2"),
        (".", {}, "holds other files"),
        ("new", {"strategy": "quick"}, "no strategy"),
        ("new", {"scheduler": "tcp://127.0.0.1:1", "workers": 2}, "local cluster only"),
    ],
)
def test_another_job_is_refused(old_job, output, options, words):
    with pytest.raises(ValueError, match=words):
        cluster.run("in.txt", output, **options)


def test_a_changed_input_is_refused(old_job):
    path = Path("in.txt")
    path.write_text("".join(reversed(path.read_text().splitlines(keepends=True))))
    ran = command("killer-batch-cluster", path, "-o", "out", code=2)
    assert "the input has changed" in ran.stderr
