// A made-up root folder, for the tests of what Linux reads from /sys and /proc.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

#include "model/evidence.h"
#include "support/namespaces.h"
#include "text/files.h"

/// Only one may exist at a time.
struct FakeRoot {
  std::filesystem::path root =
      std::filesystem::temp_directory_path() / ("mitibench-settings-" + std::to_string(getpid()));

  explicit FakeRoot(const Strings& files) {
    for (const auto& [name, text] : files) {
      make_folder((root / name).parent_path());
      std::ofstream(root / name) << text << '\n';
    }
  }
  FakeRoot(const FakeRoot&) = delete;
  FakeRoot& operator=(const FakeRoot&) = delete;
  ~FakeRoot() { std::filesystem::remove_all(root); }

  void stack(const std::string& upper, const std::string& lower) const {
    make_folder(root / upper / "slaves");
    std::filesystem::create_directory_symlink(root / lower,
                                              root / upper / "slaves" / (root / lower).filename());
  }

  void bind_driver(const std::string& device, const std::string& driver) const {
    make_folder(root / device);
    std::filesystem::create_directory_symlink(root / "drivers" / driver, root / device / "driver");
  }
};
