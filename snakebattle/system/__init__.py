"""Everything that differs between Linux, macOS and Windows. No other package asks which of them this is."""

import sys

NAME = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
"""This system's key in tables that have a row for each system. Any other Unix counts as Linux."""
