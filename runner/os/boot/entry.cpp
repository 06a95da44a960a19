#include "os/boot/entry.h"

#include <fmt/format.h>

#include <algorithm>

#include "text/strings.h"

namespace mitibench::os {
namespace {

using Words = std::vector<std::string>;

/// A boot loader adds these two itself.
Words without_loader_words(Words arguments) {
  std::erase_if(arguments, [](const std::string& word) {
    return word.starts_with("BOOT_IMAGE=") || word.starts_with("initrd=");
  });
  return arguments;
}

/// GRUB expands nothing between single quotes.
std::string quoted_for_grub(const Words& arguments) {
  std::string line;
  for (const std::string& word : without_loader_words(arguments))
    line += fmt::format(" '{}'", text::replace_all(word, "'", "'\\''"));
  return line;
}

/// "/vmlinuz" for "(hd0,gpt2)/vmlinuz".
std::string without_device(const std::string& path) {
  return path.starts_with('(') ? path.substr(path.find(')') + 1) : path;
}

bool starts_kernel(const Words& words, const std::string& image) {
  return words.size() > 1 && (words[0] == "linux" || words[0] == "linuxefi") &&
         without_device(words[1]) == without_device(image);
}

std::string menu_entry(const std::string& body, bool unrestricted) {
  return fmt::format("menuentry 'mitibench, for one boot' --id {}{} {{\n{}}}\n", kGrubEntryId,
                     unrestricted ? " --unrestricted" : "", body);
}

}  // namespace

std::string grub_entry(const std::string& grub_cfg, const std::string& image,
                       const Words& arguments) {
  std::string body;
  bool unrestricted = false;
  bool found = false;
  for (const std::string& line : text::split(grub_cfg, '\n')) {
    const Words words = text::words(line);
    // `savedefault` would make our entry the user's default.
    if (words.empty() || words[0] == "savedefault") continue;
    if (words[0] == "}" && found) return menu_entry(body, unrestricted);
    if (words[0] == "menuentry") {
      body.clear();
      unrestricted = std::ranges::count(words, "--unrestricted") > 0;
    } else if (starts_kernel(words, image)) {
      body += fmt::format("\t{} {}{}\n", words[0], words[1], quoted_for_grub(arguments));
      found = true;
    } else {
      body += line + '\n';
    }
  }
  return "";
}

std::string grub_entry_from_bls(const std::string& bls, const std::string& image,
                                const Words& arguments) {
  std::string kernel;
  std::string devicetree;
  Words initrds;
  bool unrestricted = false;
  for (const std::string& line : text::split(bls, '\n')) {
    const Words words = text::words(line);
    if (words.size() < 2) continue;
    if (starts_kernel(words, image)) kernel = words[1];
    if (words[0] == "initrd") initrds.insert(initrds.end(), words.begin() + 1, words.end());
    if (words[0] == "devicetree") devicetree = fmt::format("\tdevicetree {}\n", words[1]);
    if (words[0] == "grub_arg" && words[1] == "--unrestricted") unrestricted = true;
  }
  if (kernel.empty()) return "";
  std::string body = fmt::format("\tload_video\n\tinsmod gzio\n\tlinux {}{}\n", kernel,
                                 quoted_for_grub(arguments));
  if (!initrds.empty()) body += fmt::format("\tinitrd {}\n", text::join(initrds, " "));
  return menu_entry(body + devicetree, unrestricted);
}

std::string systemd_boot_entry(const std::string& bls, const Words& arguments) {
  std::string entry = "title mitibench, for one boot\n";
  bool has_kernel = false;
  // Without a sort-key, a version and a machine-id, the copy is placed by its file's name alone.
  for (const std::string& line : text::split(bls, '\n')) {
    const Words words = text::words(line);
    if (words.size() < 2) continue;
    has_kernel = has_kernel || words[0] == "linux";
    if (words[0] == "linux" || words[0] == "initrd" || words[0].starts_with("devicetree"))
      entry += line + '\n';
  }
  if (!has_kernel) return "";
  return fmt::format("{}options {}\n", entry, text::join(without_loader_words(arguments), " "));
}

}  // namespace mitibench::os
