#include "os/boot/entry.h"

#include "support/catch.h"
#include "support/namespaces.h"

TEST_CASE("a GRUB entry is a copy of the running kernel's, and cannot become the default") {
  const std::string config = R"(function x {
  y
}
menuentry 'New' {
  linux /vmlinuz-2 ro
}
submenu 'More' {
  menuentry 'Old' --unrestricted {
    savedefault
    search --set=root 12
    linux /vmlinuz-1 ro $vt_handoff
    initrd /ucode /initrd-1
  }
}
)";
  CHECK(mitibench::os::grub_entry(config, "/vmlinuz-1", {"BOOT_IMAGE=/vmlinuz-1", "ro", "a=$b;"}) ==
        "menuentry 'mitibench, for one boot' --id mitibench-once --unrestricted {\n"
        "    search --set=root 12\n\tlinux /vmlinuz-1 'ro' 'a=$b;'\n"
        "    initrd /ucode /initrd-1\n}\n");
  CHECK(mitibench::os::grub_entry(config, "/vmlinuz-3", {"ro"}).empty());
}

TEST_CASE("a BLS entry is copied for GRUB and for systemd-boot") {
  const std::string bls =
      "title Fedora\nsort-key fedora\nlinux /vmlinuz-1\ninitrd /a.img $tuned_initrd\n"
      "options ro\noptions quiet\n";
  CHECK_THAT(mitibench::os::grub_entry_from_bls(bls, "(hd0,gpt2)/vmlinuz-1", {"ro", "nopti"}),
             mentions("\tlinux /vmlinuz-1 'ro' 'nopti'\n\tinitrd /a.img $tuned_initrd\n}"));
  CHECK(mitibench::os::grub_entry_from_bls(bls, "/vmlinuz-2", {"ro"}).empty());
  CHECK(mitibench::os::systemd_boot_entry(bls, {"initrd=\\a.img", "ro", "nopti"}) ==
        "title mitibench, for one boot\nlinux /vmlinuz-1\ninitrd /a.img $tuned_initrd\n"
        "options ro nopti\n");
  CHECK(mitibench::os::systemd_boot_entry("efi /linux.efi\n", {"ro"}).empty());
}
