// All is set through one variadic function.
typedef struct cog cog;
enum { COG_PROGRAM = 7 };

cog* cog_new(void);
void cog_free(cog* wheel);
void cog_set(cog* wheel, int what, ...);
int cog_turn(cog* wheel);
