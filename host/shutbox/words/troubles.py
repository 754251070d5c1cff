"""What the box tells its owner about its own parts: mostly a cause, then the next step."""

from shutbox.words.language import Sentence

# Where the pages are
SCOREBOARD_AT = Sentence("The scoreboard is at {url}")
CODE_IS = Sentence("The table’s code is {code}: {url}")
RETRYING_PAGES = Sentence("Play goes on without the pages, which are tried every {count} s.")
PAGES_ARE_BACK = Sentence("The pages are back.")
PAGES_HAVE_FAILED = Sentence("The pages have failed: {error}. Play goes on. Run `shutbox doctor`.")
PORT_IS_TAKEN = Sentence("Port {port} is in use, perhaps by another shutbox.")
CHOOSE_ANOTHER_PORT = Sentence("Stop that program, or choose another port: --http {other}")
CANNOT_SERVE = Sentence("The pages cannot be served at {address}: {error}")
CHOOSE_ANOTHER_ADDRESS = Sentence(
    "Give --http an address of this machine and a port above 1023, as 127.0.0.1:8099."
)

# The key of the owner's page
FINGERPRINT_IS = Sentence("The owner’s page has the SHA-256 fingerprint {fingerprint}")
KEY_DAMAGED = Sentence("{file} is damaged or unreadable, so the box makes a new key.")
KEY_NOT_KEPT = Sentence(
    "The key cannot be kept in {folder}: {error}. The fingerprint will change at the next start."
)
NO_KEY = Sentence(
    "The owner’s page cannot be encrypted, so phones cannot open it: {error}. Run `shutbox doctor`."
)

# What the pages refuse
USE_OWN_NAME = Sentence("Open this page by the box’s own name or address.")
UNKNOWN_NAME = Sentence("The box does not know this name")
ADD_TO_HOSTS = Sentence(
    "If the name is yours, put this line at the top of the settings, and restart the box:"
)
ONLY_OWN_PAGES = Sentence("Only the box’s own pages may ask this.")
NO_SUCH_PAGE = Sentence("The box has no such page.")
CHECK_THE_ADDRESS = Sentence("Check the address, or start from here:")
NOT_UNDERSTOOD = Sentence("The box did not understand. Reload the page and try again.")
TOO_LONG = Sentence("That is too long. Send less.")
TOO_SLOW = Sentence("That took too long to arrive. Try again.")
BAD_CURSOR = Sentence("Give `after` the `seq` of the last event that you have, or 0, or now.")
TOO_MANY_VIEWERS = Sentence("Too many pages are open. Try again in a minute.")
NOT_NOW = Sentence("The box cannot do that just now.")
NO_SUCH_FLAP = Sentence("This box has flaps 1 to {size}.")
TOO_MANY_CODES = Sentence("Too many wrong codes. Try again in {seconds} s.")
TYPE_THE_CODE = Sentence("Type the {count} digits of the table’s code.")
CODE_HAS_CHANGED = Sentence("The table’s code has changed.")
WRONG_CODE = Sentence("That is not the table’s code.")

# The simulator
SIMULATOR_AT = Sentence("The simulated box is at {url} (Ctrl+C stops it).")
ON_MICROPYTHON = Sentence("The firmware runs on MicroPython ({path}).")
ON_CPYTHON = Sentence("The firmware runs on CPython. Put `micropython` on PATH to run it on that.")

# The screen
NO_SMBUS = Sentence("The library smbus2 does not load. Install shutbox again.")
I2C_IS_OFF = Sentence("I2C is not enabled. Run: sudo raspi-config nonint do_i2c 0")
I2C_IS_FORBIDDEN = Sentence(
    "No permission to use I2C. Run: sudo adduser $USER i2c, then log in again."
)
NO_SCREEN_ANSWERS = Sentence(
    "No screen answers on I2C at 0x3C or 0x3D. "
    "Check its four wires, and that it is set to I2C, not SPI."
)

DAMAGE_KEPT_AS = Sentence("Stored games were damaged, and are kept as {path}.")
DELETED_KEPT_AS = Sentence(
    "The stored games were deleted or replaced during play, and are kept as {path}. "
    "To erase or replace them, stop the box first."
)
NOT_SAVING_IN = Sentence(
    "Games are not being saved in {folder}: {trouble}. Play goes on, and they will be "
    "saved once that folder has room and can be written."
)
SAVING_AGAIN = Sentence("Games are being saved again.")
SETTINGS_CHANGED = Sentence("The settings have changed. They take effect between matches.")
SETTINGS_NEED_RESTART = Sentence("Changes to [board], http or hosts need a restart.")
ON_LAST_GOOD = Sentence("The box plays on its last good settings until the file is mended.")
PASSWORD_MOVED = Sentence("Passwords have been moved out of the settings, to {path}.")
PASSWORD_STAYS = Sentence(
    "A password stays in {path}, where others may read it, as that file cannot be changed."
)

# A Pico
NO_BOARD = Sentence(
    "No board found. Plug in its USB cable; a new Pico first needs `shutbox flash`."
)
SERIAL_PORT_IN_USE = Sentence("{port} is in use. Close mpremote, Thonny or any other shutbox.")
PORT_OUTSIDE_SANDBOX = Sentence(
    "The service may not use {port}. Add it to DeviceAllow: `systemctl edit shutbox`."
)
NOT_IN_DIALOUT = Sentence(
    "No permission for {port}. Run `sudo adduser $USER dialout`, then log in again."
)
WAITING_FOR_PORT = Sentence("Waiting for {port}. Plug in the board's USB cable.")
PORT_CANNOT_OPEN = Sentence(
    "{port} cannot be opened. Check the cable and the `port` setting. ({error})"
)
BOARD_IS_SILENT = Sentence(
    "The board on {port} has stopped answering. Unplug it and plug it in again."
)
NO_FIRMWARE = Sentence("The board on {port} has no shutbox firmware. Run `shutbox flash`.")
TOO_OLD_FOR_A_STRIP = Sentence("The Pico’s firmware is too old for a strip. Run `shutbox flash`.")
FIRMWARE_FAILED = Sentence("The firmware failed ({fault}). Check the pins in the settings.")
OTHER_PROTOCOL = Sentence(
    "The board speaks protocol {theirs}, and this shutbox {ours}. Run `shutbox flash`."
)
NOT_THE_ORGANISER = Sentence("Only the phone that began the knock-out can change it.")
