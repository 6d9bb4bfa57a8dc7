"""A result as one HTML file that needs nothing else."""

from __future__ import annotations

import base64
import importlib.util
import os
import sys
from contextlib import suppress
from importlib import resources

from tablerules._base.errors import Fault, UsageError
from tablerules._base.shell import install_command
from tablerules._base.text import printable
from tablerules.lab._answers import COMMAND
from tablerules.lab._results import Result
from tablerules.lab._wording import summary


def require_plots() -> None:
    """Load Matplotlib, so that a run that can have no report fails before it starts."""
    if importlib.util.find_spec("matplotlib") is None:
        hint = f"install it with: {install_command('matplotlib>=3.8')} (it is the extra `plot` of tablerules)"
        raise UsageError(Fault("the HTML report needs Matplotlib for its plots", hint=hint))
    if "matplotlib" in sys.modules:
        return
    # Matplotlib refuses to load with a backend that it lacks, and the report needs none.
    backend = os.environ.pop("MPLBACKEND", None)
    try:
        import matplotlib
    except Exception as error:
        hint = "mend or remove your `matplotlibrc`, or install Matplotlib again"
        raise UsageError(
            Fault(f"Matplotlib, which draws the report's plots, can't start: {error}", hint=hint)
        ) from error
    finally:
        if backend is not None:
            os.environ["MPLBACKEND"] = backend
    if backend:
        with suppress(ValueError):  # The caller's own plots may want it.
            matplotlib.rcParams["backend"] = backend


def as_html(result: Result) -> str:
    """A result of `simulate` or `compare` as a page with plots. It needs the extra `plot`."""
    require_plots()
    import jinja2

    from tablerules.lab._plots import plots

    pages = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=printable,
    )
    template = pages.from_string(resources.files(__package__).joinpath("report.html.jinja").read_text("utf-8"))
    # As an image, a plot can run nothing, whatever text is in it.
    leading, rest = (
        [(caption, base64.b64encode(svg.encode()).decode()) for caption, svg in each] for each in plots(result)
    )
    return template.render(summary=summary(result), pictures=rest, leading=leading, command=COMMAND)
