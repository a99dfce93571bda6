#!/bin/sh
# Compile the sketch and the simulator's bench into the folder given, with Debian's packages.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "${1:?usage: build.sh FOLDER}/sketch"
out=$(cd "$1" && pwd)

# Debian's Arduino core uses DECIMAL_DIG, which its compiler's headers do not define.
arduino-builder -compile -hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder -tools /usr/bin \
    -prefs compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__ -fqbn arduino:avr:uno \
    -build-path "$out/sketch" "$here/db9_adapter/db9_adapter.ino"
cc -O2 -Wall -o "$out/bench" "$here/bench.c" -lsimavr -lelf
