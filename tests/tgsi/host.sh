# shellcheck shell=bash
# Ends a test as skipped unless the runner can load virglrenderer.
if ! python3 -c 'import ctypes, sys
ctypes.CDLL("libvirglrenderer.so.1")
sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    echo 'Skipped: this needs Python 3.11 and libvirglrenderer.'
    exit 77
fi
export PYTHONDONTWRITEBYTECODE=1
