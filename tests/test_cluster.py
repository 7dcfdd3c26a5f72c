"""Jobs on a real Dask cluster: separate worker processes, each in a folder of its own."""

import os
import signal
import threading
from concurrent.futures import Executor
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster

import topotype
from support import EXAMPLES

KARATE = EXAMPLES / "karate.txt"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("workers")
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options, local_directory=str(elsewhere)) as cluster, Client(cluster) as client:
        client.run(os.chdir, elsewhere)
        yield client


@pytest.fixture(scope="module")
def local_tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("local")
    topotype.study_types(folder, quick=True)
    return tables(folder)


def tables(folder):
    found = {path.name: path.read_bytes() for path in Path(folder).glob("*.csv")}
    assert found
    return found


class Watched(Executor):
    """A client's executor that counts its tasks, and kills a worker once the first is done."""

    def __init__(self, client, kill=False):
        self.pool, self.futures = client.get_executor(pure=False), []
        self.victim = next(iter(client.run(os.getpid).values())) if kill else None
        self.killed = threading.Event()
        self.pending_at_kill = None

    def submit(self, function, *arguments):
        self.futures.append(self.pool.submit(function, *arguments))
        if self.victim and len(self.futures) == 1:
            self.futures[0].add_done_callback(self.kill)
        return self.futures[-1]

    def kill(self, _):
        self.pending_at_kill = sum(not future.done() for future in self.futures)
        os.kill(self.victim, signal.SIGKILL)
        self.killed.set()


class Interrupted(Executor):
    """Runs three tasks on a client, and then stops as Ctrl-C would."""

    def __init__(self, client):
        self.pool, self.left = client.get_executor(pure=False), 3

    def submit(self, function, *arguments):
        if not self.left:
            raise KeyboardInterrupt
        self.left -= 1
        future = self.pool.submit(function, *arguments)
        future.result()
        return future


def test_null_samples_equal_a_local_run(client):
    asked = {"metric": "clustering_mean", "null": ["degree", "random"], "samples": 499, "seed": 3}
    remote = topotype.significance(KARATE, executor=client, **asked)
    assert remote.to_dict() == topotype.significance(KARATE, **asked).to_dict()


def test_workers_need_not_see_the_files(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    paths = [f"{seed}.txt" for seed in range(6)]
    for seed, path in enumerate(paths):
        topotype.generate("barabasi-albert", nodes=80, links=2, seed=seed).write(path)
    assert not any(client.run(os.path.exists, paths[0]).values())
    remote = topotype.each(topotype.metrics, paths, executor=client)
    assert remote.to_pandas().equals(topotype.each(topotype.metrics, paths).to_pandas())


def test_an_interrupted_study_resumes(client, local_tables, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        topotype.study_types("study", quick=True, executor=Interrupted(client))
    resumed, whole = Watched(client), Watched(client)
    topotype.study_types("study", quick=True, executor=resumed)
    topotype.study_types("whole", quick=True, executor=whole)
    assert len(resumed.futures) == len(whole.futures) - 3
    assert tables("study") == local_tables


def test_a_study_survives_a_killed_worker(client, local_tables, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    executor = Watched(client, kill=True)
    topotype.study_types("study", quick=True, executor=executor)
    assert executor.killed.wait(60)
    assert executor.pending_at_kill > 0
    assert tables("study") == local_tables


def test_workers_run_the_user_s_own_metric(client):
    asked = {"metric": [lambda graph: graph.edges()[:, 0].mean(), "core_fit"], "samples": 60}
    assert topotype.significance(KARATE, executor=client, **asked).tests == topotype.significance(KARATE, **asked).tests
    with pytest.raises(ZeroDivisionError):
        topotype.significance(KARATE, metric=lambda graph: 1 / 0, samples=9, executor=client)


def test_the_nulls_that_keep_weights_give_the_same_on_a_cluster(client):
    asked = {"metric": "weighted_clustering_mean", "samples": 60}
    here, there = (
        topotype.significance(EXAMPLES / "les-miserables.csv", executor=on, **asked) for on in (None, client)
    )
    assert [test["null"] for test in there.tests] == ["strength", "shuffled-weights"]
    assert there.tests == here.tests


def test_a_group_study_of_series_is_the_same_on_a_cluster(client):
    rng = np.random.default_rng(1)
    stack, groups = rng.standard_normal((12, 50, 20)), list("abc" * 4)
    asked = {"series": True, "covariates": {"age": rng.random(12)}, "per_node": True, "permutations": 99}
    expected = topotype.compare(stack, groups, **asked).to_dict()
    assert topotype.compare(stack, groups, **asked, executor=client).to_dict() == expected
    asked = {"series": True, "density": 0.2, "metric": "transitivity", "samples": 39}
    expected = topotype.significance(stack[0], **asked).to_dict()
    assert topotype.significance(stack[0], **asked, executor=client).to_dict() == expected
