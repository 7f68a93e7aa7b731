// The OpenAI-compatible chat API, with the ways in which servers differ.
#pragma once

#include "base/text.h"
#include "write/model/chat.h"
#include "write/model/http.h"
#include "write/model/profile.h"

namespace lorimer::model {

/// The most tokens that the reply to this request may have.
int output_limit(const Profile& profile, const Request& request);

std::string request_body(const Profile& profile, const Request& request, const std::string& prompt);

/// What a response means for the one who asked.
struct Answer {
  enum Next {
    kTake,
    kRetry,
    kSlowDown,
    /// The server names a field that this model does not take.
    kRenameLimit,
    kDropTemperature,
    kNoSuchModel,
    /// No request will do better: a wrong key, no credit.
    kGiveUp,
  };

  Next next = kTake;
  /// Its usage holds only the tokens that the server reported.
  Reply reply;
};

Answer read_answer(const Profile& profile, const HttpResponse& response);

/// The names in a response to GET /models.
Strings read_model_names(const HttpResponse& response);

}  // namespace lorimer::model
