"""Everything that differs between Linux, macOS and Windows. No other package asks which of them this is."""

import sys

NAME = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
"""This is "windows", "macos" or "linux". Any other Unix counts as Linux."""
