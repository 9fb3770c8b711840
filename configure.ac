AC_PREREQ([2.69])
AC_INIT([glir], [0.1.0])
AC_CONFIG_SRCDIR([include/glir/glir.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects -Wall -Wno-portability tar-ustar])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
LT_INIT
# Debian's libtool 2.4.7 reads this before it sets it, and so runs sed thrice for each object that it
# archives. Every POSIX shell has the operators that it stands for.
LIBTOOL="_G_HAVE_XSI_OPS=yes $LIBTOOL"
AC_SUBST([enable_shared])
AC_SUBST([enable_static])
LT_LIB_M
AC_CHECK_TOOL([OBJCOPY], [objcopy])

GLIR_CHECK_GENERATOR([BISON], [bison], [src/glsl/parse/parser.c])
GLIR_CHECK_GENERATOR([FLEX], [flex], [src/glsl/pp/scanner.c])

m4_ifndef([PKG_PROG_PKG_CONFIG],
  [m4_fatal([pkg-config's macros are missing; install the package pkg-config])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [GLIR_MISSING([pkg-config], [pkg-config])])
PKG_INSTALLDIR
GLIR_CHECK_SYSTEM
GLIR_CHECK_TALLOC
GLIR_CHECK_SPIRV_HEADERS

GLIR_CHECK_VERSION_SCRIPT
GLIR_CHECK_PACKED_RELOCATIONS
GLIR_CHECK_QUICK_START
GLIR_CHECK_GL
GLIR_CHECK_TEST_TOOLS
GLIR_NOTE_LSP

AC_ARG_ENABLE([validation],
  [AS_HELP_STRING([--enable-validation], [validate the IR after every pass, for debugging])])
AS_IF([test "$enable_validation" = yes], [validates=1], [validates=0])
AC_DEFINE_UNQUOTED([GLIR_VALIDATES_IR], [$validates])
AM_CONDITIONAL([VALIDATES], [test "$validates" = 1])

GLIR_ADD_CFLAGS([-std=c11 -fvisibility=hidden -ffp-contract=off -fno-math-errno])
GLIR_ADD_CFLAGS([-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes])
GLIR_ADD_CFLAGS([-Wvla -Wformat -Wformat-security -Wundef -Wwrite-strings])
# On x86, gcc would clear each node and frame with `rep stos`, which is slow to start.
GLIR_ADD_CFLAGS([-mstringop-strategy=libcall])
# The padding would be 30 KB, and gains nothing that can be measured.
GLIR_ADD_CFLAGS([-falign-functions=1 -falign-jumps=1 -falign-loops=1 -falign-labels=1])
GLIR_CHECK_ARITHMETIC
GLIR_CHECK_LTO
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [GLIR_CFLAGS="$GLIR_CFLAGS -Werror"])

AC_CONFIG_FILES([Makefile glir.pc shaderc.pc cmake/glirConfig.cmake cmake/glirConfigVersion.cmake])
AC_OUTPUT
