"""Tools for whoever writes a ruleset: checking it, showing it, and starting a new one."""
