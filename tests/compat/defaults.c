/* Prints what the headers' declarations do not show: each def's defaults, and the size of each struct that
 * has no way to grow. */
#include "base/number.h"
#include "defs/property.h"

#include <stdio.h>

static void print_value(const property *what, const void *value) {
    switch (what->type) {
    case PROPERTY_NUMBER:
    case PROPERTY_OPTIONAL:
        puts(number_text(*(const double *)value).text);
        break;
    case PROPERTY_VEC:
    case PROPERTY_OPTIONAL_VEC:
        printf("%s %s\n", number_text(((const carom_vec *)value)->x).text,
               number_text(((const carom_vec *)value)->y).text);
        break;
    case PROPERTY_AXES:
        printf("%d %d\n", (int)((const carom_axes *)value)->x, (int)((const carom_axes *)value)->y);
        break;
    case PROPERTY_WORD:
    case PROPERTY_BODY:
        puts(count_text(*(const uint64_t *)value).text);
        break;
    case PROPERTY_TEXT:
        puts(*(const char *const *)value ? *(const char *const *)value : "NULL");
        break;
    default:
        puts(count_text(*(const uint32_t *)value).text);
    }
}

#define PRINT_SIZE(type) printf("size %s %u\n", #type, (unsigned)sizeof(type))

int main(void) {
    for (int kind = 0; kind < DEF_KINDS; kind++) {
        const def_table *table = def_table_of((def_kind)kind);
        for (const property *what = table->properties; what < table->properties + table->count; what++) {
            printf("default carom_%s_def.%s ", table->name, what->name);
            print_value(what, (const char *)table->defaults + what->offset);
        }
    }
    for (uint32_t i = 0; carom_preset_name(i); i++) {
        carom_shape_def def = carom_shape_def_default();
        carom_shape_def_use_preset(&def, carom_preset_name(i));
        printf("preset %s %g %g %g %g\n", carom_preset_name(i), def.restitution, def.friction, def.density,
               def.rolling_resistance);
    }
    PRINT_SIZE(carom_vec);
    PRINT_SIZE(carom_axes);
    PRINT_SIZE(carom_body);
    PRINT_SIZE(carom_shape);
    PRINT_SIZE(carom_joint);
    PRINT_SIZE(carom_field);
    PRINT_SIZE(carom_error);
    return 0;
}
