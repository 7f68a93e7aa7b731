#!/usr/bin/env bats
# Generation on the libraries of tests/libs/shapes/, each of which sets a trap for a harness.

load helpers
load generation

@test "pic: a decoder with frames by value has one right triplet from memory" {
  proven_shape pic pic_from_memory
  assert_part "$W/triplets.json" '[.triplets[] | select(.isf == "pic_from_memory") | [(.prf | sort), .hpf]]' '. == [[
    ["pic_current_frame", "pic_frame_pixels", "pic_next_frame", "pic_output_format", "pic_row"], ["pic_free"]]]'
  assert_reached pic_output_format pic_next_frame pic_row pic_free
  refute_called pic_from_file
}

@test "status: success by a named 1, and a handle through a parameter" {
  proven_shape status status_load
  assert_standing status_load.success '.value | .name == "==" and .operands[1].name == "STATUS_OK"'
  assert_reached status_weight status_free
}

@test "bare: a handle that is a plain void pointer is an object, and never the document" {
  proven_shape bare bare_open
  assert_reached bare_cell bare_close
  assert_json "$W/triplets.json" '[.triplets[].isf] == ["bare_open"]'
}

@test "parcel: a packet of many fields carries the document" {
  proven_shape parcel parcel_inspect
  assert_line_reached parcel.c 'marks += 2'
}

@test "parcel: a cursor is no length, and a limit is tried high" {
  proven_shape parcel parcel_unpack
  assert_standing 'parcel_unpack.parameters[5]' '.length == "out_size"'
  assert_reached unpacked
}

@test "quill: a writer gets all of a client's preparations, and a counter that it keeps lasts" {
  proven_shape quill quill_put_pixels
  assert_reached packed_size
  assert_standing 'quill_count_into.parameters[1]' '.value.name == "fuzz_zeroed"'
}

@test "blend: a transform gets a second profile that it accepts, and pixels of any width" {
  proven_shape blend blend_profile_read
  assert_reached blend_standard_profile blended
}

@test "mould: a decoder's object is made from the document and the name that a client uses" {
  proven_shape mould mould_decode
  assert_standing 'mould_load.parameters[0]' '.fixed | startswith("layouts")'
  assert_harness_has 'mould_create(node, "reading",'
  assert_reached decoded_field
  refute_called mould_check
}

@test "tongue: a name that only the library's table has becomes a choice if it runs code of its own" {
  proven_shape tongue tongue_count
  assert_standing 'tongue_open.parameters[0]' '[.value.operands[].name] | index("northern") and (index("usual") | not)'
  assert_reached count_northern
}

@test "wake: the library is started as its clients start it, though the way in runs without" {
  proven_shape wake wake_parse
  assert_reached wake_start
}

@test "tree: borrowed, owned and transferred; and an input shorter than the trailer is a document" {
  proven_shape tree tree_parse
  assert_standing tree_child.result '.ownership == "borrowed"'
  assert_standing tree_print.result '.releaser == "free"'
  assert_standing 'tree_append.parameters[1]' '.ownership == "consumed"'

  cd "$BATS_TEST_TMPDIR"
  clang -g -fsanitize=fuzzer -I "$LIBS/shapes/tree" "$H/harness.c" "$LIBS/shapes/tree/tree.c" -o target
  assert_json "$H/harness.json" '.trailer > 1'
  mkdir inputs
  printf '(' >inputs/short
  run -0 ./target -runs=0 -print_coverage=1 inputs
  [[ $(grep '^COVERED_FUNC' <<<"$output") == *" tree_free "* ]]
}

@test "tree: a leak that no experiment shows again does not cost the way in its releaser" {
  proven_shape tree tree_parse
  jq '.taken = [{change: "refute", function: "tree_parse", why: "a leak", failure: {reason: "leak", suspects: ["tree_parse"]}}]' \
    "$H/steering.json" >"$H/refuting.json"
  "$BIN/stage3" "$H/stage2.json" -o "$H/stage3.json" --steering "$H/refuting.json"
  assert_standing tree_parse.result '.releaser == "tree_free"'
}

@test "word: text gets a terminator, and the label does not get the input" {
  proven_shape word word_parse
  assert_standing 'word_parse.parameters[0]' '.document | not'
  assert_standing 'word_parse.parameters[1]' '.document and .spare == 1'
}

@test "run: interleaved lengths, and no call of what is unsafe by contract" {
  proven_shape run run_encode
  for function in run_decode run_encode run_encode_some; do
    assert_label "$function" '.parameters | map(.partner // .part) == ["bytes", "output", "source", "target"]'
  done
  assert_label run_decode_quickly '.rejected | contains("is unsafe")'
  assert_json "$W/triplets.json" 'all(.triplets[]; .isf != "run_decode_quickly")'
}

@test "token: a reader is drawn on until it hands back nothing" {
  proven_shape token token_reader_set_input
  assert_repeated token_reader_next
  assert_reached token_delete
  assert_protocol 'all(.options[]?; .function != "token_reader_delete")'
}

@test "sax: chunks, a fixed salt, and a handler that frees its model" {
  proven_shape sax sax_parse
  assert_standing 'sax_set_salt.parameters[1]' '.value.form == "number" and .value.number > 0'
  assert_reached sax_free_model
  assert_protocol .chunked
}

@test "flate: a stream is set up through its macro and fed through its fields, and a call that must come first is left out" {
  proven_shape flate flate_expand
  assert_line_reached flate.c '*stream->next_out++'
  assert_reached flate_end
  refute_called flate_prime
  assert_label flate_prime '.rejected | contains("before the first")'
}

@test "dial: a setting keeps its one safe value, and no item is linked to itself" {
  proven_shape dial dial_parse
  assert_standing 'dial_parse.parameters[1]' '.value == {form: "number"}'
  assert_reached dial_value dial_find
}

@test "wrap: a way in to the whole interpreter comes first, and the lesser one is still tried" {
  analyse "$LIBS/shapes/wrap"
  assert_part "$W/triplets.json" '[.triplets[] | select(.deferred == "").isf]' '(.[0] | startswith("wrap_eval")) and index("wrap_parse_number")'
}

@test "phrase: an array gets its declared size, and a count is the length of the text before it" {
  proven_shape phrase phrase_parse
  assert_standing 'phrase_translate.parameters[1]' '.value.number == 3 and .length == null'
  assert_standing 'phrase_bind.parameters[1]' '.length == "nNote"'
  assert_reached phrase_is_known phrase_translate phrase_bind
}

@test "memo: a format is constant, and nothing is saved" {
  proven_shape memo memo_parse
  assert_standing 'memo_printf.parameters[1]' '.value == {form: "text", name: "%s"}'
  assert_json "$H/result.json" 'all(.attempts[]; .failure == null)'
  assert_part "$H/stage3.json" '[.program | .. | objects | select(.name == "memo_save").operands[1].name]' 'all(. == "/dev/null")'
}

@test "script: an input that would write a file is refused the file" {
  proven_shape script script_execute
  assert_json "$H/result.json" '.attempts[3].failure.reason == "side-effect"'
  assert_json "$H/result.json" '.attempts[4].alternative == "shut-in script_execute"'
}

@test "tape: a FILE is closed once, whoever closes it" {
  proven_shape tape tape_open
  assert_reached tape_next tape_close
}

@test "kit: two kinds of object behind one type do not mix" {
  proven_shape kit kit_list_load
  assert_standing kit_list_load.result '.releaser == "kit_list_free"'
  assert_reached kit_list_first
}

@test "pack: an enabler and a limit are always set, and the checksum is off" {
  proven_shape pack pack_read
  assert_protocol '[.preparation[].function] | sort == ["pack_set_max_size", "pack_support_format_plain"]'
  assert_reached pack_make_room
}

@test "pull: input through a callback" {
  proven_shape pull pull_decode
  assert_line_reached pull.c 'pairs++'
}

@test "leap: a longjmp lands inside the one clean-up path" {
  proven_shape leap leap_parse
  assert_line_reached leap.c 'state->scratch[0] ='
  assert_reached leap_free
}

@test "table: run-time data is loaded from beside the program" {
  echo 'runtime_data: [rules.dat]' >"$BATS_TEST_TMPDIR/recipe.yaml"
  proven_shape table table_scan --recipe "$BATS_TEST_TMPDIR/recipe.yaml"
  assert_line_reached table.c 'data[0] == rules->letter'
  # Its client lists the data after the scan.
  assert_part "$W/contracts.json" '.ways[] | select(.function == "table_scan") | .protocol' '.endings == null'
}

@test "tally: an application runs again and again in one process, with its harmless options" {
  proven_shape tally main
  assert_standing 'main.parameters[1]' '[.value.operands[].name] | sort == ["--brief", "--classes", "--verbose", "NULL"]'
  assert_reached explain
  assert_json "$H/trial.json" '.executions > 1000 and .branches >= 8'
}

@test "grade: an application's inner functions are not called past its own checks" {
  echo 'application: true' >"$BATS_TEST_TMPDIR/recipe.yaml"
  proven_shape grade main --recipe "$BATS_TEST_TMPDIR/recipe.yaml"
  assert_json "$W/triplets.json" '[.triplets[].isf] == ["main"]'
  assert_reached sheet_grade
  refute_called sheet_grade sheet_raise
}

@test "sort: a function for one sort of value is guarded, and holds the other sorts back from nothing" {
  proven_shape sort sort_parse
  assert_reached sort_weight sort_array_at sort_cursor_free
}

@test "echo: output that the library looks back at is not written over, and no call takes the input's front first" {
  proven_shape echo echo_decode_continue
  assert_part "$H/stage3.json" '[.contracts[] | select(any(.parameters[]?; .hypotheses[.chosen // 0].document)).function]' \
    '. == ["echo_decode_continue"]'
  assert_protocol .chunked
}

@test "canvas: a version is stated, a getter gets only the clients' selectors, and a row the size that a query tells" {
  proven_shape canvas canvas_begin_read
  assert_line_reached canvas.c 'page->columns = data[1]'
  assert_standing 'canvas_get.parameters[1]' '[.value.operands[].name] | sort == ["CANVAS_TAG_CORNER", "CANVAS_TAG_DEPTH"]'
  assert_reached canvas_get canvas_read_row
}

@test "canvas: a picture gets room for its sides, written or read" {
  proven_shape canvas canvas_decode
  assert_line_reached canvas.c 'memset(pixels'
  prove canvas_measure
  assert_line_reached canvas.c 'pixels[i] > 200'
}

@test "calc: where some calls catch errors, those that throw are left alone; and a reset comes first" {
  proven_shape calc calc_eval_safely
  assert_part "$W/labels.json" '[.functions[] | select(.rejected | contains("longjmp")).name]' '. == ["calc_eval", "calc_pop"]'
  refute_called calc_eval calc_pop
  assert_protocol 'any(.preparation[]?; .function == "calc_reset_tables")'
}

@test "seal: a setter switches the checksum off unless the trailer says otherwise" {
  proven_shape seal seal_parse
  assert_standing 'seal_set_checksum.parameters[1]' '[.value.operands[].name] == ["SEAL_CHECKSUM_IGNORE", "SEAL_CHECKSUM_ENFORCE"]'
  assert_protocol 'any(.preparation[]?; .function == "seal_set_checksum")'
}

@test "event: a table gets its handlers, a parent is left out, a counted reference is put back, and nothing is saved" {
  proven_shape event event_parse
  assert_standing 'event_parse.parameters[0]' '.value.name == "NULL"'
  assert_reached count_word event_log_words event_log_put
  refute_called event_log_to_file
  assert_json "$W/triplets.json" '[.triplets[].isf] == ["event_parse"]'
}

@test "raster: rows are as wide as the decoder says, it finishes after the last, and its fields are set after the header" {
  proven_shape raster raster_set_source
  assert_repeated raster_read_rows
  assert_line_reached raster.c 'decoder->next = NULL'
  assert_protocol 'all(.options[]?; .function != "raster_destroy")'
  assert_reached invert
}

@test "duplex: a handle serves one direction, allocated output is released, and a counted array is not overrun" {
  proven_shape duplex duplex_compress
  assert_standing 'duplex_compress.parameters[3]' '.releaser == "free"'
  refute_called duplex_init_decompress
  prove duplex_decompress2
  refute_called duplex_init_compress
  assert_label duplex_decompress '.parameters[1].part == "bytes"'
}

@test "sieve: a header tells a packet's length, a name that no input leads to is input, and a computed tag is a token" {
  proven_shape sieve sieve_compile
  assert_json "$W/triplets.json" '[.triplets[].isf] | sort == ["sieve_compile", "sieve_count_labels"]'
  assert_equal "$(grep -v '#2#' "$H/harness.dict")" $'"Sift"\n"tfiS"'
  assert_reached sieve_match
  assert_standing 'sieve_match.parameters[1]' 'any(.parts[]?; .name == "length")'
}

@test "span: text with a length gets an exact buffer and a clean errno, and goes before text with a terminator" {
  proven_shape span span_parse_sized
  assert_standing 'span_parse_sized.parameters[0]' '.length == "buffer_length" and .spare == null'
  assert_line_reached span.c 'errno = EDOM;'
  assert_json "$W/triplets.json" '.triplets[0].isf == "span_parse_sized"'
}

@test "slice: a structure carries the input, a stride fits the picture, and a frame gets room for its channels" {
  proven_shape slice slice_encode_picture
  assert_line_reached slice.c 'opaque++'
  assert_json "$W/triplets.json" 'all(.triplets[]; .isf != "slice_sum_planes")'
  prove slice_sound_new
  assert_reached slice_sound_free slice_sound_mix
}

@test "vault: a path is known though it is opened through a pointer, and an item is read to its end" {
  proven_shape vault vault_open
  assert_label vault_open '.parameters[0].part == "path"'
  assert_label vault_index_open '.parameters[0].part == "path"'
  assert_reached vault_discard vault_verify end_of_item
}

@test "tint: a setter that leaks when it is repeated is called once, and the library's own switch is set both ways" {
  proven_shape tint tint_decode
  assert_reached tint_set_palette mirror
}

@test "ledger: long work is always watched, and no doubtful length, position or change of owner is used" {
  proven_shape ledger ledger_execute
  assert_protocol 'any(.preparation[]?; .function == "ledger_progress_handler")'
  assert_reached doubt ledger_close_hook ledger_set_order
  assert_standing ledger_get_statement.result '.releaser == "free"'
  assert_json "$W/triplets.json" 'all(.triplets[]; .isf != "ledger_parse_entry" and .isf != "ledger_restore")'
}

@test "shelf: a call that only sometimes takes its argument over is not trusted to" {
  proven_shape shelf box_parse
  assert_part "$H/stage3.json" '[.contracts | .box_replace, .box_remove | .parameters[]? | .hypotheses[.chosen // 0].ownership]' \
    'all(. == "borrowed")'
  assert_reached box_free
}

@test "reel: after a fatal result nothing is called but the release" {
  proven_shape reel reel_open_memory
  assert_part "$H/stage3.json" '.contracts | map_values(.fatal.name)' '.reel_check_frame == "REEL_FATAL" and .reel_error_level == null'
  assert_reached reel_set_speed reel_next_frame reel_mark give_up reel_free
}

@test "stamp: what lies in the caller's memory is torn down there: by clear, or by its member's destructor" {
  proven_shape stamp stamp_caption_parse
  assert_reached stamp_caption_clear
  refute_called stamp_caption_destroy
  prove stamp_decode
  assert_reached stamp_picture_free
}

@test "stamp: a leak of what hangs from the caller's structure is no bug" {
  local source=$BATS_TEST_TMPDIR/copy/stamp
  mkdir "${source%/*}" && cp -r "$LIBS/shapes/stamp" "$source"
  sed -i /stamp_picture_free/d "$source/stamp.h"
  analyse "$source"
  generate stamp_decode
  assert_findings '[["unclear", "leak", "stamp_decode"]]'
}

@test "album: a structure that a getter fills is taken for lent, until a leak shows that it is given" {
  proven_shape album album_parse
  assert_standing 'album_get_title.parameters[1]' '.ownership == "borrowed"'
  assert_standing 'album_get_summary.parameters[1]' '.releaser == "album_text_clear"'
  assert_standing 'album_assemble.parameters[1]' '.releaser == "album_text_clear"'
}

@test "press: settings that the library amends are filled in as its client does, with any flags" {
  proven_shape press press_add
  assert_protocol '[.preparation[].function] == ["press_configure", "press_begin"]'
  assert_harness_has "settings->channels = 2;"
  assert_reached inverted
}

@test "crate: a member is read in its turn, a long loop hides no later call, and a general releaser is used" {
  proven_shape crate crate_open
  assert_repeated crate_next
  assert_reached expand crate_make_index crate_discard
}

@test "frame: a call is not got round by having it refused" {
  proven_shape frame frame_open
  assert_reached paint mirror
  assert_standing 'frame_draw.parameters[1]' '.evidence | endswith("* 8")'
}

@test "spell: the code that junk and every sample get is not taken for success" {
  proven_shape spell spell_load
  assert_standing spell_load.success '.value | .name == "==" and (.operands[1].number // 0) == 0'
}

@test "tuner: a maker that gives nothing with the default choices is refuted" {
  proven_shape tuner tuner_play
  assert_reached amplify
}

@test "hook: what a preparation attaches is detached before the object is released" {
  proven_shape hook hook_push
  assert_protocol '.preparation == [{function: "hook_mount", undo: "hook_clear"}]'
  assert_reached sift
}

@test "mask: a type that is declared as a number and never used as one is an object" {
  proven_shape mask mask_read
  assert_reached unveil mask_free
}

@test "a long harness does without a few calls that reach next to nothing, and names them" {
  mkdir -p "$BATS_TEST_TMPDIR/in/wordy/samples" && cd "$BATS_TEST_TMPDIR/in/wordy"
  printf '%s\n' '#include <stddef.h>' 'typedef struct wordy wordy;' 'void wordy_free(wordy *text);' \
    'wordy *wordy_parse(const unsigned char *data, size_t size);' >wordy.h
  printf 'char *wordy_label%d(const wordy *text);\n' {1..50} >>wordy.h
  {
    printf '#include <%s.h>\n' stdlib string
    echo '#include "wordy.h"'
    echo 'struct wordy { volatile int sum; }; void wordy_free(wordy *text) { free(text); }'
    printf 'char *wordy_label%d(const wordy *text) { return strdup("label"); }\n' {1..50}
    echo 'wordy *wordy_parse(const unsigned char *data, size_t size) {'
    echo 'wordy *text = calloc(1, sizeof *text); for (size_t i = 0; i < size; i++) switch (data[i]) {'
    for byte in {1..250}; do echo "case $byte: text->sum ^= $byte; text->sum += i; break;"; done
    echo '} return text; }'
  } >wordy.c
  printf '%b' "$(printf '\\0%03o' {1..250})" >samples/all.bin
  analyse "$PWD"
  prove wordy_parse
  assert_part "$H/result.json" '[.left_out[] | select(test("too little for a place"))] | length' '. > 0 and . <= 7'
}

@test "roster: an allocator has a limit, a callback reads a slice, a style in a variable varies, and a cast is no call" {
  proven_shape roster roster_parse
  assert_harness_has 'return fuzz_resize(NULL, size);'
  assert_line_reached roster.c 'list->memory->give_back('
  assert_harness_has 'fuzz_look(name->letters, name->length);'
  assert_line_reached roster.c 'return list->names;'
  assert_harness_has 'FUZZ_ONE_OF(ROSTER_PLAIN, ROSTER_QUOTED, ROSTER_NUMBERED)'
  assert_harness_has ', sizeof(roster_name))'
  refute_called roster_as_handle
}

@test "atlas: a result's pixels are read, a member's name is no path, and a printer that never prints is left out" {
  proven_shape atlas atlas_open
  assert_harness_has 'fuzz_look(map->pixels, (size_t)map->height * map->stride);'
  assert_harness_has 'atlas_select(the_atlas, fuzz_text(fuzz_second))'
  assert_line_reached atlas.c 'book->data[length++]'
  assert_part "$W/contracts.json" '[.contracts.atlas_select.success.hypotheses[].value.name // empty]' '. == ["=="]'
  refute_called atlas_printer_new
  assert_part "$H/result.json" .left_out 'index("atlas_printer_new: it serves atlas_print, which is always refused")'
}
