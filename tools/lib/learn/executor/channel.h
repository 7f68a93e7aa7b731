// An executor's process in the sandbox, and the pipes to it.
#pragma once

#include "base/process.h"

namespace lorimer::executor {

class Channel {
 public:
  explicit Channel(const Path& executable);
  ~Channel();

  /// Both are an Error if the process has ended.
  void send(std::string_view bytes);
  std::string receive(size_t size);

 private:
  class Pipe {
   public:
    explicit Pipe(const Path& file);
    ~Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    int descriptor() const { return descriptor_; }

   private:
    int descriptor_;
  };

  void await(const Pipe& pipe, short event);

  Scratch folder_;
  std::optional<Pipe> jobs_;
  Pipe runs_;
  Process process_;
};

}  // namespace lorimer::executor
