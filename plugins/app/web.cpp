// app.web: a client and a web server in two processes, which share one CPU.
#include <utility>  // Asio 1.74 uses std::exchange without including this.

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "prose.h"
#include "system.h"
#include "workloads.h"

namespace mitibench::app {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Socket = asio::ip::tcp::socket;

constexpr std::size_t kPages = 16;
constexpr std::size_t kPageBytes = 1024;

/// Windows' firewall asks nothing about this address.
asio::ip::tcp::endpoint on_loopback(std::uint16_t port) {
  return {asio::ip::address_v4::loopback(), port};
}

/// One end of a connection that stays open.
class Connection {
 public:
  explicit Connection(Socket socket) : socket_(std::move(socket)) {
    socket_.set_option(asio::ip::tcp::no_delay(true));
    // Beast would otherwise read 512 bytes at a time.
    buffer_.reserve(4 * kPageBytes);
  }

  /// Real servers and clients wait for a socket to be ready before they read it.
  template <class Message>
  boost::system::error_code receive(Message& message) {
    boost::system::error_code error;
    socket_.wait(Socket::wait_read, error);
    if (!error) http::read(socket_, buffer_, message, error);
    return error;
  }

  template <class Message>
  void send(const Message& message) {
    http::write(socket_, message);
  }

 private:
  Socket socket_;
  boost::beast::flat_buffer buffer_;
};

class Web {
 public:
  explicit Web(const sdk::Host& host) : server_(connect_to_server(host)) {
    request_.method(http::verb::get);
    request_.set(http::field::host, "localhost");
    request_.set(http::field::user_agent, "mitibench");
    request_.set(http::field::accept, "text/html");
  }

  static void plan(const sdk::Host& /*host*/, sdk::Plan& plan) {
    plan.minimum_ops = kPages;
    try {
      asio::io_context context;
      const asio::ip::tcp::acceptor listener(context, on_loopback(0));
      Socket(context).connect(listener.local_endpoint());
    } catch (const boost::system::system_error& error) {
      throw sdk::Unsupported("a connection to 127.0.0.1 is not possible here: " +
                             common::describe_error(error.code().value()));
    }
  }

  void run(std::uint64_t n) {
    for (; n > 0; --n) {
      const std::size_t page = next_++ % kPages;
      request_.target('/' + std::to_string(page));
      server_.send(request_);
      http::response<http::string_body> response;
      if (const auto error = server_.receive(response)) throw boost::system::system_error(error);
      if (response.result() != http::status::ok || response.body() != page_of(site_, page))
        throw std::runtime_error("the server sent the wrong page");
    }
  }

  /// The server. It ends when the client closes the connection.
  static void partner(const sdk::Host& /*host*/, const std::vector<sdk::Handle>& handles) {
    const std::string site = prose(kPages * kPageBytes);
    asio::io_context context;
    Socket socket(context);
    socket.connect(on_loopback(port_in(handles.at(0))));
    Connection client(std::move(socket));
    for (;;) {
      http::request<http::string_body> request;
      const auto error = client.receive(request);
      if (error == http::error::end_of_stream) return;
      if (error) throw boost::system::system_error(error);
      http::response<http::string_body> response(http::status::ok, request.version());
      response.set(http::field::server, "mitibench");
      response.set(http::field::content_type, "text/html");
      response.body() = page_of(site, std::stoul(std::string(request.target().substr(1))));
      response.prepare_payload();
      client.send(response);
    }
  }

 private:
  static std::string_view page_of(std::string_view site, std::size_t page) {
    return site.substr(page * kPageBytes, kPageBytes);
  }

  /// The server calls the client, so that only a port has to pass between them, and in one
  /// direction.
  Socket connect_to_server(const sdk::Host& host) {
    asio::ip::tcp::acceptor listener(context_, on_loopback(0));
    host.start_partner({pipe_holding(listener.local_endpoint().port()).get()});
    return listener.accept();
  }

  asio::io_context context_;
  Connection server_;
  http::request<http::string_body> request_;
  std::string site_ = prose(kPages * kPageBytes);
  std::size_t next_ = 0;
};

}  // namespace

sdk::Workload web_workload() {
  return sdk::workload<Web>("app.web", 1, "one HTTP request to another process, and its page");
}

}  // namespace mitibench::app
