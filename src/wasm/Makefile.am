# The npm package, and the playground around it. Whatever the folder is configured for, emcc compiles
# the library once more for them, into wasm/.
EMCC = emcc
WASM_CFLAGS = -Os

wasm_glue = src/wasm/glue.c src/wasm/glue.h
wasm_sources = $(sort $(libglir_internal_la_SOURCES) $(wasm_glue) \
	src/cli/common.c src/cli/common.h src/cli/reflection.c src/cli/reflection.h \
	src/talloc/talloc.c src/talloc/talloc.h)
npm_scripts = \
	src/wasm/calls.js \
	src/wasm/checks.js \
	src/wasm/includes.js \
	src/wasm/index.d.ts \
	src/wasm/index.js \
	src/wasm/instance.js \
	src/wasm/load.d.ts \
	src/wasm/load.js \
	src/wasm/options.js \
	src/wasm/results.js
playground_files = \
	examples/playground/disassemble.js \
	examples/playground/index.html \
	examples/playground/page.js \
	examples/playground/style.css \
	examples/playground/worker.js
EXTRA_DIST += $(wasm_glue) $(npm_scripts) src/wasm/README.md src/wasm/exports.txt \
	src/wasm/package.json.in tests/wasm bench/wasm.mjs bench/wasm_trial.mjs

# ---- The module

# One object for each folder, since emcc takes longer to start than to compile most files.
wasm_folders = $(sort $(dir $(filter %.c,$(wasm_sources))))
wasm_objects = $(patsubst src/%/,wasm/objects/%/all.o,$(wasm_folders))
# The other kind of longjmp() goes through JavaScript that emcc writes, and the package has none.
wasm_flags = $(WASM_CFLAGS) -sSUPPORT_LONGJMP=wasm
wasm_compile_flags = -std=c11 -ffp-contract=off -fno-math-errno $(filter -W%,$(GLIR_CFLAGS)) \
	-mbulk-memory -msign-ext -mnontrapping-fptoint \
	-D_XOPEN_SOURCE=700 -DPACKAGE_VERSION='"$(VERSION)"' -DGLIR_VALIDATES_IR=0 \
	-I$(srcdir)/include -Isrc -I$(srcdir)/src -I$(srcdir)/src/talloc -isystem wasm/include
# The stack lies below the data, so that to overrun it is a trap and overwrites nothing. What is
# undefined here is an import, and instance.js refuses one that it does not know.
wasm_link_flags = --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB \
	-sTOTAL_STACK=1MB -Wl,--stack-first -sERROR_ON_UNDEFINED_SYMBOLS=0 \
	-sWARN_ON_UNDEFINED_SYMBOLS=0 -sEXPORTED_FUNCTIONS=@$(srcdir)/src/wasm/exports.txt

# emcc must not see this machine's other headers.
wasm/include/spirv:
	@$(MKDIR_P) $(@D) && home=$$($(PKG_CONFIG) --variable=includedir SPIRV-Headers 2>/dev/null); \
	ln -sfn "$${home:-/usr/include}/spirv" $@

wasm/objects/%/all.o: $(wasm_sources) $(pkginclude_HEADERS) Makefile | wasm/include/spirv
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(EMCC) $(wasm_flags) $(wasm_compile_flags) -r -o $@ \
		$(foreach file,$(filter %.c,$^),$(if $(filter %src/$*/,$(dir $(file))),$(file)))

wasm/glir.wasm: $(wasm_objects) src/wasm/exports.txt
	$(AM_V_GEN)$(EMCC) $(wasm_flags) $(wasm_link_flags) -o $@ $(wasm_objects)

# ---- The package and the page

npm_tarball = $(PACKAGE)-$(VERSION).tgz
npmdir = $(prefix)/lib/node_modules/$(PACKAGE)
playgrounddir = $(pkgdatadir)/playground

# To npm, a package is any tarball of a folder called package.
$(npm_tarball): src/wasm/package.json.in wasm/glir.wasm $(npm_scripts) src/wasm/README.md LICENSE
	$(AM_V_GEN)rm -rf wasm/package && $(MKDIR_P) wasm/package && \
	$(INSTALL_DATA) $(filter-out $<,$^) wasm/package && \
	sed 's/[@]VERSION@/$(VERSION)/' $< >wasm/package/package.json && \
	cd wasm && tardir=package && $(am__tar) >package.tar && gzip -9nf package.tar && \
	mv package.tar.gz ../$@

# The page takes the names in its listing of SPIR-V from the grammars of SPIRV-Headers.
wasm/playground/index.html: $(playground_files) $(npm_tarball)
	$(AM_V_GEN)rm -rf $(@D) && $(MKDIR_P) $(@D) && cp -R wasm/package $(@D)/glir && \
	$(INSTALL_DATA) wasm/include/spirv/unified1/spirv.core.grammar.json \
		wasm/include/spirv/unified1/extinst.glsl.std.450.grammar.json \
		$(filter-out $(npm_tarball),$^) $(@D)

.PHONY: npm install-npm uninstall-npm
npm: $(npm_tarball) wasm/playground/index.html

install-npm: npm
	$(MKDIR_P) '$(DESTDIR)$(npmdir)' '$(DESTDIR)$(playgrounddir)/glir'
	$(INSTALL_DATA) $(npm_tarball) '$(DESTDIR)$(pkgdatadir)'
	$(INSTALL_DATA) wasm/package/* '$(DESTDIR)$(npmdir)'
	$(INSTALL_DATA) wasm/package/* '$(DESTDIR)$(playgrounddir)/glir'
	$(INSTALL_DATA) wasm/playground/*.* '$(DESTDIR)$(playgrounddir)'

uninstall-npm:
	rm -rf '$(DESTDIR)$(pkgdatadir)/$(npm_tarball)' '$(DESTDIR)$(npmdir)' '$(DESTDIR)$(playgrounddir)'

# make bench-wasm [ROUNDS=number]
.PHONY: bench-wasm
bench-wasm: $(npm_tarball)
	@node $(srcdir)/bench/wasm.mjs $(npm_tarball) '$(ROUNDS)'

CLEANFILES += $(npm_tarball)
clean-local:
	rm -rf wasm
