#pragma once

#include "compare/diff.h"
#include "formats/image.h"

namespace farsight {

// The same in the window and in pictures, and told apart by shape as well.
Rgba colour_of(const Difference& difference);

// `top_view` shows all of `map`, north up. The result has the differences marked on it, and a key below.
Image marked_picture(const Image& top_view, const Document& map, std::span<const Difference> differences);

} // namespace farsight
