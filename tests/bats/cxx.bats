#!/usr/bin/env bats
# The libraries of tests/libs/cxx/: classes, a header of templates, and a C interface to C++.
# shellcheck disable=SC2030,SC2031  # Each test sets its own variables.

load helpers
load generation

setup_file() {
  lorimer_make pipeline PROJECT=ledger SOURCE="$LIBS/cxx/ledger"
}

setup() {
  W=$WORKDIR/ledger
  H=$W/harnesses/book_read
  cd "$BATS_TEST_TMPDIR" || return
}

@test "a factory's object is walked, visited and printed, and its own exception is caught by type" {
  assert_json "$W/summary.json" '.outcome == "deep" and .entries[0].function == "ledger::Book::read"'
  assert_json "$W/findings.json" '.findings == []'
  assert_reached Book::audit Book::count Book::largest Entry::summary Entry::initial 'operator<<'
  assert_harness_has 'if (auto book = ledger::Book::read('
  assert_harness_has 'fuzz_view<std::string_view>(input)'
  assert_harness_has 'ledger::Dialect::kLenient'
  assert_harness_has 'for (auto &&entry : book)'
  assert_harness_has 'struct FuzzAuditor : ledger::Auditor {'
  assert_harness_has '[](const ledger::Entry &) { return true; }'
  assert_harness_has 'catch (const ledger::SyntaxError &)'
  run -1 grep -E 'catch \(\.\.\.\)|\b(new|delete) ' "$H/harness.cc"
  grep -qx 'language: c++' "$W/oss-fuzz/project.yaml"
}

@test "the directory builds with libc++, without a warning from the harness" {
  cp -R "$LIBS/cxx/ledger" source
  mkdir work out
  (cd source && SRC=$W/oss-fuzz WORK=../work OUT=../out CC=clang CXX=clang++ CFLAGS='' SANITIZER=none \
    CXXFLAGS='-stdlib=libc++ -Wall -Werror' LIB_FUZZING_ENGINE=$BATS_TEST_TMPDIR/replay.o bash -euc \
    "clang -c '$ROOT/oss-fuzz-templates/repository/replay.c' -o \$LIB_FUZZING_ENGINE; . '$W/oss-fuzz/build.sh'")
  ldd out/book_read_fuzzer | grep -q 'libc++'
  out/book_read_fuzzer source/samples/january.ledger
}

@test "an agent's C++ is proven, unless it catches everything or calls what is deprecated" {
  lorimer_make brief PROJECT=ledger >brief.md
  grep -q 'harness in C++' brief.md
  grep -q 'bad document: ledger::SyntaxError' brief.md
  cat >mine.cc <<'END'
static void fuzz_run(FuzzBytes input) {
  try {
    for (const auto &entry : *fuzz_keep<std::shared_ptr<ledger::Book>>(
             std::shared_ptr<ledger::Book>(ledger::Book::read(fuzz_string(input)))))
      entry.summary();
  } catch (const ledger::SyntaxError &) {
  }
}
END
  sed 's/const ledger::SyntaxError &/.../' mine.cc >greedy.cc
  run -1 "$BIN/prove" "$W" --harness greedy.cc
  assert_output_has 'catch by type'
  sed 's/entry.summary()/entry.label()/' mine.cc >dated.cc
  run -1 "$BIN/prove" "$W" --harness dated.cc
  assert_output_has 'no harness may call ledger::Entry::label'
  run "$BIN/prove" "$W" --harness mine.cc
  assert_json "$W/prove.json" '.harness | .proven and .accepted_seeds > 0'
  [[ -e $W/harnesses/added-mine/harness.cc ]]
}

@test "an exception from deep inside is a finding, with a reproducer in C++" {
  mkdir given
  cp -R "$LIBS/cxx/ledger" given/faulty
  sed -i '/The guard/d' given/faulty/src/ledger.cpp
  printf 'tea -3 = green\nmilk -1 =\n' >given/faulty/samples/remarks.ledger
  analyse "$PWD/given/faulty"
  generate book_read
  assert_part "$H/result.json" '{proven, rejection}' .proven
  assert_findings '[["bug", "terminate", "read_entry"]]'
  assert_part "$H/findings.json" '.findings[0]' '(.trace | contains("std::out_of_range")) and (.reproducer | endswith(".cc"))'
  program=$H/$(jq -r '.findings[0].reproducer' "$H/findings.json")
  (($(wc -l <"$program") < 25)) || fail "$(<"$program")"
}

@test "a header of templates is entered at the instance that its example uses" {
  analyse "$LIBS/cxx/reel"
  prove "$(jq -r '.triplets[0].id' "$W/triplets.json")"
  assert_harness_has 'reel::expand(first, last, fuzz_new_string())'
  assert_line_reached reel.hpp 'out += piece'
  assert_json "$H/harness.json" 'all(.tokens[]; . != "depth <= 3")'
}

@test "what goes to a string is checked by a round trip, and a vector of buffers has some" {
  analyse "$LIBS/cxx/wring"
  prove wring_pack
  assert_harness_has 'It aborts if wring::unpack does not give back what wring::pack was given.'
  run -1 grep 'input.size > ' "$H/harness.cc"
  prove wring_scatter
  assert_line_reached wring.cpp '++buffer;'
}

@test "a C interface to C++ gets a harness in C" {
  analyse "$LIBS/cxx/veneer"
  prove veneer_split
  [[ -e $H/harness.c ]]
  assert_reached veneer_longest veneer_free
}

@test "a harness of the project's own is audited and fuzzed beside the generated one" {
  export WORKDIR=$BATS_TEST_TMPDIR/work
  cp -R "$LIBS/cxx/reel" reel
  mkdir reel/fuzz
  cat >reel/fuzz/expand.cc <<'END'
#include "reel.hpp"
extern "C" int LLVMFuzzerTestOneInput(const unsigned char *data, size_t size) {
  std::string text;
  reel::expand(data, data + size, text);
  return 0;
}
END
  run -0 lorimer_make fuzz PROJECT=reel SOURCE=reel DURATION=2s SANITIZERS=address
  assert_output_has own-expand_fuzzer
  assert_output_has reel_expand
}

@test "a batch measures a library of headers" {
  export WORKDIR=$BATS_TEST_TMPDIR/work
  lorimer_make pipeline PROJECT=reel SOURCE="$LIBS/cxx/reel"
  run -0 lorimer_make evaluate NAME=short PROJECTS=reel MODES=libfuzzer TRIALS=1 DURATION=1s
  [[ $output =~ libfuzzer/1:\ [1-9][0-9]+\ branches ]]
}

@test "a stream that is named as a file carries the document, and a standard exception gets its header" {
  analyse "$LIBS/cxx/morse"
  prove morse_decode
  assert_harness_has 'morse::decode(fuzz_stream(input))'
  assert_harness_has 'catch (const std::runtime_error &)'
}

@test "words grow a tree of pooled nodes, and the way back to a parent changes nothing there" {
  analyse "$LIBS/cxx/grove"
  prove tree_grow
  assert_harness_has 'grove::Tree::grow(fuzz_vector<std::vector<unsigned int>>(input), tree)'
  assert_harness_has 'node.is_called(grove::Label(fuzz_string(fuzz_second)))'
  assert_reached Node::prune Node::sprout Node::parent
  assert_protocol '[.options[] | select(.glances).function] == ["grove::Node::parent"]'
  assert_protocol 'any(.options[]; .kind == "struct grove::Leaf") and
    all(.options[]; [.function, .kind] != ["grove::Node::seek", "struct grove::Leaf"])'
}

@test "a loop ends after it has used an item that may be its own container" {
  analyse "$LIBS/cxx/net"
  prove net
  assert_reached Knot::tie
  grep -A3 'for (auto &&strand : ' "$H/harness.cc" | grep -q 'break;'
  assert_json "$H/trial.json" '.crashes == []'
}

@test "the document comes in an object of a dependency, as the example makes it" {
  cp -R "$LIBS/cxx/courier/project" courier
  sed -i "s|@POST@|$LIBS/cxx/courier/dependency|" courier/Makefile
  W=$BATS_TEST_TMPDIR/work/courier
  WORKDIR=$BATS_TEST_TMPDIR/work lorimer_make pipeline PROJECT=courier SOURCE=courier
  assert_json "$W/project.json" '.headers == ["courier.h", "post/memory.h"] and (.libraries | length) == 2'
  assert_json "$W/summary.json" '.outcome == "deep" and any(.harnesses[]; .isf == "post::Memory::Memory")'
}

@test "a name that a later call opens becomes the document's path" {
  analyse "$LIBS/cxx/atlas"
  prove atlas
  assert_harness_has 'Atlas atlas(fuzz_path(input));'
  assert_harness_has 'as the path of a file'
}

@test "a source is read by one of the free functions that draw on it" {
  mkdir -p given/spool/samples
  printf 'S3abc' >given/spool/samples/one.spool
  printf 'S5aabbx' >given/spool/samples/two.spool
  cat >given/spool/spool.h <<'END'
#include <cstddef>
namespace spool {
class Source {
 public:
  Source(const char *data, size_t size) : at(data), end(data + size) {}
  int next() { return at < end ? *at++ : -1; }

 private:
  const char *at, *end;
};
int length(Source *source);
int weigh(Source *source);
}
END
  cat >given/spool/spool.cpp <<'END'
#include "spool.h"
int spool::length(Source *source) {
  if (source->next() != 'S') return -1;
  const int digit = source->next();
  if (digit < '0') return -2;
  return digit > '9' ? -3 : digit - '0';
}
int spool::weigh(Source *source) {
  int weight = 0;
  for (int letter = source->next(); letter >= 0; letter = source->next()) {
    if (letter == 'a') weight += source->next() == 'a' ? 3 : 1;
    else if (letter == 'b') weight *= 2;
    else if (letter == 'c' && weight > 0) weight--;
    else if (letter == 'x') break;
    weight %= 1000;
  }
  return weight;
}
END
  analyse "$PWD/given/spool"
  prove source
  assert_reached spool::weigh
  assert_protocol '[.endings[] | map(select(.function | test("length|weigh"))) | length] | max == 1'
  assert_protocol '(.options // []) | all(.function | test("length|weigh") | not)'
}

@test "a search gets a filled object, a printer only settings, and a number that is data its extremes" {
  analyse "$LIBS/cxx/folio"
  prove text_search
  assert_harness_has 'page.load(fuzz_copy(fuzz_bytes(fixed_document()))'
  assert_line_reached folio.cpp "if (*pattern != word[at]) return false;"
  refute_called folio::Page::print
  prove page_load
  assert_harness_has 'printer.set_shouting('
  refute_called folio::Printer::insert
  assert_harness_has 'note(static_cast<int>(fuzz_any_integer()))'
  assert_harness_has 'note(fuzz_any_real())'
  assert_harness_has '.weight()'
  assert_harness_has '.width("'
  assert_protocol 'all(.options[]; [.function, .moment] != ["folio::Page::clear", "adjust"])'
}

@test "nothing takes the document's place, and no object is built from the settings alone" {
  analyse "$LIBS/cxx/tally"
  prove tally_read
  assert_reached tally::largest
  assert_part "$H/result.json" .left_out "index(\"tally::Dice::roll: it would put its own result in the document's place\")"
  assert_part "$H/result.json" .left_out 'index("tally::Legend::Legend: its object would hold nothing of the document")'
  refute_called tally::Dice::roll tally::Legend::Legend
}

@test "a lookup by key, which a client makes, does not stand between the document and later calls" {
  analyse "$LIBS/cxx/burrow"
  prove room_dig
  assert_reached Room::find Room::depth Room::letters
  assert_protocol 'all(.endings[]?[]; .function != "burrow::Room::find")'
}

@test "true is success for a parser that takes junk too, and failure where only junk gets it" {
  analyse "$LIBS/cxx/burrow"
  prove room_dig
  assert_part "$H/stage3.json" '.contracts["burrow::Room::dig"].success | .hypotheses[.chosen // 0]' '.evidence == "it is true"'
  mkdir given
  cp -R "$LIBS/cxx/burrow" given/contrary
  sed -i 's/!= nullptr && !name_.empty()/== nullptr || rooms_.empty()/' given/contrary/burrow.cpp
  analyse "$PWD/given/contrary"
  prove room_dig
  assert_part "$H/stage3.json" '.contracts["burrow::Room::dig"].success | .hypotheses[.chosen // 0]' '.evidence == "it is false"'
}
