# GLIR_CHECK_SYSTEM
# Chooses the file of src/system. On Windows libtool would name the DLLs libglir-0.dll and
# libshaderc-1.dll, and programs ask for shaderc_shared.dll. Elsewhere, an archive whose symbols are
# to be hidden must keep no section that the last link would share with others.
AC_DEFUN([GLIR_CHECK_SYSTEM], [
  AS_CASE([$host_os], [mingw*], [
    glir_is_windows=yes
    soname_spec='`echo $libname | $SED -e s/^lib// -e s/shaderc/shaderc_shared/`$shared_ext'
    # Link-time optimisation does not see a DLL's list of exports, and would drop them. dllexport
    # would tell it, but also have each program that links the archive export them.
    AC_CHECK_DECL([__clang__], [],
      [AC_DEFINE([GLIR_API], [__attribute__((externally_visible))])])
  ], [
    glir_is_windows=no
    AC_SEARCH_LIBS([pthread_create], [pthread], [], [GLIR_MISSING([POSIX threads], [libc6-dev])])
    AC_SUBST([MERGING_LDFLAGS], [--force-group-allocation])
  ])
  AM_CONDITIONAL([WINDOWS], [test "$glir_is_windows" = yes])
])

# GLIR_CHECK_TALLOC
# That talloc is missing never turns it off. But it has no port to Windows.
AC_DEFUN([GLIR_CHECK_TALLOC], [
  AC_ARG_WITH([talloc],
    [AS_HELP_STRING([--without-talloc], [use src/talloc in its place, as on Windows])], [],
    [AS_IF([test "$glir_is_windows" = yes], [with_talloc=no], [with_talloc=yes])])
  AS_IF([test "$with_talloc" = no], [TALLOC_CFLAGS='-I$(srcdir)/src/talloc' TALLOC_LIBS=], [
    glir_advice='install the package libtalloc-dev, or configure --without-talloc'
    PKG_CHECK_MODULES([TALLOC], [talloc], [], [AC_MSG_ERROR([talloc is missing; $glir_advice])])
    AC_CHECK_LIB([talloc], [talloc_strdup], [:],
      [AC_MSG_ERROR([$CC cannot link talloc; $glir_advice])], [$TALLOC_LIBS])
    AC_SUBST([TALLOC_PACKAGE], [talloc])
  ])
  AM_CONDITIONAL([OWN_TALLOC], [test "$with_talloc" = no])
])

# GLIR_BORROW_HEADERS(FOLDER, HEADER, MODULE, IF-MISSING)
# For headers that are the same on every system. A cross compiler does not look among those of the
# machine that builds, and must not, so it is shown that one folder of theirs, by a link.
AC_DEFUN([GLIR_BORROW_HEADERS], [
  glir_home=`$PKG_CONFIG --variable=includedir $3 2>/dev/null`
  AC_CHECK_HEADER([$1/$2], [], [
    AS_IF([test -f "${glir_home:=/usr/include}/$1/$2"], [
      AC_MSG_NOTICE([taking $1/ from $glir_home])
      AS_MKDIR_P([borrowed])
      rm -f borrowed/$1 && ln -s "$glir_home/$1" borrowed/$1
      AC_SUBST([BORROWED_CPPFLAGS], ['-isystem borrowed'])
    ], [$4])
  ])
])

# GLIR_CHECK_SPIRV_HEADERS
AC_DEFUN([GLIR_CHECK_SPIRV_HEADERS], [
  GLIR_BORROW_HEADERS([spirv], [unified1/spirv.h], [SPIRV-Headers],
    [GLIR_MISSING([SPIRV-Headers], [spirv-headers])])
])

# GLIR_CHECK_ARITHMETIC
# A constant must fold to the same bits everywhere, so each operation has to round to its own type.
# The x87 keeps more bits than that.
AC_DEFUN([GLIR_CHECK_ARITHMETIC], [
  AC_CHECK_DECL([__i386__], [GLIR_ADD_CFLAGS([-msse2 -mfpmath=sse])])
  AC_MSG_CHECKING([whether arithmetic rounds at each step])
  glir_saved_cflags=$CFLAGS
  CFLAGS="$GLIR_CFLAGS $CFLAGS"
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([[#include <float.h>
                                      _Static_assert(FLT_EVAL_METHOD == 0, "");]])],
    [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])
     AC_MSG_ERROR([constants would fold to other bits than elsewhere: FLT_EVAL_METHOD is not 0])])
  CFLAGS=$glir_saved_cflags
])
