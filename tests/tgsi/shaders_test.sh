#!/usr/bin/env bash
# Plays every test in shaders/ through virglrenderer. None of them may be skipped.
set -o pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/tgsi/host.sh
. "$here/host.sh"

"$here/conform-tgsi" "${GLIRC:?}" -v "$here/shaders" |
    awk '{ sub(/^ok  /, "[       OK ]"); print } END { exit !/ 0 failed, 0 skipped$/ }'
