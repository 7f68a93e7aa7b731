// The files of a user's coding agent, as an offer.
#pragma once

#include "ship/rescue/offer.h"

namespace lorimer::rescue {

struct Files {
  Path harness;
  Path maker;
  /// Without a harness: the id of the one that the maker is for. By default the best.
  std::string maker_for;
  Path contracts;
};

/// A harness takes its id from its file's name, so a later version replaces it.
Ruling rule_on_files(const project::Layout& layout, const Files& files, whole::Terms terms);

}  // namespace lorimer::rescue
