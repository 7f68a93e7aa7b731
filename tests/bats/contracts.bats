#!/usr/bin/env bats
# What is learnt by running the libraries of tests/libs/contracts/ and their clients, and what must not be.

load helpers
load generation

analyse_library() {
  analyse "$LIBS/contracts/$1" "${@:2}"
}

@test "padding that a constant demands is given, and no more" {
  analyse_library stride
  prove stride_count
  assert_standing 'stride_count.parameters[0]' '.length == "size" and .spare == 16'
  assert_reached count_commas
}

@test "a callback answers 1 where the library wants that" {
  analyse_library morse
  prove morse_send
  assert_standing 'morse_new.parameters[0]' '[.value | .. | objects | select(.form == "number") | .number][0] == 1'
  assert_reached sign_off
}

@test "a token that a writer takes over is not cleared again" {
  analyse_library baton
  prove baton_open
  assert_standing 'baton_write.parameters[1]' '.ownership | startswith("consumed")'
  assert_reached flush
}

@test "a wide string ends with a wide zero" {
  analyse_library plaque
  prove plaque_load
  assert_reached plaque_engrave count_capital
}

@test "a double free after two setters is exactly one bug, and the harness keeps both" {
  lorimer_make pipeline PROJECT=badge SOURCE="$LIBS/contracts/badge" EFFORT=0
  look_at badge badge_parse
  assert_part "$W/findings.json" '[.findings[] | [.verdict, .kind, .function]]' '. == [["bug", "double-free", "badge_free"]]'
  grep -q badge_set_photo "$W/oss-fuzz/badge_parse_fuzzer.c"
  grep -q badge_set_initial "$W/oss-fuzz/badge_parse_fuzzer.c"
}

@test "a leak on every call is a finding, and the harness stays" {
  analyse_library drip
  generate drip_parse
  assert_json "$H/result.json" '.proven'
  assert_reached count_drop
  assert_findings '[["bug", "leak", "drip_parse"]]'
}

@test "a buffer holds count times channels times 4 bytes" {
  analyse_library chord
  prove chord_open
  assert_reached chord_read mix_surround
}

@test "methods in function pointers are called, on every item of a linked list" {
  analyse_library crate
  prove crate_open
  assert_reached weigh_first weigh_later close_crate
}

@test "a flag of the constructor that makes the way in start a process is the only one left out" {
  analyse_library sniff
  prove sniff_bytes
  assert_standing 'sniff_open.parameters[0]' '.evidence | endswith("it fails with SNIFF_UNPACK")'
  assert_harness_has SNIFF_SHOUT
  assert_reached count_lines
}

@test "a magic number that is compared a byte at a time is found with no sample" {
  analyse_library sigil
  prove sigil_read
  assert_reached count_runes
}

@test "each property of a setter keeps the values that suit it" {
  analyse_library dial
  prove dial_read
  assert_standing 'dial_set.parameters[1]' '.parts[0].name == "value"'
  assert_reached count_capitals skip_ahead
}

@test "a read past the end of all junk is a finding, and the way in stays" {
  analyse_library digraph
  generate digraph_count
  assert_part "$H/result.json" .proven .
  assert_reached is_wide
  assert_findings '[["bug", "heap-buffer-overflow", "digraph_count"]]'
}

@test "a client's count for an array of the library's objects is not vouched for" {
  analyse_library swatch
  prove swatch_read
  assert_standing 'swatch_brightest.parameters[0]' '.sure and .value.number == 4'
  assert_part "$H/harness.json" '.calls[] | select(.function == "swatch_brightest")' '.vouched | not'
}

@test "all of twenty flags are in the harness" {
  local source=$BATS_TEST_TMPDIR/own/flags bit
  mkdir -p "$source"
  for bit in {0..19}; do echo "#define FLAGS_BIT$((bit + 10)) (1 << $bit)"; done >"$source/flags.h"
  echo 'int flags_parse(const char* text, unsigned options);' >>"$source/flags.h"
  cat >"$source/flags.c" <<END
#include "flags.h"
int flags_parse(const char* text, unsigned options) {
  int sum = 0;
  if (text[0] < 'A') return -1;
  $(for bit in {10..29}; do echo "if (options & FLAGS_BIT$bit) sum++;"; done)
  return sum;
}
END
  analyse "$source"
  prove flags_parse
  for bit in {10..29}; do assert_harness_has "FLAGS_BIT$bit"; done
  assert_part "$H/coverage.json" .branches '(.reached | length) == .total'
}

@test "a hint that can have no effect is refused" {
  echo 'hints: {ownership: {plaque_engrave: owned}}' >"$BATS_TEST_TMPDIR/recipe.yaml"
  run -2 lorimer_make pipeline PROJECT=plaque SOURCE="$LIBS/contracts/plaque" RECIPE="$BATS_TEST_TMPDIR/recipe.yaml"
  assert_output_has '"plaque_engrave" owned, but it is no object or memory'
}

@test "a flag under which the length is ignored is left out, and the others are combined" {
  analyse_library fold
  prove fold_count
  assert_standing 'fold_count.parameters[2]' '.evidence | endswith("it fails with FOLD_TO_ZERO")'
  assert_reached count_mixed
}

@test "an object's functions are tried behind the call that gives one, not behind a lookup that never does" {
  analyse_library roster
  prove roster_parse
  assert_reached rank_late
}

@test "calls that were left to a triplet without a harness are taken back" {
  lorimer_make pipeline PROJECT=roster SOURCE="$LIBS/contracts/roster"
  look_at roster roster_parse
  jq '.triplets[0] |= (.shared = .prf | .prf = [])' "$W/triplets.json" >"$W/edited.json"
  mv "$W/edited.json" "$W/triplets.json"
  lorimer_make pipeline PROJECT=roster
  assert_part "$W/harnesses/roster_parse/triplet.json" '[.shared, (.prf | index("roster_first") != null)]' '. == [[], true]'
  grep -q roster_entry_rank "$W/oss-fuzz/roster_parse_fuzzer.c"
}

@test "bytes are given by their two ends, and positions that clients set to those follow them" {
  analyse_library reel
  prove reel_count
  assert_harness_has 'stop = text + input.size;'
  assert_harness_has 'reel_count(text, stop, text, stop)'
  assert_reached weigh_spliced
}

@test "a leak that needs a loop which no client has is not called a bug" {
  lorimer_make pipeline PROJECT=ticket SOURCE="$LIBS/contracts/ticket"
  look_at ticket ticket_parse
  assert_part "$W/findings.json" '[.findings[] | select(.verdict == "bug")]' '. == []'
  assert_part "$W/harnesses/ticket_parse/result.json" .left_out 'any(startswith("ticket_stamp in a loop: "))'
  grep -q ticket_stamp "$W/oss-fuzz/ticket_parse_fuzzer.c"
}

@test "a frame whose size nothing tells is a way in, also where it is read through a cast to a typedef" {
  analyse_library murmur
  prove murmur_decode
  assert_reached synthesise
}

@test "two ends that are only kept are the document's, with no client to show it" {
  analyse_library spool
  prove spool_lend
  assert_harness_has 'last = first + input.size;'
  assert_reached folded
}

@test "a client's loop is taken up once a document has been bred on which it turns" {
  analyse_library sieve
  prove sieve_pour
  assert_repeated sieve_shake
  assert_reached weigh_body
}

@test "an object that one client makes before the document is made outside the guard, and no allocator is faked" {
  analyse_library stanza
  prove stanza_set_file
  assert_reached count_stress
  assert_protocol '.makers["struct stanza_notes"] == ["stanza_notes_new"] and [.endings[][].function] == ["stanza_read"]'
  assert_harness_has 'stanza_new(NULL, NULL)'

  # Its client prepares the object in another function.
  prove stanza_push
  assert_protocol '[.preparation[].function] == ["stanza_expect_pieces"]'
  assert_reached weigh_piece
}

@test "a call that is meant for another sort of object is left out, and so is a field that a test counts with" {
  analyse_library ferry
  prove ferry_open
  assert_part "$H/result.json" .left_out 'index("ferry_stow: it is always refused")'
  assert_reached check_later
  run -1 grep -F -- '->left =' "$H/harness.c"
}

@test "a fixed number of reals beside a mode is not called a bug" {
  run lorimer_make pipeline PROJECT=gamut SOURCE="$LIBS/contracts/gamut" EFFORT=0
  assert_output_has "Findings  none"
}

@test "a library that salts its hashes with chance and the time gets the same seeds each time" {
  analyse_library dice
  prove dice_count
  mv "$H/seeds" "$BATS_TEST_TMPDIR/first"
  sleep 1
  prove dice_count
  diff -r "$H/seeds" "$BATS_TEST_TMPDIR/first"
}

@test "a number is not taken for the length of a buffer that it only stands near" {
  lorimer_make pipeline PROJECT=press SOURCE="$LIBS/contracts/press"
  look_at press press_pack
  assert_standing 'press_pack.parameters[1]' '.length == "size"'
  assert_standing 'press_pack.parameters[2]' '.shape == "output" and .length == "capacity"'
  assert_standing 'press_pack.parameters[4]' '.length == null'
  assert_part "$W/findings.json" '[.findings[] | select(.verdict == "bug")]' '. == []'
}

@test "a leak that the clients' preparation mends is watched again, so the call that brings it back goes at once" {
  analyse_library berth
  prove berth_open
  assert_reached count_bales
  assert_part "$W/contracts.json" '.ways[] | select(.function == "berth_open") | .leaking' '. == ["berth_open"]'
  assert_part "$H/result.json" '[.attempts[].failure // empty]' '. == []'
  assert_label berth_note '.rejected | contains("va_list")'
}

@test "a list of constants is widened where many other numbers run code of their own" {
  analyse_library pennant
  prove pennant_read
  assert_standing 'pennant_read.parameters[2]' '.evidence | endswith("run code of their own")'
  assert_reached hoist_rarest
}

@test "with no client, a maker is called through the macro that hides its old symbol, and without a parent" {
  analyse_library charter
  prove charter_read
  assert_harness_has 'charter_new(NULL)'
  assert_reached count_clause
}

@test "a number that ends a stream is found by experiment, and is true for the last piece alone" {
  analyse_library wafer
  prove wafer_feed
  assert_protocol .chunked
  assert_standing 'wafer_feed.parameters[3]' '.evidence == "tells the last piece"'
  assert_reached check_balance
}

@test "a maker on whose object the document is never read does not share the inputs" {
  analyse_library parcel
  prove parcel_unwrap
  assert_protocol '[.makers[][]] == ["parcel_new_receiver"]'
  assert_reached count_strings
}

@test "a last enumerator that lies past the library's table is no value, and no bug" {
  analyse_library dialect
  prove dialect_score
  assert_standing 'dialect_score.parameters[0]' '[.value.operands[].name] == ["DIALECT_NORTH", "DIALECT_SOUTH", "DIALECT_COAST"]'
}

@test "the main job does not follow a failed call that may have freed a part of its object" {
  analyse_library bobbin
  prove bobbin_open
  assert_harness_has 'fuzz_heed(bobbin_skip(the_bobbin), 0)'
  assert_harness_has 'if (!fuzz_gave_up) { bobbin_unwind('
  assert_reached mend_gap
}

@test "an object that only reports errors is no product, and its absence no failure" {
  analyse_library grumble
  prove grumble_feed
  assert_standing 'grumble_begin.parameters[1]' '.value.name == "NULL"'
  assert_harness_has 'grumble_end(&'
  assert_reached descend
}

@test "a library is started as its programs start it, and stopped again, for a way in that none of them calls" {
  analyse_library crank
  prove crank_sum
  assert_protocol '.preparation == [{function: "crank_start", undo: "crank_stop"}]'
  assert_reached worth_of
}

@test "a reader that trusts its stream, and is told only how much comes out, gets a frame" {
  analyse_library varint
  prove varint_read
  assert_standing 'varint_read.parameters[0]' '.length == null'
  assert_reached read_long
}

@test "inline functions that need what is not linked are left out, and a releaser that returns NULL makes nothing" {
  analyse_library satchel
  prove satchel_read
  assert_label satchel_shrink_twice '.rejected | contains("does not compile or link")'
  assert_part "$W/contracts.json" '.contracts.satchel_drop.result.hypotheses' 'all(.shape != "product")'
  assert_reached add_item
}

@test "an object is made in the mode in which it reads, where no client shows which that is" {
  analyse_library valve
  prove valve_load
  assert_standing 'valve_new.parameters[0]' '.value.operands[0].name == "VALVE_IN"'
  assert_reached pump
}

@test "output that fits no product, and grows with the document, gets room for that" {
  analyse_library escape
  prove escape_text
  assert_harness_has '8192 + input.size * 8'
  assert_reached put_entity
}

@test "text in a structure gets a terminator if it is scanned for one, though it has a length" {
  analyse_library slate
  prove slate_read
  assert_standing 'slate_find.parameters[1]' '.parts[] | select(.name == "text") | .length == "length" and .spare == 1'
  assert_reached count_places
}
