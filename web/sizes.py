"""Units of storage."""

KILOBYTE = 1024
MEGABYTE = 1024 * KILOBYTE
