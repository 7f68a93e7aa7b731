#include "target/project/custody.h"

#include <gtest/gtest.h>

namespace lorimer::project {
namespace {

struct CustodyTest : testing::Test {
  Scratch root;
  Layout layout{root.path()};
  Custody custody{layout};
  Path file = layout.oss_fuzz() / "build.sh";
};

TEST_F(CustodyTest, AnEditStaysAndOnlyNewsIsPutBesideIt) {
  custody.write(file, "first");
  write_file(file, "edited");
  custody.write(file, "first");
  EXPECT_FALSE(fs::exists(newer_version_of(file)));
  custody.write(file, "second");
  EXPECT_EQ(read_file(file), "edited");
  EXPECT_EQ(read_file(newer_version_of(file)), "second");
}

TEST_F(CustodyTest, TakingTheNewerVersionHandsTheFileBack) {
  write_file(file, "edited");
  custody.write(file, "second");
  fs::rename(newer_version_of(file), file);
  custody.write(file, "third");
  EXPECT_EQ(read_file(file), "third");
}

TEST_F(CustodyTest, RemovalSparesWhatTheUserAdded) {
  custody.write(file, "ours");
  write_file(layout.oss_fuzz() / "notes", "theirs");
  custody.remove(layout.oss_fuzz());
  EXPECT_EQ(files_below(layout.oss_fuzz()), std::vector{layout.oss_fuzz() / "notes"});
}

TEST_F(CustodyTest, WhatMustMakeWayIsCopiedFirst) {
  write_file(file, "edited");
  custody.replace(file, "ours");
  ASSERT_EQ(files_below(layout.earlier()).size(), 1);
  EXPECT_EQ(read_file(files_below(layout.earlier())[0]), "edited");
}

}  // namespace
}  // namespace lorimer::project
