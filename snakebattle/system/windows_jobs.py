"""How a process on Windows is limited, and ended together with every program that it starts."""

import ctypes
import struct
import sys

assert sys.platform == "win32"

_kernel = ctypes.windll.kernel32

# These constants are from winnt.h and winbase.h.
_LIMIT_ACTIVE_PROCESSES = 0x8
_LIMIT_PROCESS_MEMORY = 0x100
_DIE_ON_UNHANDLED_EXCEPTION = 0x400
_KILL_ON_JOB_CLOSE = 0x2000
_EXTENDED_LIMIT_INFORMATION = 9
_BELOW_NORMAL_PRIORITY = 0x4000


class Job:
    """A Job Object that holds one process and all its descendants.

    Windows kills them when the job's handle closes, which also happens when this process dies.
    """

    def __init__(self, process_handle: int, memory_limit: int, max_processes: int | None) -> None:
        self._process_handle = process_handle
        self._handle = _kernel.CreateJobObjectW(None, None)
        flags = _LIMIT_PROCESS_MEMORY | _DIE_ON_UNHANDLED_EXCEPTION | _KILL_ON_JOB_CLOSE
        if max_processes:
            flags |= _LIMIT_ACTIVE_PROCESSES
        # This is a JOBOBJECT_EXTENDED_LIMIT_INFORMATION in which only the flags and two limits are set.
        limits = struct.pack(
            "16xI2NIN2I0q48xN3N", flags, 0, 0, max_processes or 0, 0, 0, 0, memory_limit, 0, 0, 0
        )
        _kernel.SetInformationJobObject(self._handle, _EXTENDED_LIMIT_INFORMATION, limits, len(limits))
        _kernel.AssignProcessToJobObject(self._handle, process_handle)

    def lower_priority(self) -> None:
        _kernel.SetPriorityClass(self._process_handle, _BELOW_NORMAL_PRIORITY)

    def kill(self) -> None:
        """Kill every process in the job."""
        _kernel.CloseHandle(self._handle)
