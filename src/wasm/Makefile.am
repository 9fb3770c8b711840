# The npm package. Whatever the folder is configured for, emcc compiles the library once more for it,
# into wasm/. docs/webassembly.md has the reasons for the flags.
EMCC = emcc
NPM = npm
NODE = node
WASM_CFLAGS = -Os

wasm_glue = src/wasm/glue.c src/wasm/glue.h src/cli/common.c src/cli/common.h \
	src/cli/reflection.c src/cli/reflection.h src/talloc/talloc.c src/talloc/talloc.h
wasm_sources = $(sort $(libglir_internal_la_SOURCES) $(wasm_glue))
wasm_c = $(filter %.c,$(wasm_sources))
# One object for each folder, since emcc takes longer to start than to compile most files.
wasm_objects = $(patsubst src/%/,wasm/objects/%/all.o,$(sort $(dir $(wasm_c))))
wasm_flags = $(WASM_CFLAGS) -sSUPPORT_LONGJMP=wasm
wasm_compile_flags = -std=c11 -ffp-contract=off -fno-math-errno -Wall -Wextra \
	$(filter -Werror,$(GLIR_CFLAGS)) -mbulk-memory -msign-ext -mnontrapping-fptoint \
	-D_XOPEN_SOURCE=700 -DPACKAGE_VERSION='"$(VERSION)"' -DGLIR_VALIDATES_IR=0 \
	-I$(srcdir)/include -Isrc -I$(srcdir)/src -I$(srcdir)/src/talloc -isystem wasm/include
# The stack lies below the data, so that to overrun it is a trap and overwrites nothing.
wasm_link_flags = --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=2MB \
	-sINITIAL_MEMORY=4MB -Wl,--stack-first -sERROR_ON_UNDEFINED_SYMBOLS=0 \
	-sEXPORTED_FUNCTIONS=@$(srcdir)/src/wasm/exports.txt

wasm/include/spirv:
	@$(MKDIR_P) $(@D) && home=$$($(PKG_CONFIG) --variable=includedir SPIRV-Headers 2>/dev/null); \
	ln -sfn "$${home:-/usr/include}/spirv" $@

wasm/objects/%/all.o: $(wasm_sources) $(pkginclude_HEADERS) | wasm/include/spirv
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(EMCC) $(wasm_flags) $(wasm_compile_flags) -r -o $@ \
		$(foreach file,$(filter %.c,$^),$(if $(filter %src/$*/,$(dir $(file))),$(file)))

wasm/glir.wasm: $(wasm_objects) src/wasm/exports.txt
	$(AM_V_GEN)$(EMCC) $(wasm_flags) $(wasm_link_flags) -o $@ $(wasm_objects)
