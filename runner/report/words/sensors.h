#pragma once

#include <string>

#include "model/sensors.h"

namespace mitibench::report {

/// "During the run the CPU went from 45 °C to a peak of 92 °C and drew 88.0 W on average." It names
/// only what is known, and is empty if nothing is.
std::string sensors_sentence(const model::Sensors& sensors);

}  // namespace mitibench::report
