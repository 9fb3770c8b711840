# shellcheck shell=bash
# What the tests in shell share. Each is a function test_NAME, and runs in an empty folder.
set -uo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# run STATUS ARGUMENT...: $program must exit with STATUS. Its output goes to ./out and ./err.
run() {
    local expected=$1 status=0
    shift
    "${program:?}" "$@" >out 2>err || status=$?
    if [ "$status" != "$expected" ]; then
        echo "$program $* exited with $status, not $expected"
        cat err
        return 1
    fi
}

# run_tests SET-UP: runs that command before each.
run_tests() {
    local name failures=0
    for name in $(compgen -A function test_); do
        mkdir "$scratch/$name"
        # Not in a condition, where `set -e` would have no effect.
        (
            set -e
            cd "$scratch/$name"
            "$1"
            "$name"
        )
        # shellcheck disable=SC2181
        if [ $? = 0 ]; then
            echo "[       OK ] $name"
        else
            echo "[  FAILED  ] $name"
            failures=$((failures + 1))
        fi
    done
    [ "$failures" = 0 ]
}
