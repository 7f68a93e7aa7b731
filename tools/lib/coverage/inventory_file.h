#pragma once

#include "coverage/coverage.h"

namespace lorimer::coverage {

/// What load_inventory() reads.
struct InventoryFile {
  Inventory functions;
  LORIMER_FIELDS(functions)
};

}  // namespace lorimer::coverage
