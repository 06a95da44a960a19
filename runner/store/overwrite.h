// Which files a command may write over. A file is judged by its content, whatever its name is.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace mitibench::store {

/// Whether the file, or the one that it links to, is a result, saved or pasted evidence, a
/// campaign's state, or another tool's output. Our own exports and pages are not. Throws InputError
/// if the file exists but cannot be read.
bool holds_measurements(const std::filesystem::path& file);

/// Throws InputError if `-o name` would replace measurements, a binary or read-only file, a folder
/// or one of the `inputs`, or has a name that is kept for results or campaign state.
void require_replaceable(const std::string& name, const std::vector<std::string>& inputs,
                         const std::string& flag = "-o");

/// Whether writing to one name would replace the other's file, which need not exist yet. An empty
/// name is no file.
bool is_one_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// For a file that a command names by itself, in a folder that the user chose with -o. Throws
/// InputError if it holds measurements.
void require_no_measurements(const std::filesystem::path& file);

}  // namespace mitibench::store
