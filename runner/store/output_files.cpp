#include "store/output_files.h"

#include <limits>

#include "text/digest.h"
#include "text/error.h"
#include "text/files.h"
#include "text/unicode.h"

namespace mitibench::store {
namespace {

[[noreturn]] void refuse_place(const std::filesystem::path& file, std::error_code error) {
  throw text::InputError("cannot write " + text::to_utf8(file) + ": " + error.message() +
                         "; choose another place");
}

}  // namespace

void OutputFiles::add_named(const std::filesystem::path& name, std::string_view bytes) {
  try {
    if (!os::is_stream(name)) {
      batch_.add(os::final_path(name), bytes);
    } else if (const os::Handle stream = os::open_stream(name);
               !os::write_all(stream.get(), bytes)) {
      refuse_place(name, os::last_error());
    }
  } catch (const std::system_error& error) {
    refuse_place(name, error.code());
  }
}

void OutputFiles::add(const std::filesystem::path& file, std::string_view bytes) {
  std::error_code ignored;
  const auto status = std::filesystem::symlink_status(file, ignored);
  if (std::filesystem::is_directory(status))
    refuse_place(file, std::make_error_code(std::errc::is_a_directory));
  if (std::filesystem::is_regular_file(status) &&
      std::filesystem::file_size(file, ignored) == bytes.size() && bytes_of(file) == bytes)
    return;
  try {
    batch_.add(file, bytes);
  } catch (const std::system_error& error) {
    refuse_place(file, error.code());
  }
}

void OutputFiles::commit() {
  try {
    batch_.commit();
  } catch (const std::system_error& error) {
    throw text::InputError(error.what() + std::string("; choose another place"));
  }
}

void write_output(const std::filesystem::path& name, std::string_view bytes) {
  OutputFiles files;
  files.add_named(name, bytes);
  files.commit();
}

std::string bytes_of(const std::filesystem::path& file) {
  return text::read_file(file, std::numeric_limits<std::size_t>::max());
}

std::filesystem::path name_for_copy(const std::filesystem::path& file, std::string_view bytes,
                                    const std::filesystem::path& folder) {
  return folder / text::to_path(text::to_utf8(file.stem()) + '-' + text::digest(bytes, 12) +
                                text::to_utf8(file.extension()));
}

}  // namespace mitibench::store
