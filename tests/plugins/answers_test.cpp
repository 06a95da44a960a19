// What the plugins make of Windows' answers, which are supplied here.
#include "common/policy.h"
#include "storage/traffic.h"
#include "support/catch.h"
#include "switch/thread_record.h"

namespace mitibench {
namespace {

TEST_CASE("a volume's counts prove I/O only if they cover it") {
  using storage::Traffic;
  const Traffic counted =
      storage::traffic_between(Traffic{100, 50}, Traffic{4196, 60}).value_or(Traffic());
  CHECK(storage::shortfall(counted, {4096, 0}).empty());
  CHECK(storage::shortfall(counted, {8192, 0}) == "only 4096 of 8192 bytes came from a drive");
  CHECK(storage::shortfall(counted, {0, 512}) == "only 10 of 512 bytes went to a drive");
  CHECK_FALSE(storage::traffic_between(std::nullopt, Traffic{1, 1}));
  CHECK_FALSE(storage::traffic_between(Traffic{1, 1}, std::nullopt));
  CHECK_FALSE(storage::traffic_between(Traffic{9, 1}, Traffic{1, 1}));
}

TEST_CASE("a thread's switches are read only from its own record") {
  ring::ThreadRecord record{};
  record[12] = 77;
  record[16] = 1234;
  CHECK(ring::switches_in(0, record, 77) == 1234);
  CHECK(ring::switches_in(0, record, 78) == 0);
  CHECK(ring::switches_in(static_cast<std::int32_t>(0xC0000003), record, 77) == 0);
}

TEST_CASE("a new program may lack only its own security domain") {
  CHECK(common::has_variant(0x3, 0x3));
  CHECK(common::has_variant(0x9, 0xB));
  CHECK_FALSE(common::has_variant(0x0, 0x3));
  CHECK_FALSE(common::has_variant(0x1, 0xB));
  CHECK_FALSE(common::has_variant(0x8, 0x0));
}

}  // namespace
}  // namespace mitibench
