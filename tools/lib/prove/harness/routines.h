// The names by which other tools know what a routine of the rules' harnesses is for.
#pragma once

#include <string>

namespace lorimer::harness {

/// It is given what an encoder wrote.
inline const std::string kUndoHead = "void undo(FuzzBytes input)";

/// How names start: of those that set an object's options, that change its fields, and of callbacks.
inline const std::string kOptionsPrefix = "adjust_";
inline const std::string kFieldsPrefix = "tune_";
inline const std::string kCallbackPrefix = "on_";

}  // namespace lorimer::harness
