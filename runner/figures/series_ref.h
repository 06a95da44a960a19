#pragma once

#include <tuple>

#include "model/run.h"

namespace mitibench::figures {

/// A series, with the run that it is in.
struct SeriesRef {
  const model::Run* run = nullptr;
  const model::Series* series = nullptr;

  [[nodiscard]] const model::Case& item() const { return run->case_of(*series); }
  [[nodiscard]] const model::Variant& variant() const { return run->variant_of(*series); }
};

/// Orders series by what they measure, so that a map keeps those of the same work together.
struct ByWork {
  bool operator()(const SeriesRef& a, const SeriesRef& b) const {
    const auto work = [](const SeriesRef& seen) {
      return std::tie(seen.item().workload, seen.item().revision, seen.item().params,
                      seen.variant().mitigate);
    };
    return work(a) < work(b);
  }
};

}  // namespace mitibench::figures
