// How generated wrappers describe values to the recorder. It includes nothing, so as not to disturb the
// project's headers.
#pragma once

enum {
  kLorimerCode = 1,
  /// It points to bytes.
  kLorimerBytes = 2,
  kLorimerRead = 4,
  kLorimerWritable = 8,
  /// The library looks for its terminator.
  kLorimerScanned = 16,
  /// A number that may be a length, or a pointer to one.
  kLorimerCount = 32,
  kLorimerFile = 64,
  kLorimerDescriptor = 128,
};

/// Positions, from 1, among the parameters of a callback that is handed bytes or delivers them.
struct LorimerStream {
  int buffer, count, factor, user;
};

/// A parameter, a result, a field, a variable, or what a pointer leads to. A list ends with no name.
struct LorimerSlot {
  const char* name;
  long size;
  /// As __builtin_classify_type gives it, but 0 for an array.
  int type_class;
  int is_signed;
  int traits;
  long offset;
  /// Of a buffer: the size of one item.
  long element;
  const struct LorimerSlot* parts;
  struct LorimerStream stream;
  /// Of a method: its wrapper, and where that finds the library's function.
  void* wrapper;
  void** original;
  /// Of a variable.
  const void* address;
};

/// `slots` ends with the result. If this returns true, lorimer_leave must follow the call.
int lorimer_enter(int function, const struct LorimerSlot* slots, int count, void** arguments, void* frame);
void lorimer_leave(void* result, void* frame);

/// The wrappers define these. The linker puts the client's code before the function, and the library's after.
void lorimer_end_of_client(void);
extern const struct LorimerSlot lorimer_globals[];

#define LORIMER_DECAYED(value) __typeof__(((void)0, (value)))
#define LORIMER_TYPE(...) LORIMER_DECAYED(*(__typeof__(__VA_ARGS__)*)0)
#define LORIMER_SLOT(label, value, ...)                                                           \
  {                                                                                               \
    label, sizeof(value),                                                                         \
        __builtin_types_compatible_p(__typeof__(value), LORIMER_DECAYED(value)) *                 \
            __builtin_classify_type(value),                                                       \
        _Generic((value), char : 1, signed char : 1, short : 1, int : 1, long : 1, long long : 1, \
                 default : 0),                                                                    \
        __VA_ARGS__                                                                               \
  }

/// The body of a wrapper. The rest are the arguments' addresses, and room for the result's.
#define LORIMER_ENTER(function, slots, count, ...) \
  void* lorimer_at[] = {__VA_ARGS__};              \
  const int lorimer_on = lorimer_enter(function, slots, count, lorimer_at, __builtin_frame_address(0));
#define LORIMER_DO(function, slots, count, call, ...) \
  LORIMER_ENTER(function, slots, count, __VA_ARGS__)  \
  call;                                               \
  if (lorimer_on) lorimer_leave(0, __builtin_frame_address(0));
#define LORIMER_RETURN(function, slots, count, call, ...)                            \
  LORIMER_ENTER(function, slots, count, __VA_ARGS__)                                 \
  __typeof__(call) lorimer_result = call;                                            \
  if (lorimer_on) lorimer_leave((void*)&lorimer_result, __builtin_frame_address(0)); \
  return lorimer_result;

/// Variadic arguments lie where these would, in registers and then on the stack, so these pass them on.
#define LORIMER_REST(I, D)                                                                              \
  I i0, I i1, I i2, I i3, I i4, I i5, I i6, I i7, I i8, I i9, I i10, I i11, I i12, I i13, I i14, I i15, \
      I i16, I i17, I i18, I i19, I i20, I i21, I i22, I i23, I i24, I i25, I i26, I i27, I i28, I i29, \
      I i30, I i31, D d0, D d1, D d2, D d3, D d4, D d5, D d6, D d7
