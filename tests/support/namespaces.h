// Lets tests name what is in the runner's namespaces without a prefix, except for `os`.
#pragma once

// It calls a function of its own named compare, which our namespace of that name would hide.
#include <fmt/format.h>

namespace mitibench {
namespace text {}
namespace model {}
namespace mitigations {}
namespace stats {}
namespace figures {}
namespace compare {}
namespace history {}
namespace importers {}
namespace profile {}
namespace report {}
namespace store {}
namespace trial {}
namespace run {}
namespace campaign {}
}  // namespace mitibench

using namespace mitibench;
using namespace mitibench::text;
using namespace mitibench::model;
using namespace mitibench::mitigations;
using namespace mitibench::stats;
using namespace mitibench::figures;
using namespace mitibench::compare;
using namespace mitibench::history;
using namespace mitibench::importers;
using namespace mitibench::profile;
using namespace mitibench::report;
using namespace mitibench::store;
using namespace mitibench::trial;
using namespace mitibench::run;
using namespace mitibench::campaign;
