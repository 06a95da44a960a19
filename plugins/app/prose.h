// The data that the applications work on.
#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <vector>

namespace mitibench::app {

/// Made-up words, some far more common than others, which compress about as well as English. The
/// text is the same on every system, because the standard fixes the generator's output.
inline std::string prose(std::size_t bytes) {
  constexpr std::size_t kWords = 1024;
  std::mt19937 random(2018);
  std::vector<std::string> words(kWords);
  for (std::string& word : words) {
    word.resize(2 + random() % 8);
    for (char& letter : word) letter = static_cast<char>('a' + random() % 26);
  }
  std::string text;
  while (text.size() < bytes) {
    const std::size_t commonest = kWords >> (random() % 8);
    text += words[random() % commonest];
    text += random() % 12 == 0 ? '\n' : ' ';
  }
  text.resize(bytes);
  return text;
}

}  // namespace mitibench::app
