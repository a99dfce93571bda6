"""The name by which the fuzzer imports it."""

from retro_crib.controls.serial.mice import Microsoft, MouseSystems  # noqa: F401
