"""The seccomp filter. Without it a submission could exceed the memory limit by starting more processes."""

import errno
import struct

FORBIDDEN_SYSCALLS = {
    # The audit architecture; then the calls that start processes, or hold memory outside the address space:
    # clone, clone3, unshare, memfd_create, shmget, msgget, semget, socket, socketpair, io_uring_setup, fork, vfork.
    "x86_64": (0xC000003E, (56, 435, 272, 319, 29, 68, 64, 41, 53, 425, 57, 58)),
    "aarch64": (0xC00000B7, (220, 435, 97, 279, 194, 186, 190, 198, 199, 425)),
}


def compile_filter(machine: str) -> bytes:
    """Build the BPF program for `machine`, a key of `FORBIDDEN_SYSCALLS`. A forbidden call fails with EPERM."""
    architecture, forbidden = FORBIDDEN_SYSCALLS[machine]
    load, jump_if_equal, jump_if_at_least, return_value = 0x20, 0x15, 0x35, 0x06
    allow, deny, count = 0x7FFF0000, 0x00050000 | errno.EPERM, len(forbidden)
    instructions = [
        (load, 0, 0, 4),
        (jump_if_equal, 0, count + 3, architecture),
        (load, 0, 0, 0),
        (jump_if_at_least, count + 1, 0, 0x40000000),  # the x32 numbering of the same calls
        *((jump_if_equal, count - index, 0, number) for index, number in enumerate(forbidden)),
        (return_value, 0, 0, allow),
        (return_value, 0, 0, deny),
    ]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in instructions)
