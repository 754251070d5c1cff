"""A box with no internet: who may tell it the time, and which night its games belong to."""

import json
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from support.pi import HOUR, Pi

from shutbox.storage import clock as clocks
from shutbox.storage import corrections, database, nights, records, standings
from shutbox.storage.clock import Clock, Linux, Source


def at(text):
    return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=UTC).timestamp()


@pytest.fixture
def power_on(start):
    def power_on(pi=None):
        box = start(players=2, computer=pi or Pi())
        box.store.clock.zone = ZoneInfo("UTC")
        return box

    return power_on


def tell(box, source, time):
    is_believed = box.store.clock.tell(source, at(time))
    box.wait(3)
    return is_believed


def later(box, hours):
    box.computer.up += hours * HOUR
    box.wait(3)


def dates(folder):
    with database.reading(folder) as db:
        return [turn.night[5:] for turn in records.turns(db) if turn.player == 1]


def month(folder, number):
    with database.reading(folder) as db:
        found = standings.between(db, date(2026, number, 1), date(2026, number, 28))
    return sum(placing.wins for placing in found.placings), found.left_out


@pytest.mark.parametrize("first", [*Source][1:])
@pytest.mark.parametrize("second", [*Source][1:])
def test_a_weaker_source_never_overrules_a_stronger(first, second):
    clock = Clock(Pi())
    clock.tell(first, at("03-14 20:00"))
    clock.tell(second, at("03-20 20:00"))
    wins = second > first or second == first != Source.TABLE
    assert clock.stamp().time.startswith("2026-03-20" if wins else "2026-03-14")


def test_nor_does_it_move_the_date_back_after_a_power_cut(power_on):
    assert tell(power_on(), Source.OWNER, "03-14 20:00")
    assert not tell(box := power_on(), Source.TABLE, "03-10 20:00")
    assert tell(box, Source.TABLE, "03-15 20:00")
    assert not tell(box := power_on(), Source.TABLE, "03-14 21:00")
    assert tell(box, Source.OWNER, "03-14 21:00")


def test_the_network_is_remembered_for_the_whole_boot_and_no_longer(power_on):
    (pi := Pi()).source = Source.NETWORK, at("03-14 20:00")
    box = power_on(pi)
    pi.source = Source.NONE, 0
    later(box, 24)
    assert power_on(pi).store.clock.stamp().night == "2026-03-15"  # only the program began again
    assert power_on().store.clock.now() is None


def test_the_owners_zone_and_hour_end_the_night_and_outlast_a_power_cut():
    clock = Clock(Pi())
    clock.zone = ZoneInfo("America/New_York")
    clock.tell(Source.OWNER, at("03-14 07:30"))  # 3:30 there
    found = []
    for hours in 3, 4:
        again = Clock(Pi(), lambda hours=hours: timedelta(hours=hours))
        again.go_on_from(json.loads(json.dumps(clock.as_json())))
        again.tell(Source.TABLE, at("03-14 07:31"))
        found.append((again.stamp().night, f"{again.time_of_day():%H:%M}"))
    assert found == [("2026-03-14", "03:31"), ("2026-03-13", "03:31")]


@pytest.mark.parametrize(
    ("seconds", "source"), [(at("03-14 20:00"), Source.RTC), (40, Source.NONE), ("", Source.NONE)]
)
def test_an_rtc_is_trusted_unless_its_battery_is_flat(tmp_path, mocker, seconds, source):
    mocker.patch.multiple(clocks, _RTCS=tmp_path, _is_synchronised=lambda: False)
    (rtc := tmp_path / "rtc0").mkdir()
    (rtc / "since_epoch").write_text(f"{seconds and int(seconds)}\n")
    (rtc / "hctosys").write_text("0\n")
    assert Linux().reading() == (source, seconds if source else 0)


def test_the_rtc_that_set_the_system_is_trusted_though_the_kernel_is_not_in_sync(tmp_path, mocker):
    mocker.patch.multiple(clocks, _RTCS=tmp_path, _is_synchronised=lambda: False)
    mocker.patch.object(clocks, "time", **{"time.return_value": at("03-14 19:00")})
    (rtc := tmp_path / "rtc0").mkdir()
    (rtc / "since_epoch").write_text(f"{at('03-14 20:00'):.0f}\n")  # it keeps local time
    (rtc / "hctosys").write_text("1\n")
    assert Linux().reading() == (Source.RTC, at("03-14 19:00"))


def test_games_since_power_on_are_dated_once_the_time_is_known(power_on, folder):
    box = power_on()
    for hours in 1, 22, 1:  # Friday evening twice, and then Saturday's
        box.pot("Ana", "Bo")
        later(box, hours)
    assert (box.tonight[0].wins, dates(folder)) == (1, [""] * 3)
    tell(box, Source.TABLE, "03-14 21:00")
    assert (box.tonight[0].wins, dates(folder)) == (1, ["03-13", "03-13", "03-14"])
    assert (month(folder, 3), len(box.leaders.tonight)) == ((3, 0), 2)


def test_tonight_goes_on_after_power_cuts_once_a_phone_is_back(power_on):
    for time in "03-14 20:00", None, "03-14 22:00":
        (box := power_on()).pot("Ana", "Bo")
        if time:
            tell(box, Source.TABLE, time)
    assert box.tonight[0][:3] == ("Ana", 3, 3)


def test_the_owner_puts_right_what_a_guests_phone_got_wrong(power_on, folder):
    tell(box := power_on(), Source.TABLE, "11-01 20:00")
    box.pot("Ana", "Bo")
    (box := power_on()).pot("Ana", "Bo")
    tell(box, Source.TABLE, "12-01 20:00")
    assert dates(folder) == ["11-01", "12-01"]
    tell(box, Source.OWNER, "03-14 20:00")
    assert (dates(folder), month(folder, 11)) == (["", "03-14"], (0, 0))
    assert tell(power_on(), Source.TABLE, "03-15 20:00")


def test_a_night_that_no_phone_saw_counts_if_both_its_sides_do(power_on, folder):
    tell(power_on(), Source.OWNER, "03-01 12:00")  # nobody plays
    for time in None, None, "03-20 20:00", None, None, "04-02 20:00", None:
        (box := power_on()).pot("Ana", "Bo")
        if time:
            tell(box, Source.TABLE, time)
    assert [month(folder, number) for number in (2, 3, 4)] == [(0, 0), (3, 2), (1, 3)]
    with database.reading(folder) as db:
        second_of_the_two = nights.undated(db)[3].night
    box.correct(corrections.give_a_date, second_of_the_two, date(2026, 3, 28))
    assert [month(folder, number) for number in (3, 4)] == [(5, 0), (1, 1)]
