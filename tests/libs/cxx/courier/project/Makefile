# Two archives of position-independent code, over a library whose headers are in POST.
POST = @POST@
CXXFLAGS = -std=c++14 -fPIC -Iinclude -I$(POST)

all: libcourier.a libcourier-stamps.a

libcourier.a: courier.o
	ar rcs $@ $^

libcourier-stamps.a: stamps.o
	ar rcs $@ $^
