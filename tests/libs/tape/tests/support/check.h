void check(int condition);
