// DiskSpd's XML. Its profile lists the time spans that were asked for, and their results follow it.
#include "import/formats.h"
#include "import/tools/diskspd.h"
#include "import/tools/times.h"
#include "import/tools/tool_xml.h"
#include "text/error.h"
#include "text/strings.h"

namespace mitibench::importers {
namespace {

std::int64_t integer_in(pugi::xml_node node, const char* name) {
  return text::parse_integer(text_in(node, name)).value_or(0);
}

DiskSpdTarget read_target(pugi::xml_node target, pugi::xml_node span) {
  const auto is_set = [&](const char* name) { return text_in(target, name) == "true"; };
  const std::int64_t shared_depth = integer_in(span, "RequestCount");
  const std::int64_t random_percent = integer_in(target, "RandomRatio");
  return {.random = !target.child("Random").empty(),
          .block_bytes = integer_in(target, "BlockSize"),
          .queue_depth = shared_depth > 0 ? shared_depth : integer_in(target, "RequestCount"),
          .write_percent = integer_in(target, "WriteRatio"),
          .cached = !is_set("DisableOSCache") && !is_set("DisableAllCache"),
          .write_through = is_set("WriteThrough") || is_set("DisableAllCache"),
          .throttled = integer_in(target, "Throughput") > 0 || integer_in(target, "ThinkTime") > 0,
          .partly_random = random_percent > 0 && random_percent < 100};
}

DiskSpdTotals read_xml_totals(pugi::xml_node result, const std::string& op, double seconds) {
  DiskSpdTotals totals;
  for (const pugi::xml_node thread : result.children("Thread")) {
    for (const pugi::xml_node target : thread.children("Target")) {
      totals.bytes += number_in(target, (op + "Bytes").c_str()).value_or(0);
      totals.count += number_in(target, (op + "Count").c_str()).value_or(0);
    }
  }
  if (seconds > 0) totals.iops = totals.count / seconds;
  const pugi::xml_node latency = result.child("Latency");
  totals.mean_latency_ms =
      number_in(latency, ("Average" + op + "Milliseconds").c_str()).value_or(0);
  for (const pugi::xml_node bucket : latency.children("Bucket")) {
    add_percentile(totals, number_in(bucket, "Percentile").value_or(0),
                   number_in(bucket, (op + "Milliseconds").c_str()));
  }
  return totals;
}

}  // namespace

Match recognise_diskspd_xml(const std::string& text) {
  return text::contains(text, "<Results>") && text::contains(text, "<TimeSpans>") ? Match::signature
                                                                                  : Match::none;
}

void read_diskspd_xml(const std::string& text, ImportedSides& sides) {
  const ToolXml xml(text, "Results");
  Imported& imported = sides.side();
  // The text gives no version, and both are the same tool.
  imported.tool = "DiskSpd";
  imported.started = time_from_digits(text_in(xml.root().child("System"), "RunTime"));
  pugi::xml_node asked = xml.root().child("Profile").child("TimeSpans").child("TimeSpan");
  for (const pugi::xml_node result : xml.root().children("TimeSpan")) {
    if (const std::string error = text_in(result, "Error"); !error.empty())
      throw text::InputError(": DiskSpd did not finish: " + error);
    DiskSpdSpan span{.threads = integer_in(result, "ThreadCount"),
                     .file_bytes = integer_in(result.child("Thread").child("Target"), "FileSize"),
                     .seconds = number_in(result, "TestTimeSeconds").value_or(0)};
    for (const pugi::xml_node target : asked.child("Targets").children("Target"))
      span.targets.push_back(read_target(target, asked));
    span.read = read_xml_totals(result, "Read", span.seconds);
    span.write = read_xml_totals(result, "Write", span.seconds);
    add_span(span, imported);
    asked = asked.next_sibling("TimeSpan");
  }
}

}  // namespace mitibench::importers
