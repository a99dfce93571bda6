"""The name by which the fuzzer imports it."""

from retro_crib.controls.serial.firmata import Firmata  # noqa: F401
