# Compiles each .cl file to SPIR-V, and builds a C host that loads a module.
OCLCC ?= oclcc
OCLCCFLAGS ?= -Wall
CFLAGS ?= -O2 -Wall -Wextra -Werror
LDLIBS = -lOpenCL

modules := $(patsubst %.cl,%.spv,$(wildcard *.cl))

.PHONY: all run clean
all: host $(modules)

run: all
	./host saxpy.spv

host: host.c saxpy.h
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $< $(LDLIBS)

# -MD lists the headers that a module read, so that changing one rebuilds it.
%.spv: %.cl
	$(OCLCC) $(OCLCCFLAGS) -MD -MP -o $@ $<
-include $(modules:.spv=.d)

clean:
	$(RM) host $(modules) $(modules:.spv=.d)
