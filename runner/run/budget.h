// What a run may write, and the memory that it may take.
#pragma once

#include "run/schedule.h"

namespace mitibench::run {

/// The bytes that one operation on each of the case's threads writes. It is a double, since a
/// profile may ask for more than an integer holds.
double bytes_per_step(const model::PlannedCase& job);

/// What the shortest trial of the case writes.
double least_bytes(const model::PlannedCase& job);
/// What its longest trial writes. Only a case with a work folder has a limit of its own.
double most_bytes(const model::PlannedCase& job);

/// The operations that a case which writes may spend on finding the length of its slices.
std::uint64_t check_ops(const model::PlannedCase& job);
/// The most that a case with a work folder writes in a run, besides its trials and calibration.
double set_up_bytes(const model::PlannedCase& job, int rounds);

/// Takes the scratch files out of the write budget and limits every calibration that writes
/// to its least and an equal share, with the trials, of the rest. Throws InputError if a share is
/// too small to measure with.
void share_write_budget(model::Schedule& schedule);

/// The largest cap on each of `wants` that keeps their sum within `total` (max-min fairness).
double fair_share(std::vector<double> wants, double total);

/// Throws InputError unless each folder has room for its scratch files.
void require_free_space(const model::Schedule& schedule);

/// Throws InputError if a case needs more memory than is free. It would measure swapping, or be
/// killed.
void require_free_memory(const model::Schedule& schedule, std::optional<std::uint64_t> free_bytes);

}  // namespace mitibench::run
