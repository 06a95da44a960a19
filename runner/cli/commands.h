// Each command is defined in the file that is named after it, and returns the exit status.
#pragma once

#include <cstdint>

#include "cli/options.h"

namespace mitibench::cli {

int guide_command(const GuideOptions& options);
int run_command(const RunOptions& options);
int show_command(const ShowOptions& options);
int list_command(const ListOptions& options);
int detect_command(const DetectOptions& options);
int doctor_command(const DoctorOptions& options);
int compare_command(const CompareOptions& options);
int history_command(const CompareOptions& options);
int import_command(const ImportOptions& options);
int report_command(const ReportOptions& options);
int publish_command(const PublishOptions& options);
int export_command(const ExportOptions& options);
int check_plugin_command(const CheckPluginOptions& options);
int generate_command(const GenerateOptions& options);
int campaign_init_command(const CampaignInitOptions& options);
int campaign_run_command(const CampaignOptions& options);
int campaign_status_command(const CampaignOptions& options);
int campaign_finish_command(const CampaignOptions& options);

enum class CampaignProgress : std::uint8_t {
  not_begun,
  under_way,
  awaits_step,  ///< The earlier stages have their runs, and the next waits for a person.
  ended
};
CampaignProgress progress_of(const CampaignOptions& options);
/// The campaign's runs, time, restarts and writes, as a sentence.
std::string effort_of(const CampaignOptions& options);

}  // namespace mitibench::cli
