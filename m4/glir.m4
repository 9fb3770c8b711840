# GLIR_MISSING(WHAT, PACKAGE)
# Stops, and names the Debian package that has WHAT.
AC_DEFUN([GLIR_MISSING], [AC_MSG_ERROR([$1 is missing; install the package $2])])

# GLIR_CHECK_GENERATOR(VARIABLE, PROGRAM, OUTPUT)
# A checkout needs PROGRAM. A tarball does not, since it has OUTPUT already.
AC_DEFUN([GLIR_CHECK_GENERATOR], [
  AC_ARG_VAR([$1], [the $2 program])
  AC_CHECK_PROG([$1], [$2], [$2], [false])
  AS_IF([test "$$1" = false && test ! -f "$srcdir/$3"], [GLIR_MISSING([$2], [$2])])
])

# GLIR_ADD_CFLAGS(FLAGS)
# Adds FLAGS to GLIR_CFLAGS if the compiler takes them all.
AC_DEFUN([GLIR_ADD_CFLAGS], [
  AC_MSG_CHECKING([whether $CC takes $1])
  glir_saved_cflags=$CFLAGS
  CFLAGS="$CFLAGS -Werror $1"
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([[int main(void) { return 0; }]])],
    [AC_MSG_RESULT([yes])
     GLIR_CFLAGS="$GLIR_CFLAGS $1"],
    [AC_MSG_RESULT([no])])
  CFLAGS=$glir_saved_cflags
  AC_SUBST([GLIR_CFLAGS])
])

# GLIR_CHECK_LTO
# The code is many small functions in many files, so it gains from inlining across them. Objects
# keep plain code as well, for the installed archive and for the tests, which are many to link.
AC_DEFUN([GLIR_CHECK_LTO], [
  AC_ARG_ENABLE([lto], [AS_HELP_STRING([--disable-lto], [do not optimise at link time])])
  AC_MSG_CHECKING([whether to optimise at link time])
  glir_lto_flags='-flto=auto -ffat-lto-objects'
  glir_saved_cflags=$CFLAGS
  CFLAGS="$CFLAGS -Werror $glir_lto_flags"
  AS_IF([test "$enable_lto" != no], [
    AC_LINK_IFELSE([AC_LANG_SOURCE([[int main(void) { return 0; }]])],
      [enable_lto=yes], [enable_lto=no])
  ])
  CFLAGS=$glir_saved_cflags
  AC_MSG_RESULT([$enable_lto])
  AS_IF([test "$enable_lto" = yes], [
    AC_SUBST([LTO_CFLAGS], [$glir_lto_flags])
    AC_SUBST([NO_LTO_LDFLAGS], [-Wc,-fno-lto])
  ])
])

# GLIR_CHECK_VERSION_SCRIPT
# Without one the same functions are exported, since all others are hidden, but have no versions.
AC_DEFUN([GLIR_CHECK_VERSION_SCRIPT], [
  AC_MSG_CHECKING([whether the linker takes a version script])
  echo 'GLIR { global: *; };' >conftest.map
  glir_saved_ldflags=$LDFLAGS
  LDFLAGS="-Wl,--version-script=conftest.map $LDFLAGS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM()], [glir_has_versions=yes], [glir_has_versions=no])
  test "$glir_is_windows" = no || glir_has_versions=no
  LDFLAGS=$glir_saved_ldflags
  rm -f conftest.map
  AC_MSG_RESULT([$glir_has_versions])
  AM_CONDITIONAL([HAVE_VERSION_SCRIPT], [test "$glir_has_versions" = yes])
])

# GLIR_CHECK_PACKED_RELOCATIONS
# A pointer in a table then costs a bit in place of 24 bytes. The loader has to know the format, as
# glibc does from 2.36 on, so a program with such a pointer is run.
AC_DEFUN([GLIR_CHECK_PACKED_RELOCATIONS], [
  AC_MSG_CHECKING([whether relocations can be packed])
  glir_flags=-Wl,-z,pack-relative-relocs
  glir_saved_ldflags=$LDFLAGS
  LDFLAGS="-fPIE -pie $glir_flags -Wl,--fatal-warnings $LDFLAGS"
  AC_RUN_IFELSE([AC_LANG_PROGRAM([[static int x; static int *volatile p = &x;]], [[return p != &x;]])],
    [glir_packs=yes], [glir_packs=no], [glir_packs=no])
  LDFLAGS=$glir_saved_ldflags
  AC_MSG_RESULT([$glir_packs])
  AS_IF([test "$glir_packs" = yes], [AC_SUBST([PACKING_LDFLAGS], [$glir_flags])])
])

# GLIR_IF_LINKS(FLAGS)
# Adds FLAGS to QUICK_START_LDFLAGS if a program links with them without a warning.
AC_DEFUN([GLIR_IF_LINKS], [
  glir_flags="$1"
  AC_MSG_CHECKING([whether glirc can be linked with $glir_flags])
  glir_saved_ldflags=$LDFLAGS
  LDFLAGS="$1 -Wl,--fatal-warnings $LDFLAGS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM()],
    [AC_MSG_RESULT([yes])
     QUICK_START_LDFLAGS="$QUICK_START_LDFLAGS $1"],
    [AC_MSG_RESULT([no])])
  LDFLAGS=$glir_saved_ldflags
])

# GLIR_CHECK_QUICK_START
# Most of a run on one shader goes to starting the process. docs/architecture.md has the reasons.
AC_DEFUN([GLIR_CHECK_QUICK_START], [
  AC_ARG_ENABLE([static-glirc],
    [AS_HELP_STRING([--enable-static-glirc], [link libc and talloc, which are LGPL, into glirc])])
  # On Windows -all-static takes in gcc's own libraries alone. The stack is for the deepest nesting.
  AS_IF([test "$glir_is_windows" = yes], [QUICK_START_LDFLAGS='-all-static -Wl,--stack,0x1000000'],
    [test "$enable_static_glirc" = yes], [QUICK_START_LDFLAGS=-all-static], [
    GLIR_IF_LINKS([-no-pie])
    GLIR_IF_LINKS([-Wl,-z,now])
    # libm is then left out wherever sqrt() is an instruction.
    GLIR_IF_LINKS([-Wl,--as-needed])
  ])
  AC_SUBST([QUICK_START_LDFLAGS])
])

# GLIR_CHECK_GL
# glir-run needs the headers of GL, EGL, GLX and libglvnd, but none of their libraries.
AC_DEFUN([GLIR_CHECK_GL], [
  AC_ARG_WITH([gl], [AS_HELP_STRING([--without-gl], [do not build glir-run and its layer])])
  AS_CASE([$host_os/$with_talloc], [linux*/yes], [glir_has_gl=$enable_shared], [
    AS_IF([test "$with_gl" = yes], [AC_MSG_ERROR([glir-run needs Linux and talloc])])
    with_gl=no
  ])
  AS_IF([test "$with_gl" = no], [glir_has_gl=no], [
    AC_CHECK_HEADERS([GL/gl.h glvnd/libeglabi.h glvnd/libglxabi.h], [], [glir_has_gl=no])
    AS_IF([test "$glir_has_gl" = no], [
      glir_needs='shared libraries, and the packages libglvnd-dev and libglvnd-core-dev'
      AS_IF([test "$with_gl" = yes], [AC_MSG_ERROR([glir-run needs $glir_needs])])
      AC_MSG_WARN([glir-run is left out: it needs $glir_needs])
    ])
  ])
  AC_CHECK_FUNC([dlopen], [], [AC_SUBST([DL_LIBS], [-ldl])])
  AC_SUBST([HAS_GL], [$glir_has_gl])
  AM_CONDITIONAL([HAVE_GL], [test "$glir_has_gl" = yes])
])

# GLIR_NOTE_LSP
# After the check for Jansson, which the tests need too.
AC_DEFUN([GLIR_NOTE_LSP], [
  AS_IF([test "$glir_has_JANSSON" != yes],
    [AC_MSG_NOTICE([glir-lsp is left out: it needs Jansson, from the package libjansson-dev])])
])

# GLIR_CHECK_TEST_LIBRARY(VARIABLE, MODULE, PACKAGES)
# A cross build may lack it, and then does without the tests that need it.
AC_DEFUN([GLIR_CHECK_TEST_LIBRARY], [
  PKG_CHECK_MODULES([$1], [$2], [glir_has_$1=yes], [
    AS_IF([test "$build" = "$host"], [MISSING_TEST_PACKAGES="$MISSING_TEST_PACKAGES $3"],
      [AC_MSG_NOTICE([the target has no $2, so "make check" skips what needs it])])
  ])
  AM_CONDITIONAL([HAVE_$1], [test "$glir_has_$1" = yes])
])

# GLIR_CHECK_TEST_TOOLS
# Only `make check` needs these, so what is missing is a warning here and an error there.
AC_DEFUN([GLIR_CHECK_TEST_TOOLS], [
  AC_ARG_VAR([EMULATOR], [the command with which "make check" runs a cross build's programs])
  AM_CONDITIONAL([EMULATED], [test -n "$EMULATOR"])
  MISSING_TEST_PACKAGES=
  AS_IF([test "$glir_is_windows" = no], [PKG_CHECK_MODULES([CMOCKA], [cmocka], [],
    [MISSING_TEST_PACKAGES="$MISSING_TEST_PACKAGES libcmocka-dev"])])
  AS_IF([test "$HAS_GL" = yes], [PKG_CHECK_MODULES([OPENGL], [egl opengl], [],
    [MISSING_TEST_PACKAGES="$MISSING_TEST_PACKAGES libegl-dev libopengl-dev"])])
  GLIR_CHECK_TEST_LIBRARY([VULKAN], [vulkan], [libvulkan-dev mesa-vulkan-drivers])
  GLIR_CHECK_TEST_LIBRARY([JANSSON], [jansson >= 2.14], [libjansson-dev])
  GLIR_CHECK_TEST_LIBRARY([SPIRV_TOOLS], [SPIRV-Tools], [spirv-tools])
  AS_IF([test "$build" = "$host"], [AC_CHECK_LIB([stdc++], [__cxa_throw], [:],
    [MISSING_TEST_PACKAGES="$MISSING_TEST_PACKAGES g++"])])
  AC_CHECK_TYPE([__int128])
  AM_CONDITIONAL([HAVE_INT128], [test "$ac_cv_type___int128" = yes])
  GLIR_BORROW_HEADERS([shaderc], [shaderc.h], [shaderc],
    [MISSING_TEST_PACKAGES="$MISSING_TEST_PACKAGES libshaderc-dev"])
  AS_IF([test -n "$MISSING_TEST_PACKAGES" && test "$build" = "$host"],
    [AC_MSG_WARN([for "make check", install the packages$MISSING_TEST_PACKAGES])])
  AC_SUBST([MISSING_TEST_PACKAGES])
  AM_CONDITIONAL([CAN_TEST], [test -z "$MISSING_TEST_PACKAGES"])
])
