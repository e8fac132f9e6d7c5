"""Runs in the guest, as root: evaluates each line of JSON that comes to the serial port."""

import json
import os
import traceback
import tty

port = os.open("/dev/ttyAMA0", os.O_RDWR | os.O_NOCTTY)
tty.setraw(port)
names = {}
with open(port, "rb") as requests, open(os.dup(port), "wb") as replies:
    reply = {"value": "ready"}
    while True:
        replies.write(b"\n" + json.dumps(reply).encode() + b"\n")
        replies.flush()
        try:
            reply = {"value": eval(json.loads(requests.readline()), names)}
        except Exception:
            reply = {"error": traceback.format_exc()}
