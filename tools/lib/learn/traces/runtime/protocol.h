// What a client under recording writes to its log: events, each followed by `size` bytes.
#pragma once

#include <stdint.h>

#define RECORD_LOG "LORIMER_RECORD_LOG"
/// A folder that stands in for files that the client does not find, by their last name.
#define RECORD_SPARES "LORIMER_RECORD_SPARES"

enum {
  /// For each thread. A comparison is one unit.
  kRecordWorkLimit = 24000000,
  kRecordLongestDocument = 128 << 10,
  /// Exit statuses.
  kRecordOutOfWork = 98,
  kRecordIdle = 97,
};

/// In the order of traces::Kind.
enum RecordKind {
  kIsOther,
  kIsNumber,
  kIsNull,
  kIsFunction,
  kIsStack,
  kIsGlobal,
  kIsClientHeap,
  kIsLibraryHeap,
};

enum RecordWhat {
  /// `number` is the function, and `identity` the site.
  kEventEnter,
  /// Values. A part has its name as its bytes, and `owner` says whose it is.
  kEventArgument,
  kEventResult,
  kEventBefore,
  kEventAfter,
  /// About the latest value.
  kEventText,
  kEventGlobal,
  kEventBytes,
  kEventFile,
  /// Bytes that the call wrote.
  kEventOutput,
  /// What one call of a callback was handed or filled in, even during a call that is not logged. `number`
  /// is that function, `identity` the stream, and `extent` how many bytes the result vouches for.
  kEventHanded,
  kEventDelivered,
  kEventReleased,
  /// `number` is the thread's work so far.
  kEventLeave,
  kEventJump,
};

struct RecordEvent {
  uint8_t what;
  uint8_t kind;
  /// 0 in an outermost call, 1 in one that a callback makes.
  uint8_t level;
  /// An argument's position; after the last one comes the result.
  uint8_t owner;
  int32_t thread;
  int64_t number;
  uint64_t identity;
  int64_t extent;
  uint64_t size;
};
