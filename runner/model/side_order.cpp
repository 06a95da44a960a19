#include "model/side_order.h"

#include "text/strings.h"

namespace mitibench::model {
namespace {

struct Opposites {
  std::string_view earlier;
  std::string_view later;
};

/// An upper row outweighs a lower one, so "Before (new laptop)" is an earlier side. "On" and "off"
/// are missing because either may come first.
constexpr std::array<Opposites, SideRank().size()> kOpposites{{
    {" baseline ", ""},
    {" before pre prepatch preupdate vorher vor avant antes ",
     " after post postpatch postupdate nachher nach après apres después "},
    {" old older previous prev prior earlier original orig initial ",
     " new newer latest later current candidate "},
    {" base reference stock vanilla unpatched unmitigated vulnerable ",
     " patch patched update updated upgraded fix fixed mitigated "},
}};

}  // namespace

SideRank side_rank(const std::string& name) {
  std::string spaced;
  for (const char c : name) {
    const bool is_capital = c >= 'A' && c <= 'Z';
    const bool is_letter = is_capital || (c >= 'a' && c <= 'z') || (c & 0x80) != 0;
    // "PreUpdate" is two words.
    if (is_capital && !spaced.empty() && spaced.back() >= 'a' && spaced.back() <= 'z')
      spaced += ' ';
    spaced += is_letter ? c : ' ';
  }
  SideRank rank{};
  int sign = 1;
  for (const std::string& bare : text::words(text::lower(spaced))) {
    const std::string word = ' ' + bare + ' ';
    for (std::size_t i = 0; i < rank.size(); ++i) {
      if (rank.at(i) != 0) continue;
      if (text::contains(kOpposites.at(i).earlier, word)) rank.at(i) = -sign;
      if (text::contains(kOpposites.at(i).later, word)) rank.at(i) = sign;
    }
    if (text::contains(" no not non without ", word)) sign = -1;
  }
  return rank;
}

}  // namespace mitibench::model
