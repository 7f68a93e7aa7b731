#include "write/author/stage_tool.h"

int main(int argc, char** argv) {
  return lorimer::author::run_stage_tool(4, argc, argv);
}
