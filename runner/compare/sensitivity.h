// The smallest loss that a baseline could show, known before anything is flashed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compare/sides.h"

namespace mitibench::compare {

struct SmallestLoss {
  std::string case_name;
  /// A fraction of the speed; nothing if the case is too noisy to show any loss.
  std::optional<double> loss;
};

struct Sensitivity {
  std::size_t runs = 0;
  std::size_t boots = 0;
  std::vector<SmallestLoss> cases;  ///< the most sensitive first, without the controls
};

/// The loss in each case that would be called `slower` about four times in five, if these runs were
/// compared with as many like them from other boots. There is nothing to say unless they are
/// at most 100 finished runs of our own, from one machine and with one label.
std::optional<Sensitivity> sensitivity_of(const Runs& runs);

}  // namespace mitibench::compare
