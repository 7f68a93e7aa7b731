# What the words in C names and comments tend to mean. This is the weakest evidence: it orders hypotheses
# that clients and data flow leave level, and a probe or a trial can refute any of them. The exception is
# `warnings`, with which a header rules its own function out.
names:
  length: [len, length, size, sz, n, nb, num, count, cnt, bytes, nbytes, capacity, cap, avail, max, nmemb, l]
  end: [end, last, limit, stop]
  side: [width, height, w, h, cols, columns, rows]
  stride: [stride, pitch]
  factor: [channels, components, size, rowbytes, width, height]
  padding: [pad, padding, slack]
  path: [path, file, filename, fname]
  descriptor: [fd, descriptor, fildes]
  fixed: [version, ver, seed, salt]
  creating: [new, create, init, initialize, initialise, open, alloc, begin, make]
  releasing: [decref, unref, put, free, destroy, delete, dispose, teardown, release, cleanup, deinit, finalize,
              fini, close, end, done, clear, discard]
  lending: [get, find, peek, lookup]
  writing: [compress, deflate, encode, write, put, new, create, compare]
  # What a function is for. These can only rule a check of its answers out.
  printing: [print, dump, write, serialize, serialise, stringify, unparse, emit, encode, save, export, to]
  decoding: [decode, decompress, uncompress, unpack, unescape, unquote, inflate, expand, parse]
  inexact: [lossy, pretty, beautify, approximate, approximately, quality]
  success: [ok, okay, success, succeeded, noerror, noerr]
  fatal: [fatal, unrecoverable]
  negation: [non, not, "no"]
  # Constants that only end a list, flood the log, start programs, or change who owns or ends a buffer.
  sentinel: [last, count, num, invalid, sentinel, max, end]
  disruptive: [debug, trace, verbose, fork, devices, free, own, owned, resizeable, nullterm, terminated]
  # Settings that let more inputs through, or that bound the work.
  checksum: [crc, checksum, adler]
  lenient: [quiet, use, ignore, skip, "off", none, disable]
  limit: [limit, limits, max]
  progress: [progress]
  # Callbacks.
  write: [write, output, sink]
  seek: [seek, set]
  tell: [tell, pos]
  unget: [unget, back]
  escape: [exit, fatal, abort, panic]
  # An application's options that only change what it prints, and variables that lead it to its data.
  reporting: [v, verbose, debug, dump, show, list, info, tree, xref, brief, reverse, sort, pretty, optimize,
              unoptimize, exifmap]
  search-path: [path, dir, data, datadir, home]
  unchecked: [unsafe, unchecked, trusted, nocheck, internal]
warnings:
  - is unsafe
  - are unsafe
  - not safe against
  - not protected against
  - trusted environment
  - " trusted input"
  - " trusted data"
  - " trusted source"
  - internal use only
  - should not be called
  - do not call this
  - never call this
  - within a callback
  - within a call-back
  - within a handler
  - from a callback
  - from a handler
  - inside a callback
  - be used before the first
  - be called before the first
