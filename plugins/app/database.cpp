// app.database: the store of a browser or a service.
#include <sqlite3.h>

#include <memory>

#include "prose.h"
#include "workloads.h"

namespace mitibench::app {
namespace {

constexpr int kRows = 1000;
constexpr int kTitleBytes = 100;
/// Counts from here take the same bytes in a row, so that every update changes just one page.
constexpr std::int64_t kFirstCount = 1 << 24;
constexpr int kListedRows = 200;
constexpr std::uint64_t kCheckpointEvery = 8;

using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

class Database {
 public:
  explicit Database(const sdk::Host& host) {
    sqlite3* opened = nullptr;
    const int status = sqlite3_open((host.work_folder() + "/history.db").c_str(), &opened);
    database_.reset(opened);
    check(status);
    // If it waited for the drive, the drive would set the pace.
    execute(
        "PRAGMA page_size = 4096; PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 0;"
        "PRAGMA cache_size = 500; PRAGMA mmap_size = 0");
    fill();
    find_ = prepare("SELECT visits, title FROM pages WHERE id = ?");
    list_ = prepare("SELECT sum(length(title)) FROM pages WHERE id >= ?1 AND id < ?1 + ?2");
    visit_ = prepare("UPDATE pages SET visits = visits + 1 WHERE id = ?");
  }

  static void plan(const sdk::Host& /*host*/, sdk::Plan& plan) {
    plan.work_folder_bytes = 512 << 10;
    // A page goes to the log with a header, and later to the database.
    plan.bytes_written_per_op = 2 * 4096 + 32;
    plan.minimum_ops = kCheckpointEvery;
  }

  void run(std::uint64_t n) {
    for (; n > 0; --n) {
      constexpr int kStride = 389;
      row_ = (row_ + kStride) % kRows;
      sqlite3_bind_int(find_.get(), 1, row_);
      check(sqlite3_step(find_.get()), SQLITE_ROW);
      if (sqlite3_column_int64(find_.get(), 0) != visits_[row_]++ ||
          sqlite3_column_bytes(find_.get(), 1) != kTitleBytes)
        throw std::runtime_error("a row does not hold what was written to it");
      // The lookup is still open, so the three statements are one transaction.
      list_neighbours();
      sqlite3_bind_int(visit_.get(), 1, row_);
      finish(visit_);
      finish(find_);
      if (++done_ % kCheckpointEvery == 0) check(sqlite3_wal_checkpoint(database_.get(), nullptr));
    }
  }

 private:
  void check(int status, int expected = SQLITE_OK) const {
    if (status == expected) return;
    const std::string reason = std::string("SQLite says: ") + sqlite3_errstr(status);
    if (status == SQLITE_FULL || status == SQLITE_READONLY ||
        sqlite3_extended_errcode(database_.get()) == SQLITE_IOERR_SHMSIZE)
      throw sdk::Unsupported("the scratch folder is full or cannot be written; " + reason);
    if (status == SQLITE_CANTOPEN)
      throw sdk::Unsupported("the scratch folder is full, or its path is too long; " + reason);
    throw std::runtime_error(reason);
  }

  void execute(const char* sql) const {
    check(sqlite3_exec(database_.get(), sql, nullptr, nullptr, nullptr));
  }

  Statement prepare(const char* sql) const {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(database_.get(), sql, -1, &statement, nullptr));
    return {statement, sqlite3_finalize};
  }

  void finish(const Statement& statement) const {
    check(sqlite3_step(statement.get()), SQLITE_DONE);
    sqlite3_reset(statement.get());
  }

  void list_neighbours() const {
    sqlite3_bind_int(list_.get(), 1, row_ - row_ % kListedRows);
    sqlite3_bind_int(list_.get(), 2, kListedRows);
    check(sqlite3_step(list_.get()), SQLITE_ROW);
    if (sqlite3_column_int(list_.get(), 0) != kListedRows * kTitleBytes)
      throw std::runtime_error("a query did not find all of its rows");
    finish(list_);
  }

  void fill() const {
    const Statement mode = prepare("PRAGMA journal_mode = WAL");
    check(sqlite3_step(mode.get()), SQLITE_ROW);
    if (sqlite3_stricmp(reinterpret_cast<const char*>(sqlite3_column_text(mode.get(), 0)), "wal") !=
        0)
      throw sdk::Unsupported("the scratch folder's filesystem cannot hold a write-ahead log");
    finish(mode);
    execute("BEGIN; CREATE TABLE pages(id INTEGER PRIMARY KEY, visits INTEGER, title TEXT)");
    const std::string titles = prose(std::size_t{kRows} * kTitleBytes);
    const Statement insert = prepare("INSERT INTO pages VALUES(?, ?, ?)");
    for (int row = 0; row < kRows; ++row) {
      sqlite3_bind_int(insert.get(), 1, row);
      sqlite3_bind_int64(insert.get(), 2, kFirstCount);
      sqlite3_bind_text(insert.get(), 3, &titles[row * kTitleBytes], kTitleBytes, nullptr);
      finish(insert);
    }
    execute("COMMIT; PRAGMA wal_checkpoint");
  }

  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> database_{nullptr, sqlite3_close};
  Statement find_{nullptr, sqlite3_finalize};
  Statement list_{nullptr, sqlite3_finalize};
  Statement visit_{nullptr, sqlite3_finalize};
  std::vector<std::int64_t> visits_ = std::vector<std::int64_t>(kRows, kFirstCount);
  int row_ = 0;
  std::uint64_t done_ = 0;
};

}  // namespace

sdk::Workload database_workload() {
  return sdk::workload<Database>("app.database", 1,
                                 "one SQLite transaction that reads some rows and updates one",
                                 {sdk::param::target()});
}

}  // namespace mitibench::app
