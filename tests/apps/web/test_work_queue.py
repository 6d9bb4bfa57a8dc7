"""Tables' work is done in order, but a slow piece holds the rest up only for a while."""

import asyncio
import threading


def test_a_piece_that_never_ends_lets_the_next_go_on():
    from tablerules._apps.web.threads import WorkQueue

    async def run():
        queue, freed = WorkQueue(patience=0.01), threading.Event()
        return await asyncio.gather(queue.run(lambda: freed.wait(60)), queue.run(freed.set))

    assert asyncio.run(run()) == [True, None]
