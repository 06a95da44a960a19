// Gives libFuzzer's inputs to the parser that FUZZ_PARSER names. A parser may accept an input or
// throw InputError; anything else is a finding.
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>

#include "campaign/campaign.h"
#include "campaign/ledger.h"
#include "import/formats.h"
#include "import/import.h"
#include "mitigations/decode.h"
#include "profile/profile.h"
#include "store/result.h"
#include "store/state_file.h"
#include "support/namespaces.h"
#include "text/csv.h"
#include "text/error.h"
#include "text/unicode.h"
#include "text/units.h"

namespace mitibench {
namespace {

void require(bool holds, const std::string& rule) {
  if (holds) return;
  std::cerr << "broken rule: " << rule << '\n';
  std::abort();
}

/// For text that the program wrote itself, even InputError is a finding.
template <typename Read>
void require_readable(const Read& read) {
  try {
    read();
  } catch (const InputError& error) {
    require(false, std::string("what we write, we can read; but ") + error.what());
  }
}

/// Enough for the bundled profiles, with a parameter of every type.
Available make_available() {
  const Param threads{"threads", ParamType::threads, "", "1"};
  const std::vector<Param> disk{threads,
                                {"op", ParamType::choice, "", "read", 0, 0, {"read", "write"}},
                                {"queue_depth", ParamType::integer, "", "1", 1, 1024},
                                {"block_size", ParamType::bytes, "", "4KiB", 512, 1 << 26},
                                {"file_size", ParamType::bytes, "", "1GiB", 512, 1LL << 40},
                                {"target", ParamType::target, "", kDefaultTarget}};
  Available available;
  const auto add = [&](const std::string& name, const std::vector<Param>& params) {
    available.workloads[name] = {name, 1, "", params};
  };
  for (const char* name :
       {"cpu.clock", "cpu.integer", "cpu.float", "cpu.indirect", "cpu.store_load", "syscall.null",
        "syscall.storm", "switch.thread", "switch.process"}) {
    add(name, {threads});
  }
  add("cpu.branch", {{"pattern", ParamType::text, "", "random"}});
  add("command", {{"argv", ParamType::argv}});
  add("storage.random", disk);
  add("storage.sequential", disk);
  return available;
}

void fuzz_state(const std::string& bytes) {
  const Evidence evidence = parse_state(bytes, "input");
  require_readable([&] { decode(evidence); });
}

void fuzz_import(const std::string& bytes) {
  for (const ImportedFile& side : import_file(bytes, "input", {}))
    require_readable([&] { parse_result(side.text, "imported"); });
}

/// Gives one reader every input that it recognises, so that no other takes it first.
template <Recogniser* recognises, FormatReader* read>
void fuzz_reader(const std::string& bytes) {
  const std::string text = decode_text(bytes);
  if (recognises(text) == importers::Match::none) return;
  ImportedSides sides("", {});
  try {
    read(text, sides);
  } catch (const Json::exception&) {
    return;  // import_file() turns this into InputError.
  }
  for (const Imported& side : std::move(sides).take())
    require_readable(
        [&] { parse_result(side.as_text({.id = "id", .evidence = side.evidence}), "imported"); });
}

void fuzz_result(const std::string& bytes) {
  decode(parse_result(bytes, "input").evidence);
}

void fuzz_profile(const std::string& bytes) {
  static const Available available = make_available();
  resolved_json(read_profile(parse_yaml(bytes, "input"), available));
}

void fuzz_campaign(const std::string& bytes) {
  static const State state = decode(
      parse_state("/sys/devices/system/cpu/vulnerabilities/meltdown:Mitigation: PTI\n", "state"));
  read_campaign(parse_yaml(bytes, "input"), state, true);
}

void fuzz_ledger(const std::string& bytes) {
  const std::string text = ledger_text(parse_ledger(decode_text(bytes), "input"));
  require_readable([&] { parse_ledger(text, "written"); });
}

void fuzz_text(const std::string& bytes) {
  const std::string text = decode_text(bytes);
  require(narrow(widen(text)) == text, "decoded text is valid UTF-8");
  require(prefix_fitting(text, 10) <= text.size(), "a prefix is no longer than its text");
  display_width(printable(bytes));
  if (const auto size_bytes = parse_bytes(text)) {
    require(parse_bytes(exact_bytes(*size_bytes)) == size_bytes, "exact_bytes is exact");
  }
  if (const auto duration_ns = parse_duration_ns(text)) {
    require(parse_duration_ns(exact_duration(*duration_ns)).has_value(),
            "exact_duration is readable");
  }
  parse_csv(text, ',');
}

using Parser = void (*)(const std::string&);

Parser chosen_parser() {
  const std::map<std::string, Parser> parsers{
      {"state", fuzz_state},
      {"import", fuzz_import},
      {"result", fuzz_result},
      {"profile", fuzz_profile},
      {"ledger", fuzz_ledger},
      {"text", fuzz_text},
      {"campaign", fuzz_campaign},
      {"diskspd_text", fuzz_reader<recognise_diskspd_text, read_diskspd_text>},
      {"diskspd_xml", fuzz_reader<recognise_diskspd_xml, read_diskspd_xml>},
      {"fio", fuzz_reader<recognise_fio, read_fio>},
      {"hyperfine", fuzz_reader<recognise_hyperfine, read_hyperfine>},
      {"phoronix", fuzz_reader<recognise_phoronix, read_phoronix>},
      {"pyperf", fuzz_reader<recognise_pyperf, read_pyperf>},
      {"table", fuzz_reader<recognise_typed_table, read_typed_table>}};
  const char* name = std::getenv("FUZZ_PARSER");
  const auto found = parsers.find(name ? name : "");
  require(found != parsers.end(), "FUZZ_PARSER names a parser");
  return found->second;
}

}  // namespace
}  // namespace mitibench

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const mitibench::Parser parser = mitibench::chosen_parser();
  try {
    parser(std::string(data, data + size));
  } catch (const mitibench::text::InputError&) {
    return 0;
  }
  return 0;
}
