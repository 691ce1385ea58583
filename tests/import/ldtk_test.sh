# shellcheck shell=bash source=tests/import/importing.sh
# LDtk projects.
. "$(dirname "$0")/importing.sh"

# project FILTER: writes world.ldtk, as jq changes it.
project() {
    cp -r "$levels/world" .
    jq "$1" "$levels/world.ldtk" >world.ldtk
}

test_each_value_is_a_body_at_its_place_in_the_world() {
    import "$levels/world.ldtk"
    expect_scene .world "{'gravity': [0, 40], 'units_per_meter': 8, 'y_axis': 'down'}"
    expect_scene 'body("Hall/Walls/rock")' "{'name': 'Hall/Walls/rock', 'tag': 'rock', 'type': 'static',
        'position': [101, -48], 'shape': {'tiles': {'size': [8, 8], 'rows': ['...', '###']}}}"
    expect_scene 'body("Yard/Walls/rock").position' "[200, 0]"
    expect_text out "made solid (see --solid): water, rock"
    expect_text out "pictures left out (see --solid): Vines"
    expect_text out "(see --level): Cellar"
}

test_entities_take_their_pivots_and_fields() {
    import "$levels/world.ldtk"
    expect_scene 'body("p1")' "{'name': 'p1', 'tag': 'Player', 'position': [104, -45], 'mover': {'jump_height': 20},
        'shape': {'box': [4, 6]}}"
    expect_scene 'body("i1") | [.type, .position, .shape.sensor]' "['static', [120, -46], true]"
    expect_text out "no scene key: type"
    expect_near "$(last_y "$levels/world.ldtk" p1)" -43 0.1
    project '.levels[0].layerInstances[0].entityInstances[0].fieldInstances += [{__identifier: "Name", __value: "hero"}]'
    import world.ldtk
    expect_scene 'body("hero").tag' "'Player'"
}

test_solid_names_values_layers_and_entities() {
    import "$levels/world.ldtk" --solid rock,Vines,Item
    expect_scene '[.bodies[] | select(.shape.sensor).tag]' "['water']"
    expect_scene 'body("Hall/Vines").shape.tiles.rows' "['.#.', '...']"
}

test_one_level_or_one_world() {
    import "$levels/world.ldtk" --level Cellar
    expect_scene '.bodies | map(.name)' "['Cellar/Walls/rock']"
    import "$levels/world/Yard.ldtkl"
    expect_scene '.bodies | map([.name, .position])' "[['Yard/Walls/1', [200, 0]]]"
    project '.worlds = [{identifier: "A", levels: .levels[1:2]}, {identifier: "B", levels: .levels[2:]}] | .levels = []'
    import world.ldtk
    expect_scene '.bodies | map(.name)' "['Yard/Walls/rock']"
    import world.ldtk --level B
    expect_scene '.bodies | map(.name)' "['Cellar/Walls/rock']"
    expect_import_refused 'did you mean "Cellar"?' world.ldtk --level Celar
}

test_linear_layouts_go_end_to_end() {
    project '.worldLayout = "LinearHorizontal"' && import world.ldtk
    expect_scene 'body("Yard/Walls/rock").position' "[24, 0]"
    project '.worldLayout = "LinearVertical"' && import world.ldtk
    expect_scene 'body("Yard/Walls/rock").position' "[0, 16]"
}

test_mistakes_name_their_cause() {
    project '.levels[0].layerInstances[1].__cHei = 3' && expect_import_refused "fewer cells than the 3 by 3" world.ldtk
    project '.levels[0].layerInstances[1].__cHei = 1' && expect_import_refused "more cells than the 3 by 1" world.ldtk
    project '.levels[0].layerInstances[1].intGridCsv[0] = -1' && expect_import_refused "no IntGrid value" world.ldtk
    project '.levels = []' && expect_import_refused "no levels" world.ldtk
    project . && rm -r world && expect_import_refused "cannot read the level world/Yard.ldtkl" world.ldtk
}

run_tests "$@"
