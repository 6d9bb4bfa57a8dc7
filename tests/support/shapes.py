"""The keys of some JSON and the types of their values. A later release may add to them, but not lose or change one."""

KINDS = {dict: "object", list: "list", str: "text", bool: "flag", int: "number", float: "number", type(None): "null"}


def shape(*values):
    """By path, the types found there. The items of a list share one path."""
    found = {}

    def visit(value, path):
        found.setdefault(path, set()).add(KINDS[type(value)])
        for key, item in value.items() if isinstance(value, dict) else ():
            visit(item, f"{path}.{key}")
        for item in value if isinstance(value, list) else ():
            visit(item, f"{path}[]")

    for value in values:
        visit(value, "")
    return {path: " ".join(sorted(kinds)) for path, kinds in sorted(found.items())}


def lost(promised, today):
    """What is gone or has another type. Null goes with any type, as a figure may be missing in one run alone."""
    found = []
    for name, paths in promised.items():
        for path, kinds in paths.items():
            now = today.get(name, {}).get(path)
            if now is None:
                found.append(f"{name}: {path or 'all of it'} is gone")
            elif (was := set(kinds.split()) - {"null"}) and (has := set(now.split()) - {"null"}) and has - was:
                found.append(f"{name}: {path} was {kinds}, and is {now}")
    return found
