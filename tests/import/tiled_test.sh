# shellcheck shell=bash source=tests/import/importing.sh
# Tiled maps.
. "$(dirname "$0")/importing.sh"

# map LAYERS [ATTRIBUTES]: writes map.tmx, with the tileset of levels/sets.
map() {
    cp -r "$levels/sets" .
    echo "<map orientation='orthogonal' width='9' height='9' tilewidth='16' tileheight='16' ${2:-}>
<tileset firstgid='1' source='sets/tiles.tsx'/>
$1</map>" >map.tmx
}

# layer WIDTH HEIGHT CSV
layer() {
    echo "<layer name='L' width='$1' height='$2'><data encoding='csv'>$3</data></layer>"
}

test_layers_become_tiles_and_take_their_offsets_and_classes() {
    import "$levels/map.tmx"
    expect_scene .world "{'gravity': [0, 100], 'units_per_meter': 16, 'y_axis': 'down'}"
    expect_scene 'body("Ground")' "{'name': 'Ground', 'type': 'static', 'position': [100, 200],
        'shape': {'tiles': {'size': [16, 16], 'rows': ['....', '#2#2']}}}"
    expect_scene 'body("Ground/ledge") | [.tag, .shape.tiles]' "['ledge',
        {'size': [16, 16], 'rows': ['..44', '....'], 'legend': {'4': {'one_way': [0, -1]}}}]"
}

test_objects_become_bodies() {
    import "$levels/map.tmx"
    expect_scene 'body("мяч")' "{'name': 'мяч', 'tag': 'ball', 'type': 'dynamic', 'position': [108, 108],
        'shape': {'circle': 8, 'material': {'restitution': 0.25}}}"
    expect_scene 'body("door") | [.position, .shape]' "[[5, 40], {'box': [40, 10], 'sensor': true}]"
    expect_near "$(ask 'body("door").angle')" 1.5707963 1e-7
    expect_scene 'body("rail") | [.position, .shape]' "[[300, 0], {'chain': [[0, 0], [10, 5], [20, 0]]}]"
    expect_scene 'body("start")' "{'name': 'start', 'type': 'static', 'position': [7, 9]}"
    expect_scene 'body("crate")' "{'name': 'crate', 'tag': 'crate', 'type': 'dynamic', 'position': [148, 182],
        'shape': {'box': [32, 16], 'material': {'density': 3, 'friction': 0.25}}}"
}

test_the_report_says_what_was_made_and_left_out() {
    import "$levels/map.tmx"
    expect_text out "made 7 bodies and 7 shapes"
    expect_text out "as they set no scene key: score"
    expect_text out "no collision (see --solid): Ground"
    expect_status 0 "$carom" import "$levels/map.tmx"
    cmp out scene.json
    expect_text err "made 7 bodies"
}

test_json_gives_what_xml_does() {
    "$carom" import "$levels/map.tmx" >xml.json 2>notes
    import "$levels/map.tmj"
    cmp xml.json scene.json
}

test_the_older_json_forms() {
    import "$levels/old.json"
    expect_scene '[body("Ground").shape.tiles.legend[]]' "[{'material': {'friction': 0.1}}, {'circle': 2}]"
    expect_scene 'body("exit").shape.sensor' true
}

test_every_encoding_gives_the_same_cells() {
    import "$levels/encodings.tmx"
    expect_scene '[(.bodies | length), (.bodies | map(.shape.tiles.rows) | unique)]' "[6, [['##', '.#']]]"
}

# The tile is the triangle (0, 0), (16, 0), (0, 4). The flags are diagonal, vertical and horizontal, from 1 up.
test_all_eight_flips() {
    local flags corners=('[[0,0],[16,0],[0,4]]' '[[0,0],[0,16],[4,0]]' '[[0,16],[16,16],[0,12]]' '[[0,16],[0,0],[4,16]]'
        '[[16,0],[0,0],[16,4]]' '[[16,0],[16,16],[12,0]]' '[[16,16],[0,16],[16,12]]' '[[16,16],[16,0],[12,16]]')
    for flags in "${!corners[@]}"; do
        map "$(layer 1 1 $((flags << 29 | 3)))"
        import map.tmx
        expect_scene ".bodies[0].shape.tiles | [.legend[\"$((flags << 29 | 3))\"].polygon[] | map(. + 8)]" "${corners[flags]}"
    done
}

test_tile_offsets_and_alignment() {
    map "$(layer 1 1 1)<objectgroup><object name='o' gid='1' x='100' y='100' width='32' height='32'/></objectgroup>"
    sed -i 's|columns="8">|objectalignment="top"><tileoffset x="3" y="-1"/>|' sets/tiles.tsx
    import map.tmx
    expect_scene 'body("L").shape.tiles.legend' "{'1': {'box': [16, 16], 'offset': [3, -1]}}"
    expect_scene 'body("o") | [.position, .shape]' "[[100, 116], {'box': [32, 32], 'offset': [6, -2]}]"
}

test_an_infinite_map_joins_its_chunks() {
    map "<layer name='L'><data encoding='csv'><chunk x='-2' y='-1' width='2' height='1'>0,1</chunk>
        <chunk x='0' y='-1' width='2' height='1'>1,0</chunk></data></layer>
        <layer name='Empty'><data encoding='csv'/></layer>" "infinite='1'"
    import map.tmx
    expect_scene '.bodies | map(.shape)' "[{'tiles': {'size': [16, 16], 'rows': ['.##.']}, 'offset': [-32, -16]}]"
}

test_moving_tiles_are_bodies() {
    map "$(layer 3 2 4,4,5,4,4,5)"
    import map.tmx
    expect_scene 'body("L/ledge").shape.tiles.rows' "['44.', '44.']"
    expect_scene '[.bodies[] | select(.type == "dynamic").position]' "[[40, 8], [40, 24]]"
}

# layer_with NAME VALUE WIDTH HEIGHT CSV: a layer that has one property.
layer_with() {
    layer "${@:3}" | sed "s|<data|<properties><property name='$1' value='$2'/></properties>&|"
}

test_what_a_layer_says_is_said_once() {
    map "$(layer_with one_way true 3 1 6,7,3)
        <objectgroup><object name='ball' x='4' y='20' width='8' height='8'><ellipse/><properties>
        <property name='type' value='dynamic'/><property name='velocity' value='0,-150'/></properties></object></objectgroup>"
    import map.tmx
    expect_scene 'body("L").shape | [.one_way, (.tiles.legend | keys)]' "[[0, -1], ['3']]"
    expect_near "$(last_y map.tmx ball)" -4 0.1
}

test_what_cannot_be_tiles_is_merged_into_boxes() {
    map "$(layer_with type dynamic 3 2 1,2,0,2,1,1)"
    import map.tmx
    expect_scene 'body("L").shapes' "[{'box': [32, 32], 'offset': [16, 16]}, {'box': [16, 16], 'offset': [40, 24]}]"
    expect_text out "tiles cannot be dynamic: L"
    map "$(layer_with pad.stiffness 900 2 1 1,1)" && import map.tmx
    expect_scene 'body("L").shape' "{'box': [32, 16], 'offset': [16, 8], 'pad': {'stiffness': 900}}"
    map "$(layer 40000 1 "$(printf '1,%.0s' {1..39999})1")" && import map.tmx
    expect_scene 'body("L").shape.box' "[640000, 16]"
    map "$(layer_with type kinematic 2 1 1,1)" && import map.tmx
    expect_scene 'body("L").shape.tiles.rows' "['##']"
}

test_a_full_legend_goes_on_in_further_tiles() {
    map "$(layer 1030 1 "$(seq -s, 1030)")"
    echo "<tileset tilewidth='16' tileheight='8'><properties><property name='solid' value='true'/></properties></tileset>" >sets/tiles.tsx
    import map.tmx
    expect_scene 'body("L").shapes | map(.tiles | [(.legend | length), .rows[0][1023, 1024]])' "[[1024, 1024, 0], [6, 0, 1025]]"
}

test_tiles_of_the_same_zone_are_one_zone() {
    map "$(layer 2 1 1,2)"
    echo "<tileset tilewidth='16' tileheight='16'><properties><property name='zone.drag' value='2'/></properties></tileset>" >sets/tiles.tsx
    import map.tmx
    expect_scene 'body("L").shape.tiles | [.rows, .legend]' "[['##'], {'1': {'zone': {'drag': 2}}}]"
}

test_a_layer_is_made_solid_by_the_option_or_a_property() {
    map "<group name='G'>$(layer 2 1 6,7)</group>"
    import map.tmx
    expect_scene .bodies "[]"
    for name in L G "G, L"; do
        import map.tmx --solid "$name"
        expect_scene 'body("L").shape.tiles.rows' "['67']"
    done
    expect_import_refused '--solid names "Wals"' map.tmx --solid L,Wals
    sed -i "s|<data|<properties><property name='solid' value='true'/></properties>&|" map.tmx
    import map.tmx
    expect_scene 'body("L").shape.tiles.rows' "['67']"
}

test_a_layer_that_is_not_solid_has_no_shapes() {
    map "<group><properties><property name='collides' value='false'/></properties>$(layer 1 1 1)
        <objectgroup><object name='a' gid='1'/><object name='b' width='5' height='5'/></objectgroup></group>"
    import map.tmx
    expect_scene '.bodies | map([.name, .shape])' "[['a', null], ['b', null]]"
}

test_a_crossed_polygon_is_filled_and_twin_names_are_numbered() {
    map "<objectgroup><object name='a'><polygon points='0,0 10,10 10,0 0,10'/></object>
        <object name='a-2'/><object name='a'/></objectgroup>"
    import map.tmx
    expect_scene 'body("a") | area' 50
    expect_scene '.bodies | map(.name) | unique | length' 3
}

test_files_as_windows_saves_them() {
    "$carom" import "$levels/map.tmx" >clean.json 2>notes
    cp -r "$levels/sets" .
    sed 's|sets/|sets\\|; s/$/\r/; 1s/^/\xEF\xBB\xBF/' "$levels/map.tmx" >bom.tmx
    sed 's/UTF-8/UTF-16/' "$levels/map.tmx" | iconv -f UTF-8 -t UTF-16 >wide.tmx
    for file in bom.tmx wide.tmx; do
        import $file
        cmp clean.json scene.json
    done
}

test_other_commands_open_a_map() {
    expect_near "$(last_y "$levels/map.tmx" мяч)" 208 0.2
    expect_text notes "score"
    expect_status 0 "$carom" check "$levels/old.json" "$levels/map.tmj"
    scene tagged.json "'bodies': [{'tag': 'tilewidth'}]"
    expect_status 0 "$carom" check tagged.json
    if has_command render; then
        LSAN_OPTIONS=suppressions=$top/tests/playground/leaks.txt expect_status 0 "$carom" render "$levels/map.tmx" --time 0.1 -o map.png
        expect_text <(head -c 4 map.png) PNG
    fi
}

test_mistakes_name_their_cause() {
    map "$(layer 2 2 1,1,1)" && expect_import_refused "map.tmx:3:38: this has fewer cells than the 2 by 2" map.tmx
    map "$(layer 1 1 1,1)" && expect_import_refused "more cells than the 1 by 1" map.tmx
    map "$(layer 1 1 9)" && expect_import_refused "tile 9, which is in none of the tilesets" map.tmx
    map "$(layer 1 1 x)" && expect_import_refused "cell 1 is not a number" map.tmx
    map "<layer>" && expect_import_refused "the XML is broken here: mismatched tag" map.tmx
    map "<objectgroup><properties><property name='friction' value='0,5'/></properties></objectgroup>"
    expect_import_refused "with a decimal point" map.tmx
    sed -i s/0,5/-1/ map.tmx && expect_import_refused "friction is -1" map.tmx
    map "<objectgroup><object><properties><property name='type' value='static'/>
        <property name='mover.jump_height' value='5'/></properties></object></objectgroup>"
    expect_import_refused "map.tmx:3:14: this cannot be a body" map.tmx
    sed -i s/orthogonal/isometric/ map.tmx && expect_import_refused "this map is isometric" map.tmx
    map "" && rm sets/tiles.tsx && expect_import_refused "cannot read the tileset sets/tiles.tsx" map.tmx
    mkfifo sets/tiles.tsx && expect_import_refused "it is not a plain file" map.tmx
    expect_import_refused "give the map that uses it" "$levels/sets/tiles.tsx"
    echo '{"type": "world", "maps": [{"fileName": "map.tmx"}]}' >all.world
    expect_import_refused "import each of its maps" all.world
    expect_import_refused "a scene already" "$top/scenes/bouncing-ball.json"
    expect_import_refused "--level is for LDtk" map.tmx --level One
    expect_refusal "would overwrite" "$carom" import map.tmx -o map.tmx
    rm -r sets && map "" && expect_refusal "would overwrite" "$carom" import map.tmx -o sets/tiles.tsx
    cmp sets/tiles.tsx "$levels/sets/tiles.tsx"
}

test_damaged_and_swollen_cells_are_refused() {
    cp -r "$levels/sets" .
    for kind in zlib gzip zstd; do
        sed "/name=\"$kind\"/s/width=\"2\"/width=\"1\"/" "$levels/encodings.tmx" >swollen.tmx
        expect_import_refused "more cells than the 1 by 2" swollen.tmx
        sed -E "/name=\"$kind\"/s/.{8}<\/data/<\/data/" "$levels/encodings.tmx" >cut.tmx
        expect_import_refused "the compressed cells are damaged" cut.tmx
    done
}

test_limits() {
    map "$(layer 5000 5000 1)" && expect_import_refused "limit of 16777216 cells" map.tmx
    map "<layer><data encoding='csv'><chunk x='0' y='0' width='3' height='1'>1,2,4</chunk>
        <chunk x='4095' y='4095' width='1' height='1'>0</chunk></data></layer>" "infinite='1'"
    sed -i 's/id="1">/id="1" type="moss">/' sets/tiles.tsx
    expect_import_refused "limit of 33554432 cells in all" map.tmx
    map "$(printf '<group>%.0s' {1..70})" && expect_import_refused "deeper than the limit of 64" map.tmx
    map "<objectgroup><object template='loop.tx'/></objectgroup>"
    echo "<template><object template='loop.tx'/></template>" >loop.tx
    expect_import_refused "loop.tx:1:11: this template uses a template" map.tmx
    truncate -s 129M loop.tx && expect_import_refused "limit of 128 MiB" map.tmx
    expect_import_refused "limit of 128 MiB" loop.tx
}

test_an_external_entity_is_never_read() {
    layer 1 1 1 >part.xml
    map "&part;"
    sed -i '1i <!DOCTYPE map [<!ENTITY part SYSTEM "part.xml">]>' map.tmx
    expect_import_refused "external entity" map.tmx
    echo '<!ENTITY part "">' >map.dtd
    sed -i '1c <!DOCTYPE map SYSTEM "map.dtd">' map.tmx
    expect_import_refused "external entity" map.tmx
}

run_tests "$@"
