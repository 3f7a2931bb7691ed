#pragma once

#include <span>
#include <string_view>

#include "core/bytes.h"

namespace farsight::fuzz {

struct Target {
    std::string_view name;
    std::string_view seed_endings; // of the corpus files to start from, with spaces between
    void (*parse)(ByteView);       // may throw InputError, and nothing else
};

std::span<const Target> targets();

// Opens an archive, reads its files and packs them again.
void archive(ByteView bytes);
// Encrypts or decrypts the tables of an archive whose header comes first.
void apply_to_tables(Bytes& archive, void (*cipher)(std::span<u8>, u32));

} // namespace farsight::fuzz
