#!/usr/bin/env bash
# neovim_test.sh [NVIM]: drives $GLIR_LSP with a headless Neovim. Each test of neovim_test.lua gets
# an editor, a home and a project of its own. $ONLY picks those that have it in their name, and
# $PATIENCE is the most seconds that one waits for anything.
set -u
here=$(cd "$(dirname "$0")" && pwd)
nvim=$(command -v "${1:-nvim}") || {
    echo "There is no ${1:-nvim}."
    exit 1
}
server=$(command -v "${GLIR_LSP:?must name the server}") || {
    echo "There is no $GLIR_LSP."
    exit 1
}
[[ $nvim == /* ]] || nvim=$PWD/$nvim
[[ $server == /* ]] || server=$PWD/$server

top=$(mktemp -d) || exit 1
trap 'rm -rf "$top"' EXIT
# The manual's lines look for the server by this name.
mkdir "$top/bin"
ln -s "$server" "$top/bin/glir-lsp"

# A Neovim that gives up early may still exit with 0, so a test that passes says so in a file.
passes() {
    local home=$top/$1
    mkdir -p "$home/a project é/.git"
    (
        cd "$home/a project é" &&
            HOME=$home XDG_CONFIG_HOME=$home/config XDG_DATA_HOME=$home/data \
                XDG_STATE_HOME=$home/state XDG_CACHE_HOME=$home/cache XDG_RUNTIME_DIR=$top \
                PATH=$top/bin:$PATH TESTS=$here TEST=$1 \
                timeout 120 "$nvim" --headless --clean -n \
                -c 'lua dofile(vim.env.TESTS .. "/neovim_editor.lua").run(vim.env.TEST)'
    ) </dev/null >"$home/output" 2>&1 && [ -e "$home/passed" ]
}

"$nvim" --version | sed -n 1p
passed=0 failed=0
while read -r name; do
    if passes "$name"; then
        echo "[       OK ] $name"
        passed=$((passed + 1))
    else
        printf '%s\n' "$(<"$top/$name/output")" "[  FAILED  ] $name"
        failed=$((failed + 1))
    fi
done < <(sed -n 's/^function tests\.\(.*\)()$/\1/p' "$here/neovim_test.lua" | grep -F -e "${ONLY-}")
echo "$passed passed, $failed failed"
[ "$failed" = 0 ] && [ "$passed" != 0 ]
