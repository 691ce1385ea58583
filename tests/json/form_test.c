/* Forms, over a table that has nothing to do with scenes. */
#include "harness.h"
#include "json/form.h"

#include <string.h>

typedef struct camera {
    double zoom, limit;
    carom_vec lead;
    carom_bool smooth;
    int32_t mode, shakes;
    uint64_t seed;
    const char *title;
} camera;

static const char *const modes[] = {"fixed", "follow", NULL};
static const property camera_properties[] = {
    {"zoom", "zoom", offsetof(camera, zoom), PROPERTY_NUMBER, 0.5, 8, NULL, ""},
    {"limit", "limit", offsetof(camera, limit), PROPERTY_OPTIONAL, 0, INPUT_LIMIT, NULL, ""},
    {"mode", "motion.mode", offsetof(camera, mode), PROPERTY_CHOICE, 0, 0, modes, ""},
    {"lead", "motion.ease.lead", offsetof(camera, lead), PROPERTY_VEC, -9, 9, NULL, ""},
    {"smooth", "motion.ease.smooth", offsetof(camera, smooth), PROPERTY_FLAG, 0, 1, NULL, ""},
    {"shakes", "shakes", offsetof(camera, shakes), PROPERTY_INTEGER, 0, 5, NULL, ""},
    {"seed", "seed", offsetof(camera, seed), PROPERTY_WORD, 0, 0, NULL, ""},
    {"title", "title", offsetof(camera, title), PROPERTY_TEXT, 0, 12, NULL, ""},
};
static const json_other_key camera_others[] = {{"motion.path", "list of pair", ""}, {0}};
static const json_form camera_form = {.noun = "the camera",
                                      .properties = camera_properties,
                                      .count = COUNT_OF(camera_properties),
                                      .others = camera_others};
static const camera plain = {.zoom = 1, .limit = CAROM_UNLIMITED};

/* Binds the text, and checks that writing the result gives `written`, if that is not NULL. */
static carom_error bind_and_write(const char *text, const char *written) {
    memory heap = {0};
    json_document document;
    carom_error error = {0};
    camera read = plain;
    if (json_parse(&document, &heap, text, strlen(text), &error) &&
        json_bind(json_root(&document), &camera_form, &read) && written) {
        byte_array out = {0};
        json_writer writer = {.heap = &heap, .out = &out};
        json_open_object(&writer, JSON_LINES);
        json_write_fields(&writer, &camera_form, &read, &plain);
        json_close(&writer);
        CHECK(array_push(&heap, &out, '\0'));
        CHECK_TEXT(out.at, written);
        array_free(&heap, &out);
    }
    json_free(&document);
    return error;
}

static void every_type_is_read_and_written_back(void) {
    const char *text =
        "{\n"
        "  \"zoom\": 0.75,\n"
        "  \"limit\": 0,\n"
        "  \"motion\": { \"mode\": \"follow\", \"ease\": { \"lead\": [-0, 2], \"smooth\": true } },\n"
        "  \"shakes\": 5,\n"
        "  \"seed\": 18446744073709551615,\n"
        "  \"title\": \"\\\"球\\\\\\u000A\"\n"
        "}\n";
    CHECK_OK(bind_and_write(text, text).status);
}

static void defaults_and_other_keys_are_not_written(void) {
    CHECK_OK(bind_and_write("{\"zoom\": 1.0, \"seed\": 0.0, \"motion\": {\"path\": 7, \"ease\": {}}}", "{}\n")
                 .status);
}

static const struct mistake {
    const char *text;
    uint32_t column;
    const char *message;
} mistakes[] = {
    {"[]", 1, "the camera is a list; use an object, in { }"},
    {"{\"zomo\": 1}", 2, "the camera has no key \"zomo\"; did you mean \"zoom\"?"},
    {"{\"ZOOM\": 1}", 2, "did you mean \"zoom\"?"},
    {"{\"\": 1}", 2, "use one of \"motion\", \"zoom\", \"limit\", \"shakes\", \"seed\", \"title\""},
    {"{\"motion.mode\": 1}", 2, "has no key \"motion.mode\""},
    {"{\"motion\": {\"pth\": 1}}", 13, "motion has no key \"pth\"; did you mean \"path\"?"},
    {"{\"motion\": {\"ease\": {\"x\": 1}}}", 22,
     "motion.ease has no key \"x\"; use one of \"lead\", \"smooth\""},
    {"{\"motion\": 1}", 12, "motion is 1; use an object"},
    {"{\"motion\": {\"mode\": \"folow\"}}", 21, "motion.mode is \"folow\"; did you mean \"follow\"?"},
    {"{\"motion\": {\"mode\": 1}}", 21, "use one of \"fixed\", \"follow\""},
    {"{\"motion\": {\"ease\": {\"smooth\": 1}}}", 32, "use true or false"},
    {"{\"motion\": {\"ease\": {\"lead\": [1,2,3]}}}", 30, "has 3 items; use two numbers"},
    {"{\"motion\": {\"ease\": {\"lead\": [1, 2,5]}}}", 35, "2,5 has a decimal comma; write 2.5"},
    {"{\"motion\": {\"ease\": {\"lead\": [1, null]}}}", 34, "is null; use a number"},
    {"{\"motion\": {\"ease\": {\"lead\": [1, 10]}}}", 30, "use two numbers from -9 to 9"},
    {"{\"zoom\": \"2\"}", 10, "zoom is \"2\"; use a number, without quotes"},
    {"{\"zoom\": 1e999}", 10, "zoom is infinity; use a number from 0.5 to 8"},
    {"{\"limit\": -1}", 11, "limit is -1; use 0 or more"},
    {"{\"shakes\": 1.5}", 12, "use a whole number"},
    {"{\"shakes\": 1e30}", 12, "use a smaller whole number"},
    {"{\"seed\": 18446744073709551616}", 10, "use plain digits"},
    {"{\"seed\": -1}", 10, "use plain digits"},
    {"{\"title\": 1}", 11, "use text in double quotes"},
    {"{\"title\": \"a very long title\"}", 11, "use at most 12"},
};

static void each_mistake_is_named_where_it_is(void) {
    for (const struct mistake *row = mistakes; row < mistakes + COUNT_OF(mistakes); row++) {
        test_context("%s", row->text);
        carom_error error = bind_and_write(row->text, NULL);
        CHECK_EQUAL(error.status, CAROM_ERR_FORMAT);
        CHECK_EQUAL(error.column, row->column);
        CHECK_CONTAINS(error.message, row->message);
    }
}

TEST_MAIN(TEST(every_type_is_read_and_written_back), TEST(defaults_and_other_keys_are_not_written),
          TEST(each_mistake_is_named_where_it_is))
