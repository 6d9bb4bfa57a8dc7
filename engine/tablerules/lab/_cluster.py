"""A Dask cluster as an executor."""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from tablerules._errors import Fault, RulesetError, UsageError

PATIENCE_SECONDS = 15


@contextmanager
def connected(address: str) -> Iterator[tuple[Executor, int]]:
    """The cluster whose scheduler is at this address, and how many batches it can play at once."""
    try:
        distributed = importlib.import_module("distributed")
    except ImportError:
        hint = 'install it with: pip install "dask[distributed]" (it is the extra `cluster` of tablerules)'
        raise UsageError(Fault("--cluster needs Dask", hint=hint)) from None
    try:
        client = distributed.Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        hint = "give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786"
        raise UsageError(Fault(f"no Dask scheduler answers at `{address}`", hint=hint)) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE_SECONDS)
        except TimeoutError:
            raise UsageError(Fault("the cluster has no workers", hint=f"start some: dask worker {address}")) from None
        try:
            yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))
        except distributed.KilledWorker as error:
            hint = "each worker needs this version of tablerules, and the same plugins"
            raise RulesetError(Fault("the cluster's workers kept dying on one batch of games", hint=hint)) from error
