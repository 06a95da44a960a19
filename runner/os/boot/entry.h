// The text of a boot loader's entry for one boot, made from the entry that the user boots.
#pragma once

#include <string>
#include <vector>

namespace mitibench::os {

/// GRUB's name for our entry.
inline constexpr const char* kGrubEntryId = "mitibench-once";

/// A copy of the entry in grub.cfg that starts the kernel `image`, with these arguments in place of
/// its own. It is empty if there is no such entry.
std::string grub_entry(const std::string& grub_cfg, const std::string& image,
                       const std::vector<std::string>& arguments);

/// The same from a Boot Loader Specification (BLS) entry, as Fedora and RHEL have. A second BLS
/// file could become GRUB's default by its name alone, so the copy is a plain GRUB entry.
std::string grub_entry_from_bls(const std::string& bls, const std::string& image,
                                const std::vector<std::string>& arguments);

/// A copy of a BLS entry, for systemd-boot. It is empty unless the entry names a Linux kernel.
std::string systemd_boot_entry(const std::string& bls, const std::vector<std::string>& arguments);

}  // namespace mitibench::os
