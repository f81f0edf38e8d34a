import time
from contextlib import closing

import pytest

from tests.faults.checks import breaches, pages_keep_pace
from tests.faults.crowd import wait_until
from tests.faults.deaf import DeafClient

pytestmark = [pytest.mark.slow, pytest.mark.serial]

GOING_AWAY = 1001


def got_fresh_clock(evidence, page):
    return any(evidence.fresh_clocks(page.code))


def wait_for_a_timeout(crowd):
    wait_until(
        lambda: any("Time ran out" in frame.text for frame in crowd.dozer.frames), "a timeout"
    )


def test_one_worker_is_killed(play_through):
    def fault(site, crowd):
        site.cuts_off(site.workers[0])
        site.workers[0].kill()

    evidence = play_through(fault)
    assert breaches(evidence, pages_keep_pace) == {}
    assert got_fresh_clock(evidence, evidence.crowd.thinkers[0])


def test_every_worker_is_killed(play_through):
    def fault(site, crowd):
        with site.down():
            for worker in site.workers:
                worker.kill()
            site.workers[1].start()
        site.workers[0].start()

    evidence = play_through(fault)
    assert breaches(evidence) == {}
    assert all(got_fresh_clock(evidence, page) for page in evidence.crowd.thinkers)


def test_redis_restarts(play_through):
    def fault(site, crowd):
        site.redis.kill()
        time.sleep(3)
        site.redis.start()
        wait_for_a_timeout(crowd)

    evidence = play_through(fault)
    assert breaches(evidence, pages_keep_pace) == {}
    assert not any(page.close_codes for page in evidence.crowd.pages)


def test_redis_freezes(play_through):
    def fault(site, crowd):
        site.redis.freeze()
        wait_for_a_timeout(crowd)
        time.sleep(3)
        site.redis.thaw()

    evidence = play_through(fault)
    assert breaches(evidence, pages_keep_pace) == {}
    assert not any(page.close_codes for page in evidence.crowd.pages)


@pytest.mark.parametrize(
    ("ending", "seconds"), [("stop", 1.5), ("kill", 8)], ids=["within a clock", "after a crash"]
)
@pytest.mark.tracebacks("OperationalError")
def test_postgresql_restarts(play_through, ending, seconds):
    def fault(site, crowd):
        with site.down():
            getattr(site.postgresql, ending)()
            time.sleep(seconds)
            site.postgresql.start()

    evidence = play_through(fault)
    assert breaches(evidence) == {}
    assert all(got_fresh_clock(evidence, page) for page in evidence.crowd.thinkers)


def test_a_deploy_sends_sigterm_to_each_worker_in_turn(play_through):
    endings = []

    def fault(site, crowd):
        for worker in site.workers:
            site.cuts_off(worker)
            began, logged = time.time(), len(worker.log)
            worker.process.terminate()
            endings.append((worker.process.wait(60), worker.log[logged:], began, time.time()))
            worker.kill()
            worker.start()

    evidence = play_through(fault)
    assert breaches(evidence, pages_keep_pace) == {}
    assert got_fresh_clock(evidence, evidence.crowd.thinkers[0])
    for status, said, began, ended in endings:
        assert (status, said) == (0, "")
        assert evidence.blame(began, ended) < 3
    assert {code for page in evidence.crowd.pages for code in page.close_codes} == {GOING_AWAY}


def test_clients_that_never_read_are_dropped_and_slow_nobody(play_through):
    def fault(site, crowd):
        worker = site.workers[0]
        with (
            closing(DeafClient(worker, crowd.rated)) as silent,
            closing(DeafClient(worker, crowd.friends)) as steady,
            closing(DeafClient(worker, crowd.friends)) as flooding,
        ):
            flooding.ask_for_answers(2000)

            def all_are_dropped():
                # Within every limit on messages, and never quiet enough to be pinged.
                steady.ask_for_answers(1)
                time.sleep(0.2)
                return silent.is_dropped and steady.is_dropped and flooding.is_dropped

            wait_until(all_are_dropped, "the clients to be dropped")

    evidence = play_through(fault)
    assert breaches(evidence, pages_keep_pace) == {}
    assert not any(page.close_codes for page in evidence.crowd.pages)


def test_every_move_is_sent_to_both_workers(play_through):
    evidence = play_through(lambda site, crowd: wait_for_a_timeout(crowd), doubles=True)
    assert breaches(evidence, pages_keep_pace) == {}
    for page in evidence.crowd.pages:
        # The last refusal may be on its way.
        assert page.refusals >= len(page.acknowledged) - 1, page
