/* After a backslash it skips a letter, even the terminator. */
int note_letters(const char* text);
