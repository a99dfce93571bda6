"""The name by which the fuzzer imports it."""

from retro_crib.controls.serial.db9 import Db9  # noqa: F401
