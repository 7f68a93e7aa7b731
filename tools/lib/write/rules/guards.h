// What stands around the project's calls, so that its errors and its globals stay within one input.
#pragma once

#include "write/rules/cast.h"

namespace lorimer::rules {

/// Around the whole run: an application's exits and globals, and doors that a rollback wants shut.
plan::Steps guard_run(const Cast& cast, plan::Steps steps);

/// Around the work on the objects in `scope`, if the project leaves its errors by longjmp.
plan::Steps guard_jumps(const Cast& cast, const Strings& scope, plan::Steps steps);

/// For a structure whose error manager would end the process: statements that make it jump instead.
plan::Steps tame_errors(const Cast& cast, const std::string& variable, const facts::Type& type);

}  // namespace lorimer::rules
