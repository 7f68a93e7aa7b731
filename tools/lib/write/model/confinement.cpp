#include "write/model/confinement.h"

#include "base/error.h"
#include "base/sandbox.h"

namespace lorimer::model {

void require_sandbox() {
  const char* const setting = std::getenv("LORIMER_SANDBOX");
  if (why_no_sandbox() && (setting == nullptr || std::string_view(setting) != "off")) {
    throw Error(
        "a model's or an agent's code runs only in the sandbox, and there is none ({}); SANDBOX=off accepts "
        "the risk",
        *why_no_sandbox());
  }
}

}  // namespace lorimer::model
