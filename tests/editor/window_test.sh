#!/usr/bin/env bash
# Drives the editor's real window with the pointer and the keys, and checks the files that it writes.
# Usage: xvfb-run window_test.sh MOTE SAMPLE_EDITOR. It waits on the window's title and on files, never for a fixed time.
set -euo pipefail

mote=$1
sample=$2
folder=$(mktemp -d)
cd "$folder"
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$folder"' EXIT

# await DESCRIPTION COMMAND...
await() {
    local deadline=$((SECONDS + 60))
    until "${@:2}"; do
        if ((SECONDS > deadline)); then
            echo "Gave up waiting until $1. The title is: $(title)" >&2
            tail ./*.mote >&2
            exit 1
        fi
        sleep 0.05
    done
}

title() { xdotool getwindowname "$window" || true; }
has_title() { [[ $(title) == "$1 - Mote" ]]; }
await_title() { await "the title is $1" has_title "$1"; }
await_text() { await "$1 holds $2" grep -qsF -- "$2" "$1"; }
find_window() { window=$(xdotool search --onlyvisible --name ' - Mote$'); }
has_ended() { ! kill -0 "$editor" 2>/dev/null; }

launch() {
    "$@" &
    editor=$!
    await "the window opens" find_window
    xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
}

point() { xdotool mousemove --window "$window" "$1" "$2"; }
click() { point "$1" "$2" && xdotool click 1; }
drag() { point "$1" "$2" && xdotool mousedown 1 && point "$3" "$4" && xdotool mouseup 1; }
type_in() { click "$1" "$2" && xdotool type -- "$3" && xdotool key Return; }

# The layout is fixed, so these are the places of the rows in a window as it opens.
select_row() { click 150 $((325 + 19 * $1)); }
set_first_field() { type_in 1130 65 "$1"; }

cat >jet.mote <<'END'
{"mote": 1, "effectors": [{"type": "StreamEmitter", "rate": 50},
  {"type": "Animate", "parameter": "Size", "keys": [{"at": 0, "value": 1}, {"at": 1, "value": 1}]},
  {"type": "StartValue", "parameter": "Size", "value": {"min": 20, "max": 30}}]}
END
launch "$mote" view jet.mote
await_title jet.mote

echo "Change, undo, redo, save"
select_row 1
set_first_field 75
await_title 'jet.mote*'
xdotool key ctrl+z
await_title jet.mote
xdotool key ctrl+shift+z
await_title 'jet.mote*'
grep -qF '"rate": 50' jet.mote
xdotool key ctrl+s
await_text jet.mote '"rate": 75'
await_title jet.mote

echo "An invalid value is not saved"
set_first_field -3
await_title 'jet.mote*'
xdotool key ctrl+s Escape ctrl+z
await_title jet.mote
grep -qF '"rate": 75' jet.mote

echo "Typing goes on through a value that is not valid: 4 is below the minimum"
select_row 3
type_in 1130 140 45
xdotool key ctrl+s
await_text jet.mote '{"min": 20, "max": 45}'

echo "Drag the last key of a curve to the floor"
select_row 2
drag 1264 114 1264 224
xdotool key ctrl+s
await_text jet.mote '{"at": 1, "value": 0}'

echo "Open a preset, and save it on the way out"
click 35 40
click 100 180
await_title fire
select_row 1
set_first_field 400
await_title 'fire*'
xdotool key ctrl+q Return
xdotool type "my blaze"
xdotool key Return
await "the editor ends" has_ended
wait "$editor"
grep -qF '"rate": 400' "my blaze.mote"
"$mote" check "my blaze.mote" jet.mote

echo "A game's own effector has rows too"
launch "$sample"
await_title heartbeat
select_row 3
set_first_field 30
xdotool key ctrl+s Return
await_text heartbeat.mote '{"type": "Spring", "stiffness": 30}'
