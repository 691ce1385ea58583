/* Between characters and the numbers of cells. */
#include "scene/tiles.h"

#include "base/number.h"
#include "world/edit/tiles.h"
#include "json/read.h"

#include <string.h>

/* NONE if it is not printable ASCII. */
static uint32_t number_of_character(char character) {
    uint32_t code = (unsigned char)character;
    return code == '.' ? 0 : code == '#' ? 1 : code - '0' < 10 ? code - '0' : code - ' ' < 95 ? code : NONE;
}

/* 0 if it has none. */
static char character_of_number(uint32_t number) {
    if (number < 10) {
        return ".#23456789"[number];
    }
    return (char)(number < 128 && number_of_character((char)number) == number ? number : 0);
}

bool scene_read_tile_number(json_value member, uint32_t *number) {
    const char *key = json_string(json_key(member));
    size_t length = strlen(key);
    uint64_t value = length == 1 && number_of_character(key[0]) != NONE ? number_of_character(key[0]) : 0;
    for (size_t i = 0; length > 1 && i < length && value <= UINT32_MAX; i++) {
        value = key[i] >= '0' && key[i] <= '9' ? 10 * value + (uint64_t)(key[i] - '0') : UINT64_MAX;
    }
    *number = (uint32_t)value;
    return (value > 0 && value <= UINT32_MAX) ||
           json_fail(json_key(member),
                     "a legend's key is one ASCII character but \".\", or a number above 0");
}

static bool scene_read_row(json_value row, const bool in_legend[128], uint32_t *cells) {
    if (json_type_of(row) == JSON_STRING) {
        for (const char *next = json_string(row); *next; next++) {
            *cells = number_of_character(*next);
            if (*cells == NONE || (*cells >= 10 && !in_legend[*cells])) {
                return json_fail(
                    row, "character %d of this row is not \".\", \"#\" or a digit; put it in the legend",
                    (int)(next - json_string(row)) + 1);
            }
            cells++;
        }
        return true;
    }
    JSON_EACH(item, row) {
        double number = json_type_of(item) == JSON_NUMBER ? json_number(item) : -1;
        if (!(number >= 0 && number <= UINT32_MAX) || (*cells++ = (uint32_t)number) != number) {
            return json_fail(item, "a cell is %s; use a whole number from 0 to 4294967295",
                             json_describe(item).text);
        }
    }
    return true;
}

static uint32_t scene_length_of_row(json_value row) {
    json_type type = json_type_of(row);
    return type == JSON_STRING  ? (uint32_t)strlen(json_string(row))
           : type == JSON_ARRAY ? json_count(row)
                                : 0;
}

bool scene_plan_cells(scene_loader *loader, json_value tiles, carom_shape_def *def) {
    json_value size = json_member(tiles, "size");
    json_value rows = json_member(tiles, "rows");
    json_value legend = json_member(tiles, "legend");
    if (!json_bind(tiles, &loader->forms[FORM_TILES], def) || !json_expect_array(rows, "rows") ||
        !json_expect_object(legend, "legend")) {
        return false;
    }
    def->rows = json_count(rows);
    def->columns = scene_length_of_row(json_first(rows));
    uint64_t count = (uint64_t)def->rows * def->columns;
    if (!json_exists(size) || count == 0 || count > MAX_MAP_CELLS) {
        return json_fail(tiles,
                         "tiles need a size and rows, like [\"#..#\", \"####\"], of at most %d cells in all",
                         MAX_MAP_CELLS);
    }
    bool in_legend[128] = {false};
    JSON_EACH(member, legend) {
        uint32_t number;
        if (!scene_read_tile_number(member, &number)) {
            return false;
        }
        in_legend[number < 128 ? number : 0] = true;
    }
    index_array *cells = &loader->plan.cells;
    JSON_EACH(row, rows) {
        if (scene_length_of_row(row) != def->columns) {
            return json_fail(row, "this row has %u cells, and the first has %u; make them the same",
                             (unsigned)scene_length_of_row(row), (unsigned)def->columns);
        }
        if (!array_make_room(loader->heap, cells, def->columns)) {
            return json_fail_for_memory(loader->document);
        }
        if (!scene_read_row(row, in_legend, cells->at + cells->count)) {
            return false;
        }
        cells->count += def->columns;
    }
    return json_read_vec(size, "size", &def->extent);
}

carom_shape_def scene_start_of_legend(const carom_shape_def *tiles) {
    carom_shape_def start = carom_shape_def_default();
    json_form material = scene_form_of(FORM_MATERIAL).json;
    json_copy_fields(&material, &start, tiles);
    start.layers = tiles->layers;
    start.mask = tiles->mask;
    start.group = tiles->group;
    return start;
}

void scene_write_tile_number(json_writer *json, uint32_t number) {
    char character[2] = {character_of_number(number), '\0'};
    json_write_key(json, character[0] ? character : count_text(number).text);
}

/* False if a cell has no character. */
static bool spell_row(const uint32_t *cells, uint32_t columns, const bool in_legend[128], char *text) {
    for (uint32_t i = 0; i < columns; i++) {
        text[i] = character_of_number(cells[i]);
        if (cells[i] >= 10 && !(text[i] && in_legend[cells[i]])) {
            return false;
        }
    }
    text[columns] = '\0';
    return true;
}

void scene_write_cells(json_writer *json, const carom_shape_def *def, const bool in_legend[128]) {
    char *text = memory_allocate(json->heap, def->columns + (size_t)1);
    json_write_key(json, "size");
    json_write_vec(json, def->extent);
    json_write_key(json, "rows");
    json_open_array(json, JSON_LINES);
    json->failed |= !text;
    for (uint32_t row = 0; text && row < def->rows; row++) {
        const uint32_t *cells = def->cells + (size_t)row * def->columns;
        if (spell_row(cells, def->columns, in_legend, text)) {
            json_write_string(json, text);
            continue;
        }
        json_open_array(json, JSON_UNBROKEN);
        for (uint32_t i = 0; i < def->columns; i++) {
            json_write_word(json, cells[i]);
        }
        json_close(json);
    }
    json_close(json);
    memory_release(json->heap, text);
}
