#include "write/model/protocol.h"

#include "base/json.h"
#include "base/regex.h"

namespace lorimer::model {
namespace {

/// Servers leave out, null or mistype whatever they have nothing to say about.
Json at(const Json& document, const char* pointer) {
  const Json::json_pointer place(pointer);
  return document.contains(place) ? document[place] : Json();
}

std::string text_at(const Json& document, const char* pointer) {
  const Json value = at(document, pointer);
  return value.is_string() ? value.get<std::string>() : "";
}

long count_at(const Json& document, const char* pointer) {
  const Json value = at(document, pointer);
  return value.is_number_unsigned() ? value.get<long>() : 0;
}

Answer failure(Answer::Next next, std::string problem, Ending ending = Ending::kFailed) {
  return {next, {.ending = ending, .problem = std::move(problem)}};
}

/// The server's own words, on one line and without the key, which some servers repeat.
std::string complaint(const Profile& profile, const Json& document, std::string words) {
  constexpr size_t kMaxLength = 300;
  for (const char* const pointer : {"/message", "/error", "/error/message"}) {
    if (std::string found = text_at(document, pointer); !found.empty()) words = std::move(found);
  }
  if (const std::string key = profile.key(); !key.empty()) words = replace_all(words, key, "[the key]");
  return join(split(words), " ").substr(0, kMaxLength);
}

Answer read_refusal(const Profile& profile, const HttpResponse& response, const Json& document) {
  const long status = response.status;
  const std::string words = fmt::format("HTTP {}: {}", status, complaint(profile, document, response.body));
  const auto give_up = [&words](std::string_view cause) {
    return failure(Answer::kGiveUp, fmt::format("{} ({})", cause, words));
  };
  if (status == 401 || status == 403) {
    return give_up(profile.key().empty() ? fmt::format("it wants a key; set {}", profile.key_variable)
                                         : fmt::format("it refuses the key in {}", profile.key_variable));
  }
  if (status == 402 || has_text(response.body, "insufficient_quota")) return give_up("no credit is left");
  static const std::regex unknown_model =
      regex_of("model.{0,100}(not exist|not found)|(invalid|unknown) model|model_not_found");
  const std::string said = lower(words);
  if (status == 404 || (status == 400 && std::regex_search(said, unknown_model))) {
    return failure(Answer::kNoSuchModel,
                   fmt::format("it has no model \"{}\", or the address is wrong; most end in /v1 ({})",
                               profile.model, words));
  }
  if (status < 400) return give_up("it points elsewhere; give the final address");
  if (status == 429) return failure(Answer::kSlowDown, words);
  if (status == 408 || status == 409 || status >= 500) return failure(Answer::kRetry, words);

  const std::string field = text_at(document, "/error/param");
  // Not every server says which field it means.
  const bool blames_temperature = field == "temperature" || has_text(said, "temperature");
  if (blames_temperature && !profile.fixed_temperature) return failure(Answer::kDropTemperature, words);
  if (status == 413 || has_text(lower(response.body), "context")) {
    return failure(Answer::kTake, words, Ending::kTooLong);
  }
  const bool rename = field == "max_tokens" && profile.max_output_field == field;
  return failure(rename ? Answer::kRenameLimit : Answer::kTake, words);
}

Reply read_completion(const Json& document) {
  const std::string reason = text_at(document, "/choices/0/finish_reason");
  const auto text = without_reasoning(text_at(document, "/choices/0/message/content"));
  Reply reply = {.text = text.value_or(""),
                 .usage = {.requests = 1,
                           .prompt_tokens = count_at(document, "/usage/prompt_tokens"),
                           .completion_tokens = count_at(document, "/usage/completion_tokens")}};
  if (reason == "length" || !text) {
    reply.ending = Ending::kTruncated;
    reply.problem = text ? "the reply was cut off at the limit on tokens" : "the reasoning never ended";
  } else if (!reason.empty() && reason != "stop") {
    reply.ending = Ending::kFailed;
    reply.problem = fmt::format("the reply ended for the reason \"{}\"", reason);
  } else if (trim(reply.text).empty()) {
    reply.ending = Ending::kEmpty;
    reply.problem = "the reply was empty";
  }
  return reply;
}

}  // namespace

int output_limit(const Profile& profile, const Request& request) {
  return request.max_tokens > 0 ? std::min(request.max_tokens, profile.max_output) : profile.max_output;
}

std::string request_body(const Profile& profile, const Request& request, const std::string& prompt) {
  Json body = parse_json(profile.extra);
  body["model"] = profile.model;
  if (!request.system.empty()) body["messages"].push_back({{"role", "system"}, {"content", request.system}});
  body["messages"].push_back({{"role", "user"}, {"content", prompt}});
  body[profile.max_output_field] = output_limit(profile, request);
  if (!profile.fixed_temperature) body["temperature"] = request.temperature;
  if (!profile.grammar_field.empty() && !request.grammar.empty()) {
    body[Json::json_pointer(profile.grammar_field)] = request.grammar;
  }
  return json_text(body, -1);
}

Answer read_answer(const Profile& profile, const HttpResponse& response) {
  if (response.status == 0) {
    const std::string_view what = response.unreachable ? "it cannot be reached" : "no whole response came";
    return failure(Answer::kRetry, fmt::format("{} ({})", what, response.failure));
  }
  const Json document = try_json(response.body);
  if (response.status != 200) return read_refusal(profile, response, document);
  if (!at(document, "/choices/0/message").is_object()) {
    return failure(Answer::kRetry, fmt::format("the response is not the JSON of a chat completion: {}",
                                               complaint(profile, document, response.body)));
  }
  return {Answer::kTake, read_completion(document)};
}

Strings read_model_names(const HttpResponse& response) {
  Strings names;
  for (const Json& model : at(try_json(response.body), "/data")) {
    names.push_back(text_at(model, "/id"));
  }
  return names;
}

}  // namespace lorimer::model
