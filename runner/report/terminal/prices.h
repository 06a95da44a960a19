#pragma once

#include <string>

#include "figures/prices.h"
#include "report/page.h"

namespace mitibench::report {

/// Why a mechanism has no price, and what would measure it, in whole sentences.
std::string why_no_price(const figures::Price& price, const model::Run& run);

/// "Retpoline".
std::string title_of(const figures::Price& price);
/// A row for each mechanism that has a price.
Table prices_table(const std::vector<figures::Price>& prices, const model::Run& run);
/// A copy can overlap with the loop around it, so a price near 0 shows only that it is small.
bool is_above_zero(const figures::PriceFigures& figures);

/// Writes nothing unless the run's profile asked for prices.
void write_prices(Page& page, const model::Run& run);

}  // namespace mitibench::report
