// The memory.* workloads.
#include <mitibench/plugin.hpp>

#include <cstdint>

#include "bandwidth.h"
#include "core_to_core.h"
#include "latency.h"

namespace mitibench::memory {
namespace {

sdk::Param size_param(const char* help) {
  return sdk::param::bytes("size", help, "512MiB", 4096, std::int64_t{1} << 40);
}

}  // namespace
}  // namespace mitibench::memory

namespace memory = mitibench::memory;
namespace sdk = mitibench::sdk;

MITIBENCH_PLUGIN(
    sdk::workload<memory::Latency>("memory.latency", 1, "one dependent load at a random place",
                                   {memory::size_param("the memory that the loads are spread over"),
                                    memory::page_size_param()}),
    sdk::workload<memory::Bandwidth>(
        "memory.bandwidth", 1, "one 64-byte line moved",
        {sdk::param::choice("op", "what is done with each line", "read", "read|write|zero|copy"),
         memory::size_param("the memory of all the threads together"), sdk::param::threads(),
         mitibench::common::instructions_param(), memory::page_size_param(),
         sdk::param::added_later(
             sdk::param::choice("unroll", "the lines that one pass of the loop moves", "8", "8|4"),
             "8")}),
    sdk::workload<memory::CoreToCore>(
        "memory.core_to_core", 1, "one hand-over of a cache line between two CPUs",
        {sdk::param::choice("pair", "whether the two cores share their last cache", "near",
                            "near|far")}))
