/* Imports levels from the disk. */
#ifndef CAROM_CLI_IO_EDITOR_FILES_H
#define CAROM_CLI_IO_EDITOR_FILES_H

#include "import/import.h"
#include "io/file_watch.h"

/* import_level, with the disk for the request's `read_file`. It refuses a level that needs the file at
 * `output`, and adds the files that the level names to `named`. Either may be NULL. Returns an exit status,
 * and has printed any error. */
int import_file(const import_request *request, const char *output, watch_list *named, memory *heap,
                import_result *result);

#endif
