"""For CPython only: MicroPython has this module built in."""


def viper(function: object) -> object:
    return function
