// A program runs only once it has been started on a value. Values travel by value, and may say that there is
// none.
typedef struct abacus abacus;

typedef struct {
  int is_set;
  long number;
} abacus_value;

abacus* abacus_new(void);
void abacus_free(abacus* machine);

int abacus_compile(abacus* machine, const char* program);
int abacus_compile_at_most(abacus* machine, const char* program, int most);

abacus_value abacus_zero(void);
abacus_value abacus_last_error(abacus* machine);

void abacus_start(abacus* machine, abacus_value input);
abacus_value abacus_next(abacus* machine);
