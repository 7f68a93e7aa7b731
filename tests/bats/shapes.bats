#!/usr/bin/env bats
# The rules on the libraries of tests/libs/shapes/, each of which sets a trap for a harness.

load helpers
load generation

@test "a decoder with frames by value has one right triplet from memory" {
  proven_at_once pic pic_from_memory
  assert_json "$W/triplets.json" '[.triplets[] | select(.isf == "pic_from_memory") | [(.prf | sort), .hpf]] == [[
    ["pic_current_frame", "pic_frame_pixels", "pic_next_frame", "pic_output_format", "pic_row"], ["pic_free"]]]'
  assert_reached pic_output_format pic_next_frame pic_row pic_free
  refute_called pic_from_file
}

@test "success by a named 1, and a handle through a parameter" {
  proven_at_once status status_load
  assert_harness_has "status_doc *doc = NULL;"
  assert_harness_has "== STATUS_OK"
  assert_reached status_weight
}

@test "borrowed, owned and transferred" {
  proven_at_once tree tree_parse
  assert_reached tree_child tree_append tree_print
  assert_harness_has "free(result);"
}

@test "text gets a terminator, and the label does not get the input" {
  proven_at_once word word_parse
  assert_harness_has "fuzz_text(input))"
}

@test "interleaved lengths, a round trip, and no call of what is unsafe by contract" {
  proven_at_once run run_encode
  assert_harness_has "run_encode(fuzz_copy(input), target, input.size, capacity)"
  assert_reached run_decode
  "$BIN/stage1" "$W/harnesses/run_encode_some/triplet.json" -o "$W/some.json"
  assert_json "$W/some.json" '.documents[0].success == "$ > 0"'
  assert_json "$W/labels.json" '.functions[] | select(.name == "run_decode_quickly") | .rejected | contains("is unsafe")'
  assert_json "$W/triplets.json" 'all(.triplets[]; .isf != "run_decode_quickly" and .inverse != ["run_decode_quickly"])'
}

@test "a reader is drawn on until it hands back nothing" {
  proven_at_once token token_reader_set_input
  assert_harness_has "fuzz_is_blank("
  assert_reached token_reader_next token_delete
}

@test "chunks, a fixed salt, and a handler that frees its model" {
  proven_at_once sax sax_parse
  assert_harness_has "chunk.size == rest.size"
  assert_harness_has "configure_parser(sax *parser) { sax_set_salt(parser, 1);"
  assert_reached sax_free_model
}

@test "a stream is set up through its macro and fed through its fields" {
  proven_at_once flate flate_expand
  assert_harness_has "flate_init(stream)"
  assert_harness_has "stream->avail_out = capacity;"
}

@test "a comment below a declaration of several lines is read, and a call that must come first is left out" {
  analyse "$LIBS/shapes/flate"
  assert_json "$W/labels.json" '.functions[] | select(.name == "flate_prime").rejected | contains("before the work")'
}

@test "a call that may link an item to itself is left out" {
  analyse "$LIBS/shapes/dial"
  assert_json "$W/labels.json" '[.functions[] | select(.rejected | contains("to itself")).name] == ["dial_link"]'
}

@test "a wrapper of the first way in is tried after the lesser ways in" {
  analyse "$LIBS/shapes/wrap"
  assert_json "$W/triplets.json" '[.triplets[].isf] | length == 3 and .[1] == "wrap_parse_number"'
}

@test "an array of a declared size gets that many bytes, and not another buffer's length" {
  proven_at_once phrase phrase_parse
  assert_json "$W/labels.json" '.functions[] | select(.name == "phrase_translate").parameters[1].part == "name"'
  assert_harness_has "fuzz_padded("
  assert_reached phrase_is_known
}

@test "a count that is named after the text before it is its length" {
  analyse "$LIBS/shapes/phrase"
  assert_json "$W/labels.json" '.functions[] | select(.name == "phrase_bind").parameters[2].partner == "zNote"'
}

@test "a format is constant, and nothing is saved" {
  proven_at_once memo memo_parse
  assert_harness_has 'memo_printf(page, "%s",'
  refute_called memo_save
}

@test "an input that would write a file is refused the file" {
  analyse "$LIBS/shapes/script"
  generate script_execute
  assert_json "$H/result.json" '.proven and .attempts[3].failure.reason == "side-effect"'
  assert_json "$H/result.json" '.attempts[4].alternative == "shut-in script_execute"'
}

@test "a FILE is closed once, whoever closes it" {
  proven_at_once tape tape_open
  assert_reached tape_next tape_close
}

@test "two kinds of object behind one type do not mix" {
  proven_at_once kit kit_list_load
  assert_reached kit_list_first kit_list_free
  refute_called kit_grid_corner
}

@test "an enabler and a limit are always set, and the checksum is off" {
  proven_at_once pack pack_read
  assert_harness_has "reader) { pack_set_max_size(reader, 1 << 24); pack_support_format_plain(reader);"
  assert_reached pack_make_room
}

@test "input through a callback" {
  proven_at_once pull pull_decode
  assert_harness_has "return fuzz_read(buffer, size);"
}

@test "a longjmp lands inside the one clean-up path" {
  proven_at_once leap leap_parse
  assert_harness_has "if (setjmp(leap_jmpbuf(state)) == 0)"
}

@test "run-time data is loaded once, from beside the program" {
  echo 'runtime_data: [rules.dat]' >"$BATS_TEST_TMPDIR/recipe.yaml"
  proven_at_once table table_scan --recipe "$BATS_TEST_TMPDIR/recipe.yaml"
  assert_harness_has 'table_load(rules, fuzz_data("rules.dat"))'
  assert_harness_has "load_once()"
}

@test "an application runs again and again in one process" {
  proven_at_once tally main
  assert_harness_has 'FUZZ_TEXT_OF(NULL, "--verbose", "--brief");'
  assert_reached explain
  assert_json "$H/trial.json" '.executions > 1000 and .branches >= 8'
}

@test "a crash in an application's inner function, called past its own checks, is no finding" {
  echo 'application: true' >"$BATS_TEST_TMPDIR/recipe.yaml"
  analyse "$LIBS/shapes/grade" --recipe "$BATS_TEST_TMPDIR/recipe.yaml"
  generate sheet_read
  assert_json "$H/result.json" '.proven and any(.left_out[]; startswith("sheet_grade: crash"))'
  assert_json "$H/trial.json" '.crashes == []'
  assert_json "$W/labels.json" '.functions[] | select(.name == "sheet_raise").rejected | contains("fit to be changed")'
}

@test "a function for one sort of value is guarded, and holds the other sorts back from nothing" {
  proven_at_once sort sort_parse
  assert_harness_has "if (sort_is_array(value))"
  assert_harness_has "use_value(value); shared_value = NULL; sort_free(value);"
  assert_reached sort_array_at
}

@test "output that the library looks back at is not written over, and no call takes the input's front first" {
  proven_at_once echo echo_decode_continue
  assert_harness_has "if (stream != NULL) { size_t capacity"
  assert_harness_has "fuzz_front(rest, chunk_size); void *target = fuzz_allocate(capacity);"
}

@test "a version is stated, a row gets the size that a query tells, and a getter only the selectors that clients use" {
  proven_at_once canvas canvas_begin_read
  assert_harness_has "page->version = CANVAS_VERSION;"
  assert_harness_has "canvas_row_size(page) < 1 << 22"
  assert_harness_has "FUZZ_ONE_OF(CANVAS_TAG_CORNER, CANVAS_TAG_DEPTH)"
  assert_reached canvas_read_row canvas_get
}

@test "a picture gets room for its sides, and its rows their default spacing" {
  proven_at_once canvas canvas_decode
  assert_harness_has "fuzz_allocate(fuzz_picture_size(width, height, sizeof(unsigned char))), width, 0, height)"
  generate canvas_measure
  assert_json "$H/result.json" '.proven and (.attempts | length) == 4'
  assert_harness_has "fuzz_repeat(input, fuzz_picture_size("
}

@test "where some calls catch errors, those that throw are left alone; and a reset comes first" {
  proven_at_once calc calc_eval_safely
  assert_harness_has "input) { calc_reset_tables();"
  assert_json "$W/labels.json" '[.functions[] | select(.rejected | contains("longjmp")).name] == ["calc_eval", "calc_pop"]'
}

@test "a setter switches the checksum off unless the trailer says otherwise" {
  proven_at_once seal seal_parse
  assert_harness_has "seal_set_checksum(reader, FUZZ_ONE_OF(SEAL_CHECKSUM_IGNORE, SEAL_CHECKSUM_ENFORCE));"
}

@test "a table gets its handlers, a parent is left out, a counted reference is put back, and nothing is saved" {
  proven_at_once event event_parse
  assert_harness_has "event_parse(NULL, handlers,"
  assert_reached count_word event_log_words event_log_put
  assert_json "$W/triplets.json" '[.triplets[].isf] == ["event_parse"]'
}

@test "rows are as wide as the decoder says, its fields are set after the header, and it finishes after the last row" {
  proven_at_once raster raster_set_source
  assert_harness_has "if (raster_read_header(decoder) != 0) { tune_decoder(decoder); for ("
  assert_harness_has "{fuzz_allocate(4 * sizeof(unsigned char) * decoder->width)}, 1)"
  assert_harness_has "} raster_finish(decoder);"
  assert_reached invert
}

@test "a handle serves one direction, allocated output is undone, and a counted array gets one item" {
  proven_at_once duplex duplex_compress
  assert_harness_has "undo((FuzzBytes){(void *)packed, *packed_size});"
  assert_harness_has "input.size, 1, &copies)"
  assert_reached duplex_decompress2
  assert_json "$W/labels.json" '.functions[] | select(.name == "duplex_decompress") | .parameters[1].part == "bytes"'
}

@test "a header tells a packet's length, and a name that no input leads to is input" {
  proven_at_once sieve sieve_compile
  assert_harness_has "{.length = fuzz_second.size}, fuzz_copy(fuzz_second))"
  assert_json "$W/triplets.json" '[.triplets[].isf] | sort == ["sieve_compile", "sieve_count_labels"]'
}

@test "the dictionary has a computed tag in both orders, and no message" {
  proven_at_once sieve sieve_compile
  assert_equal "$(grep -v '#2#' "$H/harness.dict")" $'"Sift"\n"tfiS"'
}

@test "text with a length gets an exact buffer and a clean errno, and goes before text with a terminator" {
  proven_at_once span span_parse_sized
  assert_harness_has "span_parse_sized(fuzz_copy(input), input.size)"
  assert_json "$W/triplets.json" '.triplets[0].isf == "span_parse_sized"'
}

@test "a structure carries the input, a frame gets room for its channels, and a stride fits the picture" {
  proven_at_once slice slice_sound_new
  assert_harness_has "(&(slice_data){fuzz_copy(input), input.size})"
  assert_harness_has "capacity / 1024)"
  generate slice_encode_picture
  assert_json "$H/result.json" '.proven and (.attempts | length) == 4'
  assert_harness_has "width, height, 4 * width)"
  assert_json "$W/labels.json" '.functions[] | select(.name == "slice_sum_planes") | .rejected | contains("without a length")'
}

@test "a path is known by its name, an optional error structure is left out, and an item is read to its end" {
  proven_at_once vault vault_open
  assert_harness_has "vault_open(fuzz_path(input), NULL);"
  assert_reached vault_discard end_of_item vault_verify
  refute_called vault_set_mode
  assert_json "$W/labels.json" '.functions[] | select(.name == "vault_index_open").parameters[0].part == "path"'
}

@test "a setter that leaks when it is repeated is called once, and the library's own switch is set both ways" {
  analyse "$LIBS/shapes/tint"
  generate tint_decode
  assert_json "$H/steering.json" '[.taken[] | [.change, .function]] == [["once", "tint_set_palette"]]'
  assert_harness_has "if (calls_of_tint_set_palette++ == 0) tint_set_palette(decoder);"
  assert_reached tint_set_palette mirror
}

@test "long work is always watched, a failed callback costs only its own call, and a name is tried on every call" {
  analyse "$LIBS/shapes/ledger"
  generate ledger_execute
  assert_harness_has "book) { ledger_progress_handler(book, 100, "
  assert_reached doubt
  assert_json "$H/steering.json" '[.taken[] | [.change, .function]] | sort ==
    [["leave-out", "ledger_profile"], ["release-more", "ledger_get_statement"]]'
  assert_json "$H/trial.json" '.crashes == []'
}

@test "a doubtful length or position is not used, nor a flag that changes who owns the result" {
  analyse "$LIBS/shapes/ledger"
  generate ledger_execute
  assert_harness_has "ledger_close_hook(book, on_"
  assert_harness_has "ledger_set_order(book, on_"
  assert_harness_has "FUZZ_ONE_OF(LEDGER_BRIEF, LEDGER_FULL)"
  assert_json "$W/labels.json" '.functions[] | select(.name == "ledger_restore").rejected | contains("stands apart")'
  assert_json "$W/labels.json" '.functions[] | select(.name == "ledger_parse_entry").rejected | contains("point into")'
}

@test "an input that is shorter than the trailer is a document" {
  analyse "$LIBS/shapes/ledger"
  generate ledger_execute
  cd "$BATS_TEST_TMPDIR"
  clang -g -fsanitize=fuzzer -I "$LIBS/shapes/ledger" "$H/harness.c" "$LIBS/shapes/ledger/ledger.c" -o target
  assert_json "$H/harness.json" '.trailer > 1'
  mkdir inputs
  printf + >inputs/short
  run -0 ./target -runs=0 -print_coverage=1 inputs
  [[ $(grep '^COVERED_FUNC' <<<"$output") == *" ledger_execute "* ]]
}

@test "a call is left out if nothing tells afterwards who owns its argument" {
  analyse "$LIBS/shapes/shelf"
  generate box_parse
  assert_json "$W/labels.json" '.functions[] | select(.name == "box_remove").rejected | contains("may release")'
  assert_json "$H/result.json" '.proven and (.left_out | any(startswith("box_replace: leak")))'
}

@test "after a fatal result nothing is called but the release" {
  proven_at_once reel reel_open_memory
  assert_harness_has "fuzz_heed(reel_check_frame(reader), REEL_FATAL)"
  assert_harness_has " reel_error_level(reader);"
  assert_reached reel_set_speed reel_next_frame reel_mark give_up reel_free
}

@test "what lies in the caller's memory is torn down there: by its member's destructor, or by clear" {
  proven_at_once stamp stamp_decode
  assert_harness_has "stamp_picture_free(&job->output);"
  generate stamp_caption_parse
  assert_json "$H/result.json" '.proven and (.attempts | length) == 4'
  assert_harness_has "stamp_caption_clear(caption);"
  refute_called stamp_caption_destroy
}

@test "a leak is no bug while every accepted document may leak" {
  local source=$BATS_TEST_TMPDIR/copy/stamp
  mkdir "${source%/*}" && cp -r "$LIBS/shapes/stamp" "$source"
  sed -i s/stamp_picture_free/stamp_picture_forget/ "$source"/*
  analyse "$source"
  generate stamp_decode
  "$BIN/triage" "$W" stamp_decode -o "$W/findings.json"
  assert_json "$W/findings.json" '[.findings[] | [.kind, .verdict]] == [["leak", "unclear"]]'
}

@test "a structure that a getter fills is taken for lent, until a leak shows that it is given" {
  analyse "$LIBS/shapes/album"
  generate album_parse
  assert_json "$H/result.json" \
    '.proven and [.attempts[].alternative | select(. != "")] == ["release-more album_get_summary"]'
  assert_json "$H/trial.json" '.crashes == []'
  assert_reached album_get_title album_assemble album_get_summary album_text_clear
}
