#pragma once

#include "core/bytes.h"
#include "core/error.h"

namespace farsight {

enum class ModelForm { binary, text };

// A model of either form, as `form`. Refuses what mdx::read() refuses, and warns of whatever does not carry over.
Bytes convert_model(ByteView bytes, ModelForm form, Warnings& warnings);

} // namespace farsight
