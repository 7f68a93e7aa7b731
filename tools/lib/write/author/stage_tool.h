// The executables stage1 to stage4 differ only in their number.
#pragma once

namespace lorimer::author {

/// Returns the exit status, which is 1 when the stage's check fails. The output is written even then.
int run_stage_tool(int number, int argc, char** argv);

}  // namespace lorimer::author
