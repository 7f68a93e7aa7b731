# Published bugs whose fixes Debian 12's source packages carry as patches: memory errors or hangs in code that
# input can reach on a 64-bit machine. `function` is where the patch mends the fault. See docs/findings.md.
bugs:
  - {project: cjson, patch: 0001-allocate-memory-for-the-temporary-buffer.patch, function: parse_number}
  - {project: cjson, patch: 0002-Fix-heap-buffer-overflow.patch, function: parse_object}
  - {project: cjson, patch: CVE-2025-57052.patch, function: decode_array_index_from_pointer}
  - {project: expat, patch: expat-2.5.0-CVE-2024-8176.patch, function: processInternalEntity}
  - {project: jhead, patch: 02_exif.c, function: process_EXIF}
  - {project: jq, patch: stack-exhaustion.patch, function: jv_dump_term}
  - {project: jq, patch: CVE-2025-48060.patch, function: jvp_string_empty_new}
  - {project: jq, patch: CVE-2026-33947.patch, function: jv_setpath}
  - {project: jq, patch: CVE-2026-39956.patch, function: f_string_indexes}
  - {project: jq, patch: CVE-2026-39979.patch, function: jv_parse_sized}
  - {project: jq, patch: CVE-2026-49839.patch, function: jv_load_file}
  - {project: libarchive, patch: fix-OOB-in-rar-e8-filter-2135.patch, function: execute_filter_e8}
  - {project: libarchive, patch: fix-OOB-in-rar-delta-filter-2148.patch, function: execute_filter_delta}
  - {project: libarchive, patch: fix-OOB-in-rar-audio-filter-2149.patch, function: execute_filter_audio}
  - project: libarchive
    patch: rar4-reader-protect-copy_from_lzss_window_to_unp-217.patch
    function: copy_from_lzss_window_to_unp
  - {project: libarchive, patch: CVE-2025-5915.patch, function: copy_from_lzss_window}
  - {project: libarchive, patch: CVE-2026-4111-2.patch, function: parse_filter}
  - {project: libpng, patch: CVE-2025-64505.patch, function: png_set_quantize}
  - {project: libpng, patch: CVE-2025-64720.patch, function: png_init_read_transformations}
  - {project: libpng, patch: CVE-2025-65018-part1.patch, function: png_image_finish_read}
  - {project: libpng, patch: CVE-2025-66293-part1.patch, function: png_image_read_composite}
  - {project: tiff, patch: CVE-2023-2731.patch, function: LZWDecode}
  - {project: tiff, patch: CVE-2023-52356.patch, function: TIFFReadRGBATileExt}
  - {project: tiff, patch: CVE-2025-9900.patch, function: TIFFRGBAImageGet}
  - {project: tiff, patch: CVE-2026-4775.patch, function: putcontig8bitYCbCr44tile}
