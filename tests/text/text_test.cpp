#include "support/catch.h"
#include "support/namespaces.h"
#include "text/digest.h"
#include "text/error.h"
#include "text/json.h"
#include "text/strings.h"
#include "text/unicode.h"
#include "text/units.h"

using namespace std::string_literals;

TEST_CASE("sizes are read as people type them, and ambiguous ones refused") {
  for (const char* text : {"4096", "4k", "4K", "4KiB", "4 KiB", " 4kib ", "4096B", "4\u00A0KiB"}) {
    CHECK(parse_bytes(text) == 4096);
  }
  CHECK(parse_bytes("1.5GiB") == 1'610'612'736);
  for (const char* text : {"", "4KB", "1GB", "-4k", "0.3B", "1,5GiB", "k", "99999999999TiB"}) {
    CHECK_FALSE(parse_bytes(text));
  }
  for (const std::int64_t bytes : {0, 1000, 4096, 1'610'612'736}) {
    CHECK(parse_bytes(exact_bytes(bytes)) == bytes);
  }
}

TEST_CASE("durations need a unit") {
  CHECK(parse_duration_ns("200ms") == 2e8);
  CHECK(parse_duration_ns("1.5 s") == 1.5e9);
  CHECK(parse_duration_ns("2min") == 120e9);
  CHECK_FALSE(parse_duration_ns("200"));
  CHECK(exact_duration(1.5e9) == "1500ms");
}

TEST_CASE("figures have three digits and a human unit") {
  CHECK(format_duration(0.3124) == "0.312 ns");
  CHECK(format_duration(999.7) == "1.00 µs");
  CHECK(format_duration(45'600'000) == "45.6 ms");
  CHECK(format_scaled(3.41e9, "Hz") == "3.41 GHz");
  CHECK(format_change(-0.1508) == "-15.1%");
  CHECK(format_change(-0.0001) == "0.0%");
  CHECK(format_time(1'767'952'800) == "2026-01-09T10:00:00Z");
  CHECK(format_time(-1) == "1969-12-31T23:59:59Z");
  CHECK(format_time(253'402'300'799) == "9999-12-31T23:59:59Z");
}

TEST_CASE("text is the same however it was saved") {
  for (const std::string& bytes :
       {"a\xC3\xA9\n"s, "\xEF\xBB\xBF\x61\xC3\xA9\r\n"s, "\xFF\xFE\x61\0\xE9\0\r\0\n\0"s,
        "\xFE\xFF\0\x61\0\xE9\0\n"s, "a\xC3\xA9\r"s}) {
    CHECK(decode_text(bytes) == "aé\n");
    CHECK_NOTHROW(require_unicode(bytes, "in"));
  }
  for (const std::string& bytes : {"\na\0\xE9\0"s, "\na\xE9\r"s})
    CHECK_THROWS_WITH(require_unicode(bytes, "in"), mentions("in:2:") && mentions("Save it as"));
}

TEST_CASE("terminal text is measured in columns and cannot give orders") {
  CHECK(display_width("é日本") == 5);
  CHECK(prefix_fitting("日本", 3) == 3);
  CHECK(printable("a\x1b[2J\n") == "a\\x1b[2J\\x0a");
}

TEST_CASE("string helpers keep empty pieces, and leave bytes outside ASCII alone") {
  using Parts = std::vector<std::string>;
  CHECK(split("", ',') == Parts{""});
  CHECK(split(",a,,", ',') == Parts{"", "a", "", ""});
  CHECK(words(" \t\n").empty());
  CHECK(words(" a \v\f à\r\n") == Parts{"a", "à"});
  CHECK(trim(" à ") == "à");
  CHECK(trim({}).empty());
  CHECK(lower("ÀI") == "Ài");
  CHECK(replace_all("aaa", "aa", "a") == "aa");
  CHECK(replace_all("abc", "", "x") == "abc");
  CHECK(join({"", "{}", ""}, "|") == "|{}|");
}

TEST_CASE("globs and nearest names") {
  CHECK(matches_glob("storage.random/queue_depth=32", "storage.*=3?"));
  CHECK_FALSE(matches_glob("cpu.clock", "cpu"));
  CHECK(nearest("roudns", {"name", "rounds", "controls"}) == "rounds");
}

TEST_CASE("the digest is the version 5 UUID that Python computes") {
  CHECK(digest("abc", 32) == "cc28ce5a28f25ebe9a22e4d84b07812b");
}

TEST_CASE("JSON past the limits is refused") {
  CHECK_THROWS_AS(parse_json(std::string(100, '[') + std::string(100, ']')), InputError);
  CHECK(parse_json('"' + std::string(100, '[') + '"').is_string());
}
