// Calls that hold, and that a maintainer would strike out all the same, since no document gets them anywhere.
#pragma once

#include "learn/probe/bench.h"

namespace lorimer::probe {

/// Whether all that it does is to return its argument, as a cast would.
bool only_echoes(const contracts::Api& api, const facts::Function& function);

/// Whether it is a method of a blank object that puts its result where the way in has put the document.
bool overwrites_the_document(const Bench& bench, const Protocol& protocol, const std::string& function);

/// Whether it constructs another object from one that only holds the way in's settings. That has nothing of
/// the document.
bool builds_on_settings(const Bench& bench, const Protocol& protocol, const std::string& function);

/// The kinds of C++ object that are constructed only to serve a later step, as a printer is. Such a class
/// expects its methods in an order that the step keeps, and that no experiment shows.
Strings tools_of(const Bench& bench, const Protocol& path);

/// Whether, as an option of `kind`, it does more to one of those or to its parts than to set a number.
bool drives_a_tool(const contracts::Api& api, const facts::Function& function, const std::string& kind,
                   const Strings& tools);

/// Whether NULL stands only because no object did.
bool is_null_for_want(const contracts::Claim& claim);

/// Whether it gets a placeholder for an object that it reads: NULL for want of one, one fixed
/// global, or in C++ one that is made blank for this call. The call is on one of `at_hand`.
bool lacks_an_object(const Bench& bench, const std::string& function, const Strings& at_hand);

/// Whether it runs what the way in runs, but on a buffer that holds no document.
bool reads_no_document(const Bench& bench, const Protocol& protocol, const std::string& function);

/// Whether it is a free function of C++ that draws on the object which only keeps the document.
bool draws_on_source(const Bench& bench, const Protocol& protocol, const std::string& function);

/// Whether another such function has had that object already, and left it anywhere.
bool finds_source_spent(const Bench& bench, const Protocol& protocol, const std::string& function);

}  // namespace lorimer::probe
