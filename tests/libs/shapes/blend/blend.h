// A transform needs a second profile that is not empty, and counts pixels whose width its profiles set.
#include <stddef.h>

typedef struct blend_profile blend_profile;
typedef struct blend_transform blend_transform;

blend_profile* blend_profile_create(void);
blend_profile* blend_standard_profile(void);
int blend_profile_read(const char* path, blend_profile** profile);
void blend_profile_free(blend_profile* profile);

blend_transform* blend_link(const blend_profile* from, const blend_profile* to);
void blend_apply(const blend_transform* transform, const void* source, void* target, unsigned int size);
void blend_transform_free(blend_transform* transform);
