// Mitigation state from a file: saved evidence, a result, or text that someone pasted.
#pragma once

#include <filesystem>
#include <string>

#include "model/evidence.h"

namespace mitibench::store {

/// Throws InputError, naming `file`, if the bytes hold no state or two different ones.
model::Evidence parse_state(const std::string& bytes, const std::string& file);
model::Evidence read_state(const std::filesystem::path& file);

/// Throws InputError if the file exists and holds anything but evidence that was saved earlier.
/// Different evidence that the file held is kept beside it. Returns that copy's name, if any.
std::string save_evidence(const model::Evidence& evidence, const std::string& name);

}  // namespace mitibench::store
