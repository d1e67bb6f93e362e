"""The served app, on loopback: readings beside a bare route, and pages on a small and a large cellar."""

import contextlib
import json
import os
import socket
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlencode

import numpy as np

from benchmarks.timing import Timing, best_of, command_line
from demijohn.cellar import batches, open_cellar, shelf
from demijohn.cellar.devices import registry

READING = json.dumps({"name": "iSpindel", "angle": 48.2, "temperature": 20, "battery": 3.9, "gravity": 1.048})
POSTS, TANKS = 1000, 50


def serve_bare(port, path):
    """The baseline: a FastAPI route that commits one row, as durably as the cellar does."""
    import uvicorn
    from fastapi import FastAPI, Request

    app, database = FastAPI(), sqlite3.connect(path, isolation_level=None)
    database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (body);")

    @app.post("/")
    async def store(request: Request):
        database.execute("INSERT INTO rows VALUES (?)", [await request.body()])
        return {}

    uvicorn.run(app, port=int(port), log_level="warning")


def ask(port, path, body=None, kind="application/json"):
    with contextlib.closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request("GET" if body is None else "POST", path, body, {"Content-Type": kind})
        reply = connection.getresponse()
        content = reply.read()
    if reply.status != 200:
        raise RuntimeError(f"{path}: {reply.status} {content[:200]}")
    return content


def submit(port, path, **fields):
    return ask(port, path, urlencode(fields, doseq=True), "application/x-www-form-urlencoded")


@contextlib.contextmanager
def served(home, bare=False):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [__spec__.name, port, home] if bare else ["demijohn", "serve", "--port", port, "--no-browser"]
    environment = os.environ | {"DEMIJOHN_HOME": str(home)}
    with subprocess.Popen(
        [sys.executable, "-m", *map(str, arguments)], env=environment, stdout=subprocess.DEVNULL
    ) as server:
        try:
            for _ in range(300):
                with contextlib.suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()


def post(port, path, senders):
    with ThreadPoolExecutor(senders) as pool:
        list(pool.map(lambda _: ask(port, path, READING), range(POSTS)))


def in_turns(first, second, runs):
    """The best time of each. They take turns, so that a busy moment is not all one's."""
    return np.min([(best_of(first, 1), best_of(second, 1)) for _ in range(runs)], axis=0).tolist()


def fill(home, readings):
    """Simulated tanks, four days in, each with its own device."""
    hours = np.linspace(0, 96, readings // TANKS)
    with open_cellar(home) as cellar, cellar.transaction():
        start = time.time() - 3600 * hours[-1]
        for tank in range(TANKS):
            (batch, _), device = (
                batches.start(cellar, f"Tank {tank}", at=start),
                registry.add(cellar, f"Spindel {tank}"),
            )
            registry.assign(cellar, device, batch.id, start=start)
            sg = (
                1.011
                + 0.04 * 0.5 ** ((hours / (40 + tank)) ** 2)
                + np.random.default_rng(tank).normal(0, 3e-4, len(hours))
            )
            cellar.connection.executemany(
                "INSERT INTO readings (source, device_id, time, sg, temp_c) VALUES ('device', ?, ?, ?, 19)",
                [
                    (device.id, at, value)
                    for at, value in zip((start + 3600 * hours).tolist(), sg.tolist(), strict=True)
                ],
            )
    return device


def long_job(port, path, **fields):
    task = json.loads(submit(port, path, **fields))["task"]
    while (status := json.loads(ask(port, f"/tasks/{task}/state"))["status"]) in ("waiting", "running"):
        time.sleep(0.05)
    if status != "done":
        raise RuntimeError(f"{path}: {status}")
    ask(port, f"/tasks/{task}")


def cellar_timings(scratch):
    device, _ = fill(scratch / "small", 10_000), fill(scratch / "large", 1_000_000)
    with served(scratch / "small") as small, served(scratch / "large") as large, served(scratch / "bare", True) as bare:
        for page, path in {
            f"cellar page, {TANKS} tanks": "/",
            "batch page": "/batches/1",
            "round page": "/round",
        }.items():
            few, many = in_turns(partial(ask, small, path), partial(ask, large, path), 8)
            yield Timing(f"App: {page}, a million readings", many, None, "10,000 readings", few)
        for senders in (1, 16):
            ours, theirs = in_turns(partial(post, small, device.path, senders), partial(post, bare, "/", senders), 3)
            yield Timing(
                f"App: {POSTS:,} readings stored, {senders} at a time", ours, None, "a bare FastAPI route", theirs
            )
    os.environ["DEMIJOHN_HOME"] = str(scratch / "large")
    for words in (["status"], ["backup", scratch / "backup"], ["export", scratch / "export.zip"]):
        yield Timing(f"`cellar {words[0]}`, a million readings", *command_line("cellar", *words, runs=1))


def job_timings(scratch):
    with served(scratch / "examples") as port:
        submit(port, "/do/examples")
        with open_cellar(scratch / "examples") as cellar:
            file = {one.name.removeprefix("simulated_").removesuffix(".csv"): one.id for one in shelf.every(cellar)}
        yield Timing(
            "App: five recipes as a slider moves", best_of(lambda: submit(port, "/design", abv=5, ibu=30, srm=10))
        )
        for path, fields in {
            "spectra/fit": {"data": file["spectra"]},
            "ferment/fit": {"data": file["tanks"]},
            "ferment/forecast": {"log": file["beer_log"], "kind": "beer"},
            "flavor/fit": {"chemistry": file["chemistry"], "sensory": file["panel"]},
        }.items():
            seconds = best_of(lambda path=path, fields=fields: long_job(port, f"/run/{path}", **fields), 1)
            yield Timing(f"App: {path.replace('/', ' ')} on the example, from the form to its charts", seconds)


def timings(scratch):
    before = os.environ["DEMIJOHN_HOME"]
    yield from cellar_timings(scratch)
    os.environ["DEMIJOHN_HOME"] = before
    yield from job_timings(scratch)


if __name__ == "__main__":
    serve_bare(*sys.argv[1:])
