# shellcheck shell=bash source=tests/import/importing.sh
# SVG drawings.
. "$(dirname "$0")/importing.sh"

# drawing CONTENT [ATTRIBUTES]: writes drawing.svg.
drawing() {
    echo "<svg ${2:-width='1000' height='1000'}>$1</svg>" >drawing.svg
}

# expect_area ELEMENT AREA [TOLERANCE]
expect_area() {
    drawing "$1" && import drawing.svg
    expect_near "$(ask '.bodies[0] | area')" "$2" "${3:-0.001}"
}

test_a_whole_drawing() {
    import "$levels/drawing.svg"
    expect_scene .world "{'gravity': [0, 500], 'units_per_meter': 100, 'y_axis': 'down'}"
    expect_scene 'body("floor")' "{'name': 'floor', 'tag': 'ground', 'type': 'static', 'position': [120, 180],
        'shape': {'box': [200, 40], 'material': {'friction': 0.2}}}"
    expect_scene 'body("ball").shape' "{'circle': 10, 'material': {'base': 'wood', 'restitution': 0}}"
    expect_scene 'body("wire").shape' "{'chain': [[-10.5, 5.5], [9.5, -5.5], [10.5, 5.5]], 'radius': 2}"
    expect_scene 'body("post") | [.position, .shape]' "[[330, 30], {'circle': 10}]"
    expect_text out "hidden: ghost"
    expect_text out "(convert them to paths): title"
    expect_near "$(last_y "$levels/drawing.svg" ball)" 150 0.6
}

test_both_fill_rules() {
    local square="M0 0h30v30h-30z"
    expect_area "<path d='$square M10 10h10v10h-10z'/>" 900
    expect_area "<path d='$square M10 10v10h10v-10z'/>" 800
    expect_area "<path d='$square M10 10h10v10h-10z' fill-rule='evenodd'/>" 800
    expect_area "<path d='$square M20 20h30v30h-30z'/>" 1700
    expect_area "<g style='fill-rule: evenodd'><path d='$square M20 20h30v30h-30z'/></g>" 1600
    expect_area "<path d='$square M30 0h30v30h-30z'/>" 1800
    expect_area "<path d='$square M5 5h20v20h-20z M10 10h10v10h-10z' fill-rule='evenodd'/>" 600
    expect_area "<path d='M10 10v10h10v-10z $square'/>" 800
    expect_scene '.bodies[0].shape.holes' "[[[-5, -5], [-5, 5], [5, 5], [5, -5]]]"
}

# A shear by 1 stretches a circle by the golden ratio, along the direction (1.618, 1).
test_ellipses_keep_their_axes() {
    drawing "<ellipse rx='4' ry='2' transform='rotate(90)'/><circle r='50' transform='skewX(45)'/>"
    import drawing.svg
    expect_scene '.bodies | map(.shape.ellipse)' "[[4, 8], [161.803399, 61.803399]]"
    expect_near "$(ask '.bodies[1].shape.angle')" 0.553574 1e-6
}

# A pentagram of circumradius 100 has an area of 11225.7, of which 3468.9 is the pentagon in its middle.
test_an_outline_that_crosses_itself() {
    local star="0,-100 58.7785,80.9017 -95.1057,-30.9017 95.1057,-30.9017 -58.7785,80.9017"
    expect_area "<polygon points='$star'/>" 11225.7 0.1
    expect_area "<polygon points='$star' fill-rule='evenodd'/>" 7756.8 0.1
}

# Chords within 0.1 px lose at most two thirds of that for each pixel of a curve's length.
test_curves_and_arcs() {
    expect_area "<path d='M0 0Q50 100 100 0z'/>" 3333.3 10
    expect_area "<path d='M0 0q50 100 100 0t100 0z'/>" 6666.7 20
    expect_area "<path d='M0 0C0 100 100 100 100 0z'/>" 6000 14
    expect_area "<path d='M0 0c0 100 100 100 100 0s100-100 100 0z'/>" 12000 28
    expect_area "<path d='M0 0h100A100 100 0 0 1 0 100z'/>" 7854 11
    expect_area "<path d='M0 0h100A100 100 0 0 0 0 100z'/>" 2146 11
    expect_area "<path d='M0 0h100a100 100 0 10-100 100z'/>" 23562 32
    expect_area "<path d='M0 0a1 2 90 0 1 100 0z'/>" 1963.5 9
    expect_area "<rect width='100' height='100' rx='20'/>" 9656.6 9
}

test_transforms_nest() {
    drawing "<g transform='translate(100) rotate(90 10 0)'><rect width='20' height='10' transform='matrix(2 0 0 1 0 0)'/></g>"
    import drawing.svg
    expect_scene '.bodies[0] | [.position, .shape]' "[[105, 10], {'box': [10, 40]}]"
    expect_area "<rect width='20' height='10' transform='skewX(45)'/>" 200
    expect_scene '.bodies[0].shape.polygon' "[[-15, -5], [5, -5], [15, 5], [-5, 5]]"
}

test_the_view_box_is_fitted_to_the_page() {
    local case
    for case in "xMidYMid:[96, 48]" "xMaxYMin:[144, 48]" "xMinYMax slice:[96, 0]" "none:[96, 48]"; do
        drawing "<circle cx='5' cy='5' r='1'/>" "width='2in' height='25.4mm' viewBox='0 0 10 10' preserveAspectRatio='${case%:*}'"
        import drawing.svg
        expect_scene '.bodies[0].position' "${case#*:}"
    done
}

test_lines_and_unfilled_shapes_are_chains() {
    drawing "<line x2='10' stroke='red' stroke-width='4'/><line y2='10'/><rect width='2' height='2' fill='none'/>"
    import drawing.svg
    expect_scene '.bodies | map(.shape)' "[{'capsule': [[-5, 0], [5, 0]], 'radius': 2}, {'segment': [[0, -5], [0, 5]]},
        {'chain': [[-1, -1], [1, -1], [1, 1], [-1, 1]], 'closed': true}]"
}

test_a_long_concave_outline_is_whole() {
    expect_area "<path d='M0 0$(printf 'l1 1 1-1%.0s' {1..1500})v10H0z'/>" 28500
}

test_what_is_not_applied_is_reported() {
    drawing "<rect id='a' width='5' height='5' clip-path='url(#c)'/><line id='b' x2='5' stroke-dasharray='1'/>
        <circle id='c' r='1' stroke='red'/><circle id='d' r='0'/><style>g > rect { fill: none }</style>"
    import drawing.svg
    expect_text out "clip, mask, dashes or markers: a, b"
    expect_text out "stroke was left out: c"
    expect_text out "no size: d"
    expect_text out "can select: g > rect"
}

test_mistakes_name_their_cause() {
    drawing "<path d='M0 0L5 5X1'/>" && expect_import_refused 'stops making sense at "X1"' drawing.svg
    drawing "<path d='M0 0L5'/>" && expect_import_refused "ends where a number should be" drawing.svg
    drawing "<g transform='spin(3)'/>" && expect_import_refused '"spin(3)"' drawing.svg
    drawing "<circle r='3 miles'/>" && expect_import_refused "is not a length" drawing.svg
    drawing "<use href='other.svg#a'/>" && expect_import_refused "anything in this file" drawing.svg
    drawing "<g id='a'><use href='#a'/></g>" && expect_import_refused "which it is a part of" drawing.svg
}

test_nested_uses_are_counted_before_they_are_read() {
    local groups="<rect id='g0' width='5' height='5'/>"
    for level in {1..25}; do
        groups+="<g id='g$level'><use href='#g$((level - 1))'/><use href='#g$((level - 1))' x='9'/></g>"
    done
    drawing "<defs>$groups</defs><use href='#g25'/>" && expect_import_refused "limit of 1000000 elements" drawing.svg
    drawing "<defs>$groups</defs><use href='#g3'/>" && import drawing.svg
    expect_scene '.bodies | length' 8
}

run_tests "$@"
