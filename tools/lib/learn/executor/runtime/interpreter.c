// Walks a job's nodes. Frames are on C's stack and variables' blocks on the ledger's, so a longjmp only has
// to cut the latter back.
#include <sanitizer/asan_interface.h>
#include <setjmp.h>

#include "learn/executor/runtime/values.h"

typedef const struct ExecutorNode Node;

enum { kWorkPerCall = 30, kWorkPerRound = 4, kDeepestGuard = 1024 };
enum Flow { kNext, kBreak, kReturn };

struct Frame {
  Word* slots;
  /// The caller's room for a structure, until a return puts its value here.
  Word result;
};

/// What must be put back after a jump.
struct Mark {
  int current;
  int depth;
  size_t guards;
  size_t variables;
};

struct Scene lorimer_scene;
static Node* nodes;
static size_t guard_count;
/// The C frames of the guards that are open.
static void* guards[kDeepestGuard];

static Word evaluate(Node* node, struct Frame* frame);
static enum Flow execute(Node* node, struct Frame* frame);

static Node* first(Node* node) {
  return nodes + node->first;
}

static Node* next(Node* node) {
  return nodes + node->next;
}

#define EACH_CHILD(child, node) for (Node* child = first(node); child != nodes; child = next(child))

static struct Mark mark(void) {
  return (struct Mark){lorimer_scene.current, lorimer_scene.depth, guard_count, lorimer_variable_count()};
}

static void restore(struct Mark marked) {
  lorimer_scene.current = kTheProgram;
  lorimer_pop_variables(marked.variables);
  lorimer_scene.current = marked.current;
  lorimer_scene.depth = marked.depth;
  guard_count = marked.guards;
}

static Word invoke(const struct ExecutorRoutine* routine, const Word* arguments, Word room) {
  Word slots[routine->slots + 1];
  for (uint32_t i = 0; i < routine->parameters; ++i) slots[i] = arguments[i];
  struct Frame frame = {slots, room};
  lorimer_charge(kWorkPerRound);
  execute(nodes + routine->body, &frame);
  return frame.result;
}

Word lorimer_call_back(const struct ExecutorRoutine* routine, const Word* arguments) {
  const int caller = lorimer_scene.current;
  if (!routine->allocates) lorimer_scene.current = kTheProgram;
  const Word result = invoke(routine, arguments, 0);
  lorimer_scene.current = caller;
  return result;
}

static Word call_project(Node* node, const Word* arguments, Word room) {
  const int function = (int)node->index;
  const struct Mark before = mark();
  if (lorimer_scene.depth++ == 0) {
    lorimer_run()->fault.function = lorimer_scene.function = function;
    uint32_t count = 0;
    EACH_CHILD(child, node) {
      lorimer_scene.pointers[count] = child->kind == kKindPointer ? arguments[count] : 0;
      ++count;
    }
    lorimer_scene.argument_count = count;
  }
  struct ExecutorCall* logged = lorimer_log_call(function);
  lorimer_note_descriptors(before.current);
  lorimer_charge(kWorkPerCall);
  lorimer_scene.current = function;
  const Word result = lorimer_normalise(lorimer_thunks[function](arguments, lorimer_pointer(room)), node);
  restore(before);
  lorimer_note_descriptors(function);

  if (node->kind == kKindPointer) lorimer_note_result(function, result);
  if (room != 0) lorimer_note_left(function, room);
  EACH_CHILD(child, node) {
    if (child->kind == kKindPointer) lorimer_note_left(function, *arguments);
    ++arguments;
  }
  if (logged == NULL) return result;
  logged->returned = true;
  if (node->kind != kKindStructure) {
    Node shown = {.kind = node->kind == kKindPointer ? kKindTruth : kKindSigned, .size = sizeof(Word)};
    logged->result = (int64_t)lorimer_convert(result, node, &shown);
  }
  return result;
}

static Word call(Node* node, struct Frame* frame) {
  Word arguments[kExecutorArguments];
  size_t count = 0;
  EACH_CHILD(child, node) arguments[count++] = evaluate(child, frame);
  // A variadic thunk passes on more than it was given.
  for (size_t i = count; i < count + 6; ++i) arguments[i] = 0;
  const Word room = node->kind == kKindStructure ? (Word)lorimer_push_variable(node->value) : 0;
  if (node->op == kOpCall) return call_project(node, arguments, room);
  if (node->op == kOpHelp)
    return lorimer_normalise(lorimer_thunks[node->index](arguments, lorimer_pointer(room)), node);
  return invoke((const struct ExecutorRoutine*)lorimer_items(lorimer_job->routines) + node->index, arguments,
                room);
}

/// As in FUZZ_ONE_OF and FUZZ_ANY_OF, all operands are worked out before any choice is made.
static Word pick(Node* node, struct Frame* frame) {
  Word values[node->index];
  size_t count = 0;
  EACH_CHILD(child, node) values[count++] = evaluate(child, frame);
  if (node->op == kOpOneOf) return values[lorimer_choose(count)];
  Word chosen = 0;
  for (size_t i = 0; i < count; ++i) chosen |= lorimer_flag() ? values[i] : 0;
  return chosen;
}

static Word allocate(Node* node, struct Frame* frame) {
  const Word block = (Word)lorimer_push_variable(node->index * node->value);
  size_t count = 0;
  EACH_CHILD(child, node)
  lorimer_store(block + count++ * node->value, evaluate(child, frame), child, node->value);
  return block;
}

static Word evaluate(Node* node, struct Frame* frame) {
  Node* left = first(node);
  switch (node->op) {
    case kOpConstant:
      return node->value;
    case kOpText:
      return (Word)lorimer_job + node->value;
    case kOpSlot:
      return lorimer_normalise(frame->slots[node->index], node);
    case kOpShared:
      return (Word)lorimer_variable(node->index);
    case kOpCallback:
      return lorimer_trampoline(node->index);
    case kOpLocate:
      return lorimer_thunks[node->index](NULL, NULL);
    case kOpLoad:
      return lorimer_load(evaluate(left, frame), node);
    case kOpConvert:
      return lorimer_convert(evaluate(left, frame), left, node);
    case kOpCall:
    case kOpHelp:
    case kOpInvoke:
      return call(node, frame);
    case kOpAnd:
      return evaluate(left, frame) && evaluate(next(left), frame);
    case kOpOr:
      return evaluate(left, frame) || evaluate(next(left), frame);
    case kOpNot:
      return !evaluate(left, frame);
    case kOpSelect:
      return evaluate(evaluate(left, frame) ? next(left) : next(next(left)), frame);
    case kOpOneOf:
    case kOpAnyOf:
      return pick(node, frame);
    case kOpAllocate:
      return allocate(node, frame);
    case kOpSetSlot:
      return frame->slots[node->index] = evaluate(left, frame);
    default: {
      const Word one = evaluate(left, frame);
      const Word other = evaluate(next(left), frame);
      if (node->op != kOpStore) return lorimer_apply(node->op, left, one, other);
      lorimer_store(other, one, left, node->value);
      return one;
    }
  }
}

static enum Flow block(Node* node, struct Frame* frame) {
  const size_t variables = lorimer_variable_count();
  enum Flow flow = kNext;
  for (Node* step = first(node); step != nodes && flow == kNext; step = next(step))
    flow = execute(step, frame);
  lorimer_pop_variables(variables);
  return flow;
}

static enum Flow loop(Node* node, struct Frame* frame) {
  Node* body = next(first(node));
  for (; evaluate(first(node), frame); evaluate(next(body), frame)) {
    lorimer_charge(kWorkPerRound);
    const enum Flow flow = execute(body, frame);
    if (flow != kNext) return flow == kBreak ? kNext : flow;
  }
  return kNext;
}

__attribute__((noinline)) static enum Flow guard(Node* node, struct Frame* frame) {
  jmp_buf* buffer = lorimer_pointer(evaluate(first(node), frame));
  void* outside = __asan_region_is_poisoned(buffer, sizeof *buffer);
  if (outside != NULL) lorimer_load((Word)outside, &(Node){.size = 1});
  if (guard_count == kDeepestGuard) lorimer_fault(kCauseWild, "stack-overflow", 0);
  const struct Mark before = mark();
  guards[guard_count++] = __builtin_frame_address(0);
  if (setjmp(*buffer) == 0) {
    const enum Flow flow = execute(next(first(node)), frame);
    guard_count = before.guards;
    return flow;
  }
  // Nothing in this frame can be trusted until it is known to be alive.
  size_t open = guard_count;
  while (open > 0 && guards[open - 1] != __builtin_frame_address(0)) --open;
  if (open == 0) lorimer_fault(kCauseWild, "jumped to a guard that had ended", 0);
  lorimer_note_descriptors(lorimer_scene.current);
  restore(before);
  return kNext;
}

static enum Flow execute(Node* node, struct Frame* frame) {
  Node* child = first(node);
  switch (node->op) {
    case kOpBlock:
      return block(node, frame);
    case kOpIf:
      if (!evaluate(child, frame)) return execute(next(next(child)), frame);
      if (node->value) lorimer_accept();
      return execute(next(child), frame);
    case kOpLoop:
      return loop(node, frame);
    case kOpBreak:
      return kBreak;
    case kOpReturn:
      if (child->kind == kKindStructure) {
        lorimer_store(frame->result, evaluate(child, frame), child, node->value);
      } else {
        frame->result = evaluate(child, frame);
      }
      return kReturn;
    case kOpChoice:
      for (unsigned skipped = lorimer_choose(node->index); skipped > 0; --skipped) child = next(child);
      return execute(child, frame);
    case kOpGuard:
      return guard(node, frame);
    default:
      evaluate(node, frame);
      return kNext;
  }
}

void lorimer_load_program(void) {
  nodes = lorimer_items(lorimer_job->nodes);
  for (Node* node = nodes; node < nodes + lorimer_job->nodes.count; ++node) {
    if (node->op != kOpText) continue;
    const char* text = (const char*)lorimer_job + node->value;
    __asan_poison_memory_region(text - kExecutorTextMargin,
                                (node->index + 7) / 8 * 8 + 2 * kExecutorTextMargin);
    __asan_unpoison_memory_region(text, node->index);
  }
  EACH_CHILD(shared, nodes + lorimer_job->shared) evaluate(shared, NULL);
}

void lorimer_interpret(const void* input) {
  invoke(lorimer_items(lorimer_job->routines), &(Word){(Word)input}, 0);
  // The finishing statements release the blocks of output.
  lorimer_seal_run();
}
