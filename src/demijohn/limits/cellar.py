"""Limits on what the cellar and the web app take in."""

from demijohn.limits import Limit

SG = Limit(0.97, 1.25)
TEMPERATURE_C = Limit(-10, 60)
PORT = Limit(1, 65535)

NAME_LENGTH = 200
PASSWORD_LENGTH = Limit(8, 200)

PAYLOAD_BYTES = 64_000
FORM_BYTES = 2_000_000
UPLOAD_BYTES = 100_000_000

# Each as a burst, and a steady rate per second after it, for one address.
REQUESTS = (10_000, 500.0)
WRONG_GUESSES = (20, 1 / 30)
