#pragma once

#include "prove/coverage/coverage.h"

namespace lorimer::coverage {

/// What load_inventory() reads.
struct InventoryFile {
  Inventory functions;
  LORIMER_FIELDS(functions)
};

}  // namespace lorimer::coverage
