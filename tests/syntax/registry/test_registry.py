"""Loading plugins from packages, files and objects that each test makes."""

import multiprocessing
import pickle
import sys
from concurrent.futures import ProcessPoolExecutor
from operator import attrgetter
from pathlib import Path

import pytest

from tablerules._base.errors import Place, RulesetError, Source, UsageError
from tablerules._base.shell import install_command
from tablerules._syntax.registry import KINDS, Registry, discovery
from tablerules.plugin import Function, Hooks, hookimpl
from tests.support.caches import clear_caches

HEAD = "from pathlib import Path\nfrom tablerules.plugin import *\n"
PLACE = Place(Source("ours.yaml", "requires: [x]"), 1, 12)


def hook(kind, result, arguments=""):
    return f"@hookimpl\ndef tablerules_{kind}({arguments}):\n    return {result}\n"


def function(name, value=1):
    return hook("functions", f"{{{name!r}: Function(lambda: {value}, (), 'number')}}")


PHASE = "class Mine(Phase):\n    def start(self, table): ...\n"
STEP = "class Act(Step):\n    def run(self, table): ...\n"
EVERYTHING = (
    PHASE
    + STEP
    + hook("phases", "{'acme.phases': Mine()}")
    + hook("steps", "{'acme.steps': Act()}")
    + function("acme.functions")
    + hook("bots", "{'acme.bots': lambda setting: None}")
    + hook("observers", "{'acme.observers': lambda: 1 / 0}")
    + hook("rulesets", "[Path(__file__).parent]")
)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a one-module distribution, in a Python that has no other plugins."""
    modules = []
    real = discovery.metadata.distributions
    monkeypatch.setattr(discovery.metadata, "distributions", lambda: real(path=[str(p) for p in sites()]))
    clear_caches()

    def sites():
        return [folder for folder in sys.path if Path(folder).parent == tmp_path]

    def install(name, code, version="1.0", entry=None):
        module = name.replace("-", "_")
        site = tmp_path / f"site{len(modules)}"
        info = site / f"{module}-{version}.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n", "utf-8")
        (info / "entry_points.txt").write_text(f"[tablerules]\n{entry or module} = {module}\n", "utf-8")
        (site / f"{module}.py").write_text(HEAD + code, "utf-8")
        monkeypatch.syspath_prepend(site)
        modules.append(module)
        return info

    yield install
    clear_caches()
    for module in modules:
        sys.modules.pop(module, None)


def write(path, code):
    path.parent.mkdir(exist_ok=True)
    path.write_text(HEAD + code, "utf-8")
    return path


class Doubler:
    @hookimpl
    def tablerules_functions(self):
        return {"size": Function(len, ("cards",), "number")}


def test_the_bundled_plugin_needs_no_entry_point():
    loaded = Registry.load(installed=False)
    assert [(plugin.name, plugin.bundled) for plugin in loaded.plugins] == [("tablerules", True)]
    assert loaded.find("phases", "roll_off").plugin == "tablerules"
    assert loaded.find("steps", "roll_off") is None
    assert loaded.problems == []


def test_every_hook_is_collected(install):
    install("acme-all", EVERYTHING, "2.1")
    loaded = Registry.load()
    info = loaded.plugins[1]
    assert (info.name, info.distribution, info.version, info.origin) == ("acme_all", "acme-all", "2.1", "installed")
    assert info.adds == {kind: (f"acme.{kind}",) for kind in KINDS}
    assert [path.name for path in info.rulesets] == ["site0"]
    assert all(loaded.find(kind, f"acme.{kind}").plugin == "acme_all" for kind in KINDS)
    specified = {name.removeprefix("tablerules_") for name in vars(Hooks) if name.startswith("tablerules_")}
    assert specified == {*KINDS, "rulesets"}


def test_plugins_load_sorted_and_then_as_given(install, tmp_path):
    for name in ("acme-m", "acme-a", "acme-z"):
        install(name, function(name[-1]), entry="same")
    loaded = Registry.load([Doubler(), write(tmp_path / "b.py", function("b"))])
    assert [each.distribution or each.name for each in loaded.plugins[1:]] == [
        *("acme-a", "acme-m", "acme-z"),
        *("Doubler", "b"),
    ]


def test_registries_share_nothing(install):
    install("acme", function("theirs"))
    assert {"size", "theirs"} <= set(Registry.load([Doubler()]).names("functions"))
    assert Registry.load().find("functions", "size") is None
    assert Registry.load(installed=False).find("functions", "theirs") is None


@pytest.mark.parametrize("as_file", [False, True])
@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import no_such_module", "No module named 'no_such_module' (acme_bad.py, line 3)"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("", "no function marked"),
        ("def tablerules_steps(): ...", "`tablerules_steps` is not marked"),
        (hook("steps", "{}", "table"), "`tablerules_steps` has the wrong signature"),
        (hook("step", "{}"), "did you mean `tablerules_steps`?"),
        ("@hookimpl(wrapper=True)\ndef tablerules_phases():\n    yield\n    return []", "is a wrapper"),
        (hook("bots", "1 / 0"), "`tablerules_bots` raised ZeroDivisionError"),
        (hook("rulesets", "(1 / n for n in [0])"), "`tablerules_rulesets` raised ZeroDivisionError"),
        (hook("bots", "[]"), "must return a dict"),
        (hook("bots", "{'a': 3}"), "not an int"),
        (hook("bots", "{'a:b': print}"), "needs a name"),
        (hook("bots", "{3: print}"), "needs a name"),
        (hook("steps", "{'a': print}"), "must be a `Step`"),
        (hook("phases", "{'a': Phase()}"), "has no `start`"),
        (PHASE + hook("phases", "{'a': Mine}"), "`Mine()`"),
        (PHASE + "    things = {'pot': 0}\n" + hook("phases", "{'a': Mine()}"), "needs `things`"),
        (PHASE + "    schema = None\n" + hook("phases", "{'a': Mine()}"), "`schema`"),
        (PHASE + STEP + hook("phases", "{'a': Mine()}") + hook("steps", "{'a': Act()}"), "both a phase and a step"),
        (function("a-b"), "no formula can call"),
        (hook("functions", "{'a': Function(len, ('crads',), 'number')}"), "did you mean `cards`?"),
        (hook("rulesets", "'games'"), "list of paths"),
        (hook("rulesets", "['games']"), "one is a str"),
        (hook("rulesets", "[Path(__file__).parent / 'gone']"), "are missing"),
    ],
)
def test_a_broken_plugin_is_named_once_and_skipped_whole(install, tmp_path, capsys, code, reason, as_file):
    if code and not code.startswith(("import", "def t")):
        code += "\n" + hook("observers", "{'half': print}")
    given = [write(tmp_path / "acme_bad.py", code)] if as_file else []
    if not as_file:
        install("acme-bad", code)
    install("acme-good", function("good"))
    for _ in range(2):
        loaded = Registry.load([*given, Doubler()])
        [problem] = loaded.problems
        assert reason in str(problem)
        assert [plugin.name for plugin in loaded.plugins] == ["tablerules", "acme_good", "Doubler"]
        assert loaded.find("phases", "roll_off") and loaded.find("observers", "half") is None
    assert capsys.readouterr() == ("", f"warning: {problem}\n")
    assert "`acme_bad`" in str(problem)


def test_an_optional_hook_from_a_later_release_is_ignored(install):
    install("acme", function("f") + "@hookimpl(optionalhook=True)\ndef tablerules_later(): ...\n")
    loaded = Registry.load()
    assert loaded.problems == [] and loaded.find("functions", "f")


def test_damaged_metadata_stops_no_other_plugin(install):
    (install("acme-a", "") / "entry_points.txt").write_text("[tablerules]\nno equals sign\n", "utf-8")
    (install("acme-b", "") / "entry_points.txt").write_bytes(b"\xff\xfe")
    install("acme-c", function("c"))
    loaded = Registry.load()
    assert loaded.find("functions", "c")
    assert "acme-a" in str(loaded.problems[0])


def test_a_clash_names_both_and_fails_only_when_used(install, capsys):
    install("acme-a", function("shared") + hook("bots", "{'mine': print}"))
    install("acme-b", function("shared"), "2.0")
    loaded = Registry.load()
    assert loaded.find("bots", "mine").plugin == "acme_a"
    with pytest.raises(RulesetError) as raised:
        loaded.find("functions", "shared", PLACE)
    assert raised.value.faults[0].place == PLACE
    for text in (str(raised.value), capsys.readouterr().err):
        assert "acme-a 1.0" in text and "acme-b 2.0" in text


def test_a_bundled_name_cannot_be_taken(install):
    for name in ("a-first", "z-last"):
        install(name, PHASE + hook("phases", "{'roll_off': Mine()}"), entry="tablerules")
    loaded = Registry.load()
    assert type(loaded.find("phases", "roll_off").value).__name__ == "RollOff"
    assert "a-first" in str(loaded.problems[0])


def test_phases_and_steps_share_their_names(install):
    install("acme-a", STEP + hook("steps", "{'roll_off': Act(), 'shared': Act()}"))
    install("acme-b", PHASE + hook("phases", "{'shared': Mine()}"))
    loaded = Registry.load()
    assert loaded.find("steps", "roll_off") is None and "roll_off" not in loaded.names("steps")
    for kind in ("phases", "steps"):
        with pytest.raises(RulesetError, match="phase or step `shared`.*acme-a.*acme-b"):
            loaded.find(kind, "shared")


def test_one_plugin_reached_in_several_ways_is_no_clash(install):
    file = install("acme", function("f")).parent / "acme.py"
    loaded = Registry.load([__import__("acme"), file, str(file)])
    assert len(loaded.plugins) == 2 and loaded.problems == []


def test_files_with_one_name_stay_apart_and_displace_no_module(tmp_path):
    files = [write(tmp_path / name / "pickle.py", function(name)) for name in "ab"]
    assert {"a", "b"} <= set(Registry.load(files, installed=False).names("functions"))
    assert sys.modules["pickle"] is pickle


def test_an_edited_file_is_read_again(tmp_path):
    for value in (1, 2):
        file = write(tmp_path / "mine.py", function("f", value))
        assert Registry.load([file], installed=False).find("functions", "f").value.call() == value


@pytest.mark.parametrize(("name", "message"), [("gone.py", "no plugin file"), ("os", "not a Python file")])
def test_a_missing_file_is_wrong_usage(name, message):
    with pytest.raises(UsageError, match=message):
        Registry.load([name])


@pytest.mark.parametrize("text", ["acme-auction", "Acme_Auction >= 1.2", "acme-auction>1,<2", "auction", "tablerules"])
def test_a_requirement_that_is_met(install, text):
    install("acme-auction", function("f"), "1.10rc1", entry="auction")
    assert Registry.load().require(text, PLACE) is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("acme-auction>=2", ["version 1.10 is here", install_command("--upgrade", "acme-auction>=2")]),
        ("acme-auctoin", ["not installed", "did you mean `acme-auction`?", install_command("acme-auctoin")]),
        ("acme-bad", ["was skipped", "ZeroDivisionError"]),
        ("mine>=1", ["states no version"]),
        ("this", ["not installed"]),
        ("two words", ["does not name a plugin"]),
        ("a @ file:///a.zip", ["does not name a plugin"]),
        ("a===$(b)", ["does not name a plugin"]),
    ],
)
def test_a_requirement_that_is_not_met(install, tmp_path, text, words):
    install("acme-auction", function("f"), "1.10")
    install("acme-bad", "1 / 0")
    with pytest.raises(RulesetError) as raised:
        Registry.load([write(tmp_path / "mine.py", function("g"))]).require(text, PLACE)
    assert all(word in str(raised.value) for word in ["ours.yaml:1:12", *words])
    assert "this" not in sys.modules


def test_a_file_states_its_version_and_no_plugins_is_explained(tmp_path):
    loaded = Registry.load([write(tmp_path / "mine.py", "__version__ = '3'\n" + function("g"))], installed=False)
    loaded.require("mine==3", PLACE)
    with pytest.raises(RulesetError, match="--no-plugins"):
        loaded.require("acme", PLACE)


def test_a_spec_rebuilds_the_registry_from_another_folder(install, tmp_path, monkeypatch, capsys):
    install("acme", function("module"))
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "mine.py", function("file"))
    write(tmp_path / "bad.py", "1 / 0")
    first = Registry.load(["mine.py", "bad.py", __import__("acme"), Doubler()], installed=False)
    monkeypatch.chdir(tmp_path.parent)
    second = Registry.from_spec(pickle.loads(pickle.dumps(first.spec)))
    assert {"file", "module", "size"} <= set(second.names("functions"))
    assert capsys.readouterr().err.count("warning") == 1


def test_a_worker_process_gets_the_same_plugins_and_warns_no_more(tmp_path, capfd):
    files = [write(tmp_path / "mine.py", function("file")), write(tmp_path / "bad.py", "1 / 0")]
    loaded = Registry.load(files, installed=False)
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context) as pool:
        plugins = pool.submit(attrgetter("plugins"), Rebuilt(loaded.spec)).result(60)
    assert plugins == loaded.plugins
    assert capfd.readouterr().err.count("warning") == 1


class Rebuilt:
    """Unpickles as a registry, so that the worker need not import this module."""

    def __init__(self, spec):
        self.spec = spec

    def __reduce__(self):
        return Registry.from_spec, (self.spec,)
