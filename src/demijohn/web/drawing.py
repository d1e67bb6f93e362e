"""Charts are drawn in a helper process. Drawing holds Python's lock for up to seconds, and would hold up readings."""

import functools
import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from markupsafe import Markup

from demijohn.report import Block
from demijohn.report.blocks import flattened
from demijohn.report.charts import Chart
from demijohn.report.html import render_blocks


def rendered(blocks: Sequence[Block]) -> Markup:
    if not any(isinstance(block, Chart) for block in flattened(blocks)):
        return render_blocks(blocks)
    try:
        return _helper().submit(render_blocks, blocks).result()
    except BrokenExecutor:  # the system has ended it, as it does when memory runs short
        _helper.cache_clear()
        return _helper().submit(render_blocks, blocks).result()


@functools.cache
def _helper() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _end_with_the_app)


def _end_with_the_app() -> None:
    def wait() -> None:
        if app := multiprocessing.parent_process():
            app.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the app
    threading.Thread(target=wait, daemon=True).start()


def stop() -> None:
    if _helper.cache_info().currsize:
        _helper().shutdown(cancel_futures=True)
        _helper.cache_clear()
