#include "../burrow.h"

int main() {
  burrow::Room hall;
  if (!hall.dig("hall(den)(store(seeds))")) return 1;
  const burrow::Room& store = hall.find("store");
  return store.depth() != 2 || store.letters() != 10;
}
