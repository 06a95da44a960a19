// What `list` shows.
#pragma once

#include "model/evidence.h"
#include "model/warning.h"
#include "model/workload.h"

namespace mitibench::model {

struct Listing {
  Catalog workloads;
  Strings profiles;  ///< name to description, as is the next
  Strings campaigns;
  Strings servers;
  std::vector<Warning> warnings;
};

}  // namespace mitibench::model
