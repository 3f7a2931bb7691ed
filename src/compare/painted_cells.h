#pragma once

#include "edit/session.h"

// The two grids of cells, by place in the world. Neither can conflict: a flag that both sides changed, they changed
// alike.
namespace farsight {

// Of pathing, only what terrain and doodads do not explain is compared.
std::size_t differing_painted_cells(const Document& a, const Document& b);

// These give the session's map the cells that `theirs` changed since `base`.
void merge_painted_cells(EditSession& session, const Document& base, const Document& theirs);
void merge_baked_shadows(EditSession& session, const Document& base, const Document& theirs);

} // namespace farsight
