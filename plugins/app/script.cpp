// app.script: a script that makes a web page, as PHP or Python would.
#include <lua.hpp>

#include <memory>
#include <string_view>

#include "pool.h"
#include "prose.h"
#include "workloads.h"

namespace mitibench::app {
namespace {

/// It is given the text, and returns the job. No table is a key, because those hash by address.
constexpr std::string_view kScript = R"lua(
local text = ...
local function by_use(a, b)
  return a.uses > b.uses or (a.uses == b.uses and a.word < b.word)
end

return function(number)
  local part = text:sub(number * 256 + 1, number * 256 + 256)
  local by_word, entries, letters = {}, {}, 0
  for word in part:gmatch("[a-z]+") do
    local entry = by_word[word]
    if not entry then
      entry = {word = word, uses = 0}
      by_word[word], entries[#entries + 1] = entry, entry
    end
    entry.uses = entry.uses + 1
  end
  table.sort(entries, by_use)
  local rows = {}
  for rank, entry in ipairs(entries) do
    rows[rank] = "<tr><td>" .. entry.word:upper() .. "<td>" .. ("*"):rep(entry.uses)
  end
  for word, stars in table.concat(rows, "\n"):gmatch("<td>([A-Z]+)<td>(%*+)") do
    letters = letters + #word * #stars
  end
  return letters
end
)lua";

class Script {
 public:
  Script() {
    if (!lua_) throw std::bad_alloc();
    lua_State* lua = lua_.get();
    luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
    luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
    luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
    // Each job collects its own garbage, so that every slice holds its share of that work.
    lua_gc(lua, LUA_GCSTOP);
    require_ok(luaL_loadbuffer(lua, kScript.data(), kScript.size(), "job"));
    lua_pushlstring(lua, text_.data(), text_.size());
    require_ok(lua_pcall(lua, 1, 1, 0));
    for (std::size_t i = 0; i < text_.size(); ++i)
      letters_[i / kPartBytes] += text_[i] >= 'a' ? 1 : 0;
  }

  /// The jobs differ in length, so a slice holds all of them.
  static void plan(const sdk::Host& /*host*/, sdk::Plan& plan) { plan.minimum_ops = kParts; }

  void run(std::uint64_t n) {
    lua_State* lua = lua_.get();
    for (; n > 0; --n) {
      const std::size_t part = next_++ % kParts;
      lua_pushvalue(lua, -1);
      lua_pushinteger(lua, static_cast<lua_Integer>(part));
      require_ok(lua_pcall(lua, 1, 1, 0));
      if (lua_tointeger(lua, -1) != letters_[part])
        throw std::runtime_error("the script's page does not hold all the words");
      lua_pop(lua, 1);
      lua_gc(lua, LUA_GCCOLLECT);
    }
  }

 private:
  static constexpr std::size_t kParts = 4;
  static constexpr std::size_t kPartBytes = 256;

  void require_ok(int status) const {
    if (status != LUA_OK) throw std::runtime_error(lua_tostring(lua_.get(), -1));
  }

  std::string text_ = prose(kParts * kPartBytes);
  std::vector<lua_Integer> letters_ = std::vector<lua_Integer>(kParts);
  std::size_t next_ = 0;
  Pool pool_;
  std::unique_ptr<lua_State, decltype(&lua_close)> lua_{lua_newstate(Pool::resize, &pool_),
                                                        lua_close};
};

}  // namespace

sdk::Workload script_workload() {
  return sdk::workload<Script>("app.script", 1, "one Lua job that counts words and makes a page");
}

}  // namespace mitibench::app
