"""Hidden information: which seat knows which card, and what each may read of an event.

Views, logs, refusals and samples all go through this, so that no other code decides what is secret. Start with
`knowledge.py`, and then `events.py`. It may import `_runtime.model`, `plugin` and `_base`.
"""
