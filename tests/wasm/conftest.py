import warnings

import pytest

from tablerules._runtime.primitives.faults import FILE_NAME
from tablerules._wasm.linker import Linker
from tests.support.translated import PACKAGES
from tests.support.wasm_gaps import gaps_in, lost_invariants


@pytest.fixture(autouse=True, scope="module")
def _no_gaps():
    """Whatever any test here compiles, the engine's code and the games' must have been translated whole."""
    text, ours = Linker.text, (FILE_NAME, *map(str, PACKAGES))

    def checked(linker):
        if found := [said for file, said in (*lost_invariants(linker), *gaps_in(linker)) if file.startswith(ours)]:
            pytest.fail("\n".join(found), pytrace=False)
        return text(linker)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Linker, "text", checked)
        yield


@pytest.fixture(autouse=True)
def _no_going_on_in_python():
    """The cross-check would otherwise hide a wrong native result, by giving Python's."""
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "the native engine and Python disagree")
        yield
