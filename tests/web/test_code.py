"""The table's code, and guessing it, on a virtual clock."""

import pytest

from shutbox.table.commands import Name
from shutbox.web.code import (
    IDLE_SECONDS,
    MOST_CLIENTS,
    Guesses,
    TableCode,
    TooManyGuesses,
    WrongCode,
)


@pytest.fixture
def code(box):
    code = TableCode(box.clock)
    box.box.subscribe(code.show)
    return code


def is_looked_at(code, client):
    """Makes a wrong guess."""
    with pytest.raises((WrongCode, TooManyGuesses)) as raised:
        code.check(client, f"{(int(code.digits) + 1) % 10**6:06}")
    return raised.type is WrongCode


def idle(box, code, seconds):
    box.now += seconds
    code.renew_if_idle()


def test_it_changes_when_a_match_ends_and_the_old_one_costs_no_guess(box, code):
    first = code.digits
    box.play([((1, 1), (2,))])
    code.check("phone", first)
    box.roll(1, 1)
    for _ in range(20):
        with pytest.raises(WrongCode, match="has changed"):
            code.check("phone", first)
    code.check("phone", code.digits)


def test_hands_on_the_box_keep_it_and_a_phone_does_so_only_once(box, code):
    first = code.digits
    for use in lambda: box.lower(3), box.lift, lambda: code.check("phone", first):
        idle(box, code, IDLE_SECONDS - 1)
        use()
    idle(box, code, IDLE_SECONDS - 1)
    code.check("phone", first)
    box.submit(Name(1, "Meddler"))
    box.wait(0)
    idle(box, code, 2)
    assert code.digits != first


@pytest.mark.parametrize("guess", ["", "12345", "1234567", "12345é", "१२३४५६", "12345\udcff"])
def test_what_is_not_six_digits_is_no_guess(code, guess):
    for _ in range(10):
        with pytest.raises(WrongCode, match="6 digits"):
            code.check("phone", guess)
    code.check("phone", code.digits)


def test_after_five_wrong_guesses_even_the_right_one_waits(box, code):
    assert [is_looked_at(code, "phone") for _ in range(6)] == [True] * 5 + [False]
    with pytest.raises(TooManyGuesses, match="in 20 s"):
        code.check("phone", code.digits)
    box.now += 20
    code.check("phone", code.digits)


def test_one_prankster_gets_three_guesses_a_minute_and_hinders_nobody(box, code):
    looked_at = 0
    for second in range(3600):
        box.now += 1
        looked_at += is_looked_at(code, "prankster")
        if second % 60 == 0:
            assert is_looked_at(code, "clumsy")
            code.check("clumsy", code.digits)
    assert looked_at <= 5 + 3 * 60


def test_a_prankster_with_a_whole_subnet_is_slowed_and_a_phone_that_is_in_stays_in(box, code):
    code.check("phone", code.digits)
    looked_at = 0
    for _minute in range(30):
        for _ in range(12):
            box.now += 5
            looked_at += sum(is_looked_at(code, f"prankster {n}") for n in range(250))
        code.check("phone", code.digits)
    assert looked_at <= 30 + 30 * 30


def test_endless_addresses_do_not_put_out_a_phone_that_is_in(code):
    code.check("phone", code.digits)
    assert sum(is_looked_at(code, f"prankster {n}") for n in range(2000)) == 30
    code.check("phone", code.digits)


def test_only_so_many_clients_are_remembered():
    guesses = Guesses()
    for n in range(3 * MOST_CLIENTS):
        guesses.count(str(n), is_right=False, now=n)
    assert len(guesses._clients) == MOST_CLIENTS
