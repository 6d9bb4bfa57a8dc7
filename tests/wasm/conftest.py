import os
from importlib.util import find_spec

if not (find_spec("wasmtime") or os.environ.get("TABLERULES_NO_SKIPPING")):
    collect_ignore_glob = ["test_native_*.py"]
