// Each application is defined in the file that is named after it.
#pragma once

#include <mitibench/plugin.hpp>

namespace mitibench::app {

sdk::Workload web_workload();
sdk::Workload database_workload();
sdk::Workload files_workload();
sdk::Workload build_workload();
sdk::Workload script_workload();
sdk::Workload compress_workload();

}  // namespace mitibench::app
