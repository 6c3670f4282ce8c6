#!/bin/sh
# Double-click this on macOS. It sets Tablehost up, starts it and opens the browser.
export TABLEHOST_LOG_LEVEL="${TABLEHOST_LOG_LEVEL:-warning}"
exec "$(dirname "$0")/scripts/serve" --open "$@"
