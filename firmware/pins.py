"""The Pico's pins, by GP number. This file imports nothing, so any Python can read it."""

# Seat pod: A, B, C and DONE.
BUTTONS = (2, 3, 4, 5)  # Each closes to ground.
LAMPS = (10, 11, 12, 13)  # High is lit. They feed a ULN2803, never a lamp directly.
KNOB = (6, 7)  # Optional. The first closes to ground first when it is turned clockwise.
KNOB_PUSH = 8

# Card reader.
READER_UART = 0
READER_TX = 0  # To the PN532's RXD, which most boards label SCL.
READER_RX = 1  # From its TXD, labelled SDA.
