#!/usr/bin/env bash
# Makes the fixtures of the release that is in build/, in tests/compat/MAJOR.MINOR/. Add a program.c that
# uses what is new. Once the release is out, nothing in that folder is ever edited.
# shellcheck source=tests/harness.sh
. "$(dirname "$0")/../harness.sh"
set -e

release=$("$carom" --version | sed 's/^carom \(.*\)\..*/\1/')
mkdir -p "$top/tests/compat/$release"
cd "$top/tests/compat/$release"

../dump_api.sh >api.txt
mkdir -p games
cp "$top"/scenes/{asteroids,harbour,marble,planets,platformer,rocket,slingshot}.json games
cp ../../scene/every_key.json scene.json
"$carom" run scene.json --time 0 --every 0 >scene.json.csv
"$carom" run scene.json --time 3 --save saved.world >/dev/null
"$carom" run saved.world --time 0 --every 0 >saved.world.csv

scene "$scratch/drop.json" "'world': {'gravity': [0, -10], 'bounds': {'min': [-9, -1], 'max': [9, 9]}},
    'bodies': [{'position': [0, 5], 'shape': {'circle': 1}}]"
"$carom" run "$scratch/drop.json" --time 0.5 --save drop.world >/dev/null
