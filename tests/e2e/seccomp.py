"""Filters like a container's, for the program under test. Each is for preexec_fn."""

import ctypes
import struct

LOAD, MULTIPLY, JUMP_IF_EQUAL, GIVE = 0x20, 0x24, 0x15, 0x06
ALLOW = (GIVE, 0, 0, 0x7FFF0000)


def install(steps):
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = ctypes.create_string_buffer(struct.pack("HP", len(steps), ctypes.addressof(code)))
    libc = ctypes.CDLL(None)
    no_new_privileges, set_seccomp = 38, 22
    assert libc.prctl(no_new_privileges, 1, 0, 0, 0) == 0
    assert libc.prctl(set_seccomp, 2, program, 0, 0) == 0


def forbid_io_uring():
    """io_uring_setup fails with EPERM from here on."""
    io_uring_setup = 425
    install([(LOAD, 0, 0, 0), (JUMP_IF_EQUAL, 0, 1, io_uring_setup), (GIVE, 0, 0, 0x00050001),
             ALLOW])


def slow_system_calls():
    """Adds about a microsecond to each. Linux would skip a filter that read no argument."""
    first_argument = 16
    install([(LOAD, 0, 0, first_argument), *[(MULTIPLY, 0, 0, 2654435)] * 1000, ALLOW])
