// Builds Nodes from yaml-cpp's events. Its own tree would hide duplicate keys, ignore merge keys
// and let aliases grow without bound.
#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>

#include "profile/node.h"
#include "text/error.h"
#include "text/strings.h"
#include "text/unicode.h"

namespace mitibench::profile {
namespace {

constexpr std::size_t kMaxDepth = 32;
constexpr std::size_t kMaxNodes = 50'000;
constexpr std::size_t kMaxTextBytes = std::size_t{4} << 20;
constexpr std::size_t kMaxKeys = 1000;

bool starts_with_curly_quote(std::string_view text) {
  return text.starts_with("“") || text.starts_with("”") || text.starts_with("‘") ||
         text.starts_with("’") || text.starts_with("„");
}

class Builder : public YAML::EventHandler {
 public:
  explicit Builder(const std::string& file) : file_(std::make_shared<std::string>(file)) {}

  Node root() && { return root_ ? std::move(*root_) : node(Node::Kind::null, {}); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(node(Node::Kind::null, mark), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const Node alias = node(Node::Kind::null, mark);
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) alias.fail("an alias cannot stand inside its own anchor");
    charge(found->second, open_.size(), alias);
    add(found->second, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node scalar = node(Node::Kind::scalar, mark);
    scalar.scalar = value;
    if (tag == "?" && starts_with_curly_quote(value)) {
      scalar.fail(fmt::format("{} has curly quotes; replace them with straight ones (\")", value));
    }
    if (text::contains(value, std::string_view("\0", 1)))
      scalar.fail("text cannot hold a NUL character");
    add(std::move(scalar), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    begin(node(Node::Kind::list, mark), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    begin(node(Node::Kind::map, mark), anchor);
  }
  void OnSequenceEnd() override { end(); }
  void OnMapEnd() override { end(); }

 private:
  struct OpenNode {
    Node node;
    YAML::anchor_t anchor;
    std::optional<Node> key;
  };

  Node node(Node::Kind kind, const YAML::Mark& mark) {
    Node made{.kind = kind, .line = mark.line + 1, .file = file_};
    charge(made, open_.size(), made);
    return made;
  }

  /// Checks the limits on size before a node is made or copied.
  void charge(const Node& item, std::size_t depth, const Node& place) {
    text_bytes_ += item.scalar.size() + item.key.size();
    if (depth > kMaxDepth) place.fail(fmt::format("nested over the limit of {} levels", kMaxDepth));
    if (++nodes_ > kMaxNodes || text_bytes_ > kMaxTextBytes) {
      place.fail(
          fmt::format("over the limit of {} values or 4 MiB once aliases are expanded", kMaxNodes));
    }
    for (const Node& child : item.children) charge(child, depth + 1, place);
  }

  void begin(Node collection, YAML::anchor_t anchor) {
    open_.push_back({std::move(collection), anchor, std::nullopt});
  }

  void end() {
    OpenNode closed = std::move(open_.back());
    open_.pop_back();
    if (closed.node.kind == Node::Kind::map) merge(closed.node);
    add(std::move(closed.node), closed.anchor);
  }

  /// Expands the merge key "<<" into the members that the map does not already have. If several
  /// sources have a member, the first wins.
  static void merge(Node& map) {
    const auto found = std::ranges::find(map.children, "<<", &Node::key);
    if (found == map.children.end()) return;
    const Node sources = std::move(*found);
    map.children.erase(found);
    for (const Node& source : sources.items()) {
      for (const Node& member : source.members()) {
        if (map.find(member.key) == nullptr) add_member(map, member);
      }
    }
  }

  static void add_member(Node& map, Node member) {
    if (const Node* first = map.find(member.key)) {
      member.fail(fmt::format("duplicate key '{}', first given on line {}; keep one", member.key,
                              first->line));
    }
    if (map.children.size() == kMaxKeys) {
      member.fail(fmt::format("over the limit of {} keys in one mapping", kMaxKeys));
    }
    map.children.push_back(std::move(member));
  }

  void add(Node item, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      charge(item, 0, item);
      anchors_[anchor] = item;
    }
    if (open_.empty()) {
      if (root_ && item.kind != Node::Kind::null)
        item.fail("a second document; keep one to a file");
      if (!root_) root_ = std::move(item);
      return;
    }
    OpenNode& parent = open_.back();
    if (parent.node.kind == Node::Kind::list) {
      parent.node.children.push_back(std::move(item));
    } else if (!parent.key) {
      if (item.kind != Node::Kind::scalar) item.fail("a key must be a word; check the indentation");
      parent.key = std::move(item);
    } else {
      item.key = parent.key->scalar;
      item.line = parent.key->line;
      parent.key.reset();
      add_member(parent.node, std::move(item));
    }
  }

  std::shared_ptr<const std::string> file_;
  std::optional<Node> root_;
  std::vector<OpenNode> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  std::size_t nodes_ = 0;
  std::size_t text_bytes_ = 0;
};

/// Refuses a Markdown fence, and characters that YAML forbids in indentation, because yaml-cpp's
/// own message would not name them.
void check_lines(const std::string& text, const std::string& file) {
  int number = 0;
  for (const std::string& line : text::split(text, '\n')) {
    ++number;
    const std::string_view content = text::trim(line);
    if (content.empty() || content.starts_with('#')) continue;
    if (line.starts_with("```") || line.starts_with("~~~")) {
      throw text::InputError(fmt::format(
          "{}:{}: this is a Markdown code fence; keep only the lines between the two fences", file,
          number));
    }
    const bool tab = line.find('\t') < static_cast<std::size_t>(content.data() - line.data());
    if (tab || content.starts_with(kNoBreakSpace)) {
      throw text::InputError(fmt::format("{}:{}: this line is indented with {}; use plain spaces",
                                         file, number, tab ? "a tab" : "a no-break space"));
    }
  }
}

}  // namespace

Node parse_yaml(const std::string& bytes, const std::string& file) {
  text::require_unicode(bytes, file);
  const std::string text = text::decode_text(bytes);
  if (text::contains(text, std::string_view("\0", 1))) {
    throw text::InputError(fmt::format("{} is not text; name a YAML file", file));
  }
  check_lines(text, file);
  std::istringstream stream(text);
  Builder builder(file);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    const bool curly = text::contains(text, "“") || text::contains(text, "‘");
    std::string message =
        fmt::format("{}:{}: not valid YAML: {}; check the {}indentation and brackets", file,
                    std::max(error.mark.line, 0) + 1, error.msg, curly ? "curly quotes, " : "");
    if (const std::size_t space = text.find(kNoBreakSpace); space != std::string::npos) {
      message +=
          fmt::format("\nLine {} has a no-break space, which YAML takes for a letter; retype it.",
                      std::ranges::count(text.substr(0, space), '\n') + 1);
    }
    throw text::InputError(message);
  }
  return std::move(builder).root();
}

}  // namespace mitibench::profile
