# Run `mitibench campaign run bios-check.yaml`, install the update when it says so, and run it again.
name: bios-check
description: What a BIOS update costs, in ten minutes. The update's own restart is the only one.
profile: bios-check
boots: 1          # The campaign bios-update has more boots and more tests, and finds smaller losses.
runs: 3
settle: 1min      # after the boot and sign-in, while the system is still busy
stages:
  - name: before
    expect:
      bios_version: THIS_BIOS_VERSION
  - name: after
    manual: |
      If the drive is encrypted, as with BitLocker, first have its recovery key on paper or on another device: a new BIOS can make the machine ask for it. Do not decrypt the drive.
      Note your BIOS settings. Then install the new BIOS, restore those settings, and restart. Change nothing else.
    expect:
      bios_version: changed
