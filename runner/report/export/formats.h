// The formats that `mitibench export` writes. Each has a file of its own and a row in the table.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "compare/comparison.h"
#include "report/page.h"

namespace mitibench::report {

/// Returns the text of the export. It adds a warning for anything that the format cannot hold.
using RunsExporter = std::string(const compare::Runs& runs, std::vector<model::Warning>& warnings);
using ComparisonExporter = std::string(const compare::Comparison& comparison, Detail detail);

struct ExportFormat {
  std::string_view name;                     ///< What the user gives to --format.
  RunsExporter* runs;                        ///< Null if the format holds only a comparison.
  ComparisonExporter* comparison = nullptr;  ///< Null if the format cannot hold a comparison.
  bool is_passed_on = false;                 ///< Whether it hides commands, as a report does.
};

RunsExporter export_csv, export_json, export_markdown, export_gbench, export_prometheus;
ComparisonExporter export_markdown_comparison, export_changes;

inline constexpr std::array kExportFormats{
    ExportFormat{"csv", export_csv},
    ExportFormat{"json", export_json},
    ExportFormat{"markdown", export_markdown, export_markdown_comparison, true},
    ExportFormat{"gbench", export_gbench},
    ExportFormat{"changes", nullptr, export_changes, true},
    ExportFormat{"prometheus", export_prometheus, nullptr, true},
};

/// A row for each case and variant of each run, with its figures and not its trials.
std::string figures_csv(const compare::Runs& runs);

/// The names for help and error messages, such as "csv, json, markdown or gbench".
std::string export_format_names();

/// The format of that name. Throws InputError, which lists the names, if there is none.
const ExportFormat& export_format(std::string_view name);

}  // namespace mitibench::report
