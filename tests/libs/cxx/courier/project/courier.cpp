#include "courier-inl.h"
