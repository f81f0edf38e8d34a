import time

from accounts.rates import Rate


def test_each_is_allowed_their_own_count_until_the_time_is_up(monkeypatch):
    rate = Rate("knocks", most=2, seconds=60)
    assert [rate.allows(1) for _ in range(3)] == [True, True, False]
    assert rate.allows(2)
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert rate.allows(1)
