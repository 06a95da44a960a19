// One boot through GRUB or systemd-boot. We add an entry of our own and select it for the next boot
// only. A shell script, which needs no part of mitibench, removes both early in that boot.
#include <fmt/format.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "os/boot/boot.h"
#include "os/boot/entry.h"
#include "os/boot/methods_linux.h"
#include "os/files.h"
#include "os/process/shell.h"
#include "os/sysfs.h"
#include "text/files.h"
#include "text/strings.h"

namespace mitibench::os {
namespace {

constexpr const char* kCleanupService = "mitibench-cleanup.service";
constexpr const char* kCleanupScript = "/etc/systemd/system/mitibench-cleanup.sh";
/// The script leaves its notes here: `source`, `still-selected` and `done`.
constexpr const char* kCleanupNotes = "/run/mitibench-cleanup";
/// A name that starts with '-' sorts below every other, so it cannot become the default.
constexpr const char* kSystemdBootEntry = "-mitibench-once.conf";

constexpr const char* kCleanupUnit = R"([Unit]
Description=Remove mitibench's entry from the boot loader
DefaultDependencies=no
RequiresMountsFor={}
After=local-fs.target
Before=sysinit.target

[Service]
Type=oneshot
ExecStart=/bin/sh {}

[Install]
WantedBy=sysinit.target
)";

/// What one boot through a loader takes.
struct LoaderPlan {
  std::string obstacle;  ///< If this is not empty, nothing else is set.
  std::filesystem::path file;
  std::string contents;             ///< what is added to the end of that file
  std::vector<std::string> select;  ///< the command that selects our entry
  std::string undo;                 ///< shell commands
};

bool is_there(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

std::string contents_of(const std::filesystem::path& file) {
  return is_there(file) ? text::read_file(file, 16 * text::kMiB) : "";
}

std::string loader_variable_file(const char* name) {
  return fmt::format("/sys/firmware/efi/efivars/{}-4a67b082-0a4c-41cf-b6c7-440b29bb8c4f", name);
}

/// A variable is four bytes of attributes and then UTF-16. An entry's name has only ASCII in it.
std::string loader_variable(const char* name) {
  std::string value = contents_of(loader_variable_file(name));
  value.erase(0, 4);
  std::erase(value, '\0');
  return value;
}

/// GRUB writes its environment in place, which it cannot do through LVM, RAID, encryption or a file
/// system with checksums. Our entry would then stay selected for every boot.
bool can_grub_write(const std::string& file) {
  struct stat status {};
  struct statfs volume {};
  if (stat(file.c_str(), &status) != 0 || statfs(file.c_str(), &volume) != 0) return false;
  const std::filesystem::path device =
      fmt::format("/sys/dev/block/{}:{}", major(status.st_dev), minor(status.st_dev));
  const bool is_plain = volume.f_type == EXT4_SUPER_MAGIC || volume.f_type == XFS_SUPER_MAGIC ||
                        volume.f_type == MSDOS_SUPER_MAGIC;
  return is_plain && !is_there(device / "dm") && !is_there(device / "md") &&
         !is_there(device / "../md");
}

std::string find_grub_entry(const std::string& config, const std::string& image,
                            const std::vector<std::string>& arguments) {
  if (std::string entry = grub_entry(config, image, arguments); !entry.empty()) return entry;
  if (!text::contains(config, "blscfg")) return "";
  for (const auto& file : entries_of("/boot/loader/entries")) {
    if (file.extension() != ".conf") continue;
    if (std::string entry = grub_entry_from_bls(contents_of(file), image, arguments);
        !entry.empty())
      return entry;
  }
  return "";
}

LoaderPlan plan_for_grub(const std::string& image, const std::vector<std::string>& arguments) {
  const std::filesystem::path config_file =
      first_existing({"/boot/grub/grub.cfg", "/boot/grub2/grub.cfg"});
  if (config_file.empty()) return {"there is no grub.cfg in /boot/grub or /boot/grub2"};
  const std::string config = contents_of(config_file);
  const std::string environment = config_file.parent_path() / "grubenv";
  const std::string editor = first_existing({"/usr/bin/grub-editenv", "/usr/bin/grub2-editenv"});
  if (editor.empty()) return {"grub-editenv is not installed"};
  if (!text::contains(config, "custom.cfg") || !text::contains(config, "save_env next_entry"))
    return {config_file.string() + " does not read custom.cfg, or has no entry for one boot"};
  if (!can_grub_write(environment)) {
    return {fmt::format("GRUB cannot write {}, so an entry for one boot would stay selected",
                        environment)};
  }
  const auto variables = read_fields(environment, '=', false);
  if (variables.contains("next_entry") && !variables.at("next_entry").empty())
    return {"GRUB already has an entry selected for the next boot; restart first"};
  const std::string entry = find_grub_entry(config, image, arguments);
  if (entry.empty()) return {fmt::format("GRUB has no entry for the running kernel, {}", image)};

  const std::string custom = config_file.parent_path() / "custom.cfg";
  const std::string own = contents_of(custom);
  std::string undo = fmt::format(
      "if grep -q '^next_entry={0}' {1}; then : >\"$notes/still-selected\"; fi\n"
      "{2} {1} unset next_entry\n"
      "[ ! -e {3} ] || sed -i --follow-symlinks '/^# BEGIN {0}$/,/^# END {0}$/d' {3}\n",
      kGrubEntryId, environment, editor, custom);
  if (!is_there(custom)) undo += fmt::format("[ -s {0} ] || rm -f {0}\n", custom);
  return {
      .file = custom,
      .contents = fmt::format("{0}# BEGIN {1}\n{2}# END {1}\n",
                              own.empty() || own.ends_with('\n') ? "" : "\n", kGrubEntryId, entry),
      .select = {editor, environment, "set", std::string("next_entry=") + kGrubEntryId},
      .undo = undo};
}

LoaderPlan plan_for_systemd_boot(const std::vector<std::string>& arguments) {
  const std::string selected = loader_variable("LoaderEntrySelected");
  const std::string name = selected.ends_with(".conf") ? selected : selected + ".conf";
  // In a boot of ours, the selected entry is gone, and the script has noted what it was a copy of.
  const std::filesystem::path source =
      name == kSystemdBootEntry
          ? first_existing({first_line(kCleanupNotes + std::string("/source")).value_or("")})
          : first_existing({"/boot/loader/entries/" + name, "/efi/loader/entries/" + name,
                            "/boot/efi/loader/entries/" + name});
  const std::string entry =
      source.empty() ? "" : systemd_boot_entry(contents_of(source), arguments);
  if (entry.empty()) {
    return {fmt::format(
        "systemd-boot's entry '{}' is not a file in loader/entries with a 'linux' line; a unified "
        "kernel image may ignore added arguments",
        selected)};
  }
  const std::string one_shot = loader_variable_file("LoaderEntryOneShot");
  if (is_there(one_shot))
    return {"systemd-boot already has an entry selected for the next boot; restart first"};
  const std::filesystem::path file = source.parent_path() / kSystemdBootEntry;
  return {.file = file,
          .contents = entry,
          .select = {"bootctl", "set-oneshot", "--", kSystemdBootEntry},
          .undo = fmt::format(
              "echo {} >\"$notes/source\"\n"
              "rm -f {}\n"
              "if [ -e {} ]; then : >\"$notes/still-selected\"; bootctl set-oneshot ''; fi\n",
              shell_word(source), shell_word(file), one_shot)};
}

LoaderPlan plan_for(const std::vector<std::string>& arguments) {
  if (loader_variable("LoaderInfo").starts_with("systemd-boot"))
    return plan_for_systemd_boot(arguments);
  const std::string start = "BOOT_IMAGE=";
  for (const std::string& word : kernel_arguments().value_or(std::vector<std::string>())) {
    if (!word.starts_with(start)) continue;
    if (std::ranges::any_of(arguments, [](const std::string& argument) {
          return argument.find_first_of("\"'\\") != std::string::npos;
        }))
      return {"GRUB would change the quotes or backslashes in the kernel's arguments"};
    return plan_for_grub(word.substr(start.size()), arguments);
  }
  return {"this machine was started by neither GRUB nor systemd-boot"};
}

std::string why_no_loader() {
  const LoaderPlan plan = plan_for(kernel_arguments().value_or(std::vector<std::string>()));
  if (plan.obstacle.empty() && access(plan.file.parent_path().c_str(), W_OK) != 0)
    return plan.file.parent_path().string() + " is read-only";
  return plan.obstacle;
}

std::string cleanup_script(const LoaderPlan& plan) {
  return fmt::format(
      "# Removes mitibench's entry from the boot loader, and then itself.\n"
      "set -e\nnotes={0}\nmkdir -p \"$notes\"\n{1}sync\n: >\"$notes/done\"\n"
      "rm -f {2} /etc/systemd/system/{3} /etc/systemd/system/sysinit.target.wants/{3}\nsync\n",
      kCleanupNotes, plan.undo, kCleanupScript, kCleanupService);
}

std::string remove_entry() {
  if (!is_there(kCleanupScript)) return "";
  std::string failure = run_or_explain({"/bin/sh", kCleanupScript});
  // No boot has come between, so that our entry was still selected says nothing of the loader.
  std::error_code ignored;
  std::filesystem::remove(kCleanupNotes + std::string("/still-selected"), ignored);
  return failure;
}

/// The way back is on the disk before the entry is, and the entry before it is selected.
std::string add_entry(const std::vector<std::string>& arguments) {
  const LoaderPlan plan = plan_for(arguments);
  if (!plan.obstacle.empty()) return plan.obstacle;
  replace_file(kCleanupScript, cleanup_script(plan));
  replace_file(unit_file(kCleanupService),
               fmt::format(kCleanupUnit, plan.file.parent_path().string(), kCleanupScript));
  if (std::string failure = systemctl({"enable", kCleanupService}); !failure.empty())
    return failure;
  ::sync();
  // Appending keeps the owner and mode of a file of the user's, and any link to it.
  if (!(std::ofstream(plan.file, std::ios::app) << plan.contents << std::flush))
    return "cannot write " + plan.file.string();
  ::sync();
  std::string failure = run_or_explain(plan.select);
  ::sync();
  return failure;
}

}  // namespace

const OneBootMethod kThroughLoader{why_no_loader, add_entry, remove_entry, "reboot"};

std::string why_loader_failed() {
  const std::filesystem::path notes = kCleanupNotes;
  if (is_there(notes / "still-selected"))
    return "the boot loader kept our entry selected after using it, so it may be unable to write "
           "its environment";
  if (is_there(notes / "done")) return "";
  return fmt::format("our boot entry was not removed by itself; see 'journalctl -b -u {}'",
                     kCleanupService);
}

}  // namespace mitibench::os
