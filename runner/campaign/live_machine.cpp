#include "campaign/live_machine.h"

#include "campaign/kernel_line.h"
#include "campaign/service.h"
#include "mitigations/decode.h"
#include "os/boot/registry.h"
#include "os/capture/capture.h"
#include "os/files.h"
#include "os/process/interrupt.h"
#include "run/header.h"
#include "run/progress.h"
#include "text/digest.h"
#include "text/error.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::campaign {

std::filesystem::path backup_file(std::filesystem::path ledger_file) {
  return ledger_file.replace_extension().replace_extension(".restore.reg");
}

ObservedMachine LiveMachine::observe() {
  std::error_code ignored;
  ObservedMachine seen{.state = mitigations::decode(os::capture_evidence()),
                       .boot = run::boot_pseudonym(),
                       .uptime_ns = os::uptime_ns(),
                       .kernel_arguments = os::kernel_arguments().value_or(Words()),
                       .why_no_restart = os::why_no_restart(),
                       .uses_loader = setup_.boot_method == os::BootMethod::loader,
                       .asked_to_stop = std::filesystem::exists(stop_file(), ignored),
                       .signed_in_ns = os::signed_in_ns()};
  if (seen.boot.empty()) {
    throw text::InputError(
        std::string(
            "this system does not say which boot this is, so a campaign cannot count them; ") +
        (seen.state.os == "windows" ? "run it outside any sandbox"
                                    : "check that /proc is mounted"));
  }
  for (const RegistryName& where : setup_.registry_names)
    seen.registry[where] = os::read_dword(where.key, where.name);
  if (setup_.boot_method) seen.why_no_arguments = os::why_no_restart(*setup_.boot_method);
  if (is_for_one_boot(seen.kernel_arguments)) seen.why_loader_failed = os::why_loader_failed();
  return seen;
}

std::filesystem::path LiveMachine::stop_file() const {
  return setup_.ledger_file.parent_path() / (".stop-" + text::digest(setup_.id, 12));
}

void LiveMachine::ask_to_stop() const {
  os::replace_file(stop_file(), "");
}

void LiveMachine::refuse_orphaned_service() {
  const std::string present = os::resume_service();
  if (present.empty() || command_of(present) != command_of(setup_.service_text())) return;
  Words lines{"the campaign cannot resume without " + text::to_utf8(setup_.ledger_file) +
              "; restore its name, or its --out, and run it again"};
  lines.push_back(os::remove_resume_service());
  if (is_for_one_boot(os::kernel_arguments().value_or(Words()))) {
    wait_for_inhibitors();
    lines.push_back(restart({}));
  }
  std::erase(lines, "");
  throw text::InputError(text::join(lines, "\nAlso: "));
}

void LiveMachine::save(const Ledger& ledger) {
  // If the folder has been deleted, the record of what was done to the machine must still be kept.
  std::error_code ignored;
  std::filesystem::create_directories(setup_.ledger_file.parent_path(), ignored);
  if (ledger.registry_is_changed)
    os::replace_file(backup_file(setup_.ledger_file), backup_bytes(ledger.own_registry));
  os::replace_file(setup_.ledger_file, ledger_text(ledger));
  // Once the owner's values are back, the file could only undo what they change later.
  if (!ledger.registry_is_changed && !setup_.registry_names.empty())
    std::filesystem::remove(backup_file(setup_.ledger_file), ignored);
  if (ledger.stopped || ledger.ended) std::filesystem::remove(stop_file(), ignored);
}

void LiveMachine::say(const std::string& news) {
  run::tell(news);
}

void LiveMachine::wait(double duration_ns) {
  os::sleep_for(std::chrono::milliseconds(static_cast<std::int64_t>(duration_ns / 1e6) + 1));
}

os::CommandResult LiveMachine::execute(const Words& argv) {
  return os::run_program(argv, setup_.folder);
}

std::string LiveMachine::set_resume(bool on) {
  const std::string present = os::resume_service();
  const bool ours = text::contains(present, "X-Campaign=" + setup_.id);
  if (!on) return ours ? os::remove_resume_service() : "";
  if (!present.empty() && !ours)
    return "another campaign is set to resume on this machine; stop it with 'campaign finish'. "
           "'systemctl cat mitibench-campaign' shows its command";
  const std::string wanted = setup_.service_text();
  return os::install_resume_service(wanted);
}

std::string LiveMachine::restart(const Words& arguments) {
  return os::restart(setup_.boot_method.value_or(os::BootMethod::kexec), arguments);
}

}  // namespace mitibench::campaign
