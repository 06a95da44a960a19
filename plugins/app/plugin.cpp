// The app.* workloads: small but real versions of what people run.
#include "workloads.h"

namespace app = mitibench::app;

MITIBENCH_PLUGIN(app::web_workload(), app::database_workload(), app::files_workload(),
                 app::build_workload(), app::script_workload(), app::compress_workload())
