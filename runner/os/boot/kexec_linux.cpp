// One boot through kexec, which starts the same kernel directly and changes no boot setting.
#include <algorithm>

#include "os/boot/boot.h"
#include "os/boot/methods_linux.h"
#include "os/sysfs.h"
#include "text/strings.h"

namespace mitibench::os {
namespace {

std::string kexec_program() {
  return first_existing({"/usr/sbin/kexec", "/sbin/kexec", "/usr/bin/kexec"});
}

struct BootFiles {
  std::string kernel;
  std::string initrd;
};

/// Where Debian, Fedora, SUSE and Arch keep the running kernel and its initrd.
BootFiles boot_files() {
  const std::string release = first_line("/proc/sys/kernel/osrelease").value_or("");
  const std::string modules = "/usr/lib/modules/" + release;
  return {
      first_existing({"/boot/vmlinuz-" + release, modules + "/vmlinuz", "/boot/Image-" + release}),
      first_existing(
          {"/boot/initrd.img-" + release, "/boot/initramfs-" + release + ".img",
           "/boot/initrd-" + release,
           "/boot/initramfs-" + first_line(modules + "/pkgbase").value_or("") + ".img"})};
}

std::string why_no_kexec() {
  if (kexec_program().empty()) return "kexec is not installed (the package is kexec-tools)";
  const BootFiles files = boot_files();
  if (files.kernel.empty()) return "the running kernel's file is not in /boot";
  // Nothing shows reliably that a boot had no initrd, and one that lacks it cannot mount its root.
  const auto line = kernel_arguments().value_or(std::vector<std::string>());
  if (files.initrd.empty() && std::ranges::count(line, "noinitrd") == 0)
    return "the running kernel's initrd is not in /boot (if it needs none, boot with 'noinitrd')";
  return "";
}

std::string load_kernel(const std::vector<std::string>& arguments) {
  const BootFiles files = boot_files();
  // With Secure Boot only the newer system call is allowed, and older kernels lack it.
  std::vector<std::string> load{kexec_program(), "--kexec-syscall-auto", "--load", files.kernel,
                                "--command-line=" + text::join(arguments, " ")};
  if (!files.initrd.empty()) load.push_back("--initrd=" + files.initrd);
  return run_or_explain(load);
}

std::string unload_kernel() {
  if (first_line("/sys/kernel/kexec_loaded") != "1" || kexec_program().empty()) return "";
  return run_or_explain({kexec_program(), "--kexec-syscall-auto", "--unload"});
}

}  // namespace

const OneBootMethod kThroughKexec{why_no_kexec, load_kernel, unload_kernel, "kexec"};

}  // namespace mitibench::os
