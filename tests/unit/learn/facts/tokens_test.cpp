#include "learn/facts/tokens.h"

#include <gtest/gtest.h>

namespace lorimer::facts {
namespace {

TEST(Tokens, WhatALibraryReadsIsAToken) {
  EXPECT_EQ(token_in(R"("TRACK")"), "TRACK");
  EXPECT_EQ(token_in(R"("P6\n")"), R"(P6\n)");
}

TEST(Tokens, WhatALibraryWritesIsNone) {
  EXPECT_EQ(token_in(R"("%02x")"), "");
  EXPECT_EQ(token_in(R"("out of memory")"), "");
  EXPECT_EQ(token_in(R"("expected `]'\n")"), "");
}

}  // namespace
}  // namespace lorimer::facts
