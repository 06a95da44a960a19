#include "bandwidth.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace mitibench::memory {
namespace {

using Op = Bandwidth::Op;

/// The words that are read, and the values that are written, are multiples of this odd number. Its
/// bits are well mixed, so no part of the machine can take a short cut for simple data.
constexpr std::uint64_t kPattern = 0x9E3779B97F4A7C15;

/// Before each run, up to so many lines get a mark that the run must overwrite if it passes them.
constexpr std::uint64_t kSamples = 32;
constexpr std::uint64_t kMark = 1;

Op op_of(const sdk::Host& host) {
  const std::string op = host.text("op");
  if (op == "read") return Op::read;
  if (op == "write") return Op::write;
  return op == "zero" ? Op::zero : Op::copy;
}

/// The lines in one thread's lap. A copy has half of its share for the source.
std::uint64_t lines_in_lap(const sdk::Host& host) {
  const std::uint64_t share = host.number("size") / host.number("threads");
  if (share < 1024) throw sdk::Unsupported("size leaves less than 1KiB for each thread");
  return share / kLineBytes / (op_of(host) == Op::copy ? 2 : 1);
}

/// A copy's destination lies a multiple of 4 KiB after its source. Otherwise its loads could share
/// their low address bits with stores just before them, and some CPUs would make them wait.
std::uint64_t destination_line(Op op, std::uint64_t lines) {
  constexpr std::uint64_t kLinesIn4KiB = 4096 / kLineBytes;
  return op == Op::copy ? (lines + kLinesIn4KiB - 1) / kLinesIn4KiB * kLinesIn4KiB : 0;
}

std::uint64_t source_word(std::uint64_t index) {
  return (index + 1) * kPattern;
}

/// The sum of the source's first lines. It has an even number of words, so the halving is exact.
std::uint64_t sum_of_lines(std::uint64_t lines) {
  const std::uint64_t words = lines * kLineWords;
  return words / 2 * (words + 1) * kPattern;
}

std::uint64_t sample_spacing(std::uint64_t lines) {
  return (lines + kSamples - 1) / kSamples;
}

}  // namespace

Bandwidth::Bandwidth(const sdk::Host& host)
    : op_(op_of(host)),
      kernels_(
          sweep_kernels(common::chosen_instructions(host), host.text("unroll") == "4" ? 4 : 8)),
      lines_(lines_in_lap(host)),
      destination_(destination_line(op_, lines_)),
      buffer_(host, (destination_ + lines_) * kLineBytes) {
  if (op_ == Op::read || op_ == Op::copy) {
    std::uint64_t* source = buffer_.line(0);
    for (std::uint64_t i = 0; i < lines_ * kLineWords; ++i) source[i] = source_word(i);
  }
  // An untimed lap brings every page into being, and leaves the caches as later laps will.
  run(lines_);
  reported_ = moved_;
  mark_samples();
}

void Bandwidth::plan(const sdk::Host& host, sdk::Plan& plan) {
  common::settle_instructions(host);
  const std::uint64_t lines = lines_in_lap(host);
  plan_buffers(host, plan, host.number("threads"),
               (destination_line(op_of(host), lines) + lines) * kLineBytes);
}

void Bandwidth::run(std::uint64_t n) {
  while (n > 0) {
    const std::uint64_t first = moved_ % lines_;
    const std::uint64_t lines = std::min(n, lines_ - first);
    const std::uint64_t laps = lines == lines_ ? n / lines_ : 1;
    move(first, lines, laps);
    moved_ += lines * laps;
    n -= lines * laps;
  }
}

void Bandwidth::report(const sdk::Host& host) {
  if (!(op_ == Op::read ? read_right_sum() : wrote_right_lines())) {
    throw std::runtime_error(
        "memory did not hold what was written to it; check for overclocked or faulty memory");
  }
  const std::uint64_t bytes_per_line = op_ == Op::copy ? 2 * kLineBytes : kLineBytes;
  host.count("memory.bytes", static_cast<double>((moved_ - reported_) * bytes_per_line));
  reported_ = moved_;
  mark_samples();
}

void Bandwidth::move(std::uint64_t first, std::uint64_t lines, std::uint64_t laps) {
  const Sweep sweep{buffer_.line(first), lines, laps};
  if (op_ == Op::read) {
    sum_ += kernels_.read(sweep);
  } else if (op_ == Op::copy) {
    kernels_.copy(sweep, written_line(first));
  } else {
    kernels_.fill(sweep, fill_value(moved_), fill_value(0));
  }
}

std::uint64_t Bandwidth::fill_value(std::uint64_t moved) const {
  return op_ == Op::zero ? 0 : (moved / lines_ + 1) * kPattern;
}

std::uint64_t* Bandwidth::written_line(std::uint64_t moved) const {
  return buffer_.line(destination_ + moved % lines_);
}

bool Bandwidth::read_right_sum() const {
  return sum_ == moved_ / lines_ * sum_of_lines(lines_) + sum_of_lines(moved_ % lines_);
}

bool Bandwidth::wrote_right_lines() const {
  for (std::uint64_t ahead = 0; ahead < lines_; ahead += sample_spacing(lines_)) {
    const std::uint64_t sample = reported_ + ahead;
    if (sample >= moved_) {
      if (*written_line(sample) != kMark) return false;
    } else if (!was_written(sample + (moved_ - 1 - sample) / lines_ * lines_)) {
      return false;
    }
  }
  return was_written(moved_ - 1);
}

/// Whether the line holds what was put there when `moved` lines had gone before it.
bool Bandwidth::was_written(std::uint64_t moved) const {
  const std::uint64_t* line = written_line(moved);
  const std::uint64_t first_word = moved % lines_ * kLineWords;
  const std::uint64_t value = fill_value(moved);
  for (std::size_t i = 0; i < kLineWords; ++i) {
    if (line[i] != (op_ == Op::copy ? source_word(first_word + i) : value)) return false;
  }
  return true;
}

void Bandwidth::mark_samples() {
  if (op_ == Op::read) return;
  for (std::uint64_t ahead = 0; ahead < lines_; ahead += sample_spacing(lines_))
    std::fill_n(written_line(moved_ + ahead), kLineWords, kMark);
}

}  // namespace mitibench::memory
