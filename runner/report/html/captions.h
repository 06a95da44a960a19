// What the charts of every kind have in common.
#pragma once

#include <string>

#include "compare/sides.h"
#include "figures/judgement.h"
#include "report/html/chart.h"

namespace mitibench::report {

/// Names the machine, and adds to the caveat what kind of data the runs are.
Caption caption_for(std::string title, const compare::Runs& runs, std::string caveat);

/// An axis of changes in speed, as yet without lanes.
Chart speed_chart(std::string title, const compare::Runs& runs, double margin);
/// The change that decided the verdict, with its interval.
Mark change_mark(const figures::Judgement& judgement);
/// "-10.0%, slower".
std::string change_note(const figures::Judgement& judgement);

std::string percent_tick(double fraction);
/// With enough digits to tell close ticks apart.
std::string figure_tick(double value, const std::string& unit);

}  // namespace mitibench::report
