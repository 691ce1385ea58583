/* Each mistake gets its own message, at the place where it was made, which ^ marks. */
#include "base/internal.h"
#include "scene/loading.h"

#define SCENE(keys) "{'carom': 1,\n" keys "}"
#define BODY(keys) SCENE("'bodies': [{" keys "}]")
#define SHAPE(keys) BODY("'shape': {" keys "}")
#define LINK(list, keys) SCENE("'bodies': [{'name': 'ball'}, {}], '" list "': [" keys "]")
#define SCATTER(keys) SCENE("'scatter': [{'area': {'max': [4, 4]}, " keys "}]")

static const struct mistake {
    const char *text, *message;
} mistakes[] = {
    {"^", "the file ends"},
    {"^[1, 2]", "not a Carom scene"},
    {"^{'bodies': []}", "not a Carom scene"},
    {"{'fluids': [], 'carom': ^2}", "use a newer Carom"},
    {"{'carom': ^'1'}", "use the number 1"},
    {SCENE("^'gravity': [0, 1]"), "it belongs in the world"},
    {SCENE("'world': {^'gravty': [0, 1]}"), "did you mean \"gravity\"?"},
    {SCENE("'world': {'rate': ^1e9}"), "from 1 to 100000"},
    {SCENE("'world': {'rate': 60, ^'rate': 30}"), "given twice"},
    {SCENE("'world': {'gravity': [0, -9^,81]}"), "decimal comma"},
    {SCENE("'world': {'gravity': [0^\xEF\xBC\x8C 1]}"), "full-width comma"},
    {SCENE("'world': {'bounds': {'min': [5, 5], 'max': ^[1, 9]}}"), "bounds"},
    {SCENE("'world': {'bounds': {'max': [1, 1], 'min_y': {^'circle': 1}}}"), "a wall has no key"},
    {SCENE("'stage': ^[]"), "use an object"},
    {SCENE("'bodies': ^{}"), "use a list"},
    {SCENE("'bodies': [^null]"), "a body is null"},
    {SCENE("'bodies': [{'name': 'a'}, {'name': ^'a'}]"), "name"},
    {SCENE("'layers': ['a', ^'a']"), "two layers are named"},
    {SCENE("'materials': {'a': {'base': ^'a'}, 'b': {}}"), "no material is named \"a\""},
    {SCENE("'materials': {'a': ^{'base': 'b'}, 'b': 'a'}"), "based on itself, by way of \"b\""},
    {BODY("'position': ^[1e30, 0]"), "from -1000000000000 to 1000000000000"},
    {BODY("'mass': ^-1"), "use a number above 0"},
    {BODY("'type': ^'Static'"), "did you mean \"static\"?"},
    {BODY("^'restitution': 1"), "it belongs in a material"},
    {BODY("'material': ^'stel'"), "did you mean \"steel\"?"},
    {BODY("'material': {^'frction': 1}"), "did you mean \"friction\"?"},
    {BODY("'shape': {'circle': 1}, ^'shapes': []"), "remove one"},
    {BODY("'shape': ^{}"), "use one of \"circle\", \"box\""},
    {BODY("'type': 'static', 'thruster': ^{}"), "dynamic"},
    {SHAPE("'circle': 1, ^'box': [1, 1]"), "remove one"},
    {SHAPE("'circle': 1, ^'radius': 2"), "remove one"},
    {SHAPE("'circle': ^0"), "a circle's radius is 0"},
    {SHAPE("'box': [1, ^-2]"), "a box's height is -2"},
    {SHAPE("'polygon': ^[0, 0, 1, 0, 1, 1]"), "needs a list of points"},
    {SHAPE("'polygon': ^[[0, 0], [2, 2], [2, 0], [0, 1]]"), "cross"},
    {SHAPE("'circle': 1, 'mask': ^3"), "use a list of layers"},
    {SHAPE("'circle': 1, 'mask': [^32]"), "from 0 to 31"},
    {SHAPE("'circle': 1, 'layers': [^'foe']"), "list it in the scene's \"layers\""},
    {LINK("joints", "{'a': ^'bal'}"), "did you mean \"ball\"?"},
    {LINK("joints", "{'a': ^'0'}"), "no body is named"},
    {LINK("joints", "{'a': ^2}"), "the scene has 2"},
    {LINK("joints", "{'a': 0, 'pivot': [0, 0], ^'anchor_b': [0, 0]}"), "remove one"},
    {LINK("fields", "{'radius': ^0}"), "above 0"},
    {LINK("actions", "^{'impulse': [1, 0]}"), "needs a \"body\""},
    {LINK("actions", "^{'body': 0}"), "use one of \"impulse\""},
    {LINK("actions", "{'body': 0, 'throttle': ^2}"), "from 0 to 1"},
    {SCENE("'scatter': [^{'body': {}}]"), "needs an \"area\""},
    {SCATTER("'count': ^1e9, 'body': {}"), "to 2000000"},
    {SCATTER("'count': 2000000, 'body': {}}, ^{'area': {'max': [1, 1]}, 'body': {}"), "the limit is 2000000"},
    {SCATTER("'count': ^5, 'body': {'shape': {'circle': 1}}"), "room for 4 of these, not 5"},
    {SCATTER("'body': {^'position': [1, 1]}"), "remove \"position\""},
};

static void each_mistake_is_named_and_placed(void) {
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        test_context("%s", mistakes[i].text);
        file_bytes text = with_quotes(mistakes[i].text);
        size_t mark = strcspn(text.at, "^");
        size_t first_line = strcspn(text.at, "\n");
        memmove(text.at + mark, text.at + mark + 1, text.length-- - mark);
        carom_error error = refusal_of(text);
        CHECK_CONTAINS(error.message, mistakes[i].message);
        CHECK_EQUAL(error.line, mark > first_line ? 2 : 1);
        CHECK_EQUAL(error.column, mark > first_line ? mark - first_line : mark + 1);
    }
}

static void too_many_bodies_are_refused_before_a_world_is_made(void) {
    static const char start[] = "{\"carom\": 1, \"bodies\": [";
    const size_t count = 2000001;
    file_bytes text = bytes_of_length(sizeof start + 3 * count + 1);
    memcpy(text.at, start, sizeof start);
    for (size_t i = 0; i < count; i++) {
        memcpy(text.at + sizeof start - 1 + 3 * i, "{},]}", sizeof "{},]}");
    }
    CHECK_CONTAINS(refusal_of(text).message, "this makes 2000001 bodies");
}

static void a_scene_cut_short_anywhere_is_refused(void) {
    file_bytes whole = every_key_scene();
    for (size_t length = 0; length < whole.length - 1; length += 7) {
        test_context("%u bytes", (unsigned)length);
        CHECK_AT_LEAST(refusal_of(copy_of(whole.at, length)).line, 1);
    }
    free(whole.at);
}

TEST_MAIN(TEST(each_mistake_is_named_and_placed), TEST(too_many_bodies_are_refused_before_a_world_is_made),
          TEST(a_scene_cut_short_anywhere_is_refused))
