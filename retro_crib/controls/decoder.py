"""The name by which the fuzzer imports it."""

from retro_crib.controls.serial.decoder import Decoder  # noqa: F401
