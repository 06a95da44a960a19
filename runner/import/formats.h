// The formats that `mitibench import` reads. Each has a file of its own and a row in the table.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "import/imported.h"

namespace mitibench::importers {

/// What suggests that a text is in a format. Formats are tried in this order, the surest first.
enum class Match : std::uint8_t {
  signature,  ///< It has a key that only this tool writes, so no weaker match is tried.
  header,     ///< It has a header row with the format's columns.
  keyword,    ///< It has a word that the format always has, but that others may have too.
  layout,     ///< It only looks like a table of figures.
  none,
};

using Recogniser = Match(const std::string& text);
/// Adds what the text holds to `sides`, or leaves them empty if there is nothing. For bad input it
/// throws InputError with a message that follows the file's name: ":12: why" or ": why".
using FormatReader = void(const std::string& text, ImportedSides& sides);

struct Format {
  std::string_view name;  ///< How the format is listed when a file is refused.
  Recogniser* recognises;
  FormatReader* read;
};

Recogniser recognise_crystaldiskmark, recognise_diskspd_text, recognise_diskspd_xml, recognise_fio,
    recognise_gbench, recognise_hyperfine, recognise_phoronix, recognise_pyperf,
    recognise_typed_table;
FormatReader read_crystaldiskmark, read_diskspd_text, read_diskspd_xml, read_fio, read_gbench,
    read_hyperfine, read_phoronix, read_pyperf, read_typed_table;

inline constexpr std::array kFormats{
    Format{"CrystalDiskMark's or KDiskMark's text (File > Save Text)", recognise_crystaldiskmark,
           read_crystaldiskmark},
    Format{"DiskSpd's text", recognise_diskspd_text, read_diskspd_text},
    Format{"DiskSpd's XML (-Rxml)", recognise_diskspd_xml, read_diskspd_xml},
    Format{"fio's JSON (--output-format=json)", recognise_fio, read_fio},
    Format{"Google Benchmark's JSON or CSV", recognise_gbench, read_gbench},
    Format{"hyperfine's JSON (--export-json)", recognise_hyperfine, read_hyperfine},
    Format{"pyperf's JSON", recognise_pyperf, read_pyperf},
    Format{"the Phoronix Test Suite's composite.xml", recognise_phoronix, read_phoronix},
    Format{"a table in CSV, TSV or Markdown; type other figures under the header name,value,unit",
           recognise_typed_table, read_typed_table},
};

}  // namespace mitibench::importers
