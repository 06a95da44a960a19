#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "campaign/machine.h"
#include "os/boot/boot.h"

namespace mitibench::campaign {

/// The file beside a ledger that restores the owner's registry values.
std::filesystem::path backup_file(std::filesystem::path ledger_file);

/// This machine.
class LiveMachine : public Machine {
 public:
  struct Setup {
    std::filesystem::path ledger_file;
    std::filesystem::path folder;  ///< the campaign file's, where its commands run
    std::string id;
    std::function<std::string()> service_text;
    std::function<const model::Run*(const Stage&)> measure;
    /// It is unset if no stage has kernel arguments, or if nothing may be restarted.
    std::optional<os::BootMethod> boot_method;
    std::vector<RegistryName> registry_names;
  };

  explicit LiveMachine(Setup setup) : setup_(std::move(setup)) {}

  /// Tells whichever process is running the campaign to stop after its present run.
  void ask_to_stop() const;

  /// Throws InputError if the service that runs this very command belongs to progress that is
  /// gone. By then it is removed, and a boot with a stage's arguments is ending.
  void refuse_orphaned_service();

  ObservedMachine observe() override;
  void save(const Ledger& ledger) override;
  void say(const std::string& news) override;
  void wait(double duration_ns) override;
  const model::Run* measure(const Stage& stage) override { return setup_.measure(stage); }
  os::CommandResult execute(const Words& argv) override;
  std::string set_resume(bool on) override;
  void wait_for_inhibitors() override { os::wait_for_inhibitors(); }
  std::string restart(const Words& arguments) override;

 private:
  [[nodiscard]] std::filesystem::path stop_file() const;

  Setup setup_;
};

}  // namespace mitibench::campaign
