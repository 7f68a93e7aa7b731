#include "prove/trial/shrink.h"

#include <functional>
#include <set>

#include "prove/trial/inputs.h"

namespace lorimer::trial {
namespace {

constexpr size_t kPiecesPerLength = 256;

/// An input that passes costs next to nothing and a fault costs a process, so each process is offered all
/// the candidates, the boldest first.
Fault shrink(Probe& probe, Fault fault, int processes,
             const std::function<Strings(const std::string&)>& simpler) {
  if (fault.is_resource()) processes = std::min(processes, 4);
  std::set<std::string> tried = {fault.input};
  for (; processes > 0; --processes) {
    Strings candidates;
    std::set<std::string> offered;
    for (std::string& candidate : simpler(fault.input)) {
      if (!tried.contains(candidate) && offered.insert(candidate).second)
        candidates.push_back(std::move(candidate));
    }
    Batch batch = probe.replay(candidates, kSecond / 2);
    if (!batch.fault) break;
    tried.insert(candidates.begin(), candidates.begin() + batch.runs.size() + 1);
    if (batch.fault->signature() == fault.signature()) fault = std::move(*batch.fault);
  }
  return fault;
}

/// Calls `visit(start, length)` for the halves of `size` items, then the quarters, down to single ones.
void for_each_piece(size_t size, const std::function<void(size_t, size_t)>& visit) {
  for (size_t length = (size + 1) / 2; length > 0 && size / length <= kPiecesPerLength;
       length = length == 1 ? 0 : (length + 1) / 2) {
    for (size_t start = 0; start < size; start += length) visit(start, std::min(length, size - start));
  }
}

Strings fewer_choices(const std::string& input, size_t document_size) {
  std::vector<size_t> made;
  for (size_t i = document_size; i < input.size(); ++i) {
    if (input[i] != 0) made.push_back(i);
  }
  std::string defaults = input;
  for (const size_t place : made) defaults[place] = 0;

  Strings candidates = {defaults};
  for (const size_t place : made) candidates.emplace_back(defaults)[place] = input[place];
  for (size_t second = 1; made.size() > 2 && second < made.size(); ++second) {
    for (size_t first = 0; first < second; ++first) {
      std::string& pair = candidates.emplace_back(defaults);
      pair[made[first]] = input[made[first]];
      pair[made[second]] = input[made[second]];
    }
  }
  // Choices are read from the front, so the end of a trailer is the likeliest to be idle.
  for (size_t kept = 3; kept < made.size(); ++kept) {
    candidates.push_back(input.substr(0, made[kept]) + defaults.substr(made[kept]));
  }
  for_each_piece(made.size(), [&](size_t start, size_t length) {
    std::string& candidate = candidates.emplace_back(input);
    for (size_t i = start; i < start + length; ++i) candidate[made[i]] = 0;
  });
  return candidates;
}

Strings shorter_documents(const std::string& input, size_t document_size) {
  Strings candidates;
  for (size_t kept = 0; kept < document_size; kept += 1 + kept / 8) {
    candidates.push_back(input.substr(0, kept) + input.substr(document_size));
  }
  for_each_piece(document_size,
                 [&](size_t start, size_t length) { candidates.emplace_back(input).erase(start, length); });
  return candidates;
}

}  // namespace

Fault with_fewest_choices(Probe& probe, Fault fault) {
  const InputFormat format(probe.target().description());
  return shrink(probe, std::move(fault), 8, [&](const std::string& input) {
    return fewer_choices(input, format.document(input).size());
  });
}

Fault with_shortest_document(Probe& probe, Fault fault) {
  const InputFormat format(probe.target().description());
  return shrink(probe, std::move(fault), 60, [&](const std::string& input) {
    return shorter_documents(input, format.document(input).size());
  });
}

}  // namespace lorimer::trial
