"""What tests and scripts share. A test imports helpers from here, and never from another test or a script.

`paths` says where things are, `requirements` skips a test for what is not installed, `slow` is the plugin behind
`--slow`, and `caches` empties the engine's caches. The rest are oracles, generators and rigs, each for one subject.
"""
