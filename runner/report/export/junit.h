#pragma once

#include <string>

#include "compare/comparison.h"

namespace mitibench::report {

/// The gate's checks as JUnit XML, with a suite for each machine and step and a test for each case.
/// It fits junit-10.xsd, the schema of Jenkins' xUnit plugin.
std::string junit_xml(const compare::Comparison& comparison);

}  // namespace mitibench::report
