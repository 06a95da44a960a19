#include "report/terminal/run.h"
#include "report/terminal/text_page.h"
#include "support/catch.h"
#include "support/namespaces.h"
#include "support/runs.h"
#include "text/strings.h"
#include "text/unicode.h"

TEST_CASE("a run's page fits 100 columns and obeys no control character") {
  Run run = empty_run();
  run.label = "\x1b[2J日本語";
  add_case(run, "storage.random/" + replace_all(std::string(40, 'x'), "x", "日本/"),
           {{100, 101, 99}, {200, 203, 197}});
  add_case(run, "broken", {{0, 0, 0}, {0, 0, 0}});
  TextPage page;
  write_run(page, run);
  for (const std::string& line : split(page.text(), '\n')) CHECK(display_width(line) <= 100);
  CHECK_THAT(page.text(), !mentions("\x1b") && mentions("-50.0% slower") && mentions("it broke"));
}

TEST_CASE("text wraps at spaces, then slashes, then anywhere") {
  CHECK(join(wrap("one two three", 7), "|") == "one two|three");
  CHECK(join(wrap("a/bb/cccccccc", 6), "|") == "a/bb/|cccccc|cc");
}
