#include "measure/field/subjects.h"

#include <gmock/gmock.h>

#include "base/error.h"

namespace lorimer::field {
namespace {

TEST(Subjects, AreReferencesOrWorkFoldersUnderLegalNames) {
  const Scratch field;
  write_file(field / "Lib5.4/build.sh", "");
  write_file(field / "Lib5.4/deep", "inner\n");
  write_file(field / "old/oss-fuzz/build.sh", "");
  write_file(field / "other/notes", "");
  const std::vector<Subject> subjects = subjects_in(field.path(), {});
  ASSERT_EQ(subjects.size(), 2);
  EXPECT_EQ(subjects[0].project, "lib5-4");
  EXPECT_EQ(subjects[0].deep, "inner");
  EXPECT_EQ(subjects[1].reference.filename(), "oss-fuzz");
  EXPECT_EQ(subjects_in(field.path(), {"Lib5.4"}).size(), 1);
  EXPECT_THROW(subjects_in(field.path(), {"other"}), UsageError);
}

TEST(Patches, NeedThePackagingOnlyIfTheyAddAReferenceToIt) {
  EXPECT_TRUE(needs_packaging("+++ b/Makefile\n+LDFLAGS = --version-script ../debian/symbols\n"));
  EXPECT_FALSE(needs_packaging("See debian/changelog\n+++ debian/a.c\n-debian/x\n+int x;\n"));
}

}  // namespace
}  // namespace lorimer::field
