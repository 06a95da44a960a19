"""A small emulated PC with an NVMe drive, booted afresh for each script. It has no network."""

import functools
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MITIBENCH_BUILD", ROOT / "build/release"))
CACHE = ROOT / "build/guests"
QEMU = ["qemu-system-x86_64", "-accel", "tcg", "-m", "768", "-smp", "2", "-display", "none",
        "-cpu", "Skylake-Client-v1", "-no-reboot"]

INIT = """#!/bin/busybox sh
/bin/busybox --install -s /bin
export PATH=/bin:/opt/bin HOME=/root
mount -t proc proc /proc; mount -t sysfs sysfs /sys; mount -t devtmpfs dev /dev
while [ ! -e /dev/nvme0n1 ]; do sleep 0.1; done
mount /dev/nvme0n1 /disk && cd /disk && sh /script
echo "script ended with $?"
cd /; umount /disk; poweroff -f
"""


def output(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@functools.cache
def kernel():
    """Debian's cloud kernel has NVMe, ext4 and io_uring built in. It is unpacked, not installed."""
    if not list(CACHE.glob("kernel/boot/vmlinuz-*")):
        CACHE.mkdir(parents=True, exist_ok=True)
        found = re.search(r"Depends: (linux-image-\S+)", subprocess.run(
            ["apt-cache", "depends", "linux-image-cloud-amd64"], capture_output=True,
            text=True).stdout)
        if not found:
            return None
        output("apt-get", "download", found[1], cwd=CACHE)
        (package,) = CACHE.glob(f"{found[1]}_*.deb")
        output("dpkg-deb", "-x", package, CACHE / "kernel")
        package.unlink()
    return next(CACHE.glob("kernel/boot/vmlinuz-*"))


class Machine:
    def __init__(self, folder, disk_size="3G", programs=()):
        self.folder = folder
        self.disk = folder / "disk.img"
        self.root = folder / "root"
        output("/sbin/mkfs.ext4", "-q", "-b", "4096", "-m", "0", self.disk, disk_size)
        for name in ("bin", "dev", "disk", "etc", "proc", "sys", "tmp"):
            (self.root / name).mkdir(parents=True)
        shutil.copy("/bin/busybox", self.root / "bin")
        for part in ("bin", "lib", "share"):
            shutil.copytree(BUILD / part, self.root / "opt" / part)
        binaries = [BUILD / "bin/mitibench", *BUILD.glob("lib/mitibench/plugins/*.so")]
        libraries = re.findall(r"\s(/\S+) \(0x", output("ldd", *binaries, *programs))
        for library in {*libraries, *programs}:
            (self.root / library[1:]).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(library, self.root / library[1:])
        (self.root / "etc/machine-id").write_text("0123456789abcdef0123456789abcdef\n")
        (self.root / "init").write_text(INIT)
        (self.root / "init").chmod(0o755)

    def power_on(self, script, bios="F.40", arguments=""):
        """Starts a boot that runs the script on the drive. The console is the process's stdout."""
        (self.root / "script").write_text(script)
        output("sh", "-c", "find . | cpio --quiet -o -H newc > ../initrd", cwd=self.root)
        return subprocess.Popen(
            ["timeout", "--foreground", "900", *QEMU, "-nic", "none", "-serial", "stdio",
             "-smbios", f"type=0,version={bios}", "-kernel", kernel(), "-initrd", "initrd",
             "-append", f"console=ttyS0 quiet panic=-1 {arguments}",
             "-drive", "file=disk.img,if=none,id=disk,format=raw,cache=unsafe", "-device",
             "nvme,drive=disk,serial=SECRET123,logical_block_size=4096,physical_block_size=4096"],
            cwd=self.folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL, text=True, errors="replace")

    def boot(self, script, status=0, **settings):
        """Runs one whole boot, and returns what the console showed."""
        console = self.power_on(script, **settings).communicate()[0]
        assert f"script ended with {status}\n" in console, console
        return console

    def text(self, name):
        return output("/sbin/debugfs", "-R", f"cat {name}", self.disk)

    def json(self, name):
        return json.loads(self.text(name))
