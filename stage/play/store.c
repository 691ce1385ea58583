#include "play/session.h"
#include "util/text.h"
#include "json/form.h"
#include "json/read.h"

enum { STORE_VERSION = 1 };

record *store_find(const store *kept, int32_t kind, const char *owner) {
    EACH (record, item, kept->records) {
        if (item->kind == kind && text_equal(item->owner, owner)) {
            return item;
        }
    }
    return NULL;
}

static record make_record(int32_t kind, const char *owner, const char *name, const char *label,
                          double value) {
    record made = {.kind = kind, .value = value};
    TEXT_COPY(made.owner, owner);
    TEXT_COPY(made.name, name);
    TEXT_COPY(made.slider, label);
    return made;
}

void store_put(session *self, int32_t kind, const char *owner, const char *name, double value) {
    record made = make_record(kind, owner, name, "", value);
    record *old = store_find(&self->store, kind, owner);
    if (old) {
        *old = made;
    } else {
        (void)array_push(self->heap, &self->store.records, made);
    }
    self->status.store_version++;
}

/* ---- Presets ---- */

static bool is_setting_here(const session *self, const record *item) {
    return item->kind == RECORD_SETTING && text_equal(item->owner, self->status.name);
}

/* The store has a value for every slider that the scene had when the preset was saved. */
static preset *add_users_preset(tuning *tuning, memory *heap, const char *name) {
    preset *made = tuning_add_preset(tuning, heap, name);
    if (made) {
        made->is_users = true;
        for (uint32_t i = 0; i < tuning->sliders.count; i++) {
            made->values[i] = tuning->sliders.at[i].in_older_presets;
        }
    }
    return made;
}

void store_sync_presets(session *self) {
    tuning *tuning = &self->level->tuning;
    while (tuning->presets.at[tuning->presets.count - 1].is_users) {
        tuning->presets.count--;
    }
    EACH (record, item, self->store.records) {
        slider *slider = is_setting_here(self, item) ? tuning_find_slider(tuning, item->slider) : NULL;
        preset *entry = slider ? tuning_find_preset(tuning, item->name) : NULL;
        if (slider && !entry) {
            entry = add_users_preset(tuning, self->heap, item->name);
        }
        if (entry && entry->is_users) {
            entry->values[slider - tuning->sliders.at] = slider_include(slider, item->value);
        }
    }
    session_emit(self, (session_event){.kind = SESSION_PRESETS_CHANGED});
}

static bool has_preset(const store *kept, uint32_t count, const char *owner, const char *name) {
    for (const record *item = kept->records.at; item < kept->records.at + count; item++) {
        if (item->kind == RECORD_SETTING && text_equal(item->owner, owner) && text_equal(item->name, name)) {
            return true;
        }
    }
    return false;
}

void store_copy_presets(session *self, const char *from, const char *to) {
    uint32_t count = self->store.records.count;
    for (uint32_t i = 0; i < count; i++) {
        record copy = self->store.records.at[i];
        if (copy.kind == RECORD_SETTING && text_equal(copy.owner, from) &&
            !has_preset(&self->store, count, to, copy.name)) {
            TEXT_COPY(copy.owner, to);
            (void)array_push(self->heap, &self->store.records, copy);
            self->status.store_version++;
        }
    }
}

static void erase_preset(session *self, const char *name) {
    uint32_t kept = 0;
    EACH (record, item, self->store.records) {
        if (!is_setting_here(self, item) || !text_equal(item->name, name)) {
            self->store.records.at[kept++] = *item;
        }
    }
    self->store.records.count = kept;
    self->status.store_version++;
}

static carom_status notify_about(session *self, carom_status status, const char *before, const char *name,
                                 const char *after) {
    char message[sizeof self->status.notice];
    TEXT_FORMAT(message, "%s“%s”%s", before, name, after);
    session_notify(self, message);
    return status;
}

carom_status store_save_preset(session *self, const char *name, bool replace) {
    const tuning *tuning = &self->level->tuning;
    if (!name || !is_preset_name(name) || tuning->sliders.count == 0) {
        session_notify(self, tuning->sliders.count ? "A preset needs a name of 1 to 40 characters"
                                                   : "This scene has no sliders");
        return CAROM_ERR_ARG;
    }
    const preset *old = tuning_find_preset(tuning, name);
    if (old && !(old->is_users && replace)) {
        return notify_about(self, CAROM_ERR_ARG, "", name,
                            old->is_users ? " exists already" : " is one of the scene’s presets");
    }
    if (!array_make_room(self->heap, &self->store.records, tuning->sliders.count)) {
        return notify_about(self, CAROM_ERR_MEMORY, "There is no memory for ", name, "");
    }
    erase_preset(self, name);
    EACH (slider, slider, tuning->sliders) {
        array_append(&self->store.records,
                     make_record(RECORD_SETTING, self->status.name, name, slider->label, slider->value));
    }
    notify_about(self, CAROM_OK, "Saved the preset ", name, "");
    store_sync_presets(self); /* last, since `name` may be a control's */
    return CAROM_OK;
}

carom_status store_remove_preset(session *self, const char *name) {
    const preset *old = tuning_find_preset(&self->level->tuning, name);
    if (!old || !old->is_users) {
        return CAROM_ERR_ARG;
    }
    erase_preset(self, name);
    notify_about(self, CAROM_OK, "Removed the preset ", name, "");
    store_sync_presets(self);
    return CAROM_OK;
}

/* ---- As text ---- */

typedef struct written_record {
    int32_t kind;
    const char *owner, *name, *slider;
    double value;
} written_record;

static const char *const record_kinds[] = {"level", "best", "preset", NULL};
static const property record_properties[] = {
    {"kind", "kind", offsetof(written_record, kind), PROPERTY_CHOICE, 0, 0, record_kinds, NULL},
    {"owner", "of", offsetof(written_record, owner), PROPERTY_TEXT, 0, 63, NULL, NULL},
    {"name", "name", offsetof(written_record, name), PROPERTY_TEXT, 0, MAX_LABEL_BYTES, NULL, NULL},
    {"slider", "slider", offsetof(written_record, slider), PROPERTY_TEXT, 0, MAX_LABEL_BYTES, NULL, NULL},
    {"value", "value", offsetof(written_record, value), PROPERTY_NUMBER, -INPUT_LIMIT, INPUT_LIMIT, NULL,
     NULL},
};
static const json_form record_form = {
    .noun = "a record", .properties = record_properties, .count = COUNT_OF(record_properties)};
static const written_record blank_record = {-1, "", "", "", 0};

bool store_write(const session *self, byte_array *text) {
    text->count = 0;
    json_writer writer = {.heap = self->heap, .out = text};
    json_open_object(&writer, JSON_LINES);
    json_write_key(&writer, "carom_playground");
    json_write_number(&writer, STORE_VERSION);
    json_write_key(&writer, "records");
    json_open_array(&writer, JSON_LINES);
    EACH (record, item, self->store.records) {
        written_record fields = {item->kind, item->owner, item->name, item->slider, item->value};
        json_open_object(&writer, JSON_UNBROKEN);
        json_write_fields(&writer, &record_form, &fields, &blank_record);
        json_close(&writer);
    }
    json_close(&writer);
    json_close(&writer);
    return !writer.failed && array_push(self->heap, text, '\0');
}

static bool read_records(json_value root, memory *heap, store *out) {
    json_value version = json_member(root, "carom_playground");
    json_value records = json_member(root, "records");
    if (json_type_of(version) != JSON_NUMBER || json_number(version) != STORE_VERSION ||
        json_type_of(records) != JSON_ARRAY) {
        return json_fail(root, "this is not a playground's store");
    }
    JSON_EACH(item, records) {
        written_record read = blank_record;
        if (!json_bind(item, &record_form, &read)) {
            return false;
        }
        if (read.kind < 0 || (read.kind == RECORD_LEVEL && !is_scene_name(read.name))) {
            return json_fail(item, "this record has no kind, or a name that cannot be used");
        }
        if (!array_push(heap, &out->records,
                        make_record(read.kind, read.owner, read.name, read.slider, read.value))) {
            return json_fail_for_memory(root.document);
        }
    }
    return true;
}

carom_status store_read(session *self, const char *text, size_t length) {
    json_document document;
    carom_error error = {0};
    store read = {0};
    if (json_parse(&document, self->heap, text, length, &error) &&
        read_records(json_root(&document), self->heap, &read)) {
        array_swap(&self->store.records, &read.records);
        store_sync_presets(self);
    }
    array_free(self->heap, &read.records);
    json_free(&document);
    return error.status;
}
