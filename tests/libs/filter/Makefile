libnote.a: note.o
	$(AR) rcs $@ $^
