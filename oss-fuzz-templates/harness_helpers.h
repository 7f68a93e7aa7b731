// What the fuzz targets in this folder share.
#pragma once

// No target needs all of it.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-variable"

{{helpers}}
#pragma GCC diagnostic pop
