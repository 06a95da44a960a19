// The tables of metrics: Storage, and a plugin's own counters and histograms.
#pragma once

#include <string>
#include <vector>

#include "compare/comparison.h"
#include "report/page.h"

namespace mitibench::report {

/// Whether the case measured a drive. That is so if it has a transfer rate, and either belongs to
/// the storage family or was given a scratch file.
bool is_storage(const model::Case& item, const model::Metrics& metrics);

/// Whether people know the case by its bytes a second: a drive's, or memory bandwidth.
bool is_transfer(const model::Case& item, const model::Metrics& metrics);

/// The names of those metrics that are the plugin's own, and so are in no other table. They are
/// sorted, with each histogram's percentiles in rising order.
std::vector<std::string> own_metrics(const model::Case& item, const model::Metrics& metrics);

/// One row for each storage case and variant.
Table storage_table(const model::Run& run);
Table storage_table(const compare::Section& section);

/// One row for each of a case's own metrics, with a column for each variant.
Table counters_table(const model::Run& run);
/// One row for each of a case's own metrics that either side has.
Table counters_table(const compare::Section& section);

}  // namespace mitibench::report
