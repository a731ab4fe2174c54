// Cells: fields, parameters and constants, whether a script or C has declared them, to be shown and set as
// text.
#ifndef PL_DEBUG_CELLS_H
#define PL_DEBUG_CELLS_H

#include "debug/question.h"
#include "lang/program.h"

typedef struct Cell {
    const char *name;
    uint32_t offset, size;
    const Symbol *symbol; // a script's; or else
    ploy_kind kind;       // that of C's one value, or of each in its array
} Cell;

typedef PL_ARRAY(Cell) Cells;

// These are in the question's arena, which is starved if any are missing.
Cells pl_fields_of(Question *q, const Type *type);
Cells pl_payload_of(Question *q, const Event *event);
Cells pl_parameters_of(Question *q, const Strategy *strategy);

// Its offset is in the program's data.
Cell pl_cell_of(const Symbol *symbol);

const char *pl_cell_type(Question *q, const Cell *cell);

// Adds the members of a Value. `data` is the struct that has the cell.
void pl_write_value(Question *q, const Cell *cell, const void *data);

// literals.c: writes a value, as a script would spell it, to `cell->size` zeroed bytes; or refuses.
bool pl_cell_read(Question *q, const Cell *cell, const char *text, void *into);

#endif
