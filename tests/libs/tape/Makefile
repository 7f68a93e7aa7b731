libtape.a: tape.o
	$(AR) rcs $@ $^
