# In the stage policy-off the machine is NOT protected against Spectre v2 or Meltdown, and perhaps
# not against MDS, L1TF, Downfall (GDS) or RFDS. mitibench prints the commands for you to run, and
# at the end those that put your own values back. Pause Windows Update until then.
name: windows-policy
description: Windows' Spectre v2 and Meltdown mitigations on against off, by the registry override.
profile: standard
boots: 3
runs: 2
settle: 5min      # Windows stays busy for longer
stages:
  - name: policy-on
    expect:
      tag: THIS_TAG
      spectre_v2: [mitigated, partial]   # Windows Server has it off by default
  - name: policy-off
    registry:
      key: HKLM\SYSTEM\CurrentControlSet\Control\Session Manager\Memory Management
      set_bits:   # so any other protection that you have asked for stays on
        # 1 and 4 are Spectre v2, and 2 is Meltdown. Microsoft does not document the two high bits,
        # which are reported to be for GDS and RFDS.
        FeatureSettingsOverride: 0x0A000007
        FeatureSettingsOverrideMask: 0x0A000007
    expect:
      spectre_v2: vulnerable
      tag: changed
